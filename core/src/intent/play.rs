use super::intents;
use crate::packet::action::Spell;
use crate::packet::chat::ChatAction;
use crate::packet::speech::{Font, Keyword, SpeechKind};
use crate::packet::status::Skill;
use crate::wire::{Direction, Hue, List, Serial, Text};

intents! {
    /// Steps or turns, in sequence and at legal speed. Answer once, with an ack or a rejection.
    pub struct Step {
        /// Which way, and whether at a run.
        pub direction: Direction,
        /// The number that the answer must carry.
        pub sequence: u8,
        /// Whether the player was facing another way, and so only turns.
        pub is_turn: bool,
    }

    /// The client has lost track. Answer with a player update and everything in view.
    pub struct Resync {}

    /// Asks to see further or less far.
    pub struct SetViewRange {
        /// In tiles, unchecked: see [`tiles`](Self::tiles).
        pub range: u8,
    }

    /// Enters or leaves war mode.
    pub struct SetWarMode {
        /// Which.
        pub is_at_war: bool,
    }

    /// Attacks a mobile.
    pub struct Attack {
        /// Whom. Check that it exists and is in sight.
        pub target: Serial,
    }

    /// Says something that is not blank, in at most 128 characters.
    pub struct Speak<'a> {
        /// Say, emote, whisper, yell, spell, guild or alliance; never a kind that only servers use.
        pub kind: SpeechKind,
        /// A hue that dyes can make.
        pub hue: Hue,
        /// The font.
        pub font: Font,
        /// The speaker's language.
        pub language: Text<'a>,
        /// At most 50 keywords that the client found in the text.
        pub keywords: List<'a, Keyword>,
        /// The words.
        pub text: Text<'a>,
    }

    /// Opens conference chat, as ClassicUO does at each login.
    pub struct JoinChat<'a> {
        /// The name wanted, or empty.
        pub name: Text<'a>,
    }

    /// Does something in conference chat, while its window is open.
    pub struct Chat<'a> {
        /// The speaker's language.
        pub language: Text<'a>,
        /// What is done, in at most 300 UTF-16 units.
        pub action: ChatAction<'a>,
    }

    /// Uses a skill.
    pub struct UseSkill {
        /// Which.
        pub skill: Skill,
        /// On what, if the client chose already.
        pub target: Option<Serial>,
    }

    /// Casts a spell.
    pub struct CastSpell {
        /// Which.
        pub spell: Spell,
        /// From which book, if the client names one.
        pub book: Option<Serial>,
        /// On what, if the client chose already.
        pub target: Option<Serial>,
    }

    /// Opens a spellbook.
    pub struct OpenSpellbook {
        /// Its school of magic.
        pub school: u8,
    }

    /// Opens the door in front of the player.
    pub struct OpenDoor {}

    /// Makes a gesture.
    pub struct Animate<'a> {
        /// Such as "bow" or "salute".
        pub name: Text<'a>,
    }

    /// Invokes a virtue.
    pub struct InvokeVirtue {
        /// Which.
        pub virtue: u8,
    }
}

impl SetViewRange {
    /// The range to use and to answer with: from 5 to 24 tiles, which is what clients can show.
    pub fn tiles(&self) -> u8 {
        self.range.clamp(5, 24)
    }
}
