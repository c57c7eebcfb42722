//! Status, skills, their locks, and war mode.

use runewire_core::intent::{LockSkill, LockStat, SetWarMode, ShowSkills, ShowStatus};
use runewire_core::packet::combat::WarMode;
use runewire_core::packet::mobile::{MobileName, NameRequest};
use runewire_core::packet::skill::{SkillUpdate, SkillValue, Skills};
use runewire_core::packet::status::Skill;

use crate::{Client, Order::Normal, Player, Rules};

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<ShowStatus>(Normal, |player, request| {
        if request.mobile == player.serial() {
            player.send_own_status();
            player.send_stat_locks();
        } else {
            player.send_status_of(request.mobile);
        }
    });
    rules.on_intent::<ShowSkills>(Normal, |player, _| send_skills(player));
    rules.on_intent::<LockSkill>(Normal, |player, request| {
        player.edit_mobile(|mobile| {
            if let Some(row) = mobile.skills.get_mut(usize::from(request.skill.0)) {
                row.lock = request.lock;
            }
        });
    });
    rules.on_intent::<LockStat>(Normal, |player, request| {
        player.edit_mobile(|mobile| {
            if let Some(lock) = mobile.stat_locks.get_mut(usize::from(request.stat.0)) {
                *lock = request.lock;
            }
        });
    });
    rules
        .on_intent::<SetWarMode>(Normal, |player, request| set_war_mode(player, request.is_at_war));
    rules.on_packet::<NameRequest>(Normal, send_name);
}

fn send_skills(player: &mut Player<'_>) {
    let skills: Vec<_> = (0..)
        .zip(player.mobile().skills.iter())
        .map(|(id, row)| SkillValue {
            skill: Skill(id),
            value: row.tenths,
            base: row.tenths,
            lock: row.lock,
            cap: 0,
        })
        .collect();
    player.send(Skills { update: SkillUpdate::All { skills: skills[..].into() } });
}

fn set_war_mode(player: &mut Player<'_>, war_mode: bool) {
    player.send(WarMode { war_mode });
    if player.mobile().is_at_war != war_mode {
        player.edit_mobile(|mobile| mobile.is_at_war = war_mode);
        let bystanders = player.bystanders();
        player.show_flags(&bystanders);
    }
}

fn send_name(client: &mut Client<'_>, &NameRequest { serial }: &NameRequest) {
    if let Some(name) =
        client.as_player().and_then(|player| Some(player.see_mobile(serial)?.name.clone()))
    {
        client.send(MobileName { serial, name: name.as_str().into() });
    }
}
