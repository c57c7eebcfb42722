//! Runewire's own accounts.

use super::fields::{check_field, check_name, composed};
use super::records::{Change, Record, Records};
use super::{Account, Accounts, Attempt, Cost, Hashers, Revision, Verdict};
use crate::error::Error;
use crate::ids::AccountId;

/// The accounts of a data folder or a database server. It may be used while servers run on them.
#[derive(Debug)]
pub struct AccountBook {
    records: Box<dyn Records>,
    hashers: Hashers,
}

impl AccountBook {
    pub(crate) fn new(records: impl Records + 'static, cost: Cost) -> Self {
        Self { records: Box::new(records), hashers: Hashers::new(cost) }
    }

    /// Creates an account. Its name must be free, in any letter case.
    pub fn add(&self, name: &str, password: &str, is_staff: bool) -> Result<Account, Error> {
        let name = &composed(name);
        check_name(name)?;
        self.records
            .insert(name, &self.hash(password)?, is_staff)?
            .ok_or_else(|| Error::Invalid(format!("there is already an account named {name:?}")))
    }

    /// Replaces an account's password. A running server disconnects it within seconds.
    pub fn set_password(&self, name: &str, password: &str) -> Result<(), Error> {
        self.change(name, Change::PasswordHash(self.hash(password)?))
    }

    /// Bans an account or lifts its ban. A running server disconnects it within seconds.
    pub fn set_banned(&self, name: &str, is_banned: bool) -> Result<(), Error> {
        self.change(name, Change::Banned(is_banned))
    }

    /// Grants or withdraws staff commands. A running server follows within seconds.
    pub fn set_staff(&self, name: &str, is_staff: bool) -> Result<(), Error> {
        self.change(name, Change::Staff(is_staff))
    }

    /// Every account, by name.
    pub fn list(&self) -> Result<Vec<Account>, Error> {
        self.records.list().map(without_hashes)
    }

    fn change(&self, name: &str, change: Change) -> Result<(), Error> {
        let missing = || Error::Invalid(format!("there is no account named {name:?}"));
        self.records.change(&self.find(name)?.ok_or_else(missing)?, change)
    }

    fn hash(&self, password: &str) -> Result<String, Error> {
        let password = &composed(password);
        check_field("a password", password)?;
        self.hashers.hash(password)
    }
}

impl Accounts for AccountBook {
    fn log_in(&self, attempt: &Attempt<'_>) -> Result<Verdict, Error> {
        let judge = |Record { account, hash }| {
            Ok(if attempt.matches(&hash)? {
                Verdict::Admitted(account)
            } else {
                Verdict::WrongPassword
            })
        };
        if let Some(known) = self.records.find(attempt.name())? {
            return judge(known);
        }
        let hash = attempt.hash()?;
        if !attempt.may_create()? {
            return Ok(Verdict::NoSuchAccount);
        }
        match self.records.insert(attempt.name(), &hash, false)? {
            Some(account) => Ok(Verdict::Created(account)),
            // Another login has just made it, and may be this player's.
            None => self.records.find(attempt.name())?.map_or(Ok(Verdict::WrongPassword), judge),
        }
    }

    fn find(&self, name: &str) -> Result<Option<Account>, Error> {
        Ok(self.records.find(&composed(name))?.map(|record| record.account))
    }

    fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Account>, Error> {
        self.records.look_up(ids).map(without_hashes)
    }

    fn revision(&self) -> Result<Option<Revision>, Error> {
        self.records.revision().map(Some)
    }

    fn set_banned(&self, account: &Account, is_banned: bool) -> Result<(), Error> {
        self.records.change(account, Change::Banned(is_banned))
    }
}

fn without_hashes(records: Vec<Record>) -> Vec<Account> {
    records.into_iter().map(|record| record.account).collect()
}
