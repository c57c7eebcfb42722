//! SQLite. The world lives in memory, and its changes leave in batches on a worker thread.

mod load;
mod save;
mod saver;
pub(crate) mod schema;

use std::sync::Arc;

pub(crate) use load::last_owner;
use runewire_core::wire::Graphic;
pub use saver::SaveStatus;
pub(crate) use saver::Saver;

use crate::database::Database;
use crate::world::Batch;
use crate::{Error, Kind, World, WorldLimits};

/// Finds the kind of a saved item, from its key and graphic.
pub(crate) type KindOf<'a> = &'a mut dyn FnMut(&str, Graphic) -> Arc<Kind>;

/// Where the world is kept. Calls may block, so after start-up only a worker makes them.
pub(crate) trait WorldStore: Send {
    fn load(&self, limits: WorldLimits, kind_of: KindOf<'_>) -> Result<World, Error>;

    /// Makes all of the batch durable, or none of it.
    fn save(&mut self, batch: &Batch) -> Result<(), Error>;
}

impl WorldStore for Database {
    fn load(&self, limits: WorldLimits, kind_of: KindOf<'_>) -> Result<World, Error> {
        let saved = self.with(|db| load::load(db, kind_of))?;
        World::restore(saved, limits).map_err(|fault| Error::damaged(self.path(), fault))
    }

    fn save(&mut self, batch: &Batch) -> Result<(), Error> {
        self.transact(|db| save::save(db, batch))
    }
}
