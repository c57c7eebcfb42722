//! Things that have happened in the game. See [`Rules::on_event`](crate::Rules::on_event).
//!
//! An event is heard once its cause has been handled, so what it names may have changed again.

use std::sync::Arc;

use runewire_core::packet::speech::{Keyword, SpeechKind};
use runewire_core::service::ConnectionId;
use runewire_core::wire::Serial;

use crate::world::{Item, Mobile, Place, Position};

/// One of the types in this module, or one of yours. See [`emit`](crate::Context::emit).
pub trait Event: Send + 'static {}

macro_rules! events {
    ($($(#[$doc:meta])* pub struct $name:ident { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name { $($fields)* }

        impl Event for $name {}
    )*};
}

events! {
    /// The world is loaded and nobody is connected yet. This comes at every start.
    pub struct Started {}

    /// The server is about to stop. Players are still connected, and changes are still saved.
    pub struct Stopping {}

    /// A character has been created and dressed. It has not been saved or played yet.
    pub struct Created {
        /// The character.
        pub mobile: Serial,
    }

    /// A player has entered the world.
    pub struct Entered {
        /// Its character.
        pub mobile: Serial,
    }

    /// A player has left the world.
    pub struct Left {
        /// Its character.
        pub mobile: Serial,
        /// The connection that it had.
        pub connection: ConnectionId,
    }

    /// A player has been made staff, or is staff no longer.
    pub struct RankChanged {
        /// Its character.
        pub mobile: Serial,
    }

    /// A player has said something aloud. Commands are not speech.
    pub struct Spoke {
        /// The speaker.
        pub mobile: Serial,
        /// How.
        pub kind: SpeechKind,
        /// What, on one line.
        pub text: String,
        /// The keywords that its client found in the text, if it looks for any.
        pub keywords: Vec<Keyword>,
    }

    /// A player has stepped or been teleported. A turn is not a move.
    pub struct Moved {
        /// Its character.
        pub mobile: Serial,
        /// Where it was.
        pub from: Position,
        /// Where it went.
        pub to: Position,
        /// Whether it stepped.
        pub is_step: bool,
    }

    /// The same for a creature.
    pub struct CreatureMoved {
        /// The creature.
        pub mobile: Serial,
        /// Where it was.
        pub from: Position,
        /// Where it went.
        pub to: Position,
        /// Whether it stepped.
        pub is_step: bool,
    }

    /// A creature has been made, dressed and put on the map. Those that are loaded raise none.
    pub struct CreatureMade {
        /// The creature.
        pub mobile: Serial,
    }

    /// Something about a mobile has changed, other than where it is and what it has.
    pub struct MobileChanged {
        /// The mobile.
        pub mobile: Serial,
        /// As it was.
        pub before: Box<Mobile>,
    }

    /// A creature has been removed, or a character deleted.
    pub struct MobileRemoved {
        /// As it last was.
        pub mobile: Box<Mobile>,
    }

    /// A player has double-clicked a mobile that it sees. The paperdoll is shown last.
    pub struct MobileUsed {
        /// Who clicked.
        pub player: Serial,
        /// On whom.
        pub mobile: Serial,
    }

    /// A player or a creature has come into a [named area](crate::Context::name_area), in any way.
    pub struct AreaEntered {
        /// Who.
        pub mobile: Serial,
        /// The area's name.
        pub area: Arc<str>,
    }

    /// A player or a creature is no longer in a named area.
    pub struct AreaLeft {
        /// Who.
        pub mobile: Serial,
        /// The area's name.
        pub area: Arc<str>,
    }

    /// A player has dropped an item on another mobile that it sees. The item is still on the cursor,
    /// and goes back unless a listener moves it. To refuse it in your own words, stop the event.
    pub struct ItemOffered {
        /// Who offers it.
        pub player: Serial,
        /// The item.
        pub item: Serial,
        /// To whom.
        pub to: Serial,
    }

    /// An item has been made.
    pub struct ItemMade {
        /// The item.
        pub item: Serial,
        /// The pile of which it is the rest, if part of that was taken.
        pub split_from: Option<Serial>,
    }

    /// An item has changed place.
    pub struct ItemMoved {
        /// The item.
        pub item: Serial,
        /// Where it was.
        pub from: Place,
        /// Where it went.
        pub to: Place,
    }

    /// Something about an item has changed, other than its place.
    pub struct ItemChanged {
        /// The item.
        pub item: Serial,
    }

    /// An item has joined a pile, and is gone. It raises no [`ItemRemoved`].
    pub struct ItemMerged {
        /// As it last was.
        pub item: Box<Item>,
        /// The pile.
        pub into: Serial,
    }

    /// An item has been removed, by itself or with whatever had it.
    pub struct ItemRemoved {
        /// As it last was.
        pub item: Box<Item>,
    }

    /// The light, the season or the weather has been [set](crate::Context::change_sky).
    pub struct SkyChanged {}

    /// A spawn point has been [set](crate::Context::set_spawn_point) or removed.
    pub struct SpawnPointChanged {
        /// Its name.
        pub name: String,
    }
}

impl Spoke {
    /// Whether its client found one of these keywords, or the text has these words together, in
    /// any letter case. Bots and some clients send no keywords.
    pub fn mentions(&self, keywords: &[Keyword], words: &[&str]) -> bool {
        let text = self.text.to_lowercase();
        let said: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).collect();
        let said: Vec<_> = said.into_iter().filter(|word| !word.is_empty()).collect();
        keywords.iter().any(|keyword| self.keywords.contains(keyword))
            || !words.is_empty() && said.windows(words.len()).any(|run| run == words)
    }
}
