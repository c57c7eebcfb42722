//! Signs, whose text is their name.

use crate::Rules;

pub(super) fn register(rules: &mut Rules) {
    rules.on_use("sign", |player, sign| {
        player.show_label(sign);
        Ok(())
    });
}
