//! Telling an Ultima Online connection from any other, whatever its port.

use runewire_core::packet::ClientPacket;
use runewire_core::packet::login::{AccountLogin, GameLogin};
use runewire_core::stream::{ClientStream, Framer, Piece, Seed};
use runewire_core::wire::Text;

use crate::inspect::logins::Logins;

/// A client has logged in within this many bytes.
const LONGEST_OPENING: usize = 512;

/// Whether a connection whose client began with `bytes` is one of ours; `None` until that shows.
pub(super) fn is_ours(bytes: &[u8], logins: &Logins) -> Option<bool> {
    let mut opening = bytes[..bytes.len().min(LONGEST_OPENING)].to_vec();
    let (mut stream, mut used) = (ClientStream::new(Framer::default()), 0);
    loop {
        let caps = stream.capabilities();
        used += match stream.read(&mut opening[used..]) {
            Ok(Some(Piece::Seed { seed, .. })) if is_telling(seed, logins) => return Some(true),
            Ok(Some(Piece::Seed { length, .. })) => length,
            Ok(Some(Piece::Frame(frame))) => match ClientPacket::try_parse(frame, caps) {
                Ok(
                    ClientPacket::AccountLogin(AccountLogin { account, password, .. })
                    | ClientPacket::GameLogin(GameLogin { account, password, .. }),
                ) => {
                    let is_typed = is_typed(account) && is_typed(password.expose());
                    return Some(is_typed && !account.is_empty());
                }
                Ok(ClientPacket::ShardQuery(_)) if frame.len() == 4 => return Some(true),
                _ => frame.len(),
            },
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

fn is_typed(text: Text<'_>) -> bool {
    !text.chars().any(char::is_control)
}
