//! Status, skills, their locks, and war mode.

use runewire_core::intent::{LockSkill, LockStat, SetWarMode, ShowSkills, ShowStatus};
use runewire_core::packet::combat::WarMode;
use runewire_core::packet::mobile::NameRequest;

use crate::{Order::Normal, Rules};

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<ShowStatus>(Normal, |player, request| player.show_status(request.mobile));
    rules.on_intent::<ShowSkills>(Normal, |player, _| player.show_skills());
    rules.on_intent::<LockSkill>(Normal, |player, request| {
        player.change_character(|mobile| mobile.skills.set_lock(request.skill, request.lock));
    });
    rules.on_intent::<LockStat>(Normal, |player, request| {
        player.change_character(|mobile| {
            if let Some(lock) = mobile.stat_locks.get_mut(usize::from(request.stat.0)) {
                *lock = request.lock;
            }
        });
    });
    rules.on_intent::<SetWarMode>(Normal, |player, &SetWarMode { is_at_war, .. }| {
        match player.mobile().is_at_war == is_at_war {
            true => player.send(WarMode { war_mode: is_at_war }),
            false => player.change_character(|mobile| mobile.is_at_war = is_at_war),
        }
    });
    rules.on_packet::<NameRequest>(Normal, |client, request| {
        if let Some(mut player) = client.as_player() {
            player.send_name(request.serial);
        }
    });
}
