use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use blake2::{Blake2s256, Digest};
use rand::RngExt;
use rand::rngs::StdRng;
use runewire_core::stream::Seed;
use runewire_core::wire::Secret;

use super::book::{check_field, check_name, hash_failed};
use super::{
    Account, AccountBook, AccountId, Accounts, Credentials, Hasher, Revision, Ticket, Verdict,
    WhichAccount,
};
use crate::error::Error;

/// One shard's own accounts: the book on disk, and tickets in memory, where keys leave no trace.
pub(crate) struct LocalAccounts {
    book: Mutex<AccountBook>,
    tickets: Mutex<Tickets>,
}

struct Tickets {
    random: StdRng,
    by_key: HashMap<u32, (Ticket, Proof)>,
    by_age: VecDeque<(SystemTime, u32)>,
}

/// A quick digest of the credentials, so that a guessed key is worthless and yet the second
/// connection costs no second Argon2 hash.
type Proof = [u8; 32];

fn proof(key: u32, credentials: &Credentials) -> Proof {
    Blake2s256::new()
        .chain_update(key.to_be_bytes())
        .chain_update(credentials.name.to_ascii_lowercase())
        .chain_update([0])
        .chain_update(credentials.password.as_ref().expose())
        .finalize()
        .into()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LocalAccounts {
    pub(crate) fn new(book: AccountBook, random: StdRng) -> Self {
        let tickets = Tickets { random, by_key: HashMap::new(), by_age: VecDeque::new() };
        Self { book: Mutex::new(book), tickets: Mutex::new(tickets) }
    }
}

impl Accounts for LocalAccounts {
    fn log_in(
        &self,
        hasher: &mut Hasher,
        credentials: &Credentials,
        may_create: bool,
    ) -> Result<Verdict, Error> {
        let (name, password) = (&credentials.name, credentials.password.as_ref().expose());
        if check_name(name).and(check_field("a password", password)).is_err() {
            return Ok(Verdict::UnusableCredentials);
        }
        let known = lock(&self.book).find(name)?;
        if let Some((account, stored)) = known {
            return Ok(match hasher.verify(password, &stored).map_err(hash_failed)? {
                false => Verdict::WrongPassword,
                true if account.is_banned => Verdict::Banned,
                true => Verdict::Admitted(account),
            });
        }
        // Hashed even when nothing is created, so that timing does not tell which names exist.
        let hash = hasher.hash(password).map_err(hash_failed)?;
        if !may_create {
            return Ok(Verdict::NoSuchAccount);
        }
        let created = lock(&self.book).insert(name, &hash, false)?;
        Ok(created.map_or(Verdict::WrongPassword, Verdict::Created))
    }

    fn issue(&self, now: SystemTime, ticket: Ticket, credentials: &Credentials) -> Secret<u32> {
        let tickets = &mut *lock(&self.tickets);
        while let Some((_, key)) = tickets.by_age.pop_front_if(|(expires, _)| *expires <= now) {
            tickets.by_key.remove(&key);
        }
        let key = loop {
            let key = tickets.random.random();
            if Seed::is_usable_key(key) && !tickets.by_key.contains_key(&key) {
                break key;
            }
        };
        tickets.by_age.push_back((ticket.expires, key));
        tickets.by_key.insert(key, (ticket, proof(key, credentials)));
        Secret::new(key)
    }

    fn redeem(
        &self,
        now: SystemTime,
        key: Secret<u32>,
        credentials: &Credentials,
    ) -> Option<Ticket> {
        let key = key.expose();
        let (ticket, _) = match lock(&self.tickets).by_key.entry(key) {
            Entry::Occupied(filed) if filed.get().1 == proof(key, credentials) => filed.remove(),
            _ => return None,
        };
        let found = self.look_up(&[ticket.account.id]);
        let account =
            found.inspect_err(|error| tracing::error!(%error, "cannot check a key")).ok()?.pop()?;
        let is_unchanged = account.password_mark == ticket.account.password_mark;
        (now < ticket.expires && is_unchanged && !account.is_banned)
            .then_some(Ticket { account, ..ticket })
    }

    fn revision(&self) -> Result<Revision, Error> {
        lock(&self.book).revision()
    }

    fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Account>, Error> {
        lock(&self.book).look_up(ids)
    }

    fn find(&self, which: &WhichAccount) -> Result<Option<Account>, Error> {
        Ok(match which {
            WhichAccount::Id(id) => self.look_up(&[*id])?.pop(),
            WhichAccount::Name(name) => lock(&self.book).find(name)?.map(|(account, _)| account),
        })
    }

    fn set_banned(&self, account: &Account, is_banned: bool) -> Result<(), Error> {
        lock(&self.book).set_banned(&account.name, is_banned)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::SeedableRng;

    use super::*;
    use crate::accounts::FORMAT;
    use crate::database::Database;

    #[test]
    fn keys_are_distinct_and_never_look_like_another_opening() {
        let book = AccountBook::new(Database::in_memory(&FORMAT).unwrap());
        let account = book.add_with(&mut Hasher::token(), "a", "b", false).unwrap();
        let accounts = LocalAccounts::new(book, StdRng::seed_from_u64(1));
        let now = SystemTime::UNIX_EPOCH;
        let ticket = Ticket { account, version: None, expires: now + Duration::from_secs(1) };
        let credentials = Credentials { name: "a".into(), password: Secret::new("b".into()) };

        let issue = |now| accounts.issue(now, ticket.clone(), &credentials).expose();
        assert!((0..5000).all(|_| issue(now) >> 24 != 0xEF));
        assert_eq!(lock(&accounts.tickets).by_key.len(), 5000);

        issue(ticket.expires);
        assert_eq!(lock(&accounts.tickets).by_key.len(), 1, "expired tickets are dropped");
    }
}
