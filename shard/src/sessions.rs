//! What the shard knows of each connection, and who can see what.

use std::sync::Arc;

use runewire_core::service::ConnectionId;
use runewire_core::wire::{Facet, Point, Serial};
use rustc_hash::FxHashMap;

use crate::Account;
use crate::accounts::Credentials;
use crate::listeners::Drag;
use crate::player::Prompts;
use crate::world::{Area, Grid, Position};

/// The furthest that a player sees.
pub(crate) const VIEW_RANGE: u8 = 18;

/// More open containers and boards than this, and the oldest stops getting updates.
const MOST_OPENED: usize = 64;

pub(crate) struct Session {
    pub(crate) id: ConnectionId,
    /// Dropped with the session, so that a worker can skip a client that has gone.
    pub(crate) is_alive: Arc<()>,
    pub(crate) account: Option<Account>,
    /// Kept from the password check until the redirect.
    pub(crate) credentials: Option<Credentials>,
    /// The character to enter with once the version is known.
    pub(crate) chosen: Option<Serial>,
    pub(crate) player: Option<Serial>,
    pub(crate) view_range: u8,
    pub(crate) drag: Option<Drag>,
    pub(crate) prompts: Prompts,
    /// The client's last 0xD9, whole.
    pub(crate) hardware: Box<[u8]>,
    opened: Vec<Serial>,
}

impl Session {
    fn new(id: ConnectionId) -> Self {
        Self {
            id,
            is_alive: Arc::new(()),
            account: None,
            credentials: None,
            chosen: None,
            player: None,
            view_range: VIEW_RANGE,
            drag: None,
            prompts: Prompts::default(),
            hardware: Box::default(),
            opened: Vec::new(),
        }
    }

    pub(crate) fn note_opened(&mut self, serial: Serial) {
        self.opened.retain(|other| *other != serial);
        if self.opened.len() == MOST_OPENED {
            self.opened.remove(0);
        }
        self.opened.push(serial);
    }

    pub(crate) fn has_opened(&self, serial: Serial) -> bool {
        self.opened.contains(&serial)
    }
}

/// A player in the grid, with all that a broadcast needs, so that it looks nothing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Presence {
    pub(crate) id: ConnectionId,
    pub(crate) serial: Serial,
    pub(crate) view_range: u8,
}

impl Presence {
    /// Whether, standing at `from`, it has `at` in view.
    #[inline]
    pub(crate) fn sees(self, from: Point, at: Point) -> bool {
        from.distance(at) <= self.view_range.into()
    }
}

#[derive(Default)]
pub(crate) struct Sessions {
    by_slot: Vec<Option<Session>>,
    count: usize,
    playing: FxHashMap<Serial, ConnectionId>,
    grid: Grid<Presence>,
}

impl Sessions {
    pub(crate) fn get(&self, id: ConnectionId) -> Option<&Session> {
        self.by_slot.get(id.slot())?.as_ref().filter(|session| session.id == id)
    }

    /// The session of an open connection, which begins when it is first needed.
    pub(crate) fn of_open(&mut self, id: ConnectionId) -> &mut Session {
        if self.by_slot.len() <= id.slot() {
            self.by_slot.resize_with(id.slot() + 1, || None);
        }
        self.by_slot[id.slot()].get_or_insert_with(|| {
            self.count += 1;
            Session::new(id)
        })
    }

    pub(crate) fn remove(&mut self, id: ConnectionId) {
        let removed = self
            .by_slot
            .get_mut(id.slot())
            .and_then(|slot| slot.take_if(|session| session.id == id));
        self.count -= usize::from(removed.is_some());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Session> {
        self.by_slot.iter().flatten()
    }

    /// The connection on which a character is being played.
    pub(crate) fn playing(&self, serial: Serial) -> Option<ConnectionId> {
        self.playing.get(&serial).copied()
    }

    pub(crate) fn players(&self) -> impl ExactSizeIterator<Item = Serial> {
        self.playing.keys().copied()
    }

    pub(crate) fn enter(&mut self, presence: Presence, position: Position) {
        let session = self.of_open(presence.id);
        (session.player, session.view_range) = (Some(presence.serial), presence.view_range);
        self.playing.insert(presence.serial, presence.id);
        self.grid.insert(position.facet, position.at, presence);
    }

    pub(crate) fn leave(&mut self, presence: Presence, position: Position) {
        self.of_open(presence.id).player = None;
        self.playing.remove(&presence.serial);
        self.grid.remove(position.facet, position.at, presence);
    }

    pub(crate) fn shift(&mut self, presence: Presence, from: Position, to: Position) {
        self.grid.remove(from.facet, from.at, presence);
        self.grid.insert(to.facet, to.at, presence);
    }

    /// The players within `range`, and where each stands.
    pub(crate) fn near(
        &self,
        facet: Facet,
        at: Point,
        range: u8,
    ) -> impl Iterator<Item = (Point, Presence)> {
        self.grid.within(facet, Area::around(at, range.into()))
    }

    /// The connections that have a spot in view.
    pub(crate) fn watching(&self, facet: Facet, at: Point) -> impl Iterator<Item = ConnectionId> {
        self.near(facet, at, VIEW_RANGE)
            .filter(move |(from, other)| other.sees(*from, at))
            .map(|(_, other)| other.id)
    }
}
