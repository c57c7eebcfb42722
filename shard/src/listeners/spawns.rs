//! Keeps each spawn point stocked with its creatures.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use runewire_core::wire::{Point, Serial};
use serde::{Deserialize, Serialize};

use crate::event::{MobileRemoved, SpawnPointChanged, Started};
use crate::{Context, Order, Owner, Rules, Saved, SpawnPoint};

/// So many tiles of an area are tried for each creature.
const TRIES: usize = 20;
/// How long to wait when there was nowhere to stand.
const RETRY: Duration = Duration::from_secs(30);

/// The name of the point that a creature came from, by which a restart finds it again.
#[derive(Serialize, Deserialize)]
struct SpawnedBy(String);

impl Saved for SpawnedBy {
    const KEY: &str = "runewire.spawned_by";
}

#[derive(Default)]
struct Spawns {
    by_point: BTreeMap<String, Stock>,
    point_of: BTreeMap<Serial, String>,
}

#[derive(Default)]
struct Stock {
    alive: BTreeSet<Serial>,
    /// Those that have gone, and whose delay is not over.
    awaited: usize,
    is_retrying: bool,
}

impl Spawns {
    fn of(&mut self, point: &str) -> &mut Stock {
        self.by_point.entry(point.into()).or_default()
    }

    fn add(&mut self, point: &str, creature: Serial) {
        self.of(point).alive.insert(creature);
        self.point_of.insert(creature, point.into());
    }
}

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<Started>(Order::Normal, |cx, _| {
        let mut spawns = Spawns::default();
        for (owner, SpawnedBy(point)) in cx.world().all_saved() {
            if let Owner::Object(creature) = owner {
                spawns.add(point, creature);
            }
        }
        cx.set_shared(spawns);
        let names: Vec<_> = cx.spawn_points().map(|(name, _)| name.to_owned()).collect();
        // A spawn file may have changed since its creatures were saved.
        names.iter().for_each(|name| follow_point(cx, name));
    });
    rules
        .on_event::<SpawnPointChanged>(Order::First, |cx, changed| follow_point(cx, &changed.name));
    rules.on_event::<MobileRemoved>(Order::First, |cx, gone| replace_later(cx, gone.mobile.serial));
}

fn follow_point(cx: &mut Context<'_>, name: &str) {
    remove_strays(cx, name);
    restock(cx, name);
}

/// Removes the creatures that a point would no longer have.
fn remove_strays(cx: &mut Context<'_>, name: &str) {
    let point = cx.spawn_point(name).cloned();
    let mut room = point.as_ref().map_or(0, |point| point.count);
    for creature in cx.shared_mut::<Spawns>().of(name).alive.clone() {
        let kind = cx.world().mobile(creature).and_then(|creature| creature.kind());
        let is_right = kind
            .zip(point.as_ref())
            .is_some_and(|(kind, point)| room > 0 && kind.key == point.kind.to_lowercase());
        match point.as_ref().filter(|_| is_right) {
            Some(point) => {
                room -= 1;
                cx.set_wandering(creature, point.wanders.then_some(point.area));
            }
            None => {
                forget(cx, creature);
                cx.remove_mobile(creature);
            }
        }
    }
}

fn forget(cx: &mut Context<'_>, creature: Serial) -> Option<String> {
    let spawns = cx.shared_mut::<Spawns>();
    let name = spawns.point_of.remove(&creature)?;
    spawns.of(&name).alive.remove(&creature);
    Some(name)
}

fn replace_later(cx: &mut Context<'_>, creature: Serial) {
    let Some(name) = forget(cx, creature) else { return };
    let Some(delay) = cx.spawn_point(&name).map(SpawnPoint::delay) else { return };
    cx.shared_mut::<Spawns>().of(&name).awaited += 1;
    cx.after(delay, move |cx| {
        cx.shared_mut::<Spawns>().of(&name).awaited -= 1;
        restock(cx, &name);
    });
}

fn restock(cx: &mut Context<'_>, name: &str) {
    let Some(point) = cx.spawn_point(name).cloned() else { return };
    let stock = cx.shared_mut::<Spawns>().of(name);
    for _ in stock.alive.len() + stock.awaited..point.count.into() {
        let Some(creature) = spawn(cx, &point) else { return retry_later(cx, name) };
        cx.set_saved(creature, SpawnedBy(name.into()));
        cx.shared_mut::<Spawns>().add(name, creature);
    }
}

fn spawn(cx: &mut Context<'_>, point: &SpawnPoint) -> Option<Serial> {
    let creature = (0..TRIES).find_map(|_| {
        let at = Point { z: point.z, ..cx.random().tile(point.area) };
        cx.create_mobile(&point.kind, point.area.facet(), at).ok()
    })?;
    if point.wanders {
        cx.set_wandering(creature, point.area);
    }
    Some(creature)
}

fn retry_later(cx: &mut Context<'_>, name: &str) {
    if std::mem::replace(&mut cx.shared_mut::<Spawns>().of(name).is_retrying, true) {
        return;
    }
    tracing::warn!(spawn_point = ?name, "cannot make a creature; is there ground to stand on?");
    let name = name.to_owned();
    cx.after(RETRY, move |cx| {
        cx.shared_mut::<Spawns>().of(&name).is_retrying = false;
        restock(cx, &name);
    });
}
