//! Accounts and redirect tickets, kept apart from the world so that shards can come to share them.

mod book;
mod local;
mod names;
mod password;

use std::time::SystemTime;

use runewire_core::ClientVersion;
use runewire_core::wire::Secret;

pub use book::AccountBook;
pub(crate) use book::FORMAT;
pub(crate) use local::LocalAccounts;
pub(crate) use password::Hasher;

use crate::error::Error;
use crate::ids::AccountId;

/// Someone who may log in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// What names it for good, and what its characters and saved data go by.
    pub id: AccountId,
    /// The name, as first typed. Letter case does not tell two names apart.
    pub name: String,
    /// Whether its characters may use staff commands.
    pub is_staff: bool,
    /// Whether it is refused at login.
    pub is_banned: bool,
    pub(crate) password_mark: PasswordMark,
}

/// An account's id or its name. Calls that take one accept an [`AccountId`] or a `&str`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhichAccount {
    /// The account with this id.
    Id(AccountId),
    /// The account with this name, in any letter case.
    Name(String),
}

impl From<AccountId> for WhichAccount {
    fn from(id: AccountId) -> Self {
        Self::Id(id)
    }
}

impl From<&str> for WhichAccount {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

/// Changes whenever an account's password is set, and tells nothing of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PasswordMark([u8; 8]);

/// Changes whenever an operator changes any account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(i64);

/// A name and password, as a client sent them.
#[derive(Clone, Debug)]
pub(crate) struct Credentials {
    pub(crate) name: String,
    pub(crate) password: Secret<String>,
}

/// What became of a login.
#[derive(Debug)]
pub(crate) enum Verdict {
    Admitted(Account),
    Created(Account),
    Banned,
    WrongPassword,
    NoSuchAccount,
    UnusableCredentials,
}

/// What a redirect key stands for.
#[derive(Clone, Debug)]
pub(crate) struct Ticket {
    pub(crate) account: Account,
    pub(crate) version: Option<ClientVersion>,
    pub(crate) expires: SystemTime,
}

/// All that a shard asks of accounts. Calls may block, so only workers make them.
pub(crate) trait Accounts: Send + Sync {
    /// Checks a password with exactly one hash, creating the account if it is unknown and
    /// `may_create`. A new account is durable before this returns.
    fn log_in(
        &self,
        hasher: &mut Hasher,
        credentials: &Credentials,
        may_create: bool,
    ) -> Result<Verdict, Error>;

    /// Files a ticket for whoever returns with these credentials, and gives its key.
    fn issue(&self, now: SystemTime, ticket: Ticket, credentials: &Credentials) -> Secret<u32>;

    /// Spends a key, if the credentials are its own. The ticket comes back, with the account as it
    /// is now, unless it has expired or the account has been banned or given a new password.
    fn redeem(
        &self,
        now: SystemTime,
        key: Secret<u32>,
        credentials: &Credentials,
    ) -> Option<Ticket>;

    /// This is asked every few seconds, so its cost must not grow with the number of accounts.
    fn revision(&self) -> Result<Revision, Error>;

    /// These accounts as they are now.
    fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Account>, Error>;

    /// One account, if there is such a one.
    fn find(&self, which: &WhichAccount) -> Result<Option<Account>, Error>;

    /// Bans an account or lifts its ban.
    fn set_banned(&self, account: &Account, is_banned: bool) -> Result<(), Error>;
}
