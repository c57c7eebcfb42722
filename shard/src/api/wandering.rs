//! Creatures that stroll about. Only those near a player move, so the rest cost nothing.

use std::time::Duration;

use runewire_core::wire::{Point, Serial};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::area::Area;
use crate::world::{Position, Saved, Sector, World};

/// Each creature steps once in a round, and a part of them in each turn of it.
const TURNS: u32 = 10;
const TURN: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
struct Wanders(Area);

impl Saved for Wanders {
    const KEY: &str = "runewire.wanders";
}

pub(super) struct Wandering {
    has_wanderers: bool,
    is_running: bool,
}

impl Wandering {
    pub(super) fn of(world: &World) -> Self {
        Self { has_wanderers: world.all_saved::<Wanders>().next().is_some(), is_running: false }
    }
}

impl Context<'_> {
    /// Has a creature take a step about an area each second, or with `None` stand still. It
    /// wanders only while a player is near, and not in war mode. This is saved.
    pub fn set_wandering(&mut self, creature: Serial, area: impl Into<Option<Area>>) {
        let Some(area) = area.into() else {
            self.remove_saved::<Wanders>(creature);
            return;
        };
        if self.wandering(creature) != Some(area) {
            self.set_saved(creature, Wanders(area));
        }
        self.shard.wandering.has_wanderers = true;
        self.wake_wanderers();
    }

    /// The area in which a creature wanders.
    pub fn wandering(&self, creature: Serial) -> Option<Area> {
        self.saved::<Wanders>(creature).map(|wanders| wanders.0)
    }

    pub(super) fn wake_wanderers(&mut self) {
        let Wandering { has_wanderers, is_running } = self.shard.wandering;
        if !has_wanderers || is_running || self.online().len() == 0 {
            return;
        }
        self.shard.wandering.is_running = true;
        let (mut turn, mut watched) = (0, Vec::new());
        self.every(TURN, move |cx| {
            if turn == 0 {
                watched = cx.mobiles_near_players();
            }
            for mobile in watched.iter().filter(|mobile| mobile.0 % TURNS == turn) {
                cx.wander(*mobile);
            }
            turn = (turn + 1) % TURNS;
            if cx.online().len() == 0 {
                cx.shard.wandering.is_running = false;
                cx.stop();
            }
        });
    }

    fn mobiles_near_players(&self) -> Vec<Serial> {
        let world = self.world();
        let fields =
            self.sight().viewers().map(|viewer| viewer.field(world.played(viewer.serial).position));
        let mut sectors: Vec<_> = fields.flat_map(Sector::over).collect();
        sectors.sort_unstable();
        sectors.dedup();
        sectors.into_iter().flat_map(|sector| world.standing_in(sector)).collect()
    }

    fn wander(&mut self, serial: Serial) -> Option<()> {
        let mobile = self.world().mobile(serial)?;
        let area =
            self.wandering(serial).filter(|_| mobile.kind().is_some() && !mobile.is_at_war)?;
        let Position { facet, at, direction } = mobile.position;
        let (first, last) = area.corners();
        let distance_out = |at: Point| {
            at.distance(Point::new(at.x.clamp(first.x, last.x), at.y.clamp(first.y, last.y), 0))
        };
        // Mostly straight on, which looks less like twitching.
        let wish = if self.random().chance(0.6) { direction } else { self.random().direction() };
        // One that has strayed makes its way back.
        let furthest = distance_out(at).saturating_sub(1);
        let mut ways = [0, 1, -1, 2, -2, 3, -3, 4].into_iter().map(|eighths| wish.turned(eighths));
        let is_allowed = |to| facet != area.facet() || distance_out(to) <= furthest;
        ways.find(|way| at.step(*way).is_some_and(is_allowed) && self.step_mobile(serial, *way))
            .map(drop)
    }
}
