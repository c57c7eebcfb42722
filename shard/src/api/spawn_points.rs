//! Which spawn points there are: those of the data files, and those that are saved with the world.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Context;
use crate::error::Error;
use crate::event::SpawnPointChanged;
use crate::kinds::SpawnPoint;
use crate::world::{Owner, Saved};

#[derive(Default, Serialize, Deserialize)]
struct SavedPoints(BTreeMap<String, SpawnPoint>);

impl Saved for SavedPoints {
    const KEY: &str = "runewire.spawn_points";
}

impl Context<'_> {
    /// A spawn point, by its name in lower case.
    pub fn spawn_point(&self, name: &str) -> Option<&SpawnPoint> {
        let saved = self.saved::<SavedPoints>(Owner::World).and_then(|saved| saved.0.get(name));
        saved.or_else(|| self.shard.kinds.spawn_points().get(name))
    }

    /// Every spawn point, with its name.
    pub fn spawn_points(&self) -> impl Iterator<Item = (&str, &SpawnPoint)> {
        let saved = self.saved::<SavedPoints>(Owner::World).map(|saved| &saved.0);
        let from_files = (self.shard.kinds.spawn_points().iter())
            .filter(move |(name, _)| saved.is_none_or(|saved| !saved.contains_key(*name)));
        from_files.chain(saved.into_iter().flatten()).map(|(name, point)| (name.as_str(), point))
    }

    /// Whether a spawn point could be set: its kind must exist, and its area be on the map.
    pub fn check_spawn_point(&self, point: &SpawnPoint) -> Result<(), Error> {
        let checked = self.shard.kinds.check_spawn_point(point, self.terrain());
        checked.map_err(|why| Error::Invalid(format!("The spawn point {why}.")))
    }

    /// Adds a spawn point that is saved with the world, in place of any with that name.
    pub fn set_spawn_point(&mut self, name: &str, point: SpawnPoint) -> Result<(), Error> {
        self.check_spawn_point(&point)?;
        let name = name.to_lowercase();
        self.saved_mut::<SavedPoints>(Owner::World).0.insert(name.clone(), point);
        self.emit(SpawnPointChanged { name });
        Ok(())
    }

    /// Removes a spawn point that was set, with its creatures. One from a file stays.
    pub fn remove_spawn_point(&mut self, name: &str) -> Option<SpawnPoint> {
        let name = name.to_lowercase();
        let removed = self.saved_mut::<SavedPoints>(Owner::World).0.remove(&name)?;
        self.emit(SpawnPointChanged { name });
        Some(removed)
    }
}
