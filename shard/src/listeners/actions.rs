//! Gestures, and an answer for the actions that are left to a user's game.

use runewire_core::intent::{
    Animate, CastSpell, InvokeVirtue, OpenSpellbook, ShowGuild, ShowQuests, ShowVirtues, UseSkill,
};
use runewire_core::packet::help::OpenStore;

use crate::{Motion, Order, Player, Rules};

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
    rules.on_intent::<ShowVirtues>(Order::Last, |player, _| {
        player.tell("There are no virtues here.")
    });
    rules
        .on_intent::<ShowQuests>(Order::Last, |player, _| player.tell("There are no quests here."));
    rules.on_intent::<ShowGuild>(Order::Last, |player, _| player.tell("There are no guilds here."));
    rules.on_packet::<OpenStore>(Order::Last, |client, _| {
        if let Some(mut player) = client.as_player() {
            player.tell("There is no store here.");
        }
    });
}

fn gesture(player: &mut Player<'_>, gesture: &Animate<'_>) {
    let motion = match gesture.name.to_string().to_ascii_lowercase().as_str() {
        "bow" => Motion::BOW,
        "salute" => Motion::SALUTE,
        _ => return,
    };
    let serial = player.serial();
    player.animate(serial, motion);
}
