//! The rows behind an [`AccountBook`](super::AccountBook), on either engine.

use std::fmt;

use super::{Account, Revision};
use crate::error::Error;
use crate::ids::AccountId;

/// An account with its password hash.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) account: Account,
    pub(crate) hash: String,
}

impl Record {
    pub(crate) fn new(
        id: i64,
        name: String,
        hash: String,
        is_staff: bool,
        is_banned: bool,
    ) -> Self {
        Self {
            account: Account { is_staff, is_banned, ..Account::new(AccountId(id), name, &hash) },
            hash,
        }
    }
}

pub(crate) enum Change {
    PasswordHash(String),
    Staff(bool),
    Banned(bool),
}

pub(crate) trait Records: fmt::Debug + Send + Sync {
    /// The account with just this name, or else the only one whose name differs by case.
    ///
    /// Release 0.1.0 told `Ärger` from `ärger`, so there may be both.
    fn find(&self, name: &str) -> Result<Option<Record>, Error>;

    fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Record>, Error>;

    /// Every account, by name.
    fn list(&self) -> Result<Vec<Record>, Error>;

    /// `None` if the name is taken, in any letter case.
    fn insert(&self, name: &str, hash: &str, is_staff: bool) -> Result<Option<Account>, Error>;

    fn change(&self, account: &Account, change: Change) -> Result<(), Error>;

    /// This is asked every few seconds, so its cost must not grow with the number of accounts.
    fn revision(&self) -> Result<Revision, Error>;
}
