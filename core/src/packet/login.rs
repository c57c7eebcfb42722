//! Logging in: the account, the choice of shard, and the move to the game connection.

use super::prelude::*;
use crate::ClientVersion;

packets! {
    Client 0xEF fixed "Opens a login connection with a cipher seed and the client's version."
    pub struct LoginSeed {
        /// The seed of the login cipher; often the client's own address.
        pub seed: u32,
        /// The client's version.
        pub version: ClientVersion,
    }

    Client 0x80 fixed "Gives an account name and password to the login server."
    pub struct AccountLogin<'a> {
        /// The account's name.
        pub account: Text<'a> as Name,
        /// Its password.
        pub password: Secret<Text<'a>> as Name,
        /// A byte from the client's configuration, which servers ignore.
        pub next_login_key: u8 = 0xFF,
    }

    Server 0x82 fixed "Refuses a login."
    pub struct LoginRejected {
        /// Why.
        pub reason: LoginRefusal,
    }

    Server 0xA8 variable "Lists the shards to choose from."
    pub struct ServerList<'a> {
        /// Whether to send 0xD9: 0xCC for no, 0x64 for yes. Servers usually say 0x5D.
        pub flags: u8 = 0x5D,
        /// The shards.
        pub servers: List<'a, ServerEntry<'a>> as Counted<u16>,
    }

    Client 0xA0 fixed "Chooses a shard from the list."
    pub struct ServerSelect {
        /// The `index` of its entry.
        pub index: u16,
    }

    Server 0x8C fixed "Sends the client on to the game server, with a key."
    pub struct ServerRedirect {
        /// Where to connect; ClassicUO takes 0.0.0.0 to mean the place it first dialled.
        pub address: Ipv4Addr = Ipv4Addr::UNSPECIFIED,
        /// The port there.
        pub port: u16,
        /// What the client must show on the game connection.
        pub key: Secret<u32>,
    }

    Client 0x91 fixed "Logs in on the game connection."
    pub struct GameLogin<'a> {
        /// The key from the redirect.
        pub key: Secret<u32>,
        /// The account's name.
        pub account: Text<'a> as Name,
        /// Its password.
        pub password: Secret<Text<'a>> as Name,
    }

    Server 0xB9 fixed "Unlocks the client's expansions and features."
    pub struct SupportedFeatures {
        /// What is unlocked. Older clients are sent the low 16 bits.
        pub flags: Features as ByVersion,
    }

    Server 0xBD variable "Asks for the client's version."
    pub struct VersionRequest {}

    Client 0xBD variable "States the client's version."
    pub struct VersionReply<'a> {
        /// Such as `7.0.15.1` or `5.0.2b`.
        pub version: Text<'a> as Terminated<Narrow>,
    }

    Server 0xFD fixed "Tells a client in the login queue how long it will wait."
    pub struct LoginDelay {
        /// The wait, in tens of seconds.
        pub delay: u8,
    }

    Client 0x73 fixed "Shows that the client is still there."
    pub struct Ping {
        /// A number for the server to echo.
        pub sequence: u8,
    }

    Server 0x73 fixed "Answers a ping."
    pub struct Pong {
        /// The number from the ping.
        pub sequence: u8,
    }

    Client 0xD1 fixed "Asks to log out, if the character list asked for the handshake."
    pub struct LogoutRequest {
        /// Zero from ClassicUO.
        pub unknown: u8,
    }

    Server 0xD1 fixed "Answers a request to log out."
    pub struct LogoutReply {
        /// Whether the client may go.
        pub accepted: bool,
    }

    Client 0x01 fixed "Says that the client is going back to its main menu."
    pub struct Disconnect {
        pad [0xFF; 4],
    }
}

records! {
    /// One shard in the [`ServerList`].
    pub struct ServerEntry<'a> {
        /// What the client sends back to choose it.
        pub index: u16,
        /// Its name.
        pub name: Text<'a> as Padded<Narrow, 32>,
        /// How full it is.
        pub percent_full: u8,
        /// Its time zone, in hours.
        pub timezone: i8,
        /// The address that the client pings.
        pub address: Ipv4Addr as ByVersion = Ipv4Addr::UNSPECIFIED,
    }
}

elements!(ServerEntry<'a>);

codes! {
    /// Why a login was refused.
    pub struct LoginRefusal(u8) {
        /// The name or the password is wrong.
        WRONG_PASSWORD = 0,
        /// Someone is using the account.
        IN_USE = 1,
        /// The account is blocked.
        BLOCKED = 2,
        /// The credentials are not valid.
        BAD_CREDENTIALS = 3,
        /// Something else went wrong.
        COMMUNICATION_PROBLEM = 4,
    }
}

flags! {
    /// What [`SupportedFeatures`] unlocks.
    pub struct Features(u32) {
        /// The Second Age, and chat.
        SECOND_AGE = 0x1,
        /// Renaissance.
        RENAISSANCE = 0x2,
        /// Third Dawn.
        THIRD_DAWN = 0x4,
        /// Lord Blackthorn's Revenge.
        BLACKTHORNS_REVENGE = 0x8,
        /// Age of Shadows.
        AGE_OF_SHADOWS = 0x10,
        /// A sixth character.
        SIXTH_SLOT = 0x20,
        /// Samurai Empire.
        SAMURAI_EMPIRE = 0x40,
        /// Mondain's Legacy, and elves.
        MONDAINS_LEGACY = 0x80,
        /// The eighth anniversary's splash screen.
        EIGHTH_AGE = 0x100,
        /// The ninth anniversary's housing tiles.
        NINTH_AGE = 0x200,
        /// The tenth anniversary.
        TENTH_AGE = 0x400,
        /// More storage in banks and houses.
        INCREASED_STORAGE = 0x800,
        /// A seventh character.
        SEVENTH_SLOT = 0x1000,
        /// More faces.
        ROLEPLAY_FACES = 0x2000,
        /// The account is on trial.
        TRIAL_ACCOUNT = 0x4000,
        /// The account is a full one.
        LIVE_ACCOUNT = 0x8000,
        /// Stygian Abyss, and gargoyles.
        STYGIAN_ABYSS = 0x1_0000,
        /// High Seas.
        HIGH_SEAS = 0x2_0000,
        /// Gothic housing tiles.
        GOTHIC = 0x4_0000,
        /// Rustic housing tiles.
        RUSTIC = 0x8_0000,
        /// Jungle housing tiles.
        JUNGLE = 0x10_0000,
        /// Shadowguard housing tiles.
        SHADOWGUARD = 0x20_0000,
        /// Time of Legends.
        TIME_OF_LEGENDS = 0x40_0000,
        /// Endless Journey.
        ENDLESS_JOURNEY = 0x80_0000,
    }
}

converted! {
    ClientVersion => [u32; 4]:
        |[major, minor, revision, patch]| ClientVersion::new(major, minor, revision, patch),
        |version| [version.major(), version.minor(), version.revision(), version.patch()];
}

impl Wire<'_, ByVersion> for Features {
    const SIZE: Size = Size::either(2, Capability::WIDE_FEATURES, 4);

    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        let wide = reader.capabilities().has(Capability::WIDE_FEATURES);
        Ok(Self(if wide { reader.u32()? } else { reader.u16()?.into() }))
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        match writer.capabilities().has(Capability::WIDE_FEATURES) {
            true => writer.u32(self.0),
            false => writer.u16(self.0 as u16),
        }
        Ok(())
    }
}

impl Wire<'_, ByVersion> for Ipv4Addr {
    const SIZE: Size = Size::exactly(4);

    fn read(reader: &mut Reader<'_, impl Tracer>) -> Result<Self, Error> {
        Ok(Self::from_bits(in_list_order(reader.u32()?, reader.capabilities())))
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.u32(in_list_order(self.to_bits(), writer.capabilities()));
        Ok(())
    }
}

fn in_list_order(address: u32, caps: Capabilities) -> u32 {
    if caps.has(Capability::REVERSED_ADDRESSES) { address.swap_bytes() } else { address }
}
