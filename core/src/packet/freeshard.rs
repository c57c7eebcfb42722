//! Additions by free shards and their tools: assistants, world maps, status polls, live maps.

use super::prelude::*;

packets! {
    Client 0xF0 variable "Carries a request from an assistant or a world map."
    pub struct AssistantRequest<'a> {
        /// The request.
        pub command: AssistantCommand<'a>,
    }

    Server 0xF0 variable "Carries news for an assistant or a world map."
    pub struct AssistantReply<'a> {
        /// The news.
        pub update: AssistantUpdate<'a>,
    }

    Server 0xBE variable "Asks for the version of the player's assistant."
    pub struct AssistVersionRequest {
        /// The version that the server allows. ModernUO leaves it out.
        pub allowed: Option<u32>,
    }

    Client 0xBE variable by_hand "States the version of the player's assistant."
    pub struct AssistVersion<'a> {
        /// UOAssist's own version, below 0x2000_0000. Later assistants leave it out.
        pub assistant: Option<u32>,
        /// The client's version after that number, or else the assistant's.
        pub version: Text<'a> as Terminated<Narrow>,
    }

    Client 0xF1 variable "Asks about the shard from outside the game."
    pub struct ShardQuery<'a> {
        /// What is asked.
        pub query: Query<'a>,
    }

    Server 0x51 variable "Gives the shard's numbers to whoever asked from outside the game."
    pub struct CompactStatus {
        /// Connections.
        pub clients: u32,
        /// Items in the world.
        pub items: u32,
        /// Mobiles in the world.
        pub mobiles: u32,
        /// Seconds since it started.
        pub uptime: u32,
        /// The memory that it uses, in bytes.
        pub memory: u64,
    }

    Client 0x3F variable "Answers a question about the client's copy of the map, for UltimaLive."
    pub struct LiveMapReply<'a> {
        /// The block of the map.
        pub block: u32,
        pad [0; 6],
        /// The answer.
        pub answer: LiveMapAnswer<'a>,
    }

    Client 0xCE variable "Carries a request that a fork of ClassicUO, such as TazUO, has added."
    pub struct ForkRequest<'a> {
        /// What is asked. Each fork has numbers of its own.
        pub id: u16,
        /// The rest, which mostly begins with two bytes of version.
        pub payload: Bytes<'a>,
    }

    Server 0xCE variable "Carries news that a fork of ClassicUO, such as TazUO, understands."
    pub struct ForkMessage<'a> {
        /// What is said. Each fork has numbers of its own.
        pub id: u16,
        /// The rest, which mostly begins with two bytes of version.
        pub payload: Bytes<'a>,
    }
}

commands! {
    /// What an [`AssistantRequest`] carries.
    pub enum AssistantCommand<'a>: u8 {
        /// Asks where the party is.
        0x00 => PartyPositions,
        /// Asks who in the guild is playing.
        0x01 => GuildPositions {
            /// Whether to say where they are too.
            with_locations: bool,
        },
        /// Promises to obey the list of forbidden features.
        0xFF => Acknowledge,
    }

    /// What an [`AssistantReply`] carries.
    pub enum AssistantUpdate<'a>: u8 {
        /// Says that these requests are understood.
        0x00 => Accepted,
        /// Says where the party is.
        0x01 => PartyPositions {
            /// The members who are out of view.
            members: List<'a, Whereabouts> as UntilZero<4>,
        },
        /// Says who in the guild is playing.
        0x02 => GuildPositions {
            /// The members.
            guild: GuildMembers<'a>,
        },
        /// Forbids some of an assistant's features.
        0xFE => Forbid {
            /// A bit for each.
            features: u64,
        },
    }

    /// The forms of [`AssistantUpdate::GuildPositions`].
    pub enum GuildMembers<'a>: u8 {
        /// Who they are.
        0 => Listed {
            /// The members.
            members: List<'a, Serial> as UntilZero<4, NonZero>,
        },
        /// Who and where they are.
        1 => Located {
            /// The members.
            members: List<'a, GuildMember> as UntilZero<4>,
        },
    }

    /// What a [`ShardQuery`] asks.
    pub enum Query<'a>: u8 {
        /// Logs in to a remote administration tool.
        0x02 => AdminLogin {
            /// The account's name.
            account: Text<'a> as Name,
            /// Its password.
            password: Secret<Text<'a>> as Name,
        },
        /// Changes an account from such a tool.
        0x07 => AdminUpdateAccount {
            /// The account's new settings, a password among them.
            settings: Secret<Bytes<'a>>,
        },
        /// Asks for the shard's numbers, as a packet.
        0xFE => CompactStatus,
        /// Asks for the shard's name and numbers, as a line of text.
        0xFF => Status,
    }

    /// What a [`LiveMapReply`] carries.
    pub enum LiveMapAnswer<'a>: u8 {
        /// The checksums of the blocks around one.
        0xFF => Checksums {
            /// The map.
            facet: Facet,
            /// Five rows of five.
            checksums: List<'a, u16> as ToEnd,
        },
    }
}

records! {
    /// Where a player is.
    pub struct Whereabouts {
        /// The player's character; never 0.
        pub serial: Serial as NonZero,
        /// Tiles from the west edge.
        pub x: u16,
        /// Tiles from the north edge.
        pub y: u16,
        /// On which map.
        pub facet: Facet,
    }

    /// Where a member of the guild is, and how well.
    pub struct GuildMember {
        /// Who and where.
        pub whereabouts: Whereabouts,
        /// Health, in percent.
        pub hits: u8,
    }
}

elements!(Whereabouts);
elements!(GuildMember);

/// The two forms are told apart by the first byte, which is printable only in text.
impl<'a> Wire<'a> for AssistVersion<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let assistant = match reader.remaining() {
            [] | [0] | [b' '..=u8::MAX, ..] => None,
            _ => {
                read!(reader, assistant);
                Some(assistant)
            }
        };
        read!(reader, version as Terminated<Narrow>);
        Ok(Self { assistant, version })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { assistant, version } = *self;
        match assistant {
            Some(number) => writer.check(number.to_be_bytes()[0] < b' ', &"assistant")?,
            None => writer.check(version.chars().next().is_none_or(|c| c >= ' '), &"version")?,
        }
        put!(writer, assistant, version as Terminated<Narrow>);
        Ok(())
    }
}
