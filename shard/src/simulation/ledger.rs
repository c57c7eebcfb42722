//! What the world should be worth, kept by watching the few things that may change it.

use std::collections::BTreeMap;
use std::ops::{AddAssign, SubAssign};
use std::sync::{Arc, Mutex};

use runewire_core::intent::{Delete, Picked, Target};
use runewire_core::wire::Serial;

use super::fault::{Checked, ensure};
use crate::event::{Created, Entered};
use crate::{Item, Order, Rules, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Wealth {
    pub(super) gold: i64,
    other_items: i64,
}

impl Wealth {
    pub(super) fn of<'a>(items: impl Iterator<Item = &'a Item>) -> Self {
        let mut wealth = Self::default();
        // Boards are put up again at each start.
        for item in items.filter(|item| item.kind.is_movable) {
            match item.kind.stacks {
                true => wealth.gold += i64::from(item.amount),
                false => wealth.other_items += 1,
            }
        }
        wealth
    }

    pub(super) fn at(world: &World, serial: Serial) -> Self {
        Self::of(world.all_within(serial).chain(world.item(serial)))
    }
}

impl AddAssign for Wealth {
    fn add_assign(&mut self, other: Self) {
        self.gold += other.gold;
        self.other_items += other.other_items;
    }
}

impl SubAssign for Wealth {
    fn sub_assign(&mut self, other: Self) {
        self.gold -= other.gold;
        self.other_items -= other.other_items;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    pub(super) wealth: Wealth,
    /// Characters that nobody has played yet, which a failed save may take back.
    newborn: BTreeMap<Serial, Wealth>,
    /// What the packet being handled has the right to destroy.
    at_risk: Vec<(Serial, Wealth)>,
}

impl Ledger {
    pub(super) fn listen(shared: &Arc<Mutex<Self>>, rules: &mut Rules) {
        let ledger = shared.clone();
        rules.on_event::<Created>(Order::Last, move |cx, created| {
            let (mut ledger, gift) =
                (ledger.lock().unwrap(), Wealth::at(cx.world(), created.mobile));
            ledger.wealth += gift;
            ledger.newborn.insert(created.mobile, gift);
        });
        let ledger = shared.clone();
        rules.on_event::<Entered>(Order::First, move |_, entered| {
            ledger.lock().unwrap().newborn.remove(&entered.mobile);
        });
        let ledger = shared.clone();
        rules.on_login_intent::<Delete>(Order::First, move |client, delete| {
            let world = client.world();
            let mut own = client.account().into_iter().flat_map(|own| world.characters(own.id));
            if let Some(mobile) = own
                .find(|mobile| mobile.seat().is_some_and(|seat| u32::from(seat.1) == delete.slot))
            {
                ledger.lock().unwrap().risk(world, mobile.serial);
            }
        });
        let ledger = shared.clone();
        rules.on_intent::<Target>(Order::First, move |player, target| {
            if let (Picked::Object(serial), true) = (target.picked, player.is_staff()) {
                ledger.lock().unwrap().risk(player.world(), serial);
            }
        });
        let ledger = shared.clone();
        rules.on_login_intent::<Delete>(Order::Last, move |client, _| {
            ledger.lock().unwrap().write_off(client.world());
        });
        let ledger = shared.clone();
        rules.on_intent::<Target>(Order::Last, move |player, _| {
            ledger.lock().unwrap().write_off(player.world());
        });
    }

    fn risk(&mut self, world: &World, serial: Serial) {
        self.at_risk.push((serial, Wealth::at(world, serial)));
    }

    fn write_off(&mut self, world: &World) {
        for (serial, worth) in self.at_risk.drain(..) {
            if world.mobile(serial).is_none() && world.item(serial).is_none() {
                self.wealth -= worth;
                self.newborn.remove(&serial);
            }
        }
    }

    pub(super) fn check(&mut self, world: &World) -> Checked {
        for (_, gift) in self.newborn.extract_if(.., |serial, _| world.mobile(*serial).is_none()) {
            self.wealth -= gift;
        }
        let (found, owed) = (Wealth::of(world.items()), self.wealth);
        ensure!(Conservation, found == owed, "the world has {found:?} and not {owed:?}");
        Ok(())
    }
}
