//! The way in: quotas, and the workers that check passwords and keys.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use runewire_core::Instant;
use runewire_hub::Quota;

use crate::accounts::{Accounts, Credentials, Hasher, Verdict};
use crate::worker::{Mailbox, Threading, Worker};
use crate::{AccountConfig, Client, Error};

/// How often clients are checked against the bans, which another process may have changed.
const BAN_CHECK_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Gate {
    hashing: Worker<(Arc<dyn Accounts>, Hasher)>,
    /// Apart from hashing, so that a redirect never waits behind other people's passwords.
    pub(crate) tickets: Worker<Arc<dyn Accounts>>,
    queued_hashes: u32,
    logins: Quota,
    new_accounts: Quota,
    next_ban_check: Option<Instant>,
}

impl Gate {
    pub(crate) fn start(
        accounts: Arc<dyn Accounts>,
        hasher: Hasher,
        config: &AccountConfig,
        threading: Threading,
        mailbox: &Mailbox,
    ) -> io::Result<Self> {
        Ok(Self {
            hashing: Worker::start("passwords", (accounts.clone(), hasher), threading, mailbox)?,
            tickets: Worker::start("tickets", accounts, threading, mailbox)?,
            queued_hashes: 0,
            logins: Quota::new(config.logins_per_minute, Duration::from_secs(60)),
            new_accounts: Quota::new(config.new_accounts_per_hour, Duration::from_secs(3600)),
            next_ban_check: Some(Instant::START),
        })
    }

    /// Starts a check of the bans if one is due, and says when the next is.
    pub(crate) fn poll(&mut self, now: Instant) -> Option<Instant> {
        if self.next_ban_check.take_if(|due| *due <= now).is_some() {
            self.tickets.run(
                |accounts| accounts.banned(),
                |cx, banned| {
                    cx.shard.gate.next_ban_check = Some(cx.now() + BAN_CHECK_INTERVAL);
                    match banned {
                        Ok(accounts) => cx.expel(&accounts),
                        Err(error) => tracing::error!(%error, "cannot read the bans"),
                    }
                },
            );
        }
        self.next_ban_check
    }
}

impl Client<'_> {
    /// Queues a password check, or gives the limit that refuses it. `done` runs unless the client
    /// has gone by then.
    pub(crate) fn check_password(
        &mut self,
        credentials: Credentials,
        done: impl FnOnce(&mut Client<'_>, Result<Verdict, Error>) + Send + 'static,
    ) -> Result<(), &'static str> {
        let (id, now) = (self.id(), self.now());
        let address = self.network.limited_address(id);
        let interest = Arc::downgrade(&self.session().is_alive);
        let shard = &mut *self.shard;
        let (gate, config) = (&mut shard.gate, &shard.config.accounts);
        let take =
            |quota: &mut Quota| address.is_none_or(|address: IpAddr| quota.take(now, address));

        if gate.queued_hashes >= config.queued_hashes.get() {
            return Err("too many logins waiting");
        }
        if !take(&mut gate.logins) {
            return Err("too many login attempts from one address");
        }
        // Taken before it is known to be needed, so that logins in parallel cannot overshoot.
        let may_create = config.auto_create && take(&mut gate.new_accounts);
        gate.queued_hashes += 1;
        gate.hashing.run(
            move |(accounts, hasher)| {
                interest.upgrade().map(|_| accounts.log_in(hasher, &credentials, may_create))
            },
            move |cx, verdict| {
                let was_created = matches!(verdict, Some(Ok(Verdict::Created(_))));
                cx.shard.gate.queued_hashes -= 1;
                if let Some(address) = address.filter(|_| may_create && !was_created) {
                    cx.shard.gate.new_accounts.give_back(address);
                }
                if let (Some(mut client), Some(verdict)) = (cx.client(id), verdict) {
                    done(&mut client, verdict);
                }
            },
        );
        Ok(())
    }
}
