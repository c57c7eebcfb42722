//! Random valid packets of every type and layout. The same seed gives the same packets.
//!
//! ```
//! use runewire_core::packet::descriptors;
//!
//! for caps in runewire_samples::layouts() {
//!     for descriptor in descriptors() {
//!         let bytes = runewire_samples::bytes(descriptor, caps, 7);
//!         assert_eq!(bytes[0], descriptor.opcode().0);
//!     }
//! }
//! ```

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, thread};

use runewire_core::packet::{
    ClientPacket, Descriptor, Error, Opcode, Packet, ServerPacket, Side, sample,
};
use runewire_core::{Capabilities, ClientVersion};

pub use bumpalo::Bump as Arena;

/// A version on each side of every change to a layout.
pub const VERSIONS: [ClientVersion; 9] = [
    ClientVersion::new(2, 0, 7, 0),
    ClientVersion::new(4, 0, 11, 3),
    ClientVersion::new(5, 0, 9, 1),
    ClientVersion::new(6, 0, 1, 7),
    ClientVersion::new(6, 0, 14, 2),
    ClientVersion::new(7, 0, 9, 0),
    ClientVersion::new(7, 0, 13, 0),
    ClientVersion::MODERN,
    ClientVersion::new(67, 0, 59, 0),
];

/// The capabilities of each of [`VERSIONS`].
pub fn layouts() -> impl Iterator<Item = Capabilities> + Clone {
    VERSIONS.into_iter().map(ClientVersion::capabilities)
}

/// Makes packets that borrow from an arena.
#[derive(Debug)]
pub struct Sampler<'a> {
    arena: &'a Arena,
    caps: Capabilities,
    random: fastrand::Rng,
}

impl<'a> Sampler<'a> {
    /// A sampler of packets that a client with `caps` can exchange.
    pub fn new(arena: &'a Arena, caps: Capabilities, seed: u64) -> Self {
        Self { arena, caps, random: fastrand::Rng::with_seed(seed) }
    }

    /// The next packet from a client. Panics if `opcode` has no type.
    pub fn client(&mut self, opcode: Opcode) -> ClientPacket<'a> {
        sample::client(opcode, self).expect("the opcode has a type")
    }

    /// The next packet from a server. Panics if `opcode` has no type.
    pub fn server(&mut self, opcode: Opcode) -> ServerPacket<'a> {
        sample::server(opcode, self).expect("the opcode has a type")
    }
}

impl<'a> sample::Source<'a> for Sampler<'a> {
    fn capabilities(&self) -> Capabilities {
        self.caps
    }

    fn bits(&mut self) -> u64 {
        self.random.u64(..)
    }

    fn keep<T: Copy + 'a>(&mut self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }
}

/// The bytes of `packet`, in a buffer of exactly its stated length.
pub fn to_bytes(packet: &impl Packet, caps: Capabilities) -> Result<Vec<u8>, Error> {
    let mut bytes = vec![0xAA; packet.length(caps)?];
    assert_eq!(packet.write(caps, &mut bytes)?, bytes.len());
    Ok(bytes)
}

/// The bytes of a random packet of this type.
pub fn bytes(descriptor: &Descriptor, caps: Capabilities, seed: u64) -> Vec<u8> {
    let arena = Arena::new();
    let mut sampler = Sampler::new(&arena, caps, seed);
    match descriptor.side() {
        Side::Client => to_bytes(&sampler.client(descriptor.opcode()), caps),
        Side::Server => to_bytes(&sampler.server(descriptor.opcode()), caps),
    }
    .expect("a sample can be written")
}

/// A file or folder among the bytes of real clients and servers, if `RUNEWIRE_ORACLE` says where
/// those are. Otherwise it says that the test is skipped.
pub fn oracle(name: &str) -> Option<PathBuf> {
    let Some(folder) = env::var_os("RUNEWIRE_ORACLE") else {
        // Not `eprintln!`, whose output is hidden for a test that passes.
        let test = thread::current();
        let _ = writeln!(io::stderr(), "{}: skipped, as RUNEWIRE_ORACLE is not set", test.name()?);
        return None;
    };
    Some(PathBuf::from(folder).join(name))
}
