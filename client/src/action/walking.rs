//! Walking to a place, one answered step at a time.

use std::time::Duration;

use runewire_core::Instant;
use runewire_core::packet::action::{Action, ActionRequest};
use runewire_core::wire::{Direction, Layer, Point, Serial};
use runewire_terrain::Goal;

use super::Failure;
use super::job::{Context, Job, Next};
use super::obstacles::{MOST_REFUSALS, Obstacles, is_diagonal};
use crate::world::{Item, World};

/// Running halves it, and so does riding.
const STEP_TIME: Duration = Duration::from_millis(400);
const TURN_TIME: Duration = Duration::from_millis(100);
/// How many steps a search may try: this many, and some more for each tile of the distance.
const LEAST_TRIES: u32 = 20_000;
const TRIES_PER_TILE: u32 = 200;
const MOST_TRIES: u32 = 500_000;

#[derive(Clone, Copy)]
pub(super) enum WalkGoal {
    Step(Direction),
    Tile(u16, u16),
    Point(Point, u16),
    Object(Serial, u16),
}

pub(super) struct Walk {
    target: WalkGoal,
    /// The steps to come, the next one last, and what they were planned for.
    path: Vec<Direction>,
    planned: Option<(Point, Goal)>,
    sent: Option<Sent>,
    /// The tiles on which it has tried to open a door.
    doors: Vec<Point>,
    /// How often the server has refused a step, or put the player elsewhere.
    setbacks: usize,
    has_old_obstacles: Option<bool>,
}

#[derive(Clone, Copy)]
struct Sent {
    from: Point,
    direction: Direction,
    is_turn: bool,
    refusals: u64,
    limit: Instant,
}

impl Job for Walk {
    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Next, Failure> {
        self.has_old_obstacles.get_or_insert(!cx.state.obstacles.is_empty());
        let limit = self.sent.map(|sent| sent.limit);
        if let Some(limit) = limit.filter(|_| cx.actor.outbox.connection.unanswered_steps() > 0) {
            return if cx.actor.now < limit {
                Ok(Next::InputOr(limit))
            } else {
                Err(Failure::NoAnswer)
            };
        }
        if let Some(sent) = self.sent.take()
            && let Some(next) = self.review(cx, sent)?
        {
            return Ok(next);
        }
        let goal = self.goal(&cx.actor.world)?;
        if goal.is_some_and(|goal| goal.is_met_at(cx.actor.world.position())) {
            return Ok(Next::Done);
        }
        if cx.actor.now < cx.state.next_step {
            return Ok(Next::At(cx.state.next_step));
        }
        let direction = match (self.target, goal) {
            (WalkGoal::Step(direction), _) => Some(direction),
            (_, goal) => goal.and_then(|goal| self.plan(cx, goal)),
        };
        self.step(cx, direction.ok_or(Failure::NoWay)?)
    }
}

impl Walk {
    pub(super) fn job(target: WalkGoal) -> Box<dyn Job> {
        let (path, planned, sent, doors, setbacks, has_old_obstacles) = Default::default();
        Box::new(Self { target, path, planned, sent, doors, setbacks, has_old_obstacles })
    }

    fn goal(&self, world: &World) -> Result<Option<Goal>, Failure> {
        let (at, range, has_height) = match self.target {
            WalkGoal::Step(_) => return Ok(None),
            WalkGoal::Tile(x, y) => (Point::new(x, y, 0), 0, false),
            WalkGoal::Point(at, range) => (at, range, true),
            WalkGoal::Object(it, range) => {
                (world.locate(it).ok_or(Failure::Unknown(it))?, range, true)
            }
        };
        let goal = Goal::at(at).within(range);
        Ok(Some(if has_height && world.terrain().is_some() { goal } else { goal.at_any_height() }))
    }

    /// The next step, from a new search if the player or the goal is not where the last one had it.
    fn plan(&mut self, cx: &mut Context<'_>, goal: Goal) -> Option<Direction> {
        let (world, here) = (&cx.actor.world, cx.actor.world.position());
        let is_current = |(at, old): (Point, Goal)| at.distance(here) == 0 && old == goal;
        if !self.planned.is_some_and(is_current) || self.path.is_empty() {
            let distance = match self.target {
                WalkGoal::Tile(x, y) | WalkGoal::Point(Point { x, y, .. }, _) => {
                    here.distance(Point::new(x, y, 0))
                }
                _ => 0,
            };
            let tries = (LEAST_TRIES + TRIES_PER_TILE * u32::from(distance)).min(MOST_TRIES);
            let search = |known: &Obstacles| known.path(world, goal.giving_up_after(tries));
            let mut path = search(&cx.state.obstacles);
            if path.is_none() && self.has_old_obstacles.replace(false) == Some(true) {
                cx.state.obstacles = Obstacles::default();
                path = search(&cx.state.obstacles);
            }
            (self.path, self.planned) = (path?, Some((here, goal)));
            self.path.reverse();
        }
        self.path.last().copied()
    }

    fn step(&mut self, cx: &mut Context<'_>, direction: Direction) -> Result<Next, Failure> {
        let (actor, is_running) = (&mut *cx.actor, !cx.state.is_walking);
        let (world, connection) = (&actor.world, &actor.outbox.connection);
        let request = connection.step(if is_running { direction.running() } else { direction });
        let is_turn = direction != connection.facing();
        let is_riding = world.worn(world.player().serial(), Layer::MOUNT).is_some();
        let step_time = STEP_TIME / (1 << (u8::from(is_running) + u8::from(is_riding)));
        cx.state.next_step = actor.now + if is_turn { TURN_TIME } else { step_time };
        let (from, refusals, limit) =
            (world.position(), world.refused_steps(), actor.now + cx.timeout);
        self.sent = Some(Sent { from, direction, is_turn, refusals, limit });
        actor.send(request.ok_or(Failure::NoAnswer)?);
        Ok(Next::InputOr(limit))
    }

    /// Learns from the answer to a step. It gives what to wait for, unless the walk just goes on.
    fn review(&mut self, cx: &mut Context<'_>, sent: Sent) -> Result<Option<Next>, Failure> {
        let (world, Sent { from, direction, is_turn, .. }) = (&cx.actor.world, sent);
        let (here, ahead) = (world.position(), from.step(direction).unwrap_or(from));
        let has_stayed = here.distance(from) == 0;
        let was_refused = has_stayed && world.refused_steps() > sent.refusals;
        if is_turn && has_stayed && world.player().facing() == direction {
            return Ok(None);
        }
        if !has_stayed && matches!(self.target, WalkGoal::Step(_)) {
            return Ok(Some(Next::Done));
        }
        if !has_stayed && here.distance(ahead) == 0 {
            self.path.pop();
            // It may have closed again by the time that the walk comes back this way.
            self.doors.retain(|door| door.distance(here) > 0);
            self.planned = self.planned.map(|(_, goal)| (here, goal));
            return Ok(None);
        }
        self.setbacks += 1;
        if self.setbacks > MOST_REFUSALS {
            return Err(Failure::NoWay);
        }
        if was_refused && !is_diagonal(direction) && self.may_be_door(world, ahead) {
            self.doors.push(ahead);
            cx.actor.send(ActionRequest { action: Action::OpenDoor });
            return Ok(Some(Next::Answered));
        }
        if was_refused && matches!(self.target, WalkGoal::Step(_)) {
            return Err(Failure::NoWay);
        }
        if was_refused {
            cx.state.obstacles.learn(cx.actor, from, direction);
            self.planned = None;
        }
        Ok(None)
    }

    /// Without the game's files any item may be a door, and asking to open one does no harm.
    fn may_be_door(&self, world: &World, at: Point) -> bool {
        let is_door = |item: &Item| {
            let tile = world.terrain().and_then(|terrain| terrain.tile(item.graphic()));
            item.position().is_some_and(|it| it.distance(at) == 0) && tile.is_none_or(|it| it.door)
        };
        !self.doors.contains(&at) && world.ground().any(is_door)
    }
}
