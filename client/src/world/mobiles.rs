//! Following mobiles, the player among them.

use runewire_core::packet::mobile::{
    Equipment, HealthBar, HealthBarKind, MobileFlags, MobileMoving,
};
use runewire_core::packet::skill::{SkillUpdate, SkillValue};
use runewire_core::packet::status::MobileStatus;
use runewire_core::wire::{Direction, Facet, Layer, List, Point, Serial};
use runewire_core::{Capabilities, Capability};

use super::things::is_ghost;
use super::{Cap, Event, Health, Item, Mobile, Place, World};

const MOST_MOBILES: usize = 4096;
const MOST_SKILLS: usize = 256;
/// A house is shown from further away than its middle, which is where it is said to be.
const MULTI_MARGIN: u16 = 16;

impl World {
    pub(super) fn is_in_view(&self, at: Point, is_multi: bool) -> bool {
        let margin = if is_multi { MULTI_MARGIN } else { 0 };
        self.position().distance(at) <= u16::from(self.view_range) + margin
    }

    /// Puts the player somewhere, and forgets what is now out of view, as servers expect.
    pub(super) fn place_player(&mut self, at: Point, facing: Direction) {
        let shown = &mut self.store.player.shown;
        let has_moved = shown.at.distance(at) > 0;
        (shown.at, shown.direction) = (at, facing);
        if has_moved {
            self.forget_distant();
            // A bank box closes at the first step, with no word from the server.
            if let Some(bank) = self.worn(self.player().serial(), Layer::BANK).map(Item::serial) {
                self.store.empty(bank);
                self.store.set_open(bank, false);
            }
        }
    }

    pub(super) fn forget_distant(&mut self) {
        self.forget(|world, at, is_multi| !world.is_in_view(at, is_multi));
    }

    pub(super) fn change_facet(&mut self, facet: Facet) {
        if std::mem::replace(&mut self.facet, facet) != facet {
            self.forget(|_, _, _| true);
        }
    }

    fn forget(&mut self, is_lost: impl Fn(&Self, Point, bool) -> bool) {
        let mobiles = self.mobiles().map(|it| (it.serial(), it.position(), false));
        let items = self.ground().filter_map(|it| Some((it.serial, it.position()?, it.is_multi)));
        let lost = mobiles.chain(items).filter(|&(_, at, is_multi)| is_lost(self, at, is_multi));
        for serial in Vec::from_iter(lost.map(|(serial, ..)| serial)) {
            self.store.remove(serial);
        }
    }

    pub(super) fn show_mobile(&mut self, mut shown: MobileMoving, caps: Capabilities) {
        let serial = shown.serial;
        if self.store.is_player(serial) {
            // This may be behind the player's steps, and real clients pay it no heed.
            (shown.at, shown.direction) = (self.position(), self.player().facing());
            if is_ghost(shown.body) && !self.player().is_ghost() {
                self.emit(Event::Died);
            }
        } else if !serial.is_mobile() {
            return;
        } else if !self.is_in_view(shown.at, false) {
            self.store.remove(serial);
            return;
        }
        let flag = shown.flags.contains(MobileFlags::POISONED);
        let poison = (!caps.has(Capability::HEALTH_BARS)).then_some(flag);
        if let Some(mobile) = self.store.mobile_mut(serial) {
            (mobile.shown, mobile.is_poisoned) = (shown, poison.unwrap_or(mobile.is_poisoned));
        } else if self.store.mobiles.len() < MOST_MOBILES {
            let mobile = Mobile { shown, is_poisoned: poison == Some(true), ..Mobile::default() };
            self.store.mobiles.insert(serial, mobile);
            self.store.unnamed.insert(serial);
            self.emit(Event::Appeared(serial));
        } else {
            self.emit(Event::Capped(Cap::Mobiles));
        }
    }

    pub(super) fn dress(&mut self, mobile: Serial, equipment: List<'_, Equipment>) {
        // Servers leave some containers out of this list, and they are still there.
        self.store.remove_children(mobile, |item| {
            matches!(item.place, Place::Worn { layer, .. }
                if layer != Layer::BACKPACK && layer < Layer::SHOP_STOCK)
                && !equipment.iter().any(|worn| worn.serial == item.serial)
        });
        for Equipment { serial, graphic, layer, hue } in equipment {
            self.show_item(Item::new(serial, graphic, hue, Place::Worn { mobile, layer }));
        }
    }

    pub(super) fn colour_bars(&mut self, serial: Serial, bars: List<'_, HealthBar>) {
        let poison = bars.iter().find(|bar| bar.kind == HealthBarKind::POISONED);
        if let Some((mobile, bar)) = self.store.mobile_mut(serial).zip(poison) {
            mobile.is_poisoned = bar.level > 0;
        }
    }

    pub(super) fn set_health(&mut self, serial: Serial, current: u16, max: u16) {
        if let Some(mobile) = self.store.mobile_mut(serial) {
            mobile.health = Some(Health { current, max });
        }
    }

    pub(super) fn show_status(&mut self, status: &MobileStatus<'_>) {
        self.set_health(status.serial, status.hits, status.hits_max);
        self.name_if_unnamed(status.serial, &status.name.to_string());
        if let Some(stats) = status.stats.filter(|_| self.store.is_player(status.serial)) {
            self.stats = stats;
        }
    }

    pub(super) fn show_skills(&mut self, update: &SkillUpdate<'_>) {
        match *update {
            SkillUpdate::All { skills } | SkillUpdate::AllWithCaps { skills } => {
                self.skills = skills.iter().take(MOST_SKILLS).collect();
            }
            SkillUpdate::One { skill } | SkillUpdate::OneWithCap { skill } => {
                let has_room = self.skills.len() < MOST_SKILLS;
                match self.skills.iter_mut().find(|known| known.skill == skill.skill) {
                    Some(known) if skill.cap == 0 => {
                        *known = SkillValue { cap: known.cap, ..skill }
                    }
                    Some(known) => *known = skill,
                    None => self.skills.extend(has_room.then_some(skill)),
                }
            }
            _ => {}
        }
    }
}
