//! Steps, turns, resyncs and the view range.

use runewire_core::connection::Refusal;
use runewire_core::intent::{Resync, SetViewRange, Step};

use crate::{Order::Normal, Rules};

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Step>(Normal, |player, step| player.take_step(step));
    rules.on_refusal(Normal, |player, refusal| {
        if let Refusal::StaleStep { sequence, .. } = *refusal {
            player.reject_step(sequence);
        }
    });
    rules.on_intent::<Resync>(Normal, |player, _| player.redraw());
    rules.on_intent::<SetViewRange>(Normal, |player, wanted| player.set_view_range(wanted.range));
}
