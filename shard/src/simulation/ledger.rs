//! What the world should hold, kept by watching the few things that may change it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use runewire_core::intent::{Delete, Picked, Target};
use runewire_core::wire::Serial;

use super::fault::{Checked, ensure};
use super::game::MOST_CREATURES;
use super::holdings::Holdings;
use crate::event::{Created, CreatureMade, Entered};
use crate::{Order, Rules, World};

#[derive(Clone, Default)]
pub(super) struct SharedLedger(Arc<Mutex<Ledger>>);

impl SharedLedger {
    pub(super) fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap()
    }
}

/// The disk keeps a copy with each save, and a restart goes back to that.
#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    pub(super) total: Holdings,
    /// Characters that nobody has played yet, which a failed save may take back.
    newborn: BTreeMap<Serial, Holdings>,
    /// What the packet being handled has the right to destroy.
    at_risk: Vec<(Serial, Holdings)>,
    /// What each character that is offline had when it left.
    offline: BTreeMap<Serial, Holdings>,
}

impl Ledger {
    pub(super) fn listen(rules: &mut Rules, shared: &SharedLedger) {
        let ledger = shared.clone();
        rules.on_event::<Created>(Order::Last, move |cx, created| {
            let (mut ledger, gift) = (ledger.lock(), Holdings::at(cx.world(), created.mobile));
            ledger.total += gift;
            ledger.newborn.insert(created.mobile, gift);
        });
        let ledger = shared.clone();
        rules.on_event::<CreatureMade>(Order::First, move |cx, made| {
            ledger.lock().total += Holdings::at(cx.world(), made.mobile);
        });
        let ledger = shared.clone();
        rules.on_event::<Entered>(Order::First, move |_, entered| {
            let mut ledger = ledger.lock();
            ledger.newborn.remove(&entered.mobile);
            ledger.offline.remove(&entered.mobile);
        });
        let ledger = shared.clone();
        rules.on_login_intent::<Delete>(Order::First, move |client, delete| {
            let world = client.world();
            let mut own = client.account().into_iter().flat_map(|own| world.characters(own.id));
            if let Some(mobile) = own
                .find(|mobile| mobile.seat().is_some_and(|seat| u32::from(seat.1) == delete.slot))
            {
                ledger.lock().risk(world, mobile.serial);
            }
        });
        let ledger = shared.clone();
        rules.on_intent::<Target>(Order::First, move |player, target| {
            if let (Picked::Object(serial), true) = (target.picked, player.is_staff()) {
                ledger.lock().risk(player.world(), serial);
            }
        });
        let ledger = shared.clone();
        rules.on_login_intent::<Delete>(Order::Last, move |client, _| {
            ledger.lock().write_off(client.world());
        });
        let ledger = shared.clone();
        rules.on_intent::<Target>(Order::Last, move |player, _| {
            ledger.lock().write_off(player.world());
        });
    }

    fn risk(&mut self, world: &World, serial: Serial) {
        self.at_risk.push((serial, Holdings::at(world, serial)));
    }

    fn write_off(&mut self, world: &World) {
        for (serial, worth) in self.at_risk.drain(..) {
            if world.mobile(serial).is_none() && world.item(serial).is_none() {
                self.total -= worth;
                self.newborn.remove(&serial);
                // Staff may have pointed at something just as its owner left.
                self.offline.clear();
            }
        }
    }

    pub(super) fn check(&mut self, world: &World) -> Checked {
        for (_, gift) in self.newborn.extract_if(.., |serial, _| world.mobile(*serial).is_none()) {
            self.total -= gift;
        }
        let (found, owed) = (Holdings::of_world(world), self.total);
        ensure!(Conservation, found == owed, "the world has {found:?} and not {owed:?}");
        let creatures = world.creatures().count();
        ensure!(Conservation, creatures <= MOST_CREATURES, "{creatures} creatures have spawned");
        for serial in world.mobiles().filter(|it| !it.is_present()).map(|it| it.serial) {
            let found = Holdings::at(world, serial);
            let owed = *self.offline.entry(serial).or_insert(found);
            ensure!(Ownership, found == owed, "{serial} left with {owed:?}, and has {found:?}");
        }
        Ok(())
    }
}
