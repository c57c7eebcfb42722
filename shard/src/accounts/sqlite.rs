//! Accounts in an SQLite file.

use std::sync::Mutex;

use rusqlite::{Connection, OptionalExtension, Row, ToSql};

use super::records::{Change, Record, Records};
use super::{Account, Revision, names};
use crate::database::{DataFolder, Database, Format};
use crate::error::Error;
use crate::ids::AccountId;
use crate::worker::lock;

pub(crate) const FORMAT: Format = Format {
    file: "accounts.db",
    application_id: *b"RWac",
    migrations: &["
        CREATE TABLE accounts (
            id       INTEGER PRIMARY KEY AUTOINCREMENT,
            name     TEXT    NOT NULL UNIQUE COLLATE NOCASE,
            password TEXT    NOT NULL,
            staff    INTEGER NOT NULL,
            banned   INTEGER NOT NULL DEFAULT 0
        ) STRICT;
        CREATE INDEX banned_accounts ON accounts (id) WHERE banned;
    "],
};

/// Finds the highest account that has a character in a folder's world.
type FindLastOwner = fn(&DataFolder) -> Option<AccountId>;

#[derive(Debug)]
pub(crate) struct AccountFile {
    database: Mutex<Database>,
    /// Consulted only to add an account, and only if no server has opened the file.
    world: Option<(DataFolder, FindLastOwner)>,
}

impl AccountFile {
    pub(crate) fn new(database: Database) -> Self {
        Self { database: database.into(), world: None }
    }

    pub(crate) fn beside_world(self, folder: DataFolder, last: FindLastOwner) -> Self {
        Self { world: Some((folder, last)), ..self }
    }

    /// The highest number that any account has had.
    pub(crate) fn last_id(&self) -> Result<AccountId, Error> {
        let sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'accounts'";
        lock(&self.database).with(|db| db.query_one(sql, [], |row| row.get(0).map(AccountId)))
    }

    /// Keeps new accounts from taking any number up to `last`. After accounts alone were restored
    /// from an older backup, those would come with other players' characters.
    pub(crate) fn reserve_through(&self, last: AccountId) -> Result<(), Error> {
        if self.last_id()? >= last {
            return Ok(());
        }
        tracing::warn!(
            "{} is older than the world, so some characters have no account",
            FORMAT.file
        );
        // SQLite never hands out a number below one that it has seen.
        lock(&self.database).transact(|db| {
            db.execute("INSERT INTO accounts VALUES (?1, '', '', 0, 0)", [last.0])?;
            db.execute("DELETE FROM accounts WHERE id = ?1", [last.0]).map(drop)
        })
    }

    /// Adds accounts as they are, with their own numbers.
    #[cfg(feature = "postgres")]
    pub(crate) fn copy_in(&self, records: &[Record]) -> Result<(), Error> {
        lock(&self.database).transact(|db| {
            let mut insert = db.prepare("INSERT INTO accounts VALUES (?, ?, ?, ?, ?)")?;
            records.iter().try_for_each(|Record { account: it, hash }| {
                insert.execute((it.id.0, &it.name, hash, it.is_staff, it.is_banned)).map(drop)
            })
        })
    }
}

impl Records for AccountFile {
    fn find(&self, name: &str) -> Result<Option<Record>, Error> {
        lock(&self.database).with(|db| names::find(db, name)?.map_or(Ok(None), |id| by_id(db, id)))
    }

    fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Record>, Error> {
        lock(&self.database)
            .with(|db| ids.iter().filter_map(|id| by_id(db, *id).transpose()).collect())
    }

    fn list(&self) -> Result<Vec<Record>, Error> {
        lock(&self.database).with(|db| {
            db.prepare("SELECT * FROM accounts ORDER BY name")?.query_map([], record)?.collect()
        })
    }

    fn insert(&self, name: &str, hash: &str, is_staff: bool) -> Result<Option<Account>, Error> {
        if let Some(last) = self.world.as_ref().and_then(|(folder, last_owner)| last_owner(folder))
        {
            self.reserve_through(last)?;
        }
        let sql = "INSERT INTO accounts (name, password, staff) VALUES (?1, ?2, ?3) RETURNING *";
        let inserted = lock(&self.database).transact(|db| {
            let is_free = names::in_any_case(db, name)?.is_empty();
            is_free.then(|| db.query_one(sql, (name, hash, is_staff), record)).transpose()
        })?;
        Ok(inserted.map(|record| record.account))
    }

    fn change(&self, account: &Account, change: Change) -> Result<(), Error> {
        let (column, value): (_, &dyn ToSql) = match &change {
            Change::PasswordHash(hash) => ("password", hash),
            Change::Staff(is_staff) => ("staff", is_staff),
            Change::Banned(is_banned) => ("banned", is_banned),
        };
        let sql = format!("UPDATE accounts SET {column} = ?2 WHERE id = ?1");
        lock(&self.database).transact(|db| db.execute(&sql, (account.id.0, value)).map(drop))
    }

    /// SQLite counts the commits of other connections, which is where operators' changes come from.
    fn revision(&self) -> Result<Revision, Error> {
        lock(&self.database).pragma("data_version").map(Revision)
    }
}

fn by_id(db: &Connection, id: AccountId) -> rusqlite::Result<Option<Record>> {
    db.prepare_cached("SELECT * FROM accounts WHERE id = ?1")?.query_one([id.0], record).optional()
}

fn record(row: &Row<'_>) -> rusqlite::Result<Record> {
    let (id, name, hash) = (row.get("id")?, row.get("name")?, row.get("password")?);
    Ok(Record::new(id, name, hash, row.get("staff")?, row.get("banned")?))
}
