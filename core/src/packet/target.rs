//! Asking the player to point at something, or to pick a colour.

use super::prelude::*;

packets! {
    Server 0x6C fixed "Shows the target cursor, or takes it away."
    pub struct TargetRequest {
        /// What may be picked.
        pub kind: TargetKind,
        /// What the reply must repeat.
        pub cursor: CursorId,
        /// What the cursor is for.
        pub purpose: CursorPurpose,
        pad [0; 12],
    }

    Server 0x99 fixed "Shows the target cursor with the outline of a house or boat."
    pub struct MultiTargetRequest {
        /// What may be picked.
        pub kind: TargetKind = TargetKind::GROUND,
        /// What the reply must repeat.
        pub cursor: CursorId,
        /// What the cursor is for.
        pub purpose: CursorPurpose,
        pad [0; 11],
        /// The house or boat.
        pub multi: u16,
        /// How far east of the cursor it is drawn.
        pub offset_x: i16,
        /// How far south.
        pub offset_y: i16,
        /// How far above.
        pub offset_z: i16,
        /// Its colour. ClassicUO reads the upper two bytes, where Sphere writes the lower.
        pub hue: u32 where HIGH_SEAS,
    }

    Client 0x6C fixed "Says what the player pointed at."
    pub struct TargetReply {
        /// What was picked.
        pub kind: TargetKind,
        /// The id from the request.
        pub cursor: CursorId,
        /// What the cursor was for.
        pub purpose: CursorPurpose,
        /// The mobile or item, or [`Serial::NONE`] for a place.
        pub serial: Serial,
        /// Where it is.
        pub at: Point as WideZ,
        /// The art of what was picked; 0 for bare land.
        pub graphic: Graphic,
    }

    Server 0x95 fixed "Opens the colour picker."
    pub struct DyeWindow {
        /// What the reply must repeat.
        pub serial: Serial,
        /// The present colour from Sphere, and 0 from other servers. ClassicUO ignores it.
        pub hue: Hue,
        /// The art to show the colours on.
        pub graphic: Graphic,
    }

    Client 0x95 fixed "Says which colour the player picked."
    pub struct DyeReply {
        /// The serial from the request.
        pub serial: Serial,
        /// The art from the request; 0 from ClassicUO.
        pub graphic: Graphic,
        /// The colour.
        pub hue: Hue,
    }
}

codes! {
    /// Ties a [`TargetReply`] to its request.
    pub struct CursorId(u32) {}

    /// What a cursor picks.
    pub struct TargetKind(u8) {
        /// A mobile or an item.
        OBJECT = 0,
        /// A place as well.
        GROUND = 1,
    }

    /// What a cursor is for, which colours it.
    pub struct CursorPurpose(u8) {
        /// Neither harm nor help.
        NEUTRAL = 0,
        /// An attack.
        HARMFUL = 1,
        /// Help.
        HELPFUL = 2,
        /// The server takes the cursor away.
        CANCEL = 3,
    }
}

impl TargetReply {
    /// The reply of a player who put the cursor away.
    pub fn cancel(cursor: CursorId) -> Self {
        Self { cursor, at: Point::new(u16::MAX, u16::MAX, 0), ..Self::default() }
    }

    /// Whether the player put the cursor away without picking anything.
    pub const fn is_cancelled(&self) -> bool {
        self.serial.0 == 0 && self.at.x == u16::MAX && self.at.y == u16::MAX
    }
}
