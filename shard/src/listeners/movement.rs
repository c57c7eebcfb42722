//! Steps, turns, resyncs and the view range.

use runewire_core::connection::Refusal;
use runewire_core::intent::{Resync, SetViewRange, Step};
use runewire_core::packet::movement::MoveAck;
use runewire_core::packet::world::ViewRange;

use crate::sessions::VIEW_RANGE;
use crate::{Order::Normal, Player, Position, Rules, view};

/// The least that a client can be set to.
const SHORTEST_VIEW: u8 = 5;

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Step>(Normal, step);
    rules.on_refusal(Normal, |player, refusal| {
        if let Refusal::StaleStep { sequence, .. } = *refusal {
            player.reject_step(sequence);
        }
    });
    rules.on_intent::<Resync>(Normal, |player, _| {
        player.send_position();
        player.show_surroundings();
    });
    rules.on_intent::<SetViewRange>(Normal, |player, wanted| {
        let range = wanted.range.clamp(SHORTEST_VIEW, VIEW_RANGE);
        player.send(ViewRange { range });
        player.set_view_range(range);
    });
}

fn step(player: &mut Player<'_>, &Step { direction, sequence, is_turn, .. }: &Step) {
    let Position { facet, at: from, .. } = player.position();
    let reached = match is_turn {
        true => Some(from),
        false => player.shard.terrain.step(player.world().scene(facet), from, direction.facing()),
    };
    let Some(at) = reached else { return player.reject_step(sequence) };
    let direction =
        if direction.is_running() { direction.facing().running() } else { direction.facing() };
    player.send(MoveAck { sequence, notoriety: view::NOTORIETY });
    player.walk(Position { facet, at, direction });
}
