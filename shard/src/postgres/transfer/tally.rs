//! Telling whether two copies of a world are the same, without holding either in memory.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::error::Error;
use crate::store::{Table, TakeRow, Value};

/// For each table, how many rows it has and the sum of their hashes, which no order changes.
#[derive(Default)]
pub(super) struct Tally([(usize, u64); Table::ALL.len()]);

impl Tally {
    pub(super) fn add(&mut self, table: Table, row: &[Value<'_>]) {
        let (mut hasher, (count, sum)) = (DefaultHasher::new(), &mut self.0[table as usize]);
        row.hash(&mut hasher);
        (*count, *sum) = (*count + 1, sum.wrapping_add(hasher.finish()));
    }

    pub(super) fn rows(&self, table: Table) -> usize {
        self.0[table as usize].0
    }

    /// Fails unless `read` gives the rows that were added.
    pub(super) fn check(
        &self,
        mut read: impl FnMut(Table, &mut TakeRow<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut found = Self::default();
        for &table in Table::ALL {
            read(table, &mut |row| {
                found.add(table, row);
                Ok(())
            })?;
            if found.0[table as usize] != self.0[table as usize] {
                return Err(differs(table.name()));
            }
        }
        Ok(())
    }
}

pub(super) fn differs(table: &str) -> Error {
    Error::storage(format!(
        "the copy of the {table} differs from the original, so it was discarded"
    ))
}
