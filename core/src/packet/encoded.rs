//! 0xD7, whose commands design houses and press a few buttons of the paperdoll.

use super::prelude::*;

packets! {
    Client 0xD7 variable "Carries a command with tagged arguments, mostly to design a house."
    pub struct EncodedRequest<'a> {
        /// The player's character.
        pub player: Serial,
        /// The command.
        pub command: EncodedCommand<'a>,
    }
}

/// Declares the commands, which all end in the same byte.
macro_rules! encoded {
    ($($(#[doc = $doc:literal])* $code:literal => $command:ident $({ $($fields:tt)* })?,)*) => {
        commands! {
            /// What an [`EncodedRequest`] carries.
            pub enum EncodedCommand<'a>: u16 {
                $($(#[doc = $doc])* $code => $command $({ $($fields)* })? trailer [0x0A],)*
            }
        }
    };
}

encoded! {
    /// Keeps a copy of the design.
    0x02 => HouseBackup,
    /// Goes back to that copy.
    0x03 => HouseRestore,
    /// Builds the design.
    0x04 => HouseCommit,
    /// Removes a piece.
    0x05 => HouseDeleteItem {
        /// The piece.
        piece: Piece,
        /// Its height.
        z: i32 as Tagged,
    },
    /// Adds a piece to the current floor.
    0x06 => HouseAddItem {
        /// The piece.
        piece: Piece,
    },
    /// Acknowledges a design.
    0x0A => HouseResponse,
    /// Stops designing.
    0x0C => HouseExit,
    /// Adds a flight of stairs.
    0x0D => HouseAddStairs {
        /// The stairs.
        piece: Piece,
    },
    /// Asks for the design again.
    0x0E => HouseSync,
    /// Removes every piece.
    0x10 => HouseClear,
    /// Goes to another floor.
    0x12 => HouseGoToFloor {
        /// The floor, from 1.
        floor: u32 as Tagged,
    },
    /// Adds a piece of roof.
    0x13 => HouseAddRoof {
        /// The piece.
        piece: Piece,
        /// Its height above the floor.
        z: i32 as Tagged,
    },
    /// Removes a piece of roof.
    0x14 => HouseDeleteRoof {
        /// The piece.
        piece: Piece,
        /// Its height.
        z: i32 as Tagged,
    },
    /// Readies a weapon ability.
    0x19 => WeaponAbility {
        /// The ability, or 0 for none.
        ability: u32 as Tagged,
    },
    /// Goes back to the house as built.
    0x1A => HouseRevert,
    /// Takes up the weapon last held.
    0x1E => EquipLastWeapon,
    /// Opens the guild window.
    0x28 => GuildMenu,
    /// Opens the quest window.
    0x32 => QuestMenu,
}

records! {
    /// A piece of a house.
    pub struct Piece {
        /// Its art.
        pub graphic: u32 as Tagged,
        /// Tiles east of the house's centre.
        pub x: i32 as Tagged,
        /// Tiles south of it.
        pub y: i32 as Tagged,
    }
}

/// A number after a zero byte, which is the tag for numbers.
pub(super) struct Tagged;

converted! {
    u32 as Tagged => (u8, u32): |(_, number)| number, |number| (0, number);
    i32 as Tagged => (u8, i32): |(_, number)| number, |number| (0, number);
}
