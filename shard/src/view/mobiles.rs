//! Mobiles that come, go or change.

use runewire_core::Capability;
use runewire_core::packet::combat::WarMode;
use runewire_core::packet::mobile::{
    Equipment, HealthBar, HealthBarKind, HealthBars, HealthBarsEnhanced, MobileIncoming, MobileName,
};
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::{Graphic, Serial};
use runewire_hub::Recipient;
use smallvec::SmallVec;

use super::sight::{ids, recipients};
use super::status::short_name;
use super::{Presenter, Viewer, packets};
use crate::world::Mobile;

/// Older clients' list of what a mobile wears has no room for art from here on.
const END_OF_OLD_EQUIPMENT: Graphic = Graphic(0x8000);

impl Presenter<'_> {
    pub(super) fn mobile_appeared(&mut self, serial: Serial) {
        if let Some(mobile) = self.world.mobile(serial) {
            self.introduce(&recipients(self.bystanders(mobile)), mobile);
        }
    }

    pub(super) fn mobile_gone(&mut self, mobile: &Mobile) {
        self.network
            .broadcast(ids(self.bystanders(mobile)), RemoveEntity { serial: mobile.serial });
    }

    pub(super) fn mobile_edited(&mut self, before: &Mobile) {
        let serial = before.serial;
        let Some(now) = self.world.mobile(serial).filter(|now| now.is_present()) else { return };
        let (still, gained): (Vec<_>, Vec<_>) =
            self.bystanders(now).partition(|viewer| viewer.notices(before));
        let lost = ids(self.bystanders(before).filter(|viewer| !viewer.notices(now)));
        self.network.broadcast(lost, RemoveEntity { serial });
        self.introduce(&recipients(gained), now);

        let (others, own) = (recipients(still), self.view.sight.viewer(serial));
        let all: Vec<_> =
            others.iter().copied().chain(own.map(|viewer| viewer.id.into())).collect();
        if now.health_bar != before.health_bar {
            self.colour_health_bar(&all, now);
        }
        let looks =
            |m: &Mobile| (m.body, m.hue, m.notoriety, m.is_hidden, m.is_frozen, m.health_bar);
        if looks(now) != looks(before) {
            self.redraw(&all, now);
        } else if now.is_at_war != before.is_at_war {
            self.redraw(&others, now);
        }
        if now.name != before.name {
            let name = MobileName { serial, name: short_name(now) };
            self.network.broadcast_to(&all, |_| Some(name.into()));
            self.announce_mobile(&all, now);
        }
        self.update_others_bars(&others, before, now);
        if let Some(viewer) = own {
            self.player_edited(viewer, before, now);
        }
    }

    fn player_edited(&mut self, viewer: Viewer, before: &Mobile, now: &Mobile) {
        // The official client takes its own looks from nothing else.
        if (now.body, now.hue) != (before.body, before.hue) {
            self.send_position(viewer);
        }
        if now.is_at_war != before.is_at_war {
            self.network.send(viewer.id, WarMode { war_mode: now.is_at_war });
        }
        self.update_own_numbers(viewer, before, now);
    }

    /// Those who see a mobile, without its own player.
    pub(super) fn bystanders(&self, mobile: &Mobile) -> impl Iterator<Item = Viewer> {
        self.view.sight.seeing(mobile).filter(|viewer| viewer.serial != mobile.serial)
    }

    /// Shows a mobile, with what it wears, to clients that did not have it in view.
    pub(super) fn introduce(&mut self, to: &[Recipient], mobile: &Mobile) {
        if to.is_empty() {
            return;
        }
        let mut equipment: SmallVec<[_; 32]> = (self.world.equipment(mobile.serial))
            .filter(|(_, item)| !item.kind.is_concealed)
            .map(|(layer, item)| Equipment {
                serial: item.serial,
                graphic: item.graphic,
                layer,
                hue: item.hue,
            })
            .collect();
        equipment.sort_by_key(|worn| worn.graphic >= END_OF_OLD_EQUIPMENT);
        let old = equipment.partition_point(|worn| worn.graphic < END_OF_OLD_EQUIPMENT);
        self.network.broadcast_to(to, |caps| {
            let shown = if caps.has(Capability::EQUIPMENT_HUES) { equipment.len() } else { old };
            let mobile = packets::moving(mobile, caps);
            Some(MobileIncoming { mobile, equipment: equipment[..shown].into() }.into())
        });
        self.colour_health_bar(to, mobile);
        self.announce_mobile(to, mobile);
    }

    /// Shows where a mobile is and how it looks, to clients that have it in view.
    #[inline]
    pub(super) fn redraw(&mut self, to: &[Recipient], mobile: &Mobile) {
        self.network.broadcast_to(to, |caps| Some(packets::moving(mobile, caps).into()));
    }

    fn colour_health_bar(&mut self, to: &[Recipient], mobile: &Mobile) {
        let colours = mobile.health_bar;
        let bars = [
            HealthBar { kind: HealthBarKind::POISONED, level: colours.is_green.into() },
            HealthBar { kind: HealthBarKind::INVULNERABLE, level: colours.is_yellow.into() },
        ];
        let (serial, bars) = (mobile.serial, bars[..].into());
        self.network.broadcast_to(to, |caps| match caps.has(Capability::ENHANCED) {
            true => Some(HealthBarsEnhanced { serial, bars }.into()),
            false => {
                caps.has(Capability::HEALTH_BARS).then_some(HealthBars { serial, bars }.into())
            }
        });
    }
}
