//! Accounts in PostgreSQL.

use std::sync::Arc;

use tokio_postgres::Row;

use super::claim::WorldId;
use super::connection::{Columns, Link, Parameter, Session};
use super::folded;
use crate::accounts::{Account, Change, Record, Records, Revision};
use crate::error::Error;
use crate::ids::AccountId;

/// The rows of `source`, each with the number that the world `$1` knows it by.
fn numbered(source: &str) -> String {
    format!(
        "SELECT coalesce(number, a.id + {OFFSET}), name, password, staff, banned
        FROM {source} a LEFT JOIN account_numbers ON world = $1 AND account = a.id"
    )
}

const OFFSET: &str = "coalesce((SELECT number_offset FROM worlds WHERE id = $1), 0)";

#[derive(Debug)]
pub(super) struct SharedAccounts {
    link: Arc<Link>,
    world: Option<i32>,
}

impl SharedAccounts {
    /// Their ids are those that `world` knows them by.
    pub(super) fn new(link: Arc<Link>, world: Option<WorldId>) -> Self {
        Self { link, world: world.map(|world| world.0) }
    }

    fn select(&self, condition: &str, value: &dyn Parameter) -> Result<Vec<Record>, Error> {
        let sql = format!("{} WHERE {condition}", numbered("accounts"));
        self.link.query(&sql, &[&self.world, value])?.iter().map(record).collect()
    }
}

impl Records for SharedAccounts {
    fn find(&self, name: &str) -> Result<Option<Record>, Error> {
        if name.contains('\0') {
            return Ok(None);
        }
        let mut alike = self.select("folded = $2", &folded(name))?;
        if alike.len() > 1 {
            alike.retain(|record| record.account.name.eq_ignore_ascii_case(name));
        }
        Ok(alike.pop())
    }

    fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Record>, Error> {
        let condition = format!(
            "a.id = ANY (ARRAY(
                SELECT coalesce(account, wanted - {OFFSET})
                FROM unnest($2) wanted LEFT JOIN account_numbers ON world = $1 AND number = wanted
            )) AND coalesce(number, a.id + {OFFSET}) IN (SELECT unnest($2))"
        );
        self.select(&condition, &ids.iter().map(|id| id.0).collect::<Vec<_>>())
    }

    fn list(&self) -> Result<Vec<Record>, Error> {
        all(&self.link.session(self.link.server().long_timeout())?, self.world.map(WorldId))
    }

    fn insert(&self, name: &str, hash: &str, is_staff: bool) -> Result<Option<Account>, Error> {
        let sql = format!(
            "WITH made AS (
                INSERT INTO accounts (name, folded, password, staff) VALUES ($2, $3, $4, $5)
                ON CONFLICT (folded, twin) DO NOTHING RETURNING *
            ) {}",
            numbered("made")
        );
        let rows = self.link.query(&sql, &[&self.world, &name, &folded(name), &hash, &is_staff])?;
        rows.first().map(|row| Ok(record(row)?.account)).transpose()
    }

    fn change(&self, account: &Account, change: Change) -> Result<(), Error> {
        let (column, value): (_, &dyn Parameter) = match &change {
            Change::PasswordHash(hash) => ("password", hash),
            Change::Staff(is_staff) => ("staff", is_staff),
            Change::Banned(is_banned) => ("banned", is_banned),
        };
        let sql = format!("UPDATE accounts SET {column} = $3 WHERE folded = $1 AND name = $2");
        self.link.query(&sql, &[&folded(&account.name), &account.name, value]).map(drop)
    }

    fn revision(&self) -> Result<Revision, Error> {
        let rows = self.link.query("SELECT count FROM account_changes", &[])?;
        rows.first().map_or(Ok(0), |row| row.column(0)).map(Revision)
    }
}

/// Every account, by name, with the ids that `world` knows them by.
pub(super) fn all(db: &Session<'_>, world: Option<WorldId>) -> Result<Vec<Record>, Error> {
    let sql = format!("{} ORDER BY folded, twin", numbered("accounts"));
    db.query(&sql, &[&world.map(|world| world.0)])?.iter().map(record).collect()
}

fn record(row: &Row) -> Result<Record, Error> {
    Ok(Record::new(row.column(0)?, row.column(1)?, row.column(2)?, row.column(3)?, row.column(4)?))
}
