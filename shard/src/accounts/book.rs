use blake2::{Blake2s256, Digest};
use runewire_core::wire::Text;
use rusqlite::{Connection, OptionalExtension, Row};
use unicode_normalization::UnicodeNormalization;

use super::{Account, AccountId, Hasher, PasswordMark, Revision, names};
use crate::database::{DataFolder, Database, Format};
use crate::error::Error;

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
    /// Consulted only to add an account, and only by a book that no server has opened.
    world: Option<(DataFolder, FindLastOwner)>,
}

/// Finds the highest account that has a character in a folder's world.
type FindLastOwner = fn(&DataFolder) -> Option<AccountId>;

impl AccountBook {
    pub(crate) fn new(database: Database) -> Self {
        Self { database, world: None }
    }

    pub(crate) fn beside_world(
        database: Database,
        folder: DataFolder,
        last: FindLastOwner,
    ) -> Self {
        Self { database, world: Some((folder, last)) }
    }

    /// Creates an account. Its name must be free, in any letter case.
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
        let name = &composed(name);
        check_name(name)?;
        if let Some(last) = self.world.as_ref().and_then(|(folder, last_owner)| last_owner(folder))
        {
            self.reserve_through(last)?;
        }
        self.insert(name, &hash(hasher, password)?, is_staff)?
            .ok_or_else(|| Error::Invalid(format!("there is already an account named {name:?}")))
    }

    /// Replaces an account's password. A running server disconnects it within seconds.
    pub fn set_password(&self, name: &str, password: &str) -> Result<(), Error> {
        self.update(
            "UPDATE accounts SET password = ?2 WHERE id = ?1",
            name,
            hash(&mut Hasher::full_strength(), password)?,
        )
    }

    /// Bans an account or lifts its ban. A running server disconnects it within seconds.
    pub fn set_banned(&self, name: &str, is_banned: bool) -> Result<(), Error> {
        self.update("UPDATE accounts SET banned = ?2 WHERE id = ?1", name, is_banned)
    }

    /// Grants or withdraws staff commands. A running server follows within seconds.
    pub fn set_staff(&self, name: &str, is_staff: bool) -> Result<(), Error> {
        self.update("UPDATE accounts SET staff = ?2 WHERE id = ?1", name, is_staff)
    }

    /// Every account, by name.
    pub fn list(&self) -> Result<Vec<Account>, Error> {
        self.database.with(|db| {
            db.prepare("SELECT * FROM accounts ORDER BY name")?.query_map([], account)?.collect()
        })
    }

    /// An account and its password hash.
    pub(super) fn find(&self, name: &str) -> Result<Option<(Account, String)>, Error> {
        self.database.with(|db| names::find(db, name)?.map_or(Ok(None), |id| by_id(db, id)))
    }

    pub(super) fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Account>, Error> {
        self.database.with(|db| {
            let found = ids.iter().filter_map(|id| by_id(db, *id).transpose());
            found.map(|found| Ok(found?.0)).collect()
        })
    }

    /// SQLite counts the commits of other connections, which is where operators' changes come from.
    pub(super) fn revision(&self) -> Result<Revision, Error> {
        self.database.pragma("data_version").map(Revision)
    }

    /// `None` if the name is taken.
    pub(super) fn insert(
        &self,
        name: &str,
        hash: &str,
        is_staff: bool,
    ) -> Result<Option<Account>, Error> {
        let sql = "INSERT INTO accounts (name, password, staff) VALUES (?1, ?2, ?3) RETURNING *";
        self.database.transact(|db| {
            let is_free = names::in_any_case(db, name)?.is_empty();
            is_free.then(|| db.query_one(sql, (name, hash, is_staff), account)).transpose()
        })
    }

    /// Keeps new accounts from taking any number up to `last`. After accounts alone were restored
    /// from an older backup, those would come with other players' characters.
    pub(crate) fn reserve_through(&self, last: AccountId) -> Result<(), Error> {
        let used = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'accounts'";
        if self.database.with(|db| db.query_one(used, [], |row| row.get(0).map(AccountId)))? >= last
        {
            return Ok(());
        }
        tracing::warn!(
            "{} is older than the world, so some characters have no account",
            FORMAT.file
        );
        // SQLite never hands out a number below one that it has seen.
        self.database.transact(|db| {
            db.execute("INSERT INTO accounts VALUES (?1, '', '', 0, 0)", [last.0])?;
            db.execute("DELETE FROM accounts WHERE id = ?1", [last.0]).map(drop)
        })
    }

    fn update(&self, sql: &str, name: &str, value: impl rusqlite::ToSql) -> Result<(), Error> {
        let id = self.database.with(|db| names::find(db, &composed(name)))?;
        let id = id.ok_or_else(|| Error::Invalid(format!("there is no account named {name:?}")))?;
        self.database.transact(|db| db.execute(sql, (id.0, value)).map(drop))
    }
}

fn by_id(db: &Connection, id: AccountId) -> rusqlite::Result<Option<(Account, String)>> {
    db.prepare_cached("SELECT * FROM accounts WHERE id = ?1")?
        .query_one([id.0], |row| Ok((account(row)?, row.get("password")?)))
        .optional()
}

fn account(row: &Row<'_>) -> rusqlite::Result<Account> {
    // Each hash has a fresh salt.
    let digest = Blake2s256::digest(row.get::<_, String>("password")?);
    Ok(Account {
        id: AccountId(row.get("id")?),
        name: row.get("name")?,
        is_staff: row.get("staff")?,
        is_banned: row.get("banned")?,
        password_mark: PasswordMark(std::array::from_fn(|index| digest[index])),
    })
}

fn hash(hasher: &mut Hasher, password: &str) -> Result<String, Error> {
    let password = &composed(password);
    check_field("a password", password)?;
    hasher.hash(password).map_err(hash_failed)
}

/// An operator's terminal may send an accent apart from its letter, which no client does.
fn composed(text: &str) -> String {
    text.nfc().collect()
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
