//! Gestures, and an answer for the actions that are left to a user's game.

use runewire_core::intent::{Animate, CastSpell, InvokeVirtue, OpenSpellbook, UseSkill};
use runewire_core::packet::effect::Animation;

use crate::{Order, Player, Position, Rules};

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Animate>(Order::Normal, gesture);
    rules.on_intent::<UseSkill>(Order::Last, |player, _| {
        player.tell("That skill cannot be used here.")
    });
    rules.on_intent::<CastSpell>(Order::Last, |player, _| {
        player.tell("That spell cannot be cast here.")
    });
    rules
        .on_intent::<OpenSpellbook>(Order::Last, |player, _| player.tell("You have no spellbook."));
    rules.on_intent::<InvokeVirtue>(Order::Last, |player, _| {
        player.tell("That virtue cannot be invoked here.")
    });
}

fn gesture(player: &mut Player<'_>, gesture: &Animate<'_>) {
    const BOW: u16 = 32;
    const SALUTE: u16 = 33;

    let action = match gesture.name.to_string().to_ascii_lowercase().as_str() {
        "bow" => BOW,
        "salute" => SALUTE,
        _ => return,
    };
    let (serial, Position { facet, at, .. }) = (player.serial(), player.position());
    player.send_near(
        facet,
        at,
        Animation { serial, action, frame_count: 5, ..Animation::default() },
    );
}
