//! Signs, whose text is their name.

use runewire_core::intent::{ShowContextMenu, Use};
use runewire_core::wire::Serial;

use crate::{Order, Player, Rules};

const SIGN: &str = "sign";

pub(super) fn register(rules: &mut Rules) {
    rules.on_use(SIGN, |player, sign| {
        player.show_label(sign);
        Ok(())
    });
    // A client that has tooltips asks only for a menu when its player clicks.
    rules.on_intent::<ShowContextMenu>(Order::Normal, |player, click| {
        if is_sign(player, click.serial) {
            player.show_label(click.serial);
        }
    });
    // Reading takes sight, not reach.
    rules.on_intent::<Use>(Order::First, |player, click| {
        if is_sign(player, click.serial) && player.reach(click.serial).is_err() {
            player.show_label(click.serial);
            player.stop();
        }
    });
}

fn is_sign(player: &Player<'_>, serial: Serial) -> bool {
    player.see_item(serial).is_some_and(|item| item.kind.behaviour == SIGN)
}
