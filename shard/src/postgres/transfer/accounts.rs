//! Adding a data folder's accounts to those in the database.

use std::collections::{HashMap, HashSet};

use super::has_accounts;
use super::tally::differs;
use crate::accounts::{AccountFile, Record, Records};
use crate::error::Error;
use crate::ids::AccountId;
use crate::postgres::accounts::all;
use crate::postgres::claim::WorldId;
use crate::postgres::connection::Session;
use crate::postgres::folded;

const SEQUENCE: &str = "pg_get_serial_sequence('accounts', 'id')";

/// The records that the database lacks. It fails, and lists them, if any has the name of one that
/// is there; with `may_share`, just the same spelling means the same account.
pub(super) fn missing<'a>(
    db: &Session<'_>,
    records: &'a [Record],
    may_share: bool,
) -> Result<Vec<&'a Record>, Error> {
    let present: HashSet<_> =
        all(db, None)?.into_iter().map(|record| record.account.name).collect();
    let taken: HashSet<_> = present.iter().map(|name| folded(name)).collect();
    let others = records.iter().filter(|it| !(may_share && present.contains(&it.account.name)));
    let (clashes, free): (Vec<_>, _) =
        others.partition(|it| taken.contains(&folded(&it.account.name)));
    if clashes.is_empty() {
        return Ok(free);
    }
    let names: Vec<_> = clashes.iter().map(|record| &*record.account.name).collect();
    Err(Error::Invalid(format!(
        "nothing was copied, because the database already has accounts with these names:\n  {}",
        names.join("\n  ")
    )))
}

/// Adds the accounts, and lets `world` go on knowing them by the numbers that they had.
pub(super) fn copy(
    db: &Session<'_>,
    from: &AccountFile,
    world: WorldId,
    may_share: bool,
) -> Result<(), Error> {
    let records = from.list()?;
    let added = missing(db, &records, may_share)?;
    insert(db, &added, !has_accounts(db)?)?;
    number(db, &records, from.last_id()?, world)?;

    let found: HashMap<_, _> =
        all(db, Some(world))?.into_iter().map(|it| (it.account.id, it)).collect();
    let find = |record: &Record| found.get(&record.account.id);
    let is_named =
        |it: &Record| find(it).is_some_and(|found| found.account.name == it.account.name);
    match records.iter().all(is_named) && added.iter().all(|record| find(record) == Some(record)) {
        true => Ok(()),
        false => Err(differs("accounts")),
    }
}

fn insert(db: &Session<'_>, records: &[&Record], keeps_ids: bool) -> Result<(), Error> {
    let accounts = || records.iter().map(|record| &record.account);
    let sql = format!(
        "INSERT INTO accounts (id, name, folded, twin, password, staff, banned)
        SELECT CASE WHEN $1 THEN id ELSE nextval({SEQUENCE}) END, name, folded,
            row_number() OVER (PARTITION BY folded ORDER BY id) - 1, password, staff, banned
        FROM unnest($2, $3, $4, $5, $6, $7) given (id, name, folded, password, staff, banned)"
    );
    db.query(
        &sql,
        &[
            &keeps_ids,
            &accounts().map(|account| account.id.0).collect::<Vec<_>>(),
            &accounts().map(|account| &*account.name).collect::<Vec<_>>(),
            &accounts().map(|account| folded(&account.name)).collect::<Vec<_>>(),
            &records.iter().map(|record| &*record.hash).collect::<Vec<_>>(),
            &accounts().map(|account| account.is_staff).collect::<Vec<_>>(),
            &accounts().map(|account| account.is_banned).collect::<Vec<_>>(),
        ],
    )
    .map(drop)
}

/// No other account may get a number up to `last`, as it would come with another's characters.
fn number(
    db: &Session<'_>,
    records: &[Record],
    last: AccountId,
    world: WorldId,
) -> Result<(), Error> {
    let ids: HashMap<_, _> =
        all(db, None)?.into_iter().map(|it| (it.account.name, it.account.id)).collect();
    let pairs =
        records.iter().filter_map(|it| Some((ids.get(&it.account.name)?.0, it.account.id.0)));
    let (accounts, numbers): (Vec<_>, Vec<_>) = pairs.unzip();
    let ids_will_do =
        accounts == numbers && ids.values().filter(|id| **id <= last).count() == numbers.len();

    db.query("DELETE FROM account_numbers WHERE world = $1", &[&world.0])?;
    let offset = if ids_will_do {
        db.query(
            &format!("SELECT setval({SEQUENCE}, greatest($1, nextval({SEQUENCE})))"),
            &[&last.0],
        )?;
        0
    } else {
        let sql = "INSERT INTO account_numbers SELECT $1, * FROM unnest($2, $3)";
        db.query(sql, &[&world.0, &accounts, &numbers])?;
        last.0
    };
    db.query("UPDATE worlds SET number_offset = $2 WHERE id = $1", &[&world.0, &offset]).map(drop)
}
