//! Finding mobiles, and the only code that changes them.

use runewire_core::wire::{Facet, Point, Serial};

use super::{Change, Gait, Mobile, Position, Sector, World};
use crate::area::Area;
use crate::ids::AccountId;
use crate::kinds::Stats;

impl World {
    /// The character or creature with this serial.
    #[inline]
    pub fn mobile(&self, serial: Serial) -> Option<&Mobile> {
        self.mobiles.get(&serial)
    }

    /// Every character, online or not, in no set order.
    pub fn mobiles(&self) -> impl ExactSizeIterator<Item = &Mobile> {
        self.characters.values().map(|serial| &self.mobiles[serial])
    }

    /// Every creature, in no set order.
    pub fn creatures(&self) -> impl Iterator<Item = &Mobile> {
        self.mobiles.values().filter(|mobile| mobile.kind().is_some())
    }

    /// An account's characters, in the order of its list.
    pub fn characters(&self, account: AccountId) -> impl Iterator<Item = &Mobile> {
        let slots = self.characters.range((account, 0)..=(account, u8::MAX));
        slots.map(|(_, serial)| &self.mobiles[serial])
    }

    /// The creatures and players within `range` tiles, hidden ones too.
    pub fn mobiles_near(
        &self,
        facet: Facet,
        at: Point,
        range: u16,
    ) -> impl Iterator<Item = &Mobile> {
        self.mobiles_in(Area::around(facet, at, range))
    }

    /// The creatures and players in an area, hidden ones too.
    #[inline]
    pub fn mobiles_in(&self, area: Area) -> impl Iterator<Item = &Mobile> {
        self.standing.within(area).filter_map(|(_, serial)| self.mobile(serial))
    }

    /// A mobile's stats with the bonuses of what it wears, none below 1.
    pub fn effective_stats(&self, mobile: &Mobile) -> Stats {
        let sum = self
            .equipment(mobile.serial)
            .fold(mobile.stats, |sum, (_, item)| sum + item.kind.bonus);
        Stats {
            strength: sum.strength.max(1),
            dexterity: sum.dexterity.max(1),
            intelligence: sum.intelligence.max(1),
        }
    }

    /// A character that is being played, which nothing can delete.
    #[inline]
    pub(crate) fn played(&self, serial: Serial) -> &Mobile {
        &self.mobiles[&serial]
    }

    pub(crate) fn standing_in(&self, sector: Sector) -> impl Iterator<Item = Serial> {
        self.standing.in_sector(sector).iter().map(|(_, serial)| *serial)
    }

    pub(crate) fn next_mobile_serial(&mut self) -> Option<Serial> {
        self.serials.mobiles.take(|| self.mobiles.keys().copied())
    }

    /// It is not on the map until it [appears](Self::appear).
    pub(crate) fn add_mobile(&mut self, mobile: Mobile) {
        let serial = mobile.serial;
        self.characters.extend(mobile.seat().map(|seat| (seat, serial)));
        self.names.add(&mobile);
        self.mobiles.insert(serial, mobile);
        self.start_gauges(serial);
        self.changes.push(Change::MobileMade(serial));
    }

    pub(crate) fn appear(&mut self, serial: Serial) {
        if let Some(mobile) = self.mobiles.get_mut(&serial).filter(|mobile| !mobile.is_present) {
            mobile.is_present = true;
            self.standing.insert(mobile.position.facet, mobile.position.at, serial);
            self.changes.push(Change::MobileAppeared(serial));
        }
    }

    pub(crate) fn vanish(&mut self, serial: Serial) {
        if let Some(mobile) = self.mobiles.get_mut(&serial).filter(|mobile| mobile.is_present) {
            mobile.is_present = false;
            self.standing.remove(mobile.position.facet, mobile.position.at, serial);
            self.changes.push(Change::MobileVanished(serial));
        }
    }

    /// Removes a mobile with its data and all that it has.
    pub(crate) fn remove_mobile(&mut self, serial: Serial) {
        let Some(mobile) = self.mobiles.remove(&serial) else { return };
        if let Some(seat) = mobile.seat() {
            self.characters.remove(&seat);
        }
        self.names.remove(&mobile);
        self.standing.remove(mobile.position.facet, mobile.position.at, serial);
        self.remove_contents(&mobile.carried);
        self.remove_data_of(serial);
        self.changes.push(Change::MobileRemoved(Box::new(mobile)));
    }

    #[inline]
    pub(crate) fn move_mobile(&mut self, serial: Serial, to: Position, gait: Gait) {
        let Some(mobile) = self.mobiles.get_mut(&serial) else { return };
        let from = std::mem::replace(&mut mobile.position, to);
        if mobile.is_present {
            self.standing.shift((from.facet, from.at), (to.facet, to.at), serial);
        }
        self.changes.push(Change::MobileMoved { mobile: serial, from, gait });
    }

    /// Changes anything about a mobile but who it is, where it is and what it has.
    pub(crate) fn edit_mobile(&mut self, serial: Serial, edit: impl FnOnce(&mut Mobile)) {
        let Some(before) = self.mobile(serial) else { return };
        // A copy, so that an edit which panics changes nothing.
        let mut edited = before.clone();
        edit(&mut edited);
        let mut after = Mobile {
            serial,
            position: before.position,
            identity: before.identity.clone(),
            is_present: before.is_present,
            carried: before.carried.clone(),
            ..edited
        };
        if after.name != before.name && after.account().is_some() {
            after.name = listable(&after.name).unwrap_or_else(|| before.name.clone());
        }
        let stats = self.effective_stats(&after);
        after.gauges_for(stats).into_iter().for_each(|(gauge, max)| gauge.follow(max));
        if after != *before {
            if after.name != before.name {
                self.names.remove(&self.mobiles[&serial]);
                self.names.add(&after);
            }
            let before = self.mobiles.insert(serial, after).map(Box::new);
            self.changes.extend(before.map(|before| Change::MobileEdited { before }));
        }
    }

    pub(super) fn start_gauges(&mut self, serial: Serial) {
        let stats = self.mobile(serial).map(|mobile| self.effective_stats(mobile));
        if let Some((mobile, stats)) = self.mobiles.get_mut(&serial).zip(stats) {
            mobile.gauges_for(stats).into_iter().for_each(|(gauge, max)| gauge.start_at(max));
        }
    }
}

/// As much of a name as an account's list of characters can hold. A blank one is a free slot there.
fn listable(name: &str) -> Option<String> {
    const LONGEST: usize = 29;
    let name: String = name.chars().filter(|c| !c.is_control()).take(LONGEST).collect();
    (!name.trim().is_empty()).then_some(name)
}
