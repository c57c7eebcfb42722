//! The client's own game of mahjong.

use super::prelude::*;

packets! {
    Client 0xDA variable "Makes a move in a game of mahjong."
    pub struct MahjongRequest<'a> {
        /// The game set.
        pub serial: Serial,
        /// What is done.
        pub action: MahjongAction<'a>,
    }

    Server 0xDA variable "Opens, changes or closes a game of mahjong."
    pub struct Mahjong<'a> {
        /// The game set.
        pub serial: Serial,
        /// What happened.
        pub update: MahjongUpdate<'a>,
    }
}

commands! {
    /// What a [`MahjongRequest`] does. Seats count from 0.
    pub enum MahjongAction<'a>: u16 {
        /// Leaves the game.
        0x06 => Leave,
        /// Pays another player.
        0x0A => GivePoints {
            /// That player's seat.
            seat: u8,
            /// How many.
            points: i32,
        },
        /// Rolls the dice.
        0x0B => RollDice,
        /// Shuffles the tiles into walls.
        0x0C => BuildWalls,
        /// Gives everyone the starting score.
        0x0D => ResetScores,
        /// Makes a player the dealer.
        0x0F => AssignDealer {
            /// That player's seat.
            seat: u8,
        },
        /// Frees a seat.
        0x10 => OpenSeat {
            /// Which.
            seat: u8,
        },
        /// Changes the table's options.
        0x11 => SetOptions {
            /// The new ones.
            options: TableOptions,
        },
        /// Moves the mark of where the wall is broken.
        0x15 => MoveWallBreak {
            /// Where to.
            to: Spot,
        },
        /// Shows the player's hand to all, or hides it.
        0x16 => ShowHand {
            /// Whether all see it.
            public: bool as u32,
        },
        /// Moves, turns or flips a tile.
        0x17 => MoveTile {
            /// The tile.
            number: u8,
            /// Which way it faced.
            old_facing: Facing,
            /// Which way it faces now.
            facing: Facing,
            /// Servers ignore this.
            old_flipped: u8,
            /// Whether it is face up.
            flipped: bool,
            /// Where it was.
            from: Spot,
            /// Servers ignore this.
            from_level: u8,
            /// Where it goes.
            to: Spot,
            /// And this.
            to_level: u8,
        },
        /// Moves or turns the dealer's mark.
        0x18 => MoveDealerMark {
            /// Which way it faces.
            facing: Facing,
            /// The wind that it shows.
            wind: Wind,
            /// Where it goes.
            to: Spot,
        },
    }

    /// What a [`Mahjong`] carries.
    pub enum MahjongUpdate<'a>: u16 {
        /// Lists who sits where.
        0x02 => Seats {
            /// The seats.
            seats: List<'a, Seat<'a>> as Counted<u16>,
        },
        /// Shows one tile.
        0x03 => Tile {
            /// The tile.
            tile: Tile,
        },
        /// Shows every tile.
        0x04 => Tiles {
            /// The tiles.
            tiles: List<'a, Tile> as Counted<u16>,
        },
        /// Shows all else on the table.
        0x05 => Table {
            /// Its options.
            options: TableOptions,
            /// The two dice.
            dice: [u8; 2],
            /// The wind that the dealer's mark shows.
            wind: Wind,
            /// Where that mark is.
            dealer_mark: Spot,
            /// Which way it faces.
            dealer_facing: Facing,
            /// Where the wall is broken.
            wall_break: Spot,
        },
        /// Opens the game's window.
        0x19 => Open,
        /// Closes it.
        0x1A => Close,
    }
}

records! {
    /// A place on the table.
    pub struct Spot {
        /// Pixels from the top.
        pub y: i16,
        /// Pixels from the left.
        pub x: i16,
    }

    /// A seat at the table.
    pub struct Seat<'a> {
        /// Who has it, or [`Serial::NONE`].
        pub player: Serial,
        /// 1 for the dealer, else 2.
        pub role: u8 = 2,
        /// Its number.
        pub seat: u8,
        /// The player's points, or 0 if they are hidden.
        pub score: i32,
        /// Whether all see the player's hand.
        pub public: bool as u32,
        /// The player's name.
        pub name: Text<'a> as Name,
        /// Whether the player has left the game.
        pub away: bool,
    }

    /// A tile on the table.
    pub struct Tile {
        /// Its number.
        pub number: u8,
        /// Its face, or 0 if the viewer cannot see that.
        pub face: u8,
        /// Where it lies.
        pub at: Spot,
        /// How many lie under it.
        pub level: u8,
        /// Which way it faces.
        pub facing: Facing,
        /// 0x10 if it is face up, else 0.
        pub flipped: u8,
    }
}

elements!(Seat<'a>);
elements!(Tile);

codes! {
    /// Which way a piece lies.
    pub struct Facing(u8) {
        /// Towards the top.
        UP = 0,
        /// Towards the left.
        LEFT = 1,
        /// Towards the bottom.
        DOWN = 2,
        /// Towards the right.
        RIGHT = 3,
    }

    /// The wind of a round.
    pub struct Wind(u8) {
        /// North.
        NORTH = 0,
        /// East.
        EAST = 1,
        /// South.
        SOUTH = 2,
        /// West.
        WEST = 3,
    }
}

flags! {
    /// What a table lets its players and onlookers see.
    pub struct TableOptions(u32) {
        /// Everyone's score.
        SHOW_SCORES = 0x1,
        /// Every hand, to onlookers.
        SPECTATOR_VISION = 0x2,
    }
}
