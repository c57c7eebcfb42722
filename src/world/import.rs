//! Bringing a world into line with a plan.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt;

use runewire_core::wire::{Facet, Graphic, Hue, Serial};
use runewire_shard::fixtures::Destination;
use runewire_shard::terrain::Scene;
use runewire_shard::{Context, Item, Misfit, Place, Saved, SpawnPoint, World};

use super::plan::{Fixture, FixtureId, Plan, closed};

/// What is wrong with a plan, as a sentence, and where.
pub(super) struct Fault {
    pub(super) entry: Entry,
    pub(super) key: &'static str,
    pub(super) why: String,
}

pub(super) enum Entry {
    Fixture(usize),
    Spawn(String),
}

/// The key that is at fault in an entry, and why.
type Checked<T> = Result<T, (&'static str, String)>;

/// How many fixtures and spawn points were dealt with in each way.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) added: usize,
    changed: usize,
    pub(super) kept: usize,
}

impl Tally {
    fn count<T: PartialEq>(&mut self, before: Option<T>, after: Option<T>) {
        match before {
            None => self.added += 1,
            _ if before == after => self.kept += 1,
            _ => self.changed += 1,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { added, changed, kept } = self;
        write!(f, "Added {added}, changed {changed}, and found {kept} already there.")
    }
}

/// After a fault the world is half changed, and must not be saved.
pub(super) fn apply(cx: &mut Context<'_>, plan: &Plan) -> Result<Tally, Fault> {
    let (mut tally, mut existing) = (Tally::default(), Existing::in_world(cx.world(), plan));
    let in_fixture = |index| move |(key, why)| Fault { entry: Entry::Fixture(index), key, why };
    for (index, fixture) in plan.fixtures.iter().enumerate() {
        put_up(cx, fixture, &mut existing, &mut tally).map_err(in_fixture(index))?;
    }
    // Afterwards, as one may lead onto a floor that the plan lays further down.
    for (index, fixture) in plan.fixtures.iter().enumerate() {
        check_destination(cx, fixture).map_err(in_fixture(index))?;
    }
    let mut names = HashSet::new();
    for (name, point) in &plan.spawns {
        let outcome = match names.insert(name.to_lowercase()) {
            true => set_spawn_point(cx, name, point, &mut tally),
            false => Err(("", format!("Another spawn point is called {name:?} too."))),
        };
        outcome.map_err(|(key, why)| Fault { entry: Entry::Spawn(name.clone()), key, why })?;
    }
    Ok(tally)
}

/// The world's fixtures that no entry of the plan has claimed yet.
#[derive(Default)]
struct Existing {
    by_id: HashMap<FixtureId, Serial>,
    by_place: HashMap<KindAndPlace, VecDeque<Serial>>,
    claimed_ids: HashSet<FixtureId>,
}

type KindAndPlace = (String, u8, (u16, u16, i8));

impl Existing {
    fn in_world(world: &World, plan: &Plan) -> Self {
        let wanted: HashSet<_> = plan.fixtures.iter().filter_map(|it| it.id.as_ref()).collect();
        let mut all = Vec::from_iter(
            world.items().filter_map(|item| Some((item.serial, Fixture::of(world, item)?))),
        );
        all.sort_unstable_by_key(|(serial, _)| *serial);
        let mut existing = Self::default();
        for (serial, Fixture { id, kind, facet, at, .. }) in all {
            match id.filter(|id| wanted.contains(id)) {
                Some(id) => _ = existing.by_id.insert(id, serial),
                None => existing.by_place.entry((kind, facet, at)).or_default().push_back(serial),
            }
        }
        existing
    }

    /// The item that an entry stands for: the one with its id, or else one of its kind in its place.
    fn claim(&mut self, id: Option<&FixtureId>, place: &KindAndPlace) -> Checked<Option<Serial>> {
        if let Some(id) = id.filter(|id| !self.claimed_ids.insert((*id).clone())) {
            return Err(("id", format!("Another fixture has the id {:?} too.", id.0)));
        }
        let with_id = id.and_then(|id| self.by_id.remove(id));
        Ok(with_id.or_else(|| self.by_place.get_mut(place)?.pop_front()))
    }
}

fn put_up(
    cx: &mut Context<'_>,
    fixture: &Fixture,
    existing: &mut Existing,
    tally: &mut Tally,
) -> Checked<()> {
    let unknown = || ("kind", format!("There is no item kind {:?}.", fixture.kind));
    let kind = cx.item_kind(&fixture.kind).ok_or_else(unknown)?;
    let (facet, at) = fixture.spot();
    cx.terrain().size(facet).ok_or_else(|| ("facet", format!("There is no facet {}.", facet.0)))?;
    let (graphic, at) = closed(&kind, fixture.graphic.map_or(kind.graphic, Graphic), at);
    let place = Place::Ground { facet, at };
    let describe = |item: &mut Item| {
        (item.graphic, item.hue) = (graphic, Hue(fixture.hue.unwrap_or(0)));
        (item.amount, item.is_movable) = (fixture.amount.unwrap_or(1), false);
        item.set_name(fixture.name.as_deref().unwrap_or_default());
        item.tooltip_mut().clone_from(&fixture.tooltip);
    };
    let now = |cx: &Context<'_>, serial| Fixture::of(cx.world(), cx.world().item(serial)?);

    let old =
        existing.claim(fixture.id.as_ref(), &(kind.key.clone(), facet.0, (at.x, at.y, at.z)))?;
    let before = old.and_then(|old| now(cx, old));
    let serial = match old.filter(|_| before.as_ref().is_some_and(|it| it.kind == kind.key)) {
        Some(old) => cx.move_item_with(old, place, describe).map(|()| old),
        None => {
            // An item cannot change its kind.
            old.into_iter().for_each(|old| cx.remove_item(old));
            cx.create_item_with(&kind.key, place, describe)
        }
    };
    let serial = serial.map_err(|misfit| match misfit {
        Misfit::BadAmount => ("amount", misfit.to_string()),
        _ => ("at", misfit.to_string()),
    })?;
    fixture.id.iter().for_each(|id| cx.set_saved(serial, id.clone()));
    set_or_remove(cx, serial, fixture.destination);
    set_or_remove(cx, serial, fixture.lock);
    tally.count(before, now(cx, serial));
    Ok(())
}

fn set_or_remove<T: Saved>(cx: &mut Context<'_>, item: Serial, value: Option<T>) {
    match value {
        Some(value) => cx.set_saved(item, value),
        None => _ = cx.remove_saved::<T>(item),
    }
}

/// What merely lies in the way is no fault of the file.
fn check_destination(cx: &Context<'_>, fixture: &Fixture) -> Checked<()> {
    let has_footing = |facet: Facet, at| {
        let scenes = [Scene::bare(facet), cx.world().scene(facet)];
        scenes.into_iter().any(|scene| cx.terrain().stand(scene, at).is_some())
    };
    match fixture.destination {
        Some(Destination { facet, at }) if !has_footing(facet, at) => {
            Err(("destination", "There is nowhere to stand at that destination.".into()))
        }
        _ => Ok(()),
    }
}

/// One that is there already is left alone, so that its creatures stay, with their stock.
fn set_spawn_point(
    cx: &mut Context<'_>,
    name: &str,
    point: &SpawnPoint,
    tally: &mut Tally,
) -> Checked<()> {
    let before = cx.spawn_point(&name.to_lowercase());
    tally.count(before, Some(point));
    if before == Some(point) {
        return Ok(());
    }
    let suspect = match cx.mobile_kind(&point.kind) {
        None => "kind",
        Some(_) if point.count > SpawnPoint::MOST => "count",
        Some(_) => "area",
    };
    cx.set_spawn_point(name, point.clone()).map_err(|error| (suspect, error.to_string()))
}
