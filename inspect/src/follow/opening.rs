//! Telling an Ultima Online connection from any other, whatever its port.

use runewire_core::packet::Side;
use runewire_core::stream::{ClientStream, Framer, Piece, Seed};

use super::logins::Logins;
use super::websocket::{LONGEST_HANDSHAKE, Transport};
use crate::frame::Frame;

/// A client has logged in within this many bytes.
const LONGEST_OPENING: usize = 512;

/// Whether a connection whose client began with `bytes` is one of ours; `None` until that shows.
pub(crate) fn is_ours(bytes: &[u8], logins: &Logins) -> Option<bool> {
    const LIMIT: usize = LONGEST_HANDSHAKE + 8 * LONGEST_OPENING;
    let start = bytes[..bytes.len().min(LIMIT)].to_vec();
    let (unwrapped, loss) = Transport::default().unwrap(Side::Client, start);
    opens_a_login(&unwrapped, logins).or((loss.is_some() || bytes.len() >= LIMIT).then_some(false))
}

fn opens_a_login(bytes: &[u8], logins: &Logins) -> Option<bool> {
    let mut opening = bytes[..bytes.len().min(LONGEST_OPENING)].to_vec();
    let (mut stream, mut used) = (ClientStream::new(Framer::default()), 0);
    loop {
        let caps = stream.capabilities();
        used += match stream.read(&mut opening[used..]) {
            Ok(Some(Piece::Seed { seed, .. })) if is_telling(seed, logins) => return Some(true),
            Ok(Some(Piece::Seed { length, .. })) => length,
            Ok(Some(Piece::Frame([0xF1, 0, 4, _]))) => return Some(true),
            Ok(Some(Piece::Frame(bytes))) => {
                match (Frame { from: Side::Client, bytes, caps }).is_typed_login() {
                    Some(is_typed) => return Some(is_typed),
                    None => bytes.len(),
                }
            }
            Ok(None) => return (bytes.len() >= LONGEST_OPENING).then_some(false),
            Err(_) => return Some(false),
        };
    }
}

/// A known key or a believable version is proof enough, even if what follows cannot be read.
fn is_telling(seed: Seed, logins: &Logins) -> bool {
    let is_small = |part| part <= u32::from(u16::MAX);
    logins.is_key(seed.value())
        || seed.version().is_some_and(|version| {
            version.major() > 0
                && [version.major(), version.minor(), version.revision()].into_iter().all(is_small)
        })
}
