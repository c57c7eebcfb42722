//! The one-time keys that carry a login to the shard that was chosen.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use blake2::{Blake2s256, Digest};
use rand::RngExt;
use rand::rngs::StdRng;
use runewire_core::ClientVersion;
use runewire_core::stream::Seed;
use runewire_core::wire::Secret;

use super::Directory;
use crate::accounts::{Account, Credentials, PasswordMark};
use crate::error::Error;
use crate::worker::lock;

/// What a key stands for.
#[derive(Clone, Debug)]
pub(crate) struct Ticket {
    pub(crate) account_name: String,
    pub(crate) password_mark: PasswordMark,
    pub(crate) version: Option<ClientVersion>,
}

impl Ticket {
    pub(crate) fn new(account: &Account, version: Option<ClientVersion>) -> Self {
        Self { account_name: account.name.clone(), password_mark: account.password_mark, version }
    }

    /// False if the account has since been banned or given a new password.
    pub(crate) fn admits(&self, account: &Account) -> bool {
        account.password_mark == self.password_mark && !account.is_banned
    }
}

/// A quick digest of a key, its shard and the credentials. A guessed key is worthless without
/// those, and yet the second connection costs no second Argon2 hash.
///
/// The key itself is kept nowhere, so each guess at the password behind a proof costs 2³² digests.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Proof(pub(crate) [u8; 32]);

impl Proof {
    fn of(key: u32, shard: &str, credentials: &Credentials) -> Self {
        let digest = Blake2s256::new()
            .chain_update(key.to_be_bytes())
            .chain_update(shard.to_lowercase())
            .chain_update([0])
            .chain_update(credentials.name.to_ascii_lowercase())
            .chain_update([0])
            .chain_update(credentials.password.as_ref().expose());
        Self(digest.finalize().into())
    }
}

pub(crate) struct Keys {
    pub(crate) directory: Arc<dyn Directory>,
    random: Mutex<StdRng>,
}

impl Keys {
    pub(crate) fn new(directory: Arc<dyn Directory>, random: StdRng) -> Self {
        Self { directory, random: random.into() }
    }

    /// Files a ticket for whoever comes to `shard` with these credentials, and gives its key.
    pub(crate) fn issue(
        &self,
        now: SystemTime,
        lifetime: Duration,
        shard: &str,
        credentials: &Credentials,
        ticket: &Ticket,
    ) -> Result<Secret<u32>, Error> {
        loop {
            let key = lock(&self.random).random();
            let proof = Proof::of(key, shard, credentials);
            if Seed::is_usable_key(key) && self.directory.file(now, lifetime, proof, ticket)? {
                return Ok(Secret::new(key));
            }
        }
    }

    /// Spends a key, if the shard and the credentials are its own.
    pub(crate) fn redeem(
        &self,
        now: SystemTime,
        key: Secret<u32>,
        shard: &str,
        credentials: &Credentials,
    ) -> Result<Option<Ticket>, Error> {
        self.directory.spend(now, Proof::of(key.expose(), shard, credentials))
    }
}
