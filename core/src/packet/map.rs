//! Maps as items, and pointers to places.

use super::{gump::GumpArt, prelude::*};

packets! {
    Server 0x90 fixed "Opens a map of Britannia."
    pub struct MapDetails {
        /// The map item.
        pub serial: Serial,
        /// The picture of its corner.
        pub gump: GumpArt = GumpArt(0x139D),
        /// The westmost tile shown.
        pub left: u16,
        /// The northmost.
        pub top: u16,
        /// The eastmost.
        pub right: u16,
        /// The southmost.
        pub bottom: u16,
        /// The window's width in pixels.
        pub width: u16,
        /// Its height.
        pub height: u16,
    }

    Server 0xF5 fixed "Opens a map of any facet."
    pub struct FacetMapDetails {
        /// What is shown.
        pub details: MapDetails,
        pad [0],
        /// Of which facet.
        pub facet: Facet,
    }

    Client 0x56 fixed "Changes the course plotted on a map."
    pub struct MapPinRequest {
        /// The change.
        pub change: PinChange,
    }

    Server 0x56 fixed "Shows a change to the course plotted on a map."
    pub struct MapPin {
        /// The change.
        pub change: PinChange,
    }

    Server 0xBA fixed "Shows or hides an arrow that points to a place."
    pub struct QuestArrow {
        /// Whether it is shown.
        pub active: bool,
        /// The place's distance from the west edge.
        pub x: u16,
        /// And from the north edge.
        pub y: u16,
        /// Tells one arrow from another.
        pub serial: Serial where HIGH_SEAS,
    }

    Server 0xE5 variable "Marks a place on the Enhanced Client's map."
    pub struct Waypoint<'a> {
        /// The mobile or item marked.
        pub serial: Serial,
        /// Where it is.
        pub at: Point,
        /// On which map.
        pub facet: Facet,
        /// 1 corpse, 2 party member, 4 quest giver, 6 healer, and so on.
        pub kind: u16,
        /// Whether the mark stays put when the object moves.
        pub ignore_object: bool as u16,
        /// Its label.
        pub cliloc: Cliloc,
        /// What fills the label's gap.
        pub name: Text<'a> as Terminated<WideLe, 2>,
    }

    Server 0xE6 fixed "Removes a mark from the Enhanced Client's map."
    pub struct RemoveWaypoint {
        /// The mobile or item marked.
        pub serial: Serial,
    }
}

records! {
    /// A change to the pins on a map.
    pub struct PinChange {
        /// The map item.
        pub serial: Serial,
        /// What is done.
        pub action: PinAction,
        /// The pin, counted from 0; for `EDITABLE`, 1 or 0.
        pub pin: u8,
        /// Pixels from the left of the map.
        pub x: u16,
        /// Pixels from the top.
        pub y: u16,
    }
}

codes! {
    /// What is done to the pins on a map.
    pub struct PinAction(u8) {
        /// A pin is added at the end.
        ADD = 1,
        /// A pin is added before another.
        INSERT = 2,
        /// A pin is moved.
        MOVE = 3,
        /// A pin is removed.
        REMOVE = 4,
        /// All are removed.
        CLEAR = 5,
        /// The client asks to begin or end plotting.
        TOGGLE_EDITING = 6,
        /// The server says whether plotting is allowed.
        EDITABLE = 7,
    }
}
