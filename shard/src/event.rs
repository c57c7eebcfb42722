//! Things that have happened in the game. See [`Rules::on_event`](crate::Rules::on_event).

use runewire_core::packet::speech::SpeechKind;
use runewire_core::wire::Serial;

use crate::{Place, Position};

/// One of the types in this module.
pub trait Event: sealed::Variant {}

pub(crate) mod sealed {
    pub trait Variant {
        fn select(event: &super::any::AnyEvent) -> Option<&Self>;
    }
}

macro_rules! events {
    ($($(#[$doc:meta])* pub struct $name:ident { $($fields:tt)* })*) => {
        pub(crate) mod any {
            #[derive(Debug)]
            pub enum AnyEvent { $($name(super::$name),)* }
        }
        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $name { $($fields)* }

            impl Event for $name {}

            impl sealed::Variant for $name {
                fn select(event: &any::AnyEvent) -> Option<&Self> {
                    if let any::AnyEvent::$name(event) = event { Some(event) } else { None }
                }
            }

            impl From<$name> for any::AnyEvent {
                fn from(event: $name) -> Self {
                    Self::$name(event)
                }
            }
        )*
    };
}

events! {
    /// The world is loaded and nobody is connected yet. This comes at every start.
    pub struct Started {}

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
    }

    /// A player has said something aloud. Commands are not speech.
    pub struct Spoke {
        /// The speaker.
        pub mobile: Serial,
        /// How.
        pub kind: SpeechKind,
        /// What, on one line.
        pub text: String,
    }

    /// A player has stepped or been teleported. A turn is not a move.
    pub struct Moved {
        /// Its character.
        pub mobile: Serial,
        /// Where it was.
        pub from: Position,
        /// Where it went.
        pub to: Position,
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
}
