//! The player's own steps.

use super::{mobile::Notoriety, prelude::*};

packets! {
    Client 0x02 fixed "Asks to take one step, or to turn."
    pub struct MoveRequest {
        /// Which way, and whether at a run.
        pub direction: Direction,
        /// Counts from 0 after a reset, and from 255 goes to 1.
        pub sequence: u8,
        /// A key against speed cheats, which servers ignore.
        pub fastwalk_key: u32,
        shows facing,
        shows is_running,
    }

    Server 0x22 fixed "Accepts a step."
    pub struct MoveAck {
        /// The number of the step.
        pub sequence: u8,
        /// The player's own standing.
        pub notoriety: Notoriety,
    }

    Server 0x21 fixed by_hand "Refuses a step, and resets the sequence."
    pub struct MoveReject {
        /// The number of the step.
        pub sequence: u8,
        /// Where the player really is.
        pub at: Point,
        /// Where the player really faces.
        pub direction: Direction,
    }

    Client 0x22 fixed "Asks to be told again where the player is and what is in view."
    pub struct ResyncRequest {
        /// Zero from ClassicUO.
        pub unknown: u16,
    }

    Server 0x97 fixed "Makes the player take a step."
    pub struct ForceStep {
        /// Which way.
        pub direction: Direction,
    }

    Server 0x38 fixed "Makes the player walk to a place."
    pub struct Pathfind {
        /// Where to.
        pub to: Point as WideZ,
    }

    Server 0x15 fixed "Makes one mobile follow another."
    pub struct Follow {
        /// Who is followed.
        pub leader: Serial,
        /// Who follows.
        pub follower: Serial,
    }
}

impl MoveRequest {
    /// The compass point alone.
    pub const fn facing(&self) -> Direction {
        self.direction.facing()
    }

    /// Whether the step is at a run.
    pub const fn is_running(&self) -> bool {
        self.direction.is_running()
    }
}

impl Wire<'_> for MoveReject {
    const SIZE: Size = Size::exactly(7);

    #[inline]
    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        read!(reader, sequence, x, y, direction, z);
        Ok(Self { sequence, at: Point { x, y, z }, direction })
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { sequence, at: Point { x, y, z }, direction } = *self;
        put!(writer, sequence, x, y, direction, z);
        Ok(())
    }
}
