//! A world in PostgreSQL.

use std::sync::Arc;

use super::claim::Claim;
use super::connection::{Link, Server, Statement, sql_state};
use super::statements::{Edits, read_table};
use crate::error::Error;
use crate::health::Health;
use crate::store::{Batch, Table, TakeRow, WorldStore};

/// What the `fence` function raises.
const NOT_THE_HOLDER: &str = "RW001";
const SAVES_ARE_MISSING: &str = "RW002";

pub(super) struct SharedWorld {
    link: Link,
    claim: Arc<Claim>,
    health: Arc<Health>,
    /// Batches are numbered, so that one whose answer was lost can take effect only once, and only
    /// before the next.
    last_sent: i64,
    last_saved: i64,
}

impl SharedWorld {
    pub(super) fn new(
        server: &Arc<Server>,
        claim: Arc<Claim>,
        health: Arc<Health>,
    ) -> Result<Self, Error> {
        let link = writer(server, &claim.writer_setup())?.heeding(health.clone());
        Ok(Self { link, claim, health, last_sent: 0, last_saved: 0 })
    }

    /// Ends the process if it can never save again.
    fn judge(&self, error: Error) -> Error {
        let fatal = match sql_state(&error) {
            Some(NOT_THE_HOLDER) => self.claim.lost(),
            Some(SAVES_ARE_MISSING) => Error::storage(format!(
                "{error}, as after a failover to a replica that was behind; start again from what it has"
            )),
            _ => return error,
        };
        self.health.fail(&fatal);
        fatal
    }
}

/// A link for reading and writing worlds, whose statements may run long.
pub(super) fn writer(server: &Arc<Server>, setup: &str) -> Result<Link, Error> {
    // The statistics of a table that was empty a moment ago would have every look-up read all of it.
    Ok(server
        .link()?
        .starting_with("SET statement_timeout = 0; SET enable_seqscan = off;")
        .starting_with(setup))
}

/// The statement without which no transaction may write a world.
pub(super) fn fence(claim: &Claim, last_saved: i64, this: i64) -> Statement {
    format!("SELECT fence({}, {}, {last_saved}, {this})", claim.world.0, claim.holder.0).into()
}

impl WorldStore for SharedWorld {
    fn read(&mut self, table: Table, take: &mut TakeRow<'_>) -> Result<(), Error> {
        read_table(
            &self.link.session(self.link.server().long_timeout())?,
            self.claim.world,
            table,
            take,
        )
    }

    fn write(&mut self, batch: &Batch) -> Result<(), Error> {
        let mut edits = Edits::new(self.claim.world);
        batch.try_for_each(|edit| {
            edits.add(edit);
            Ok::<(), Error>(())
        })?;
        // After failures, allow longer: the link may be slow and not dead.
        let failures = (self.last_sent - self.last_saved).min(4) as u32;
        self.last_sent += 1;
        let mut statements =
            vec![String::from("BEGIN").into(), fence(&self.claim, self.last_saved, self.last_sent)];
        statements.extend(edits.into_statements());
        statements.push(String::from("COMMIT").into());

        let db = self.link.session(self.link.server().timeout * (1 + failures))?;
        db.pipeline(&statements).map_err(|error| self.judge(error))?;
        self.last_saved = self.last_sent;
        Ok(())
    }

    fn describe(&self) -> String {
        format!("the shard {:?} in {}", self.claim.name, self.link.server())
    }
}
