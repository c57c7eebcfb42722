//! The slow steps of a login, which ask the accounts and the directory. Only workers take them.

use std::cell::Cell;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use runewire_core::ClientVersion;
use runewire_core::wire::Secret;

use crate::accounts::{Account, Accounts, Attempt, Credentials, Hashers, Verdict};
use crate::config::AccountConfig;
use crate::directory::{Directory, Keys, Limited, Listing, Ticket};
use crate::error::{Error, catch_panic};

/// A login that passed.
pub(crate) struct Admission {
    pub(crate) account: Account,
    pub(crate) is_new: bool,
    pub(crate) shards: Vec<Listing>,
}

/// Why a login ends.
#[derive(Debug)]
pub(crate) enum Denial {
    QueueFull,
    TooManyAttempts,
    TooManyNewAccounts,
    UnusableCredentials,
    NoSuchAccount,
    WrongPassword,
    Banned,
    NoShardIsLive,
    UnlistedShard,
    ShardHasGone,
    BadKey,
    Unavailable(Error),
}

impl From<Error> for Denial {
    fn from(error: Error) -> Self {
        Self::Unavailable(error)
    }
}

pub(crate) struct Authenticator {
    pub(crate) accounts: Arc<dyn Accounts>,
    pub(crate) keys: Arc<Keys>,
    pub(crate) hashers: Hashers,
    /// Whether its calls may spend most of their time waiting for a server.
    pub(crate) is_remote: bool,
    /// The name of this process's shard.
    pub(crate) shard: String,
    pub(crate) config: AccountConfig,
}

impl Authenticator {
    pub(crate) fn directory(&self) -> &dyn Directory {
        &*self.keys.directory
    }

    pub(crate) fn ask<T>(
        &self,
        question: impl FnOnce(&dyn Accounts) -> Result<T, Error>,
    ) -> Result<T, Error> {
        catch_panic(|| question(&*self.accounts))
    }

    /// `address` is `None` for a client that no limit applies to.
    pub(crate) fn log_in(
        &self,
        credentials: &Credentials,
        address: Option<IpAddr>,
        may_create: bool,
    ) -> Result<Admission, Denial> {
        let take_share =
            |of| address.map_or(Ok(true), |address| self.directory().take_share(of, address));
        if !take_share(Limited::Login)? {
            return Err(Denial::TooManyAttempts);
        }
        if !credentials.are_usable() {
            return Err(Denial::UnusableCredentials);
        }
        let is_over_limit = Cell::new(false);
        let may_create = &|| {
            let is_allowed = may_create && take_share(Limited::NewAccount)?;
            is_over_limit.set(self.config.auto_create && !is_allowed);
            Ok(is_allowed)
        };
        let attempt = Attempt { credentials, hashers: &self.hashers, may_create };
        let (account, is_new) = match self.ask(|accounts| accounts.log_in(&attempt))? {
            Verdict::Admitted(account) => (account, false),
            Verdict::Created(account) => (account, true),
            Verdict::WrongPassword => return Err(Denial::WrongPassword),
            Verdict::NoSuchAccount if is_over_limit.get() => {
                return Err(Denial::TooManyNewAccounts);
            }
            Verdict::NoSuchAccount => return Err(Denial::NoSuchAccount),
        };
        if account.is_banned {
            return Err(Denial::Banned);
        }
        Ok(Admission { account, is_new, shards: self.directory().shards()? })
    }

    /// The shard is looked up again, as a standby may have taken it over since it was listed.
    pub(crate) fn issue_key(
        &self,
        now: SystemTime,
        shard: &str,
        credentials: &Credentials,
        ticket: &Ticket,
    ) -> Result<(Listing, Secret<u32>), Denial> {
        let is_chosen = |it: &Listing| it.name(&self.shard).to_lowercase() == shard.to_lowercase();
        let listing = self.directory().shards()?.into_iter().find(is_chosen);
        let listing = listing.ok_or(Denial::ShardHasGone)?;
        let lifetime = Duration::from_secs(self.config.key_seconds.get().into());
        Ok((listing, self.keys.issue(now, lifetime, shard, credentials, ticket)?))
    }

    /// Gives the account as it is now.
    pub(crate) fn redeem_key(
        &self,
        now: SystemTime,
        key: Secret<u32>,
        credentials: &Credentials,
    ) -> Result<(Account, Option<ClientVersion>), Denial> {
        let ticket = self.keys.redeem(now, key, &self.shard, credentials)?.ok_or(Denial::BadKey)?;
        let account = self.ask(|accounts| accounts.find(&ticket.account_name))?;
        Ok((account.filter(|it| ticket.admits(it)).ok_or(Denial::BadKey)?, ticket.version))
    }
}
