//! Packets of the game masters' client, and others that today's clients ignore.

use super::prelude::*;

packets! {
    Client 0x39 fixed "Takes a mobile out of a group; clients no longer send it."
    pub struct GroupRemove {
        /// Whose group.
        pub leader: Serial,
        /// The mobile.
        pub member: Serial,
    }

    Server 0x2B fixed "Switches a game master's client into god mode, or out of it."
    pub struct GodMode {
        /// Whether it is on.
        pub enabled: bool,
    }

    Server 0x7B fixed "Sets a sequence number that clients ignore."
    pub struct Sequence {
        /// The number.
        pub sequence: u8,
    }

    Server 0x26 fixed "Tells a client that it has been put off the server."
    pub struct Kick {
        /// The game master who did it, or [`Serial::NONE`].
        pub serial: Serial,
    }

    Client 0xC9 fixed "Measures the round trip over TCP."
    pub struct TripTimeRequest {
        /// A byte for the server to echo.
        pub value: u8,
        /// Servers ignore this.
        pub unknown: u32,
    }

    Client 0xCA fixed "Measures the round trip over UDP."
    pub struct UdpTripTimeRequest {
        /// A byte for the server to echo.
        pub value: u8,
        /// Servers ignore this.
        pub unknown: u32,
    }

    Server 0xC9 fixed "Answers a measurement of the round trip over TCP."
    pub struct TripTime {
        /// The byte from the request.
        pub value: u8,
        /// The server's clock, in milliseconds.
        pub ticks: u32,
    }

    Server 0xCA fixed "Answers a measurement of the round trip over UDP."
    pub struct UdpTripTime {
        /// The byte from the request.
        pub value: u8,
        /// The server's clock, in milliseconds.
        pub ticks: u32,
    }

    Server 0xF2 fixed "Gives the server's clock to a client that timestamps its steps."
    pub struct TimeSync {
        /// The clock in milliseconds, three times.
        pub ticks: [u64; 3],
    }
}
