//! One process's hold on a world.
//!
//! The holder counts heartbeats. Another may take the world once it has itself watched that count
//! stand still for long enough. No clock is compared with another, and time in which the watcher
//! could not reach the database does not count, so an outage never costs a live holder its world.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::connection::{Columns, Link, Server};
use super::folded;
use crate::address::Addresses;
use crate::directory::percent_full;
use crate::error::Error;
use crate::health::Health;
use crate::worker::lock;

/// The first halves of the advisory locks that mark a holder's connections.
const BEATING: i32 = i32::from_be_bytes(*b"RWhb");
const WRITING: i32 = i32::from_be_bytes(*b"RWwr");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WorldId(pub(super) i32);

/// Tells one process's claim from every other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Holder(pub(super) i32);

/// What a heartbeat puts on the list of shards.
pub(super) struct Entry {
    pub(super) addresses: Addresses,
    pub(super) bound: SocketAddr,
    pub(super) capacity: NonZeroU32,
    pub(super) health: Arc<Health>,
}

/// Dropping it gives the world up.
pub(super) struct Claim {
    pub(super) link: Link,
    pub(super) name: String,
    pub(super) world: WorldId,
    pub(super) holder: Holder,
    is_held: AtomicBool,
    /// Locked during a heartbeat, so that an older one cannot arrive after a newer.
    entry: Mutex<Option<Entry>>,
}

/// What a process that wants a world has seen of its holder.
#[derive(Default)]
pub(super) struct Watch {
    last: Option<(i64, Instant)>,
    silence: Duration,
    /// How much of the silence has passed since the holder last had a connection.
    absence: Duration,
    has_seen_a_beat: bool,
}

impl Claim {
    /// A claim that is not held yet.
    pub(super) fn new(
        server: &Arc<Server>,
        name: &str,
        entry: Option<Entry>,
    ) -> Result<Self, Error> {
        let holder = Holder(rand::random_range(1..=i32::MAX));
        // A heartbeat that a crash forgets does no harm, and must not wait for a busy disk.
        let setup = format!("SET synchronous_commit = off; {}", mark(BEATING, holder));
        let link = server.link()?.starting_with(&setup);
        let insert = "WITH made AS (
                INSERT INTO worlds (name, folded) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id
            ) INSERT INTO shards (world) SELECT id FROM made";
        let world = loop {
            match link.query("SELECT id FROM worlds WHERE folded = $1", &[&folded(name)])?.first() {
                Some(row) => break WorldId(row.column(0)?),
                None => drop(link.query(insert, &[&name, &folded(name)])?),
            }
        };
        Ok(Self {
            link,
            name: name.into(),
            world,
            holder,
            is_held: false.into(),
            entry: entry.into(),
        })
    }

    pub(super) fn is_held(&self) -> bool {
        self.is_held.load(Relaxed)
    }

    /// The SQL that a connection starts with if it is to write the world. It ends any earlier one
    /// of ours, which a broken network may have left holding locks.
    pub(super) fn writer_setup(&self) -> String {
        format!(
            "SELECT end_connections({WRITING}, {}); {}",
            self.holder.0,
            mark(WRITING, self.holder)
        )
    }

    /// Takes the world unless its holder shows that it is alive. One that is silent and has no
    /// connection is given only two beats, so that a restart after a crash is quick.
    pub(super) fn take(&self) -> Result<(), Error> {
        let (mut watch, beat) = (Watch::default(), self.link.server().beat());
        while !self.look(&mut watch, 2 * beat)? {
            if watch.has_seen_a_beat {
                return Err(Error::Claimed(self.name.clone()));
            }
            thread::sleep(beat / 4);
        }
        Ok(())
    }

    /// Looks at the holder once, and takes the world if it is free, or the holder has been silent
    /// for the takeover time or gone for `most_absence`. It is true if the world is now ours.
    pub(super) fn look(&self, watch: &mut Watch, most_absence: Duration) -> Result<bool, Error> {
        let earlier = std::mem::take(watch);
        let sql = format!(
            "SELECT holder, beat, EXISTS (SELECT FROM connections_of({BEATING}, holder))
            FROM shards WHERE world = $1"
        );
        let row = self.link.query(&sql, &[&self.world.0])?.pop().ok_or_else(|| self.lost())?;
        let (holder, beat) = (row.column::<Option<_>>(0)?.map(Holder), row.column(1)?);
        watch.last = Some((beat, Instant::now()));
        match earlier.last {
            Some((seen, at)) if seen == beat => {
                // A longer gap means that the watcher itself was held up.
                let gap = at.elapsed().min(2 * self.link.server().beat());
                watch.silence = earlier.silence + gap;
                watch.absence = if row.column(2)? { Duration::ZERO } else { earlier.absence + gap };
            }
            seen => watch.has_seen_a_beat = seen.is_some(),
        }
        let is_dead = watch.silence >= self.link.server().takeover || watch.absence >= most_absence;
        let is_ours = match holder {
            // The answer to an earlier try was lost.
            Some(holder) if holder == self.holder => true,
            Some(_) if !is_dead => false,
            _ => self.take_from(holder, beat)?,
        };
        self.is_held.store(is_ours, Relaxed);
        Ok(is_ours)
    }

    /// False if there has been a heartbeat since `beat`, or another process got there first.
    fn take_from(&self, old: Option<Holder>, beat: i64) -> Result<bool, Error> {
        // A frozen holder may have a transaction open.
        let end = format!("SELECT end_connections({WRITING}, $1), end_connections({BEATING}, $1)");
        self.link.query(&end, &[&old.map(|old| old.0)])?;
        let sql = "WITH taken AS (
                UPDATE shards SET holder = $2, beat = beat + 1, listed_until = NULL
                WHERE world = $1 AND beat = $3 RETURNING world
            )
            UPDATE worlds SET holder = $2, batch = 0, name = CASE WHEN $5 THEN $4 ELSE name END
            WHERE id IN (SELECT world FROM taken)
            RETURNING set_config('synchronous_commit', 'on', true)";
        // Only a server's spelling of the name is listed.
        let is_server = lock(&self.entry).is_some();
        let rows = self
            .link
            .query(sql, &[&self.world.0, &self.holder.0, &beat, &self.name, &is_server])?;
        Ok(!rows.is_empty())
    }

    /// Sends a heartbeat, which keeps the shard on the list while its world is open.
    pub(super) fn renew(&self) -> Result<(), Error> {
        let entry = lock(&self.entry);
        let (world, holder) = (&self.world.0, &self.holder.0);
        let rows = match entry.as_ref().and_then(|entry| Some((entry, entry.health.players()?))) {
            None => self.link.query(
                "UPDATE shards SET beat = beat + 1, listed_until = NULL
                WHERE world = $1 AND holder = $2 RETURNING beat",
                &[world, holder],
            )?,
            Some((Entry { addresses, bound, capacity, .. }, players)) => self.link.query(
                "UPDATE shards SET beat = beat + 1, listed_until = now() + $3 * interval '1 second',
                    percent_full = $4, lan_address = $5, public_address = $6, bound_address = $7,
                    seen_address = inet_client_addr(), port = $8
                WHERE world = $1 AND holder = $2 RETURNING beat",
                &[
                    world,
                    holder,
                    &self.link.server().takeover.as_secs_f64(),
                    &i32::from(percent_full(players, *capacity)),
                    &addresses.lan.map(IpAddr::from),
                    &addresses.public.map(IpAddr::from),
                    &bound.ip().to_canonical(),
                    &i32::from(addresses.port.unwrap_or(bound.port())),
                ],
            )?,
        };
        if rows.is_empty() { Err(self.lost()) } else { Ok(()) }
    }

    pub(super) fn lost(&self) -> Error {
        Error::ClaimLost(self.name.clone())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let sql = "WITH given_up AS (
                UPDATE shards SET holder = NULL, beat = beat + 1, listed_until = NULL
                WHERE world = $1 AND holder = $2 RETURNING world
            ) UPDATE worlds SET holder = NULL WHERE id IN (SELECT world FROM given_up)";
        if self.is_held() {
            // If this fails, the next process only has to wait.
            let _ = self.link.query(sql, &[&self.world.0, &self.holder.0]);
        }
    }
}

fn mark(purpose: i32, holder: Holder) -> String {
    format!("SELECT pg_advisory_lock_shared({purpose}, {});", holder.0)
}
