use std::path::Path;

use runewire_core::wire::Text;
use rusqlite::{OptionalExtension, Row};

use super::{Account, AccountId, Hasher};
use crate::Error;
use crate::store::{DataFolder, Database, Format};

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

/// The size of the login packets' name and password fields.
const LONGEST: usize = 30;

/// The accounts of a data folder. It may be used while a server runs on that folder.
#[derive(Debug)]
pub struct AccountBook {
    database: Database,
}

impl AccountBook {
    /// Opens the accounts in `data`, creating the folder and the file if need be.
    pub fn open(data: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::new(DataFolder::create(data.as_ref())?.open_accounts()?))
    }

    /// Opens the accounts in `data`, which must exist.
    pub fn open_existing(data: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::new(DataFolder::existing(data.as_ref())?.open_accounts()?))
    }

    pub(crate) fn new(database: Database) -> Self {
        Self { database }
    }

    /// Creates an account. Its name must be free.
    pub fn add(&self, name: &str, password: &str, is_staff: bool) -> Result<Account, Error> {
        self.add_with(&mut Hasher::full_strength(), name, password, is_staff)
    }

    pub(crate) fn add_with(
        &self,
        hasher: &mut Hasher,
        name: &str,
        password: &str,
        is_staff: bool,
    ) -> Result<Account, Error> {
        check_name(name)?;
        self.insert(name, &hash(hasher, password)?, is_staff)?
            .ok_or_else(|| Error::Invalid(format!("there is already an account named {name:?}")))
    }

    /// Replaces an account's password.
    pub fn set_password(&self, name: &str, password: &str) -> Result<(), Error> {
        self.update(
            "UPDATE accounts SET password = ?2 WHERE name = ?1",
            name,
            hash(&mut Hasher::full_strength(), password)?,
        )
    }

    /// Bans an account or lifts its ban. A running server disconnects it within seconds.
    pub fn set_banned(&self, name: &str, is_banned: bool) -> Result<(), Error> {
        self.update("UPDATE accounts SET banned = ?2 WHERE name = ?1", name, is_banned)
    }

    /// Grants or withdraws staff commands, from the account's next login.
    pub fn set_staff(&self, name: &str, is_staff: bool) -> Result<(), Error> {
        self.update("UPDATE accounts SET staff = ?2 WHERE name = ?1", name, is_staff)
    }

    /// Every account, by name.
    pub fn list(&self) -> Result<Vec<Account>, Error> {
        self.database.with(|db| {
            db.prepare("SELECT * FROM accounts ORDER BY name")?.query_map([], account)?.collect()
        })
    }

    /// An account and its password hash.
    pub(super) fn find(&self, name: &str) -> Result<Option<(Account, String)>, Error> {
        self.database.with(|db| {
            db.prepare_cached("SELECT * FROM accounts WHERE name = ?1")?
                .query_one([name], |row| Ok((account(row)?, row.get("password")?)))
                .optional()
        })
    }

    /// `None` if the name is taken.
    pub(super) fn insert(
        &self,
        name: &str,
        hash: &str,
        is_staff: bool,
    ) -> Result<Option<Account>, Error> {
        let sql = "INSERT OR IGNORE INTO accounts (name, password, staff) VALUES (?1, ?2, ?3)";
        self.database.with(|db| {
            let inserted = db.execute(sql, (name, hash, is_staff))? == 1;
            let id = AccountId(db.last_insert_rowid());
            Ok(inserted.then(|| Account { id, name: name.into(), is_staff, is_banned: false }))
        })
    }

    pub(super) fn banned(&self) -> Result<Vec<AccountId>, Error> {
        self.database.with(|db| {
            db.prepare_cached("SELECT id FROM accounts WHERE banned ORDER BY id")?
                .query_map([], |row| row.get(0).map(AccountId))?
                .collect()
        })
    }

    fn update(&self, sql: &str, name: &str, value: impl rusqlite::ToSql) -> Result<(), Error> {
        match self.database.with(|db| db.execute(sql, (name, value)))? {
            0 => Err(Error::Invalid(format!("there is no account named {name:?}"))),
            _ => Ok(()),
        }
    }
}

/// Keeps new accounts from taking any number up to `last`. After accounts alone were restored from
/// an older backup, those would come with other players' characters.
pub(crate) fn reserve_through(database: &Database, last: AccountId) -> Result<(), Error> {
    const USED: &str = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'accounts'";
    database.with(|db| {
        if db.query_one(USED, [], |row| row.get(0).map(AccountId))? < last {
            tracing::warn!(
                "{} is older than the world, so some characters have no account",
                FORMAT.file
            );
            // SQLite never hands out a number below one that it has seen.
            let transaction = db.unchecked_transaction()?;
            db.execute("INSERT INTO accounts VALUES (?1, '', '', 0, 0)", [last.0])?;
            db.execute("DELETE FROM accounts WHERE id = ?1", [last.0])?;
            transaction.commit()?;
        }
        Ok(())
    })
}

fn account(row: &Row<'_>) -> rusqlite::Result<Account> {
    Ok(Account {
        id: AccountId(row.get("id")?),
        name: row.get("name")?,
        is_staff: row.get("staff")?,
        is_banned: row.get("banned")?,
    })
}

fn hash(hasher: &mut Hasher, password: &str) -> Result<String, Error> {
    check_field("a password", password)?;
    hasher.hash(password).map_err(hash_failed)
}

pub(super) fn hash_failed(error: argon2::password_hash::Error) -> Error {
    Error::Invalid(format!("cannot hash a password: {error}"))
}

pub(super) fn check_name(name: &str) -> Result<(), Error> {
    if name.trim() != name {
        return Err(Error::Invalid("an account name cannot start or end with a space".into()));
    }
    check_field("an account name", name)
}

/// Refuses what no client could type into its login screen.
pub(super) fn check_field(what: &str, text: &str) -> Result<(), Error> {
    let can_be_typed = Text::new(text).is_narrow() && !text.contains(char::is_control);
    if (1..=LONGEST).contains(&text.chars().count()) && can_be_typed {
        return Ok(());
    }
    Err(Error::Invalid(format!("{what} must be 1 to {LONGEST} printable Windows-1252 characters")))
}
