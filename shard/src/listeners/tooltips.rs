//! Answers requests for tooltips.

use runewire_core::intent::ShowTooltips;

use crate::{Order::Normal, Rules};

/// Several times what a client asks for at once.
const MOST_PER_REQUEST: usize = 256;

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<ShowTooltips>(Normal, |player, request| {
        if request.serials().nth(MOST_PER_REQUEST).is_some() {
            return player.note_refusal("too many tooltips in one request");
        }
        request.serials().for_each(|serial| player.show_tooltip(serial));
    });
}
