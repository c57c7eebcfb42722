//! From data folders to PostgreSQL, in one transaction.

use std::mem::replace;
use std::sync::Arc;

use super::folder::Source;
use super::tally::Tally;
use super::{Copied, Hold, accounts, copying_link, saved_worlds};
use crate::accounts::Records;
use crate::error::Error;
use crate::postgres::claim::WorldId;
use crate::postgres::connection::{Server, Session};
use crate::postgres::statements::{Edits, MOST_ROWS, read_table};
use crate::postgres::world::fence;
use crate::store::{Edit, Table, WorldStore};

/// What may be replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overwrite {
    Nothing,
    /// An account of the same name is taken to be the same account, and stays as it is.
    Worlds,
    Everything,
}

/// `holds` has the claim for each source.
pub(super) fn import(
    server: &Arc<Server>,
    sources: &mut [Source],
    holds: &[Hold],
    overwrite: Overwrite,
) -> Result<Vec<Copied>, Error> {
    let link = copying_link(server, holds)?;
    let db = link.session(server.long_timeout())?;
    let may_share = overwrite != Overwrite::Nothing;
    db.script("BEGIN")?;
    let mut copied = Vec::new();
    for (source, Hold { claim, .. }) in sources.iter_mut().zip(holds) {
        db.pipeline(&[fence(claim, 0, 1)])?;
        let records = source.copy.data.accounts.list()?;
        if overwrite == Overwrite::Nothing {
            if saved_worlds(&db)?.iter().any(|world| world.id == claim.world) {
                let shard = &source.shard;
                return Err(Error::Invalid(format!(
                    "the database already has a shard named {shard:?}, so nothing was copied; choose another with --name"
                )));
            }
            // This is checked again below, but should not take a whole world's time to find out.
            accounts::missing(&db, &records, may_share)?;
        }
        let tally = copy_world(&db, &mut source.copy.data.world, claim.world)?;
        let [mobiles, items] = [Table::Mobiles, Table::Items].map(|table| tally.rows(table));
        let (shard, folder) = (Some(source.shard.clone()), source.folder.clone());
        copied.push(Copied { shard, folder, accounts: records.len(), mobiles, items });
    }

    // Last, as no other shard can create an account from here until the commit.
    db.script("LOCK accounts IN SHARE ROW EXCLUSIVE MODE")?;
    if overwrite == Overwrite::Everything {
        db.script("DELETE FROM accounts")?;
    }
    for (source, hold) in sources.iter().zip(holds) {
        accounts::copy(&db, &source.copy.data.accounts, hold.claim.world, may_share)?;
    }
    db.script("COMMIT")?;
    Ok(copied)
}

fn copy_world(db: &Session<'_>, from: &mut dyn WorldStore, world: WorldId) -> Result<Tally, Error> {
    let (mut tally, mut edits) = (Tally::default(), Edits::new(world));
    for &table in Table::ALL {
        db.query(&format!("DELETE FROM {} WHERE world = $1", table.name()), &[&world.0])?;
        from.read(table, &mut |row| {
            tally.add(table, row);
            edits.add(Edit::Put(table, row));
            match tally.rows(table) % MOST_ROWS {
                0 => db.pipeline(&replace(&mut edits, Edits::new(world)).into_statements()),
                _ => Ok(()),
            }
        })?;
    }
    db.pipeline(&edits.into_statements())?;
    tally.check(|table, take| read_table(db, world, table, take))?;
    Ok(tally)
}
