//! The queue of logins, and the workers that check passwords and keys.

use std::io;
use std::net::{IpAddr, SocketAddrV4};
use std::sync::Arc;
use std::time::Duration;

use runewire_core::wire::Secret;
use runewire_hub::Quota;

use super::Client;
use super::reviews::Reviews;
use super::seats::Seats;
use super::threads::{Background, Completion};
use crate::accounts::{Account, Credentials};
use crate::admission::{Admission, Authenticator, Denial};
use crate::directory::{Listing, Ticket};
use crate::worker::{Mailbox, Priority, Threading};

/// So many calls may wait for a database server, for each that is using a core.
const WAITERS: usize = 4;

pub(crate) struct LoginChecks {
    passwords: Background<Arc<Authenticator>>,
    /// Apart from passwords, so that a redirect never waits behind other people's hashes.
    pub(super) keys: Background<Arc<Authenticator>>,
    /// One thread, so that what it finds out about an account arrives in order.
    pub(super) accounts: Background<Arc<Authenticator>>,
    pub(super) authenticator: Arc<Authenticator>,
    queued_hashes: u32,
    /// How many of a game's questions about accounts are waiting.
    pub(super) questions: usize,
    /// This process's own counts, which keep a flood out of the queue.
    attempts: Quota,
    new_accounts: Quota,
    pub(super) reviews: Reviews,
    pub(super) seats: Seats,
}

impl LoginChecks {
    pub(crate) fn start(
        authenticator: Authenticator,
        threading: Threading,
        mailbox: &Mailbox<Completion>,
    ) -> io::Result<Self> {
        let authenticator = Arc::new(authenticator);
        let config = &authenticator.config;
        let waiters = if authenticator.is_remote { WAITERS } else { 1 };
        let start = |name, count, priority| {
            Background::start(name, authenticator.clone(), count, priority, threading, mailbox)
        };
        Ok(Self {
            passwords: start("passwords", authenticator.hashers.cores() * waiters, Priority::Low)?,
            keys: start("keys", waiters, Priority::Normal)?,
            accounts: start("accounts", 1, Priority::Normal)?,
            queued_hashes: 0,
            questions: 0,
            attempts: Quota::new(config.logins_per_minute, Duration::from_secs(60)),
            new_accounts: Quota::new(config.new_accounts_per_hour, Duration::from_secs(3600)),
            reviews: Reviews::default(),
            seats: Seats::new(authenticator.directory().is_shared()),
            authenticator,
        })
    }
}

impl Client<'_> {
    /// Queues a password check. `done` runs unless the client has gone by then.
    pub(crate) fn check_password(
        &mut self,
        credentials: Credentials,
        done: impl FnOnce(&mut Client<'_>, Result<Admission, Denial>) + Send + 'static,
    ) {
        let (id, address) = (self.id(), self.network.limited_address(self.id()));
        let may_create = match self.join_queue(address) {
            Ok(may_create) => may_create,
            Err(denial) => return done(self, Err(denial)),
        };
        let interest = Arc::downgrade(&self.session().is_alive);
        self.shard.logins.passwords.run(
            move |authenticator| {
                interest.upgrade().map(|_| authenticator.log_in(&credentials, address, may_create))
            },
            move |cx, outcome| {
                let was_created = matches!(outcome, Some(Ok(Admission { is_new: true, .. })));
                cx.shard.logins.queued_hashes -= 1;
                if let Some(address) = address.filter(|_| may_create && !was_created) {
                    cx.shard.logins.new_accounts.give_back(address);
                }
                if let (Some(mut client), Some(outcome)) = (cx.client(id), outcome) {
                    done(&mut client, outcome);
                }
            },
        );
    }

    /// Takes a place in the queue, and says whether the login may create an account.
    fn join_queue(&mut self, address: Option<IpAddr>) -> Result<bool, Denial> {
        let now = self.now();
        let shard = &mut *self.shard;
        let (logins, config) = (&mut shard.logins, &shard.config.accounts);
        let take = |quota: &mut Quota| address.is_none_or(|address| quota.take(now, address));

        shard.health.check_database()?;
        if logins.queued_hashes >= config.queued_hashes.get() {
            return Err(Denial::QueueFull);
        }
        if !take(&mut logins.attempts) {
            return Err(Denial::TooManyAttempts);
        }
        logins.queued_hashes += 1;
        // Taken before it is known to be needed, so that logins in parallel cannot overshoot.
        Ok(config.auto_create && take(&mut logins.new_accounts))
    }

    /// Gets a key to the shard of this name, and finds where that is now.
    pub(crate) fn issue_key(
        &mut self,
        shard: String,
        account: &Account,
        credentials: Credentials,
        done: impl FnOnce(&mut Client<'_>, Result<(Listing, Secret<u32>), Denial>) + Send + 'static,
    ) {
        let version = self.network.connection(self.id()).and_then(|it| it.version());
        let (now, ticket) = (self.date(), Ticket::new(account, version));
        self.ask_about_key(
            move |authenticator| authenticator.issue_key(now, &shard, &credentials, &ticket),
            done,
        );
    }

    /// Spends a key to this shard. The client gets the version that it stated when it logged in.
    pub(crate) fn redeem_key(
        &mut self,
        key: Secret<u32>,
        credentials: Credentials,
        done: impl FnOnce(&mut Client<'_>, Result<Account, Denial>) + Send + 'static,
    ) {
        if !self.shard.health.has_world() {
            return done(self, Err(Denial::BadKey));
        }
        let now = self.date();
        self.ask_about_key(
            move |authenticator| authenticator.redeem_key(now, key, &credentials),
            |client, redeemed| {
                let id = client.id();
                if let Ok((_, Some(version))) = redeemed
                    && let Some(connection) = client.network.connection_mut(id)
                {
                    connection.set_version(version);
                }
                done(client, redeemed.map(|(account, _)| account));
            },
        );
    }

    fn ask_about_key<R: Send + 'static>(
        &mut self,
        question: impl FnOnce(&Authenticator) -> Result<R, Denial> + Send + 'static,
        done: impl FnOnce(&mut Client<'_>, Result<R, Denial>) + Send + 'static,
    ) {
        let (id, interest) = (self.id(), Arc::downgrade(&self.session().is_alive));
        self.shard.logins.keys.run(
            move |authenticator| interest.upgrade().map(|_| question(authenticator)),
            move |cx, answer| {
                if let (Some(mut client), Some(answer)) = (cx.client(id), answer) {
                    done(&mut client, answer);
                }
            },
        );
    }

    /// Where this client should dial to reach a shard.
    pub(crate) fn address_of(&mut self, listing: &Listing) -> Option<SocketAddrV4> {
        let (now, peer) = (self.now(), self.network.peer(self.id())?);
        let elsewhere = match listing {
            Listing::Here => None,
            Listing::Elsewhere { addresses, .. } => Some(addresses),
        };
        Some(self.shard.redirects.for_peer(now, peer, elsewhere))
    }
}
