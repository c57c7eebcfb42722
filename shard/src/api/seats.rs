//! Keeps an account to one shard at a time. To play, it needs a seat, and it has only one.
//!
//! One request is under way at a time and carries all that has gathered, so changes stay in order
//! and a crowd costs few round trips.

use std::mem::take;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::service::ConnectionId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Client, Context};
use crate::directory::Leaving;
use crate::error::Error;

/// How often all seats are stated anew, which mends whatever a failure has left wrong.
const RESTATE: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub(crate) enum NoSeat {
    OnAnotherShard,
    Unavailable,
}

type Then = Box<dyn FnOnce(&mut Client<'_>, Result<(), NoSeat>) + Send>;

struct Waiter {
    id: ConnectionId,
    account: String,
    then: Then,
}

pub(super) struct Seats {
    /// By account name. A connection that takes over a character shares the old one's seat.
    held: FxHashMap<String, Vec<ConnectionId>>,
    waiting: Vec<Waiter>,
    left: Vec<String>,
    is_asking: bool,
    /// `None` on a lone shard, which needs no seats.
    restate_at: Option<Instant>,
}

impl Seats {
    pub(super) fn new(is_shared: bool) -> Self {
        Self {
            held: FxHashMap::default(),
            waiting: Vec::new(),
            left: Vec::new(),
            is_asking: false,
            restate_at: is_shared.then_some(Instant::START),
        }
    }
}

impl Client<'_> {
    /// Takes its account's seat for as long as it stays connected, and then calls `then`.
    pub(crate) fn take_seat(
        &mut self,
        then: impl FnOnce(&mut Client<'_>, Result<(), NoSeat>) + Send + 'static,
    ) {
        let is_needed = self.shard.logins.seats.restate_at.is_some();
        let Some(account) = self.account().filter(|_| is_needed).map(|it| it.name.clone()) else {
            return then(self, Ok(()));
        };
        if self.shard.logins.seats.held.contains_key(&account) {
            self.sit(account);
            return then(self, Ok(()));
        }
        let waiter = Waiter { id: self.id(), account, then: Box::new(then) };
        self.shard.logins.seats.waiting.push(waiter);
        self.poll_seats();
    }

    fn sit(&mut self, account: String) {
        let id = self.id();
        if self.session().seat.is_none() {
            self.session().seat = Some(account.clone());
            self.shard.logins.seats.held.entry(account).or_default().push(id);
        }
    }
}

impl Context<'_> {
    pub(super) fn leave_seat(&mut self, id: ConnectionId) {
        let Some(account) = self.shard.sessions.get_mut(id).and_then(|it| it.seat.take()) else {
            return;
        };
        let Seats { held, left, .. } = &mut self.shard.logins.seats;
        let Some(sharers) = held.get_mut(&account) else { return };
        sharers.retain(|other| *other != id);
        if sharers.is_empty() {
            held.remove(&account);
            left.push(account);
            self.poll_seats();
        }
    }

    /// Sends what has gathered, and says when to be called again.
    #[inline]
    pub(crate) fn poll_seats(&mut self) -> Option<Instant> {
        let seats = &self.shard.logins.seats;
        let due = seats.restate_at.filter(|_| !seats.is_asking && self.shard.health.has_world())?;
        if due > self.now() && seats.waiting.is_empty() && seats.left.is_empty() {
            return Some(due);
        }
        self.ask_for_seats(due <= self.now());
        None
    }

    fn ask_for_seats(&mut self, is_restating: bool) {
        let (now, logins) = (self.network.now(), &mut self.shard.logins);
        let seats = &mut logins.seats;
        let (waiters, mut left) = (take(&mut seats.waiting), take(&mut seats.left));
        let mut wanted: Vec<_> = waiters.iter().map(|waiter| waiter.account.clone()).collect();
        let leaving = if is_restating {
            seats.restate_at = Some(now + RESTATE);
            wanted.extend(seats.held.keys().cloned());
            Leaving::AllOthers
        } else {
            left.retain(|account| !seats.held.contains_key(account));
            Leaving::These(left)
        };
        seats.is_asking = true;
        logins.keys.run(
            move |it| it.directory().change_seats(&leaving, &wanted),
            |cx, refused| cx.hand_out_seats(waiters, refused),
        );
    }

    fn hand_out_seats(&mut self, waiters: Vec<Waiter>, refused: Result<Vec<String>, Error>) {
        self.shard.logins.seats.is_asking = false;
        let refused: Result<FxHashSet<_>, _> = refused.map(FxHashSet::from_iter);
        match &refused {
            Ok(refused) => refused.iter().for_each(|account| self.unseat(account)),
            Err(error) => {
                self.report_unavailable(error, "cannot record who is playing");
                self.shard.logins.seats.restate_at = Some(self.now() + RETRY);
            }
        }
        for Waiter { id, account, then } in waiters {
            let outcome = match &refused {
                Ok(refused) if refused.contains(&account) => Err(NoSeat::OnAnotherShard),
                Ok(_) => Ok(()),
                Err(_) => Err(NoSeat::Unavailable),
            };
            let Some(mut client) = self.client(id) else {
                self.shard.logins.seats.left.push(account);
                continue;
            };
            if outcome.is_ok() {
                client.sit(account);
            }
            then(&mut client, outcome);
        }
    }

    /// While this shard was cut off, the account took its seat to another.
    fn unseat(&mut self, account: &str) {
        for id in self.shard.logins.seats.held.remove(account).unwrap_or_default() {
            let Some(mut client) = self.client(id) else { continue };
            if let Some(mut player) = client.as_player() {
                player.tell("Your account is playing on another shard.");
            }
            client.note_refusal("the account is playing on another shard");
            client.disconnect();
        }
    }
}
