//! Login quotas, the workers that check passwords and keys, and following changes to accounts.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::packet::login::{LoginRefusal, LoginRejected};
use runewire_hub::Quota;
use rustc_hash::FxHashMap;

use super::threads::{Background, Completion};
use super::{Client, Context};
use crate::accounts::{Account, Accounts, Credentials, Hasher, Revision, Verdict};
use crate::config::AccountConfig;
use crate::error::Error;
use crate::worker::{Mailbox, Threading};

/// How often to ask whether another process has changed any account.
const REVIEW_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct LoginChecks {
    hashing: Background<(Arc<dyn Accounts>, Hasher)>,
    /// Apart from hashing, so that a redirect never waits behind other people's passwords.
    pub(crate) tickets: Background<Arc<dyn Accounts>>,
    queued_hashes: u32,
    /// How many of a game's questions about accounts are waiting.
    pub(super) questions: usize,
    attempts: Quota,
    new_accounts: Quota,
    /// `None` while a review is under way.
    next_review: Option<Instant>,
    /// The accounts of all sessions are at least as new as this.
    reviewed: Option<Revision>,
}

impl LoginChecks {
    pub(crate) fn start(
        accounts: Arc<dyn Accounts>,
        hasher: Hasher,
        config: &AccountConfig,
        threading: Threading,
        mailbox: &Mailbox<Completion>,
    ) -> io::Result<Self> {
        Ok(Self {
            hashing: Background::start(
                "passwords",
                (accounts.clone(), hasher),
                threading,
                mailbox,
            )?,
            tickets: Background::start("tickets", accounts, threading, mailbox)?,
            queued_hashes: 0,
            questions: 0,
            attempts: Quota::new(config.logins_per_minute, Duration::from_secs(60)),
            new_accounts: Quota::new(config.new_accounts_per_hour, Duration::from_secs(3600)),
            next_review: Some(Instant::START),
            reviewed: None,
        })
    }

    /// Starts a review of the accounts in use if one is due, and says when the next is.
    pub(crate) fn poll(&mut self, now: Instant) -> Option<Instant> {
        if self.next_review.take_if(|due| *due <= now).is_some() {
            self.tickets.run(|accounts| accounts.revision(), review_if_changed);
        }
        self.next_review
    }
}

fn review_if_changed(cx: &mut Context<'_>, revision: Result<Revision, Error>) {
    let revision = match revision {
        Ok(revision) if cx.shard.logins.reviewed != Some(revision) => revision,
        unchanged => return finish_review(cx, unchanged),
    };
    let in_use = cx.shard.sessions.iter().filter_map(|(_, session)| session.account.as_ref());
    let ids: Vec<_> = in_use.map(|account| account.id).collect();
    cx.shard.logins.tickets.run(
        move |accounts| accounts.look_up(&ids),
        move |cx, accounts| {
            let outcome = accounts.map(|accounts| update_sessions(cx, &accounts));
            finish_review(cx, outcome.map(|()| revision));
        },
    );
}

fn finish_review(cx: &mut Context<'_>, outcome: Result<Revision, Error>) {
    cx.shard.logins.next_review = Some(cx.now() + REVIEW_INTERVAL);
    match outcome {
        Ok(revision) => cx.shard.logins.reviewed = Some(revision),
        Err(error) => tracing::error!(%error, "cannot read the accounts"),
    }
}

pub(super) fn update_sessions(cx: &mut Context<'_>, accounts: &[Account]) {
    let by_id: FxHashMap<_, _> = accounts.iter().map(|account| (account.id, account)).collect();
    let changed = cx.shard.sessions.iter().filter_map(|(id, session)| {
        let held = session.account.as_ref()?;
        by_id.get(&held.id).filter(|now| **now != held).map(|now| (id, *now))
    });
    for (id, account) in changed.collect::<Vec<_>>() {
        if let Some(mut client) = cx.client(id) {
            client.update_account(account);
        }
    }
}

impl Client<'_> {
    fn update_account(&mut self, account: &Account) {
        let held = self.session().account.replace(account.clone());
        let (message, reason, why) = if account.is_banned {
            ("Your account has been banned.", LoginRefusal::BLOCKED, "account banned")
        } else if held.is_some_and(|held| held.password_mark != account.password_mark) {
            ("Your password has been changed.", LoginRefusal::WRONG_PASSWORD, "password changed")
        } else {
            return self.as_player().into_iter().for_each(|mut player| player.follow_rank());
        };
        match self.as_player() {
            Some(mut player) => player.tell(message),
            None => self.send(LoginRejected { reason }),
        }
        self.note_refusal(why);
        self.disconnect();
    }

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
        let (logins, config) = (&mut shard.logins, &shard.config.accounts);
        let take =
            |quota: &mut Quota| address.is_none_or(|address: IpAddr| quota.take(now, address));

        if logins.queued_hashes >= config.queued_hashes.get() {
            return Err("too many logins waiting");
        }
        if !take(&mut logins.attempts) {
            return Err("too many login attempts from one address");
        }
        // Taken before it is known to be needed, so that logins in parallel cannot overshoot.
        let may_create = config.auto_create && take(&mut logins.new_accounts);
        logins.queued_hashes += 1;
        logins.hashing.run(
            move |(accounts, hasher)| {
                interest.upgrade().map(|_| accounts.log_in(hasher, &credentials, may_create))
            },
            move |cx, verdict| {
                let was_created = matches!(verdict, Some(Ok(Verdict::Created(_))));
                cx.shard.logins.queued_hashes -= 1;
                if let Some(address) = address.filter(|_| may_create && !was_created) {
                    cx.shard.logins.new_accounts.give_back(address);
                }
                if let (Some(mut client), Some(verdict)) = (cx.client(id), verdict) {
                    done(&mut client, verdict);
                }
            },
        );
        Ok(())
    }
}
