//! What a web gateway says about the player that it brings.

use super::prelude::*;

packets! {
    Client 0xA4 fixed by_hand "Says who a web client's player is; its gateway adds this packet."
    pub struct WebIdentity<'a> {
        /// The kind of client, which begins with four letters: `CUOWEB` for ClassicUO's.
        pub client: Text<'a> as Padded<Narrow, 6> = Text::new("CUOWEB"),
        /// The revision of this packet.
        pub version: u8 = 1,
        /// When it was made, in seconds since 1970.
        pub timestamp: u32,
        /// What only the gateway and the shard know.
        pub secret: Secret<Text<'a>> as Claim,
        /// The player's id at the gateway.
        pub user: Text<'a> as Claim,
        /// The address that the player comes from.
        pub address: Text<'a> as Claim,
        /// Three texts: who else vouches for the player, such as `Discord`, and the player's name
        /// and id there.
        pub provider: List<'a, Text<'a>> as ThreeClaims = List::new(ThreeClaims::EMPTY),
        /// The player's rights at the gateway: `user`, `admin` or `shard-owner`.
        pub role: Text<'a> as Claim,
    }
}

impl WebIdentity<'_> {
    const LENGTH: usize = 149;
    pub(super) const SECRET_AT: usize = 12;

    /// As a [`SystemInfo`](super::system::SystemInfo), four letters would be no real processor.
    pub(super) fn is_form_of(bytes: &[u8]) -> bool {
        bytes.get(1..5).is_some_and(|start| start.iter().all(u8::is_ascii_alphabetic))
    }
}

/// UTF-8 up to a NUL, for which the last byte of the packet need not make room.
pub(super) struct Claim;

impl<'a> Wire<'a, Claim> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        <Self as Wire<Terminated<Utf8>>>::read(reader)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        Utf8::encode(*self, writer)?;
        writer.require(writer.offset() <= WebIdentity::LENGTH, ErrorKind::TooLong)?;
        writer.zeros(usize::from(writer.offset() < WebIdentity::LENGTH));
        Ok(())
    }
}

/// Three such texts.
pub(super) struct ThreeClaims;

impl ThreeClaims {
    const EMPTY: &'static [Text<'static>] = &[Text::new(""); 3];
}

impl<'a> Wire<'a, ThreeClaims> for List<'a, Text<'a>> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        Self::read_exactly::<BookLine>(reader, ThreeClaims::EMPTY.len())
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.require(self.len() == ThreeClaims::EMPTY.len(), ErrorKind::Invalid)?;
        self.write_all::<Claim>(writer)
    }
}

impl<'a> Wire<'a> for WebIdentity<'a> {
    const SIZE: Size = Size::exactly(Self::LENGTH - 1);

    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        read!(reader, client as Padded<Narrow, 6>, version, timestamp, secret as Claim);
        read!(reader, user as Claim, address as Claim, provider as ThreeClaims, role as Claim);
        reader.at_most(usize::MAX);
        Ok(Self { client, version, timestamp, secret, user, address, provider, role })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { client, version, timestamp, secret, user, address, provider, role } = *self;
        let letters = client.chars().take_while(char::is_ascii_alphabetic).count();
        writer.check(letters >= 4, &"client")?;
        put!(writer, client as Padded<Narrow, 6>, version, timestamp, secret as Claim);
        put!(writer, user as Claim, address as Claim, provider as ThreeClaims, role as Claim);
        writer.zeros(Self::LENGTH - writer.offset());
        Ok(())
    }
}
