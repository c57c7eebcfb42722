//! Following changes to the accounts that are in use, wherever those were made.

use std::mem::take;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::packet::login::{LoginRefusal, LoginRejected};
use runewire_core::service::ConnectionId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Client, Context};
use crate::accounts::{Account, Revision};
use crate::error::Error;

/// How often to ask whether any account has changed.
const INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Reviews {
    /// `None` while a review is under way.
    next: Option<Instant>,
    /// The accounts of all sessions but `newcomers` are at least as new as this.
    reviewed: Option<Revision>,
    /// Each has an account that may have been read before the last review.
    newcomers: Vec<ConnectionId>,
}

impl Default for Reviews {
    fn default() -> Self {
        Self { next: Some(Instant::START), reviewed: None, newcomers: Vec::new() }
    }
}

impl Context<'_> {
    /// Starts a review if one is due, and says when the next is.
    #[inline]
    pub(crate) fn poll_reviews(&mut self) -> Option<Instant> {
        let (now, logins) = (self.network.now(), &mut self.shard.logins);
        if self.shard.sessions.is_empty() {
            return None;
        }
        if logins.reviews.next.take_if(|due| *due <= now).is_some() {
            logins.accounts.run(|it| it.ask(|accounts| accounts.revision()), review);
        }
        logins.reviews.next
    }

    pub(super) fn all_sessions(&self) -> Vec<ConnectionId> {
        self.shard.sessions.iter().map(|(id, _)| id).collect()
    }

    /// Brings those of these sessions that have one of these accounts up to date.
    pub(super) fn update_sessions(&mut self, sessions: &[ConnectionId], accounts: &[Account]) {
        let by_id: FxHashMap<_, _> = accounts.iter().map(|account| (account.id, account)).collect();
        for id in sessions {
            let Some(mut client) = self.client(*id) else { continue };
            let now =
                client.account().and_then(|held| by_id.get(&held.id).filter(|it| **it != held));
            if let Some(account) = now {
                client.update_account(account);
            }
        }
    }
}

fn review(cx: &mut Context<'_>, revision: Result<Option<Revision>, Error>) {
    let Reviews { reviewed, newcomers, .. } = &mut cx.shard.logins.reviews;
    let newcomers = take(newcomers);
    let (revision, mut sessions) = match revision {
        Ok(revision) if revision.is_some() && revision == *reviewed => (revision, newcomers),
        Ok(revision) => (revision, cx.all_sessions()),
        failed => return finish(cx, failed),
    };
    let mut ids = Vec::new();
    sessions.retain(|id| {
        let account = cx.shard.sessions.get(*id).and_then(|session| session.account.as_ref());
        ids.extend(account.map(|account| account.id));
        account.is_some()
    });
    if ids.is_empty() {
        return finish(cx, Ok(revision));
    }
    cx.shard.logins.accounts.run(
        move |it| it.ask(|accounts| accounts.look_up(&ids)),
        move |cx, accounts| {
            let outcome = accounts.map(|accounts| {
                cx.update_sessions(&sessions, &accounts);
                end_those_without(cx, &sessions, &accounts);
            });
            finish(cx, outcome.map(|()| revision));
        },
    );
}

/// Disconnects the sessions whose accounts have been deleted.
fn end_those_without(cx: &mut Context<'_>, sessions: &[ConnectionId], accounts: &[Account]) {
    let existing: FxHashSet<_> = accounts.iter().map(|account| account.id).collect();
    for id in sessions {
        let Some(mut client) = cx.client(*id) else { continue };
        if client.account().is_some_and(|account| !existing.contains(&account.id)) {
            client.dismiss(
                "Your account has been deleted.",
                LoginRefusal::WRONG_PASSWORD,
                "account deleted",
            );
        }
    }
}

fn finish(cx: &mut Context<'_>, outcome: Result<Option<Revision>, Error>) {
    if let Err(error) = &outcome {
        cx.report_unavailable(error, "cannot read the accounts");
    }
    cx.shard.logins.reviews.next = Some(cx.now() + INTERVAL);
    cx.shard.logins.reviews.reviewed = outcome.ok().flatten();
}

impl Context<'_> {
    /// Logs an error, unless the log has been told of the outage that caused it.
    pub(crate) fn report_unavailable(&self, error: &Error, what: &str) {
        if !self.shard.health.is_database_down() {
            tracing::error!(%error, "{what}");
        }
    }
}

impl Client<'_> {
    /// Gives it an account, whose changes then reach it.
    pub(crate) fn set_account(&mut self, account: Account) {
        let id = self.id();
        self.session().account = Some(account);
        self.shard.logins.reviews.newcomers.push(id);
    }

    fn update_account(&mut self, account: &Account) {
        let held = self.session().account.replace(account.clone());
        let (message, reason, why) = if account.is_banned {
            ("Your account has been banned.", LoginRefusal::BLOCKED, "account banned")
        } else if held.is_some_and(|held| held.password_mark != account.password_mark) {
            ("Your password has been changed.", LoginRefusal::WRONG_PASSWORD, "password changed")
        } else {
            return self.as_player().into_iter().for_each(|mut player| player.follow_rank());
        };
        self.dismiss(message, reason, why);
    }

    fn dismiss(&mut self, message: &str, reason: LoginRefusal, why: &'static str) {
        match self.as_player() {
            Some(mut player) => player.tell(message),
            None => self.send(LoginRejected { reason }),
        }
        self.note_refusal(why);
        self.disconnect();
    }
}
