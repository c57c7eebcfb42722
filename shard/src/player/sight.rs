//! Keeps each client's view true as players move.
//!
//! A client has exactly what is within its view range, and itself forgets whatever falls beyond.
//! So who must be told what follows from two positions, and no list of known things is kept.

use runewire_core::packet::extended::{MapPatch, ServerCommand};
use runewire_core::packet::movement::MoveReject;
use runewire_core::packet::world::{
    GlobalLight, MapArea, PersonalLight, RemoveEntity, Season, ServerChange, SetSeason,
};
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Facet, Point};

use crate::event::Moved;
use crate::sessions::{Presence, VIEW_RANGE};
use crate::world::Area;
use crate::{Context, Player, Position, view};

/// Who sees a step. It is empty between steps, and kept only for its memory.
#[derive(Debug, Default)]
pub(crate) struct Onlookers {
    still: Vec<ConnectionId>,
    gained: Vec<ConnectionId>,
    lost: Vec<ConnectionId>,
}

const DAYLIGHT: u8 = 0;

impl Player<'_> {
    /// Moves the player at once, to the height nearest `to` that it can stand at. It is false, and
    /// nothing happens, if there is none.
    pub fn teleport(&mut self, facet: Facet, to: Point) -> bool {
        let Some(at) = self.shard.terrain.stand(self.world().scene(facet), to) else {
            return false;
        };
        let from = self.position();
        let to = Position { facet, at, ..from };
        self.vanish();
        let me = self.presence();
        self.forget(|old| facet != from.facet || !me.sees(at, old));
        self.place(from, to);
        if facet != from.facet {
            self.cancel_target();
            self.send_facet();
        }
        self.send_position();
        if facet != from.facet {
            self.send(ServerChange { at, area: self.map_area() });
            self.send_light();
        }
        self.show_surroundings();
        self.appear();
        self.emit(Moved { mobile: me.serial, from, to });
        true
    }

    /// Answers a step by putting the client back where the player is.
    pub fn reject_step(&mut self, sequence: u8) {
        let Position { at, direction, .. } = self.position();
        self.send(MoveReject { sequence, at, direction });
    }

    /// Takes one step, or turns, and tells everyone concerned. It allocates nothing.
    pub(crate) fn walk(&mut self, to: Position) {
        let (me, from) = (self.presence(), self.position());
        self.place(from, to);
        let Context { shard, network } = &mut *self.client;
        let (world, mobile) = (&shard.world, shard.world.played(me.serial));
        let Onlookers { still, gained, lost } = &mut shard.onlookers;
        shard
            .sessions
            .near(to.facet, to.at, VIEW_RANGE + 1)
            .filter(|(_, other)| other.id != me.id)
            .for_each(|(at, other)| {
                let (before, after) = (at.distance(from.at), at.distance(to.at));
                let is_within = |range: u8| (before <= range.into(), after <= range.into());
                match is_within(other.view_range) {
                    (true, true) => still.push(other.id),
                    (false, true) => gained.push(other.id),
                    (true, false) => lost.push(other.id),
                    (false, false) => {}
                }
                match is_within(me.view_range) {
                    (false, true) => {
                        view::show_mobile(network, &[me.id], world, world.played(other.serial))
                    }
                    (true, false) => network.send(me.id, RemoveEntity { serial: other.serial }),
                    _ => {}
                }
            });
        network.broadcast_with(still.drain(..), |caps| Some(view::moving(mobile, caps).into()));
        network.broadcast(lost.drain(..), RemoveEntity { serial: me.serial });
        view::show_mobile(network, gained, world, mobile);
        gained.clear();
        if from.at == to.at {
            return;
        }
        for area in Area::uncovered(from.at, to.at, me.view_range.into()) {
            world
                .items_in(to.facet, area)
                .for_each(|item| view::show_item(network, &[me.id], item));
        }
        self.emit(Moved { mobile: me.serial, from, to });
    }

    pub(crate) fn set_view_range(&mut self, view_range: u8) {
        let (old, position) = (self.presence(), self.position());
        self.forget(|at| at.distance(position.at) > view_range.into());
        self.shard.sessions.leave(old, position);
        self.shard.sessions.enter(Presence { view_range, ..old }, position);
        self.show(|at| !old.sees(position.at, at));
    }

    /// Shows the player to those who have its spot in view.
    pub(crate) fn appear(&mut self) {
        let bystanders = self.bystanders();
        let Context { shard, network } = &mut *self.client;
        view::show_mobile(network, &bystanders, &shard.world, shard.world.played(self.serial));
    }

    pub(crate) fn vanish(&mut self) {
        let bystanders = self.bystanders();
        self.client.network.broadcast(bystanders, RemoveEntity { serial: self.serial });
    }

    /// Shows the player itself and everything in its view.
    pub(crate) fn show_surroundings(&mut self) {
        self.show(|_| true);
    }

    /// Tells the client where it is, which also restarts its step numbers.
    pub(crate) fn send_position(&mut self) {
        self.send(view::player_update(self.mobile(), self.capabilities()));
    }

    pub(crate) fn send_facet(&mut self) {
        self.send(ServerCommand::MapChange { facet: self.position().facet });
        self.send(ServerCommand::MapPatches { maps: (&[MapPatch::default(); 4]).into() });
        self.send(SetSeason { season: Season::SUMMER, play_sound: false });
    }

    pub(crate) fn send_light(&mut self) {
        self.send(GlobalLight { level: DAYLIGHT });
        self.send(PersonalLight { serial: self.serial, level: 0 });
    }

    pub(crate) fn map_area(&self) -> MapArea {
        let size = self.shard.terrain.size(self.position().facet);
        size.map_or_else(MapArea::default, |size| MapArea {
            x: 0,
            y: 0,
            width: size.width,
            height: size.height,
        })
    }

    fn place(&mut self, from: Position, to: Position) {
        let me = self.presence();
        self.shard.world.set_position(me.serial, to);
        if (from.facet, from.at) != (to.facet, to.at) {
            self.shard.sessions.shift(me, from, to);
        }
    }

    /// Shows what is in view, on the tiles that `is_wanted` picks.
    fn show(&mut self, is_wanted: impl Fn(Point) -> bool) {
        let (me, Position { facet, at, .. }) = (self.presence(), self.position());
        let Context { shard, network } = &mut *self.client;
        let world = &shard.world;
        if is_wanted(at) {
            view::show_mobile(network, &[me.id], world, world.played(me.serial));
        }
        for (at, other) in shard.sessions.near(facet, at, me.view_range) {
            if other.id != me.id && is_wanted(at) {
                view::show_mobile(network, &[me.id], world, world.played(other.serial));
            }
        }
        for (at, item) in world.lying_in(facet, Area::around(at, me.view_range.into())) {
            if let Some(item) = world.item(item).filter(|_| is_wanted(at)) {
                view::show_item(network, &[me.id], item);
            }
        }
    }

    /// Removes what is in view, on the tiles that `is_lost` picks.
    fn forget(&mut self, is_lost: impl Fn(Point) -> bool) {
        let (me, Position { facet, at, .. }) = (self.presence(), self.position());
        let Context { shard, network } = &mut *self.client;
        let mobiles =
            shard.sessions.near(facet, at, me.view_range).map(|(at, other)| (at, other.serial));
        let items = shard.world.lying_in(facet, Area::around(at, me.view_range.into()));
        for (_, serial) in
            mobiles.chain(items).filter(|(at, serial)| *serial != me.serial && is_lost(*at))
        {
            network.send(me.id, RemoveEntity { serial });
        }
    }
}
