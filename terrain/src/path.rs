//! The path finder: A*, which asks about a step only when that step is the best one left to try.

use runewire_core::wire::{Direction, Point};
use rustc_hash::FxHashMap;

use crate::terrain::{Scene, Terrain};
use crate::walk::PLAYER_HEIGHT;

// A diagonal takes no longer to walk, but pricing it by its length keeps paths from zigzagging.
const STRAIGHT: usize = 2;
const DIAGONAL: usize = 3;

/// Where a path should end, and how long to look for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    point: Point,
    range: u16,
    any_height: bool,
    tries: u32,
}

impl Goal {
    /// How many steps a search tries unless told otherwise. It tries about one for each tile.
    pub const DEFAULT_TRIES: u32 = 4000;

    /// The tile of `point`, on its storey: less than a player's height above or below it.
    pub const fn at(point: Point) -> Self {
        Self { point, range: 0, any_height: false, tries: Self::DEFAULT_TRIES }
    }

    /// Any tile this near will do.
    #[must_use]
    pub const fn within(self, range: u16) -> Self {
        Self { range, ..self }
    }

    /// Any storey will do, for a place whose height is not known.
    #[must_use]
    pub const fn at_any_height(self) -> Self {
        Self { any_height: true, ..self }
    }

    /// Gives up after trying this many steps. Time and memory grow in proportion.
    #[must_use]
    pub const fn giving_up_after(self, tries: u32) -> Self {
        Self { tries, ..self }
    }

    /// Whether someone standing at `spot` has arrived.
    pub fn is_met_at(self, spot: Point) -> bool {
        spot.distance(self.point) <= self.range
            && (self.any_height || i16::from(spot.z.abs_diff(self.point.z)) < PLAYER_HEIGHT)
    }

    /// What the rest of the way would cost with nothing in it.
    fn least_cost_from(self, spot: Point) -> usize {
        let gap = |from: u16, to| usize::from(from.abs_diff(to).saturating_sub(self.range));
        let (across, down) = (gap(spot.x, self.point.x), gap(spot.y, self.point.y));
        across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT
    }
}

/// The shortest way to `goal` by the terrain's rule, as one direction for each tile entered.
///
/// It is empty if `from` meets the goal, and `None` if there is no way or the search gave up.
/// The same question always gets the same answer.
///
/// ```
/// use runewire_core::wire::{Direction, Facet, Point};
/// use runewire_terrain::{Goal, OpenGround, Scene, find_path};
///
/// let beside = Goal::at(Point::new(14, 10, 0)).within(1);
/// let path = find_path(&OpenGround, Scene::bare(Facet(0)), Point::new(10, 10, 0), beside);
/// assert_eq!(path, Some(vec![Direction::EAST; 3]));
/// ```
pub fn find_path(
    terrain: &(impl Terrain + ?Sized),
    scene: Scene<'_>,
    from: Point,
    goal: Goal,
) -> Option<Vec<Direction>> {
    find_path_by(|spot, direction| terrain.step(scene, spot, direction), from, goal)
}

/// [`find_path`] by a rule of your own: `step` says on what height of the next tile a step ends,
/// or `None` if it is refused. Heights less than 8 apart on one tile may be taken for one place.
///
/// ```
/// use runewire_core::wire::Point;
/// use runewire_terrain::{Goal, find_path_by};
///
/// let refused = [Point::new(11, 10, 0)];
/// let step = |from: Point, direction| from.step(direction).filter(|to| !refused.contains(to));
/// let path = find_path_by(step, Point::new(10, 10, 0), Goal::at(Point::new(12, 10, 0)));
/// assert_eq!(path.map(|path| path.len()), Some(2));
/// ```
pub fn find_path_by(
    mut step: impl FnMut(Point, Direction) -> Option<Point>,
    from: Point,
    goal: Goal,
) -> Option<Vec<Direction>> {
    let mut search = Search::default();
    let mut newest = Reached { spot: from, by: None };
    let mut tries_left = goal.tries;
    while !goal.is_met_at(newest.spot) {
        search.add(newest, goal);
        newest = loop {
            let next = search.untried.pop()?;
            let spot = search.reached[next.from as usize].spot;
            if spot.step(next.direction).is_none_or(|ahead| search.has_reached(ahead)) {
                continue;
            }
            tries_left = tries_left.checked_sub(1)?;
            if let Some(spot) = step(spot, next.direction).filter(|&to| !search.has_reached(to)) {
                break Reached { spot, by: Some(next) };
            }
        };
    }
    let back = std::iter::successors(newest.by, |step| search.reached[step.from as usize].by);
    let mut path: Vec<Direction> = back.map(|step| step.direction).collect();
    path.reverse();
    Some(path)
}

fn cost_of(direction: Direction) -> usize {
    if direction.0 & 1 == 0 { STRAIGHT } else { DIAGONAL }
}

#[derive(Clone, Copy)]
struct Reached {
    spot: Point,
    by: Option<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    /// An index into [`Search::reached`].
    from: u32,
    direction: Direction,
}

#[derive(Default)]
struct Search {
    reached: Vec<Reached>,
    /// For each tile, the bands of height that have been reached.
    heights: FxHashMap<u32, u64>,
    untried: Queue,
}

impl Search {
    fn add(&mut self, new: Reached, goal: Goal) {
        // The bands on either side count too, so that a slope costs no more tries than a floor.
        let band = band(new.spot);
        *self.heights.entry(tile(new.spot)).or_default() |= band << 1 | band | band >> 1;
        let from = self.reached.len() as u32;
        self.reached.push(new);
        let heading = new.by.map_or(Direction::NORTH, |step| step.direction);
        let remaining = goal.least_cost_from(new.spot);
        // Straight on goes in last, to come out first among equals: a turn takes a walker time.
        for direction in [4, 3, -3, 2, -2, 1, -1, 0].map(|eighths| heading.turned(eighths)) {
            if let Some(ahead) = new.spot.step(direction) {
                let detour = cost_of(direction) + goal.least_cost_from(ahead) - remaining;
                self.untried.push(detour, Step { from, direction });
            }
        }
    }

    fn has_reached(&self, spot: Point) -> bool {
        self.heights.get(&tile(spot)).is_some_and(|bands| bands & band(spot) != 0)
    }
}

fn tile(spot: Point) -> u32 {
    u32::from(spot.x) << 16 | u32::from(spot.y)
}

/// One bit for every four heights.
fn band(spot: Point) -> u64 {
    1 << (spot.z.abs_diff(i8::MIN) / 4)
}

/// Steps by how long a path through them must be. No step adds more than two diagonals to that,
/// so a short ring of stacks does the work of a heap.
#[derive(Default)]
struct Queue {
    stacks: [Vec<Step>; (2 * DIAGONAL + 1).next_power_of_two()],
    shortest: usize,
}

impl Queue {
    /// `detour` is counted from the step that was popped last.
    fn push(&mut self, detour: usize, step: Step) {
        self.stacks[(self.shortest + detour) % self.stacks.len()].push(step);
    }

    fn pop(&mut self) -> Option<Step> {
        for _ in 0..self.stacks.len() {
            if let Some(step) = self.stacks[self.shortest].pop() {
                return Some(step);
            }
            self.shortest = (self.shortest + 1) % self.stacks.len();
        }
        None
    }
}
