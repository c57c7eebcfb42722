//! Parties, whose commands travel inside 0xBF.

use super::prelude::*;

commands! {
    /// What a player does about a party.
    pub enum PartyRequest<'a>: u8 {
        /// Invites a player.
        1 => Invite {
            /// The player, or [`Serial::NONE`] to ask for a target cursor.
            serial: Serial,
        },
        /// Removes a member, or leaves.
        2 => Remove {
            /// The member.
            serial: Serial,
        },
        /// Speaks to one member.
        3 => Tell {
            /// The member.
            serial: Serial,
            /// What is said.
            text: Text<'a> as Terminated<Wide>,
        },
        /// Speaks to the party.
        4 => Say {
            /// What is said.
            text: Text<'a> as Terminated<Wide>,
        },
        /// Says whether the party may loot the player's corpse.
        6 => CanLoot {
            /// Whether it may.
            allowed: bool,
        },
        /// Accepts an invitation.
        8 => Accept {
            /// Who sent it.
            leader: Serial,
        },
        /// Declines an invitation.
        9 => Decline {
            /// Who sent it.
            leader: Serial,
        },
    }

    /// What a player is told about a party.
    pub enum PartyUpdate<'a>: u8 {
        /// Lists the members.
        1 => Members {
            /// The members, the leader first.
            members: List<'a, Serial> as Counted<u8>,
        },
        /// A member has gone.
        2 => Removed {
            /// Who went, and who is left.
            departure: Departure<'a>,
        },
        /// A member speaks to the player alone.
        3 => Told {
            /// The member.
            serial: Serial,
            /// What is said.
            text: Text<'a> as Terminated<Wide>,
        },
        /// A member speaks to the party.
        4 => Said {
            /// The member.
            serial: Serial,
            /// What is said.
            text: Text<'a> as Terminated<Wide>,
        },
        /// The player is invited.
        7 => Invited {
            /// By whom.
            leader: Serial,
        },
    }
}

records! {
    by_hand
    /// A member's leaving a party.
    pub struct Departure<'a> {
        /// Who went.
        pub removed: Serial,
        /// Who is left; nobody, if the player is no longer in a party.
        pub members: List<'a, Serial> as Counted<u8>,
    }
}

impl<'a> Wire<'a> for Departure<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        read!(reader, count: u8, removed);
        let members =
            reader.part("members", |reader| List::read_exactly::<Plain>(reader, count.into()))?;
        Ok(Self { removed, members })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        u8::write_count(self.members.len(), writer)?;
        writer.u32(self.removed.0);
        self.members.write_all::<Plain>(writer)
    }
}
