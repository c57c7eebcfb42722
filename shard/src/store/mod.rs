//! SQLite. The world lives in memory, and its changes leave in batches on a worker thread.

mod batch;
mod load;
mod save;
mod saver;
pub(crate) mod schema;

pub(crate) use batch::Batch;
pub(crate) use load::last_owner;
pub use saver::SaveStatus;
pub(crate) use saver::Saver;

use crate::config::WorldLimits;
use crate::database::Database;
use crate::error::Error;
use crate::kinds::Kinds;
use crate::terrain::{OpenGround, Terrain};
use crate::world::World;

/// Where the world is kept. Calls may block, so after start-up only a worker makes them.
pub(crate) trait WorldStore: Send {
    /// `kinds` gains a stand-in for each saved kind that it lacks.
    fn load(
        &self,
        limits: WorldLimits,
        kinds: &mut Kinds,
        terrain: &dyn Terrain,
    ) -> Result<World, Error>;

    /// Makes all of the batch durable, or none of it.
    fn save(&mut self, batch: &Batch) -> Result<(), Error>;
}

/// Whether a shard could load this world. Neither its settings nor its kinds bear on that.
pub(crate) fn check_loads(world: &Database) -> Result<(), Error> {
    world.load(WorldLimits::default(), &mut Kinds::unread(), &OpenGround).map(drop)
}

impl WorldStore for Database {
    fn load(
        &self,
        limits: WorldLimits,
        kinds: &mut Kinds,
        terrain: &dyn Terrain,
    ) -> Result<World, Error> {
        let stored = self.with(|db| load::load(db, kinds, terrain))?;
        World::restore(stored, limits).map_err(|fault| Error::damaged(self.path(), fault))
    }

    fn save(&mut self, batch: &Batch) -> Result<(), Error> {
        self.transact(|db| save::save(db, batch))
    }
}
