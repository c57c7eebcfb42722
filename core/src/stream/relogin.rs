//! A game login on the login connection, with no new seed in front of it.

use super::encryption::GAME_LOGIN_LENGTH;
use super::{Encryption, Seed, Upstream};
use crate::packet::login::GameLogin;

/// What follows a redirect.
pub(super) enum Sequel {
    TooEarlyToSay,
    /// A seed, as on a new connection.
    Seeded,
    /// A game login, under this cipher and seed.
    Bare(Encryption, Seed),
}

/// Looks for the game login's opcode and `key`, under each cipher that clients use there.
///
/// Stock clients put this one packet through the `login` cipher as well. That layer is taken off
/// here, once the packet is whole.
pub(super) fn detect(key: u32, login: &mut Upstream, input: &mut [u8]) -> Sequel {
    let [a, b, c, d] = key.to_be_bytes();
    let (opcode, Some(&start)) = (GameLogin::OPCODE.0, input.first_chunk::<5>()) else {
        return Sequel::TooEarlyToSay;
    };
    let is_login = |bytes| bytes == [opcode, a, b, c, d];
    let under_twofish = |seed| Upstream::new(Encryption::Game, seed).peek::<5>(&start).0;

    let Some(keys) = login.login_keys() else {
        // Even with a wrong key it is a login, for the game to refuse.
        let could_be_seed = start.starts_with(&[a, b, c, d]) || start[4] == opcode;
        return match is_login(start) || start[0] == opcode && !could_be_seed {
            true => Sequel::Bare(Encryption::None, Seed::bare(key)),
            false => Sequel::Seeded,
        };
    };
    if is_login(under_twofish(key)) {
        return Sequel::Bare(Encryption::Game, Seed::bare(key));
    }
    let seed = keys.game_seed(key);
    if !is_login(login.peek(&under_twofish(seed)).0) {
        return Sequel::Seeded;
    }
    let Some(packet) = input.get_mut(..GAME_LOGIN_LENGTH) else { return Sequel::TooEarlyToSay };
    login.apply(packet);
    Sequel::Bare(Encryption::Game, Seed::bare(seed))
}
