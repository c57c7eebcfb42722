use super::intents;
use crate::wire::{Opcode, Serial, Text};

intents! {
    /// Invites somebody to the player's party.
    pub struct InviteToParty {
        /// Whom, unchecked. With `None`, show a target cursor.
        pub mobile: Option<Serial>,
    }

    /// Answers the last invitation to a party, once.
    pub struct AnswerInvitation {
        /// Who sent it. Check that it still stands.
        pub leader: Serial,
        /// Whether the player joins.
        pub is_accepted: bool,
    }

    /// Removes a member from the party. A player leaves by naming itself.
    pub struct RemoveFromParty {
        /// Whom, unchecked. With `None`, show a target cursor.
        pub member: Option<Serial>,
    }

    /// Says something that is not blank to the party.
    pub struct TellParty<'a> {
        /// The one member who is to hear it, unchecked, or `None` for all.
        pub to: Option<Serial>,
        /// The words, in at most 128 UTF-16 units.
        pub text: Text<'a>,
    }

    /// Says whether the party may loot the player's corpse.
    pub struct SetPartyLoot {
        /// Whether it may.
        pub is_allowed: bool,
    }

    /// Asks for a profile.
    pub struct ReadProfile {
        /// Whose, unchecked.
        pub mobile: Serial,
    }

    /// Saves the player's own profile.
    pub struct WriteProfile<'a> {
        /// At most 511 UTF-16 units.
        pub text: Text<'a>,
    }

    /// Comes in place of a party message, a profile or an answer to a prompt that is over its
    /// limit. Tell the player. The prompt is over.
    pub struct OverlongText {
        /// The packet that carried it.
        pub opcode: Opcode,
        /// The most UTF-16 units allowed.
        pub limit: usize,
    }
}
