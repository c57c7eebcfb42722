//! Houses and boats.

use super::prelude::*;

packets! {
    Server 0xD8 variable "Gives the design of a custom house."
    pub struct HouseDesign<'a> {
        /// 3, for zlib.
        pub compression: u8 = 3,
        /// Whether the client asked for it.
        pub response: bool,
        /// The house.
        pub serial: Serial,
        /// The revision of its design.
        pub revision: u32,
        /// How many tiles it has.
        pub tile_count: u16,
        /// The tiles.
        pub planes: List<'a, Plane<'a>> as Measured,
    }

    Client 0xFB fixed "Says whether to show the contents of public houses from outside."
    pub struct ShowHouseContents {
        /// Whether to.
        pub show: bool,
    }

    Server 0xF6 variable "Moves a boat smoothly, with everything on it."
    pub struct BoatMove<'a> {
        /// The boat.
        pub serial: Serial,
        /// From 1, one tile, to 4, fast.
        pub speed: u8,
        /// Which way it moves.
        pub direction: Direction,
        /// Which way it faces.
        pub facing: Direction,
        /// Where it now is.
        pub at: Point as WideZ,
        /// What it carries.
        pub aboard: List<'a, Aboard> as OrDefault<Counted<u16>>,
    }
}

records! {
    by_hand
    /// One compressed part of a [`HouseDesign`].
    pub struct Plane<'a> {
        /// What a tile is once inflated, after its two-byte graphic: with 0, signed bytes of x, y
        /// and z; with 1, of x and y; with 2, nothing, since the tiles fill a grid. Below 16.
        pub mode: u8,
        /// The floor, or the number of a list of tiles. Below 16.
        pub level: u8,
        /// How long the sender says that it is once inflated; below 4,096.
        pub plain_length: u16,
        /// The zlib stream; under 4,096 bytes.
        pub zlib: Bytes<'a>,
    }

    /// A mobile or item on a moving boat.
    pub struct Aboard {
        /// The mobile or item.
        pub serial: Serial,
        /// Where it now is.
        pub at: Point as WideZ,
    }
}

elements!(Plane<'a>);
elements!(Aboard);

impl<'a> Wire<'a> for Plane<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        // Each length has a low byte, and they share a byte for their high bits.
        let [kind, plain, packed, high] = reader.part("header", Reader::array)?;
        let plain_length = u16::from_be_bytes([high >> 4, plain]);
        let packed = u16::from_be_bytes([high & 0xF, packed]).into();
        let zlib = reader.part("zlib", |reader| reader.bytes(packed).map(Bytes))?;
        Ok(Self { mode: kind >> 4, level: kind & 0xF, plain_length, zlib })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let (plain, packed) = (usize::from(self.plain_length), self.zlib.0.len());
        writer.check(self.mode < 16, &"mode")?;
        writer.check(self.level < 16, &"level")?;
        writer.require(plain.max(packed) < 0x1000, ErrorKind::TooLong)?;
        let high = (plain >> 8 << 4 | packed >> 8) as u8;
        writer.bytes(&[self.mode << 4 | self.level, plain as u8, packed as u8, high]);
        writer.bytes(self.zlib.0);
        Ok(())
    }
}

/// The bytes that the list takes, which clients ignore, and then a counted list.
pub(super) struct Measured;

impl<'a> Wire<'a, Measured> for List<'a, Plane<'a>> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        reader.u16().and_then(|_| <Self as Wire<Counted<u8>>>::read(reader))
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.measured(|writer| <Self as Wire<Counted<u8>>>::write(self, writer))
    }
}
