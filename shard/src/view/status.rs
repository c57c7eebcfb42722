//! A mobile's numbers: the status window, its bars, and the skills.

use runewire_core::Capabilities;
use runewire_core::connection::Connection;
use runewire_core::packet::extended::{MobileExtra, ServerCommand};
use runewire_core::packet::skill::{SkillUpdate, SkillValue, Skills};
use runewire_core::packet::status::{
    self, Hits, Mana, MobileStatus, Stamina, StatLocks, StatusKind,
};
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Serial, Text};
use runewire_hub::Recipient;

use super::{Presenter, Viewer};
use crate::text::cut_to;
use crate::world::{Gauge, Mobile, SkillRow};

const STAT_CAP: u16 = 225;
const MOST_FOLLOWERS: u8 = 5;

/// Others' hit points are shown out of this, which hides their strength.
const OTHERS_HITS: u16 = 100;

impl Presenter<'_> {
    pub(crate) fn send_own_status(&mut self, viewer: Viewer) {
        let (world, mobile) = (self.world, self.world.played(viewer.serial));
        let effective = world.effective_stats(mobile);
        let gold = world.carried(mobile.serial).filter(|item| item.kind.key == "gold");
        let stats = status::Stats {
            female: mobile.is_female(),
            race: mobile.race(),
            strength: effective.strength.unsigned_abs(),
            dexterity: effective.dexterity.unsigned_abs(),
            intelligence: effective.intelligence.unsigned_abs(),
            stamina: mobile.stamina.current(),
            stamina_max: mobile.stamina.max(),
            mana: mobile.mana.current(),
            mana_max: mobile.mana.max(),
            gold: gold.fold(0, |sum, pile| sum.saturating_add(pile.amount.into())),
            weight: world.load(mobile.serial).stones(),
            weight_max: world.most_load(mobile).stones(),
            stat_cap: STAT_CAP,
            followers_max: MOST_FOLLOWERS,
            ..status::Stats::default()
        };
        let caps =
            self.network.connection(viewer.id).map_or(Capabilities::NONE, Connection::capabilities);
        let status = MobileStatus {
            serial: mobile.serial,
            name: short_name(mobile),
            hits: mobile.hits.current(),
            hits_max: mobile.hits.max(),
            can_rename: false,
            kind: StatusKind::fullest(caps),
            stats: Some(stats),
        };
        self.network.send(viewer.id, status);
    }

    pub(crate) fn send_status_of(&mut self, to: ConnectionId, other: &Mobile) {
        let (serial, name, hits) = (other.serial, short_name(other), other.hits.percent());
        self.network.send(
            to,
            MobileStatus { serial, name, hits, hits_max: OTHERS_HITS, ..Default::default() },
        );
    }

    pub(crate) fn send_stat_locks(&mut self, viewer: Viewer) {
        let [strength, dexterity, intelligence] = self.world.played(viewer.serial).stat_locks;
        let locks = StatLocks { strength, dexterity, intelligence };
        let extra = MobileExtra::StatLocks { serial: viewer.serial, locks };
        self.network.send(viewer.id, ServerCommand::MobileExtra { extra });
    }

    pub(crate) fn send_skills(&mut self, viewer: Viewer) {
        let skills: Vec<_> =
            self.world.played(viewer.serial).skills.table().map(skill_value).collect();
        self.network
            .send(viewer.id, Skills { update: SkillUpdate::All { skills: skills[..].into() } });
    }

    /// Later, so that the weight and gold of a half-done split or merge are never shown.
    pub(super) fn refresh_status_later(&mut self, player: Serial) {
        if self.view.stale_status.last() != Some(&player) {
            self.view.stale_status.push(player);
        }
    }

    pub(crate) fn refresh_status(&mut self) {
        let mut stale = std::mem::take(&mut self.view.stale_status);
        stale.sort_unstable();
        stale.dedup();
        for player in stale {
            self.view
                .sight
                .viewer(player)
                .into_iter()
                .for_each(|viewer| self.send_own_status(viewer));
        }
    }

    pub(super) fn update_others_bars(&mut self, to: &[Recipient], before: &Mobile, now: &Mobile) {
        let (serial, current) = (now.serial, now.hits.percent());
        if current != before.hits.percent() {
            let hits = Hits { serial, max: OTHERS_HITS, current };
            self.network.broadcast_to(to, |_| Some(hits.into()));
        }
    }

    pub(super) fn update_own_numbers(&mut self, viewer: Viewer, before: &Mobile, now: &Mobile) {
        let serial = now.serial;
        let changed = |gauge: fn(&Mobile) -> Gauge| {
            (gauge(now) != gauge(before)).then(|| (gauge(now).current(), gauge(now).max()))
        };
        if let Some((current, max)) = changed(|mobile| mobile.hits) {
            self.network.send(viewer.id, Hits { serial, max, current });
        }
        if let Some((current, max)) = changed(|mobile| mobile.mana) {
            self.network.send(viewer.id, Mana { serial, max, current });
        }
        if let Some((current, max)) = changed(|mobile| mobile.stamina) {
            self.network.send(viewer.id, Stamina { serial, max, current });
        }
        if (now.stats, now.body, &now.name) != (before.stats, before.body, &before.name) {
            self.refresh_status_later(serial);
        }
        if now.skills != before.skills {
            // A lock is the player's own doing, and is on its screen already.
            for row in now.skills.table().filter(|row| row.tenths != before.skills.get(row.skill)) {
                let update = SkillUpdate::One { skill: skill_value(row) };
                self.network.send(viewer.id, Skills { update });
            }
        }
    }
}

/// As much of a mobile's name as its fixed fields hold.
pub(crate) fn short_name(mobile: &Mobile) -> Text<'_> {
    const LONGEST: usize = 29;
    let end = mobile.name.char_indices().nth(LONGEST).map_or(mobile.name.len(), |(at, _)| at);
    cut_to(&mobile.name, end)
}

fn skill_value(SkillRow { skill, tenths, lock }: SkillRow) -> SkillValue {
    SkillValue { skill, value: tenths, base: tenths, lock, cap: 0 }
}
