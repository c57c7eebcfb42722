use super::intents;
use crate::ClientVersion;
use crate::packet::creation::{NewCharacter, Race};
use crate::wire::{Secret, Text};

intents! {
    /// Logs in on the first connection. Answer with a shard list or a login rejection.
    pub struct LogIn<'a> {
        /// The account's name.
        pub account: Text<'a>,
        /// Its password.
        pub password: Secret<Text<'a>>,
    }

    /// Chooses a shard. Answer with a redirect or a login rejection. Then close, or call
    /// [`expect_game_login`](crate::connection::Connection::expect_game_login).
    pub struct SelectShard {
        /// Its index in the list that was sent.
        pub index: u16,
    }

    /// Logs in on the second connection. Answer with a character list or a login rejection.
    pub struct JoinGame<'a> {
        /// The key from the redirect.
        pub key: Secret<u32>,
        /// The account's name.
        pub account: Text<'a>,
        /// Its password.
        pub password: Secret<Text<'a>>,
    }

    /// Creates a character and plays it. Answer as for [`Play`].
    pub struct Create<'a> {
        /// What the player chose, unchecked.
        pub character: NewCharacter<'a>,
        /// Its race, whose number on the wire depends on the version.
        pub race: Race,
    }

    /// Plays a character. Answer with a login confirmation, a version request or a popup.
    pub struct Play {
        /// Its place in the list.
        pub slot: u32,
    }

    /// Deletes a character. Answer with the new list, after a rejection if it is refused.
    pub struct Delete {
        /// Its place in the list.
        pub slot: u32,
    }

    /// The client has stated its version.
    pub struct StateVersion {
        /// The version whose layouts the connection uses from now on.
        pub version: ClientVersion,
    }

    /// A shard list's web site asks for a line of text about the shard.
    pub struct PollStatus {}

    /// The same for its numbers alone. Answer with a
    /// [`CompactStatus`](crate::packet::freeshard::CompactStatus), and close.
    pub struct PollCompactStatus {}
}
