//! UltimaLive, by which a server changes the client's copy of the map.
//!
//! The client's answer is [`LiveMapReply`](super::freeshard::LiveMapReply).

use super::prelude::*;

packets! {
    Server 0x3F variable "Changes the client's copy of the map, or asks about it, for UltimaLive."
    pub struct LiveMap<'a> {
        /// The block of eight tiles by eight, counted down each column in turn.
        pub block: u32,
        /// How many times seven bytes follow the facet, rounded up.
        pub count: u32,
        /// A number that clients ignore.
        pub sequence: u16,
        /// What is done.
        pub command: LiveMapCommand<'a>,
    }

    Server 0x40 fixed "Replaces the land in a block of the client's map, for UltimaLive."
    pub struct LiveLand<'a> {
        /// The block of eight tiles by eight, counted down each column in turn.
        pub block: u32,
        /// Its 64 tiles, row by row.
        pub tiles: List<'a, LiveTile> as Exactly<64>,
        /// Bytes that clients ignore.
        pub unknown: [u8; 3] = [0; 3],
        /// The map.
        pub facet: Facet,
    }
}

commands! {
    /// What a [`LiveMap`] does.
    pub enum LiveMapCommand<'a>: u8 {
        /// Replaces the statics of the block.
        0x00 => Statics {
            /// The map.
            facet: Facet,
            /// All that stand in the block.
            statics: List<'a, LiveStatic> as ToEnd,
        },
        /// Gives the size of each map.
        0x01 => Maps {
            (pad [0]),
            /// The maps.
            maps: List<'a, LiveMapSize> as InSevens,
        },
        /// Switches UltimaLive on.
        0x02 => Login {
            (pad [0]),
            /// The name of the folder in which the client keeps this shard's maps.
            shard: Text<'a> as Padded<Narrow, 28>,
        },
        /// Has the client draw its view again.
        0x03 => Refresh {
            /// The map.
            facet: Facet,
        },
        /// Asks for the checksums of the blocks around this one.
        0xFF => QueryChecksums {
            /// The map.
            facet: Facet,
        },
    }
}

records! {
    /// A tile of land, as the client's files hold it.
    pub struct LiveTile {
        /// Its entry in the client's land art.
        pub graphic: Graphic as LittleEndian,
        /// Its height.
        pub z: i8,
    }

    /// A static item, as the client's files hold it.
    pub struct LiveStatic {
        /// What it looks like.
        pub graphic: Graphic as LittleEndian,
        /// Tiles from the block's west edge.
        pub x: u8,
        /// Tiles from its north edge.
        pub y: u8,
        /// Its height.
        pub z: i8,
        /// Its colour.
        pub hue: Hue as LittleEndian,
    }

    /// The size of a map, in tiles.
    pub struct LiveMapSize {
        /// The map.
        pub facet: Facet,
        /// From west to east.
        pub width: u16,
        /// From north to south.
        pub height: u16,
        /// Where walking east leads back to the west edge.
        pub wrap_width: u16,
        /// Where walking south leads back to the north edge.
        pub wrap_height: u16,
    }
}

elements!(LiveTile);
elements!(LiveStatic);
elements!(LiveMapSize);

/// The low byte comes first.
pub(super) struct LittleEndian;

converted! {
    Graphic as LittleEndian => u16: |word| Graphic(word.swap_bytes()), |id| id.0.swap_bytes();
    Hue as LittleEndian => u16: |word| Hue(word.swap_bytes()), |id| id.0.swap_bytes();
}

/// Always `N` elements, with no count.
pub(super) struct Exactly<const N: usize>;

impl<'a, const N: usize> Wire<'a, Exactly<N>> for List<'a, LiveTile> {
    const SIZE: Size = <[LiveTile; N] as Wire>::SIZE;

    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        Self::read_exactly::<Plain>(reader, N)
    }

    /// An empty list, which is the default, stands for tiles that are all zero.
    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        if self.is_empty() {
            return <_ as Wire>::write(&[LiveTile::default(); N], writer);
        }
        writer.require(self.len() == N, ErrorKind::Invalid)?;
        self.write_all::<Plain>(writer)
    }
}

/// Runs to the end of the packet, and is filled up to a multiple of seven bytes.
pub(super) struct InSevens;

impl<'a> Wire<'a, InSevens> for List<'a, LiveMapSize> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        Self::read_until::<Plain>(reader, |rest| rest.len() < 9)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        self.write_all::<Plain>(writer)?;
        writer.zeros((9 * self.len()).next_multiple_of(7) - 9 * self.len());
        Ok(())
    }
}
