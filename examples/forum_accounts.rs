//! A server whose players log in with their forum name and password.
//!
//! The forum keeps `members (id, username, password_hash, role)` in SQLite, with Argon2 hashes as
//! PHP's `password_hash` can write them. Name its file in the config:
//!
//! ```toml
//! [forum]
//! database = "/srv/forum/forum.db"
//! ```

use std::path::PathBuf;

use runewire::shard::accounts::{Accounts, Attempt, Verdict};
use runewire::shard::{Account, AccountId, Error, Rules};
use rusqlite::{Connection, OpenFlags, OptionalExtension, ToSql};

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Forum {
    database: PathBuf,
}

impl Forum {
    fn connect(&self) -> Result<Connection, Error> {
        Connection::open_with_flags(&self.database, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .map_err(Error::storage)
    }
}

/// The member whose `column` has this value, and their password's hash.
fn member(
    forum: &Connection,
    column: &str,
    value: impl ToSql,
) -> Result<Option<(Account, String)>, Error> {
    let sql = format!(
        "SELECT id, username, password_hash, role FROM members WHERE {column} = ? COLLATE NOCASE"
    );
    let found = forum.query_one(&sql, [value], |row| {
        let (id, name, hash, role): (_, String, String, String) = row.try_into()?;
        let mut account = Account::new(AccountId::new(id), name, &hash);
        account.is_staff = role == "admin";
        account.is_banned = role == "banned";
        Ok((account, hash))
    });
    found.optional().map_err(Error::storage)
}

impl Accounts for Forum {
    fn log_in(&self, attempt: &Attempt<'_>) -> Result<Verdict, Error> {
        match member(&self.connect()?, "username", attempt.name())? {
            Some((account, hash)) if attempt.matches(&hash)? => Ok(Verdict::Admitted(account)),
            Some(_) => Ok(Verdict::WrongPassword),
            // It takes as long as a wrong password, so it does not tell who is a member.
            None => attempt.hash().map(|_| Verdict::NoSuchAccount),
        }
    }

    fn find(&self, name: &str) -> Result<Option<Account>, Error> {
        Ok(member(&self.connect()?, "username", name)?.map(|(account, _)| account))
    }

    fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Account>, Error> {
        let forum = self.connect()?;
        let members = ids.iter().filter_map(|id| member(&forum, "id", id.number()).transpose());
        members.map(|found| Ok(found?.0)).collect()
    }
}

pub(crate) fn rules(database: PathBuf) -> Rules {
    let mut rules = Rules::standard();
    rules.use_accounts(Forum { database });
    rules
}

fn main() -> std::process::ExitCode {
    runewire::main_with_table("forum", |Forum { database }| rules(database))
}
