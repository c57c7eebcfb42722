//! The status bar, from effective stats.

use runewire_core::packet::extended::{MobileExtra, ServerCommand};
use runewire_core::packet::status::{self, MobileStatus, StatLocks, StatusKind};
use runewire_core::wire::Serial;

use crate::{Player, Weight};

const BODY_STONES: u16 = 11;
const STAT_CAP: u16 = 225;
const MOST_FOLLOWERS: u8 = 5;

/// Others' hit points are shown out of this, which hides their strength.
const OTHERS_HITS: u16 = 100;

impl Player<'_> {
    pub(crate) fn send_own_status(&mut self) {
        let (world, mobile) = (self.world(), self.mobile());
        let effective = world.effective_stats(mobile);
        let [strength, dexterity, intelligence] =
            [effective.strength, effective.dexterity, effective.intelligence]
                .map(i16::unsigned_abs);
        let carried = || world.all_within(mobile.serial);
        let weight: Weight = carried().map(|item| item.kind.weight.times(item.amount)).sum();
        let stats = status::Stats {
            female: mobile.is_female(),
            race: mobile.race(),
            strength,
            dexterity,
            intelligence,
            stamina: dexterity,
            stamina_max: dexterity,
            mana: intelligence,
            mana_max: intelligence,
            gold: carried()
                .filter(|item| item.kind.key == "gold")
                .map(|item| u32::from(item.amount))
                .sum(),
            weight: weight.stones().saturating_add(BODY_STONES),
            weight_max: (strength.saturating_mul(7) / 2).saturating_add(40),
            stat_cap: STAT_CAP,
            followers_max: MOST_FOLLOWERS,
            ..status::Stats::default()
        };
        let (name, hits) = (mobile.name.clone(), 50 + strength / 2);
        self.send(MobileStatus {
            serial: self.serial,
            name: name.as_str().into(),
            hits,
            hits_max: hits,
            can_rename: false,
            kind: StatusKind::fullest(self.capabilities()),
            stats: Some(stats),
        });
    }

    pub(crate) fn send_stat_locks(&mut self) {
        let [strength, dexterity, intelligence] = self.mobile().stat_locks;
        let locks = StatLocks { strength, dexterity, intelligence };
        self.send(ServerCommand::MobileExtra {
            extra: MobileExtra::StatLocks { serial: self.serial, locks },
        });
    }

    pub(crate) fn send_status_of(&mut self, serial: Serial) {
        let Some(name) = self.see_mobile(serial).map(|other| other.name.clone()) else { return };
        let name = name.as_str().into();
        self.send(MobileStatus {
            serial,
            name,
            hits: OTHERS_HITS,
            hits_max: OTHERS_HITS,
            ..MobileStatus::default()
        });
    }
}
