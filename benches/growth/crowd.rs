//! Players who do nothing.

use runewire::testing::{TestPlayer, TestShard};
use runewire_core::wire::{Facet, Point};

/// They stand out of one another's sight, and far from the start.
pub(crate) fn join(shard: &TestShard, count: u16) -> Vec<TestPlayer> {
    let join = |number: u16| {
        let letters = [number / 100, number / 10 % 10, number % 10].map(|digit| b'a' + digit as u8);
        let player = shard.join(&format!("Idler{}", letters.escape_ascii()));
        let alone = Point::new(number % 100 * 50, number / 100 * 50, 0);
        shard.act(|cx| cx.teleport_mobile(player.serial(), Facet(0), alone)).unwrap();
        player
    };
    (0..count).map(join).collect()
}
