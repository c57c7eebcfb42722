//! The part of a runtime that drives the shard under test.

use std::collections::BTreeMap;
use std::task::Waker;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, Output, Service};
use runewire_core::wire::{Layer, Serial};
use runewire_hub::Hub;
use rustc_hash::FxHashSet;

use super::deals::Deals;
use super::disk::Settled;
use super::fault::{Check, Checked, Fault, ensure, take_panic};
use super::ledger::SharedLedger;
use super::machine::Machine;
use crate::world::audit::RowKey;
use crate::{Place, Shard, World};

pub(super) struct Server {
    pub(super) hub: Hub<Shard>,
    pub(super) now: Instant,
    /// The open sockets, and whether each has been announced as ready.
    pub(super) sockets: BTreeMap<ConnectionId, bool>,
    /// Of the mobiles, then of the items, that any client was ever shown.
    pub(super) highest_seen: [Serial; 2],
    pub(super) settled: Option<Settled>,
    pub(super) is_finished: bool,
    wake_at: Option<Instant>,
    ledger: SharedLedger,
    known: FxHashSet<Serial>,
}

impl Server {
    pub(super) fn start(
        machine: &Machine,
        now: Instant,
        highest_seen: [Serial; 2],
    ) -> Checked<Self> {
        let mut server = Self {
            hub: machine.boot()?,
            now,
            sockets: BTreeMap::new(),
            highest_seen,
            settled: None,
            is_finished: false,
            wake_at: None,
            ledger: machine.ledger.clone(),
            known: machine.disk.lock().loaded.keys().filter_map(RowKey::serial).collect(),
        };
        server.poll()?;
        Ok(server)
    }

    pub(super) fn world(&self) -> &World {
        self.hub.game().world()
    }

    pub(super) fn deals_done(&mut self) -> BTreeMap<&'static str, u64> {
        let (shard, network) = self.hub.parts();
        shard.act(network, |cx| cx.shared_mut::<Deals>().done.clone())
    }

    pub(super) fn note_seen(&mut self, known: &runewire_client::World) {
        let mobiles = known.mobiles().chain([known.player()]).map(|mobile| mobile.serial());
        for serial in mobiles.chain(known.items().map(|item| item.serial())) {
            let highest = &mut self.highest_seen[usize::from(serial.is_item())];
            *highest = serial.max(*highest);
        }
    }

    pub(super) fn close(&mut self, id: ConnectionId, why: Closed) -> Checked {
        if self.sockets.remove(&id).is_some() {
            self.hub.handle_closed(self.now, id, why);
        }
        self.poll()
    }

    /// Lets time pass, waking the hub only when it asked to be.
    pub(super) fn wait(&mut self, time: Duration) -> Checked {
        let end = self.now + time;
        let is_woken = self.wake_at.is_some_and(|due| due <= end);
        while let Some(due) = self.wake_at.filter(|due| *due <= end) {
            self.now = due;
            self.run_hub()?;
        }
        self.now = end;
        if is_woken { self.check() } else { Ok(()) }
    }

    /// Lets the hub finish what an input began, then checks everything.
    pub(super) fn poll(&mut self) -> Checked {
        self.run_hub()?;
        self.check()
    }

    fn run_hub(&mut self) -> Checked {
        self.wake_at = loop {
            match self.hub.poll(self.now, Waker::noop()) {
                Output::Ready(id) => {
                    self.sockets.entry(id).and_modify(|is_ready| *is_ready = true);
                }
                Output::Abort(id) => {
                    if self.sockets.remove(&id).is_some() {
                        self.hub.handle_closed(self.now, id, Closed::ByService);
                    }
                }
                Output::Wait(until) => break until,
                Output::Finished => {
                    self.is_finished = true;
                    break None;
                }
            }
        };
        ensure!(Panic, !take_panic(), "a listener panicked");
        ensure!(Service, self.wake_at.is_none_or(|due| due > self.now), "the hub would spin");
        if let Some(settled) = &mut self.settled {
            settled.observe(self.hub.game().world());
        }
        Ok(())
    }

    fn check(&mut self) -> Checked {
        let (shard, network) = self.hub.parts();
        shard.act(network, |cx| cx.shared_mut::<Deals>().check())?;
        let world = self.hub.game().world();
        world.audit().map_err(|detail| Fault { check: Check::Placement, detail })?;
        self.ledger.lock().check(world)?;
        self.check_serials()?;
        self.check_sessions()
    }

    fn check_serials(&mut self) -> Checked {
        let world = self.hub.game().world();
        let (mut count, mut has_new) = (0, false);
        for serial in world.serials_in_use() {
            count += 1;
            if !self.known.contains(&serial) {
                let seen = self.highest_seen[usize::from(serial.is_item())];
                ensure!(Serials, serial > seen, "{serial} is new, but a client has seen {seen}");
                has_new = true;
            }
        }
        if has_new || count != self.known.len() {
            self.known = world.serials_in_use().collect();
        }
        Ok(())
    }

    fn check_sessions(&mut self) -> Checked {
        let (shard, network) = self.hub.parts();
        let online: Vec<_> = shard.act(network, |cx| cx.online().collect());
        let (sessions, world) = (&shard.state.sessions, shard.world());
        let mut accounts = Vec::new();
        for (id, session) in sessions.iter() {
            let is_open = self.sockets.contains_key(&id) && network.connection(id).is_some();
            ensure!(Sessions, is_open, "session {id} outlives its connection");
            let Some(serial) = session.player else { continue };
            let account = world.played(serial).account();
            ensure!(Sessions, online.contains(&serial), "{serial} is played but not online");
            ensure!(Sessions, !accounts.contains(&account), "{account:?} plays twice");
            accounts.push(account);
        }
        let present = world.mobiles().filter(|mobile| mobile.is_present()).count();
        let counts = [online.len(), present];
        ensure!(Sessions, counts == [accounts.len(); 2], "a character is stuck online");
        for mobile in world.mobiles().filter(|mobile| !mobile.is_present()) {
            let is_held = |place| matches!(place, Place::Held { .. });
            let holds = world.contents(mobile.serial).any(|item| is_held(item.place));
            ensure!(Placement, !holds, "{} is offline with an item in hand", mobile.serial);
            let is_trading = world.worn(mobile.serial, Layer::SECURE_TRADE).is_some();
            ensure!(Ownership, !is_trading, "{} is offline with goods on offer", mobile.serial);
        }
        Ok(())
    }
}
