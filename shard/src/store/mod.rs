//! Where the world is kept. It lives in memory, and its changes leave in batches on a worker thread.
//!
//! A [`WorldStore`] sees only rows of numbers and text, in the tables that [`Table`] describes.

mod batch;
mod columns;
mod load;
mod save;
mod saver;
pub(crate) mod schema;
mod sqlite;
mod table;
mod value;

pub use batch::Batch;
pub(crate) use load::{check_loads, load};
pub use save::Edit;
pub use saver::SaveStatus;
pub(crate) use saver::Saver;
#[cfg(feature = "postgres")]
pub(crate) use sqlite::Writer;
pub(crate) use sqlite::last_owner;
pub use table::Table;
pub use value::Value;

use crate::error::Error;

/// Takes each row of a table. An error from it ends the reading.
pub type TakeRow<'a> = dyn FnMut(&[Value<'_>]) -> Result<(), Error> + 'a;

/// Keeps a world. Give one of your own to [`Builder::world_store`](crate::Builder::world_store).
///
/// Calls may block. Every table is read once, at start-up; after that a worker thread writes.
///
/// ```
/// use std::collections::BTreeMap;
///
/// use runewire_shard::store::{Batch, Edit, Table, TakeRow, Value, WorldStore};
/// use runewire_shard::{Config, Error, Shard};
///
/// type Row = Vec<Value<'static>>;
///
/// /// Each row, under its table and its key.
/// #[derive(Default)]
/// struct InMemory(BTreeMap<(Table, Row), Row>);
///
/// impl WorldStore for InMemory {
///     fn read(&mut self, table: Table, take: &mut TakeRow<'_>) -> Result<(), Error> {
///         self.0.iter().filter(|(key, _)| key.0 == table).try_for_each(|(_, row)| take(row))
///     }
///
///     fn write(&mut self, batch: &Batch) -> Result<(), Error> {
///         let owned = |values: &[Value]| values.iter().cloned().map(Value::into_owned).collect();
///         batch.try_for_each(|edit| {
///             match edit {
///                 Edit::Put(table, row) => {
///                     self.0.insert((table, owned(&row[..table.key().len()])), owned(row));
///                 }
///                 Edit::Remove(table, start) => {
///                     let start: Row = owned(start);
///                     self.0.retain(|key, row| key.0 != table || !row.starts_with(&start));
///                 }
///             }
///             Ok(())
///         })
///     }
/// }
///
/// let hub = Shard::builder(Config::default()).world_store(InMemory::default()).in_memory(1, &[])?;
/// # Ok::<(), Error>(())
/// ```
pub trait WorldStore: Send {
    /// Gives `take` each row of a table, in any order. A table that was never written has none.
    fn read(&mut self, table: Table, take: &mut TakeRow<'_>) -> Result<(), Error>;

    /// Makes all of the batch durable, or none of it.
    ///
    /// After an error it does not matter which: the next batch states each of these rows again,
    /// as it is by then. But a batch that failed must never take effect after a later one.
    fn write(&mut self, batch: &Batch) -> Result<(), Error>;

    /// What an error should call it.
    fn describe(&self) -> String {
        "the world's store".into()
    }
}

/// The store of a process that holds no world.
pub(crate) struct Nowhere;

impl WorldStore for Nowhere {
    fn read(&mut self, _: Table, _: &mut TakeRow<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn write(&mut self, _: &Batch) -> Result<(), Error> {
        Ok(())
    }
}
