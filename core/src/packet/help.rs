//! Help, tips, profiles and the web.

use super::prelude::*;

packets! {
    Client 0x9B fixed "Asks for help."
    pub struct HelpRequest {
        pad [0; 257],
    }

    Client 0xB6 fixed "Asks for the help text of a mobile or item."
    pub struct ObjectHelpRequest<'a> {
        /// The mobile or item.
        pub serial: Serial,
        /// Servers ignore this.
        pub unknown: u8,
        /// The player's language.
        pub language: Text<'a> as Padded<Narrow, 3> = Text::new("ENU"),
    }

    Server 0xB7 variable "Gives the help text of a mobile or item."
    pub struct ObjectHelp<'a> {
        /// The mobile or item.
        pub serial: Serial,
        /// The text.
        pub text: Text<'a> as Terminated<Wide>,
    }

    Server 0xA6 variable "Shows a tip or a notice on a scroll."
    pub struct Scroll<'a> {
        /// 0 for a tip, 2 for a notice.
        pub kind: u8,
        /// The number of the tip.
        pub tip: u32,
        /// The text.
        pub text: Text<'a> as Prefixed<u16, Narrow>,
    }

    Client 0xA7 fixed "Asks for another tip."
    pub struct TipRequest {
        /// The tip on show.
        pub tip: u16,
        /// Whether the one after it is wanted, not the one before.
        pub next: bool,
    }

    Client 0xB8 variable "Reads or saves a character's profile."
    pub struct ProfileRequest<'a> {
        /// Which.
        pub action: ProfileAction<'a>,
    }

    Server 0xB8 variable "Shows a character's profile."
    pub struct Profile<'a> {
        /// The character; 0 if the profile cannot be edited.
        pub serial: Serial,
        /// Its name and title.
        pub header: Text<'a> as Terminated<Narrow>,
        /// Text that the player cannot edit.
        pub footer: Text<'a> as Terminated<Wide>,
        /// Text that the player wrote.
        pub body: Text<'a> as Terminated<Wide>,
    }

    Server 0xA5 variable "Opens a web page."
    pub struct OpenUrl<'a> {
        /// Its address.
        pub url: Text<'a> as Terminated<Narrow>,
    }

    Client 0xFA fixed "Asks to open the store."
    pub struct OpenStore {}

    Server 0xCB fixed "Says how many calls are waiting for a game master."
    pub struct GmQueueCount {
        /// Clients ignore this.
        pub unknown: u16,
        /// How many.
        pub count: u32,
    }

    Server 0xC3 variable "Shows a call from the queue to a game master's client."
    /// Players' clients ignore it, and the meaning of its numbers is not known.
    pub struct GmQueueEntry<'a> {
        /// The numbers before the text.
        pub ids: [u32; 5],
        /// Empty from the one server that can write it.
        pub text: Text<'a> as Prefixed<u16, Narrow>,
        /// The name of a region.
        pub region: Text<'a> as Prefixed<u16, Narrow>,
        /// The number after it.
        pub unknown: u32,
        /// A shorter number after that.
        pub kind: u16,
        /// The last numbers.
        pub values: [i32; 7],
    }
}

commands! {
    /// What a [`ProfileRequest`] does.
    pub enum ProfileAction<'a>: u8 {
        /// Asks for a profile.
        0 => Read {
            /// The character.
            serial: Serial,
        },
        /// Saves the player's own.
        1 => Save {
            /// The character.
            serial: Serial,
            (pad [0, 1]),
            /// The text.
            text: Text<'a> as Prefixed<u16, Wide>,
        },
    }
}
