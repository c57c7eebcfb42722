//! Which way a bot goes next.

use runewire_core::wire::{Direction, Point};

/// How many tiles a bot paces, to and fro.
pub(super) const STRIDE: u16 = 4;
/// The requests that take a bot there and back, with its turns.
pub(super) const LAP: u8 = 2 * (STRIDE as u8 + 1);
/// After this many refused steps, a bot makes do with where it is.
const MOST_REFUSALS: u8 = 40;

/// Where a bot stands and faces.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    pub(super) at: Point,
    pub(super) facing: Direction,
}

impl Placement {
    /// A request to go another way only turns.
    pub(super) fn after(self, direction: Direction) -> Self {
        let moved = self.at.step(direction).filter(|_| direction == self.facing);
        Self { at: moved.unwrap_or(self.at), facing: direction }
    }

    /// Heights are left out, since a client does not learn its own by stepping.
    pub(super) fn is(self, other: Self) -> bool {
        self.at.distance(other.at) == 0 && self.facing == other.facing.facing()
    }
}

#[derive(Debug)]
pub(super) struct Route {
    place: Point,
    is_settled: bool,
    refusals: u8,
    /// A way round an obstacle, and how many more requests to spend on it.
    detour: (Direction, u8),
    was_refused: bool,
}

impl Route {
    pub(super) fn towards(place: Point) -> Self {
        let detour = (Direction::NORTH, 0);
        Self { place, is_settled: false, refusals: 0, detour, was_refused: false }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.is_settled
    }

    pub(super) fn refused(&mut self) {
        self.refusals = self.refusals.saturating_add(1);
        self.was_refused = true;
    }

    /// The way to the bot's place, or `None` once it is there or has given up.
    pub(super) fn travel(&mut self, now: Placement) -> Option<Direction> {
        if self.is_settled || now.at.distance(self.place) == 0 || self.refusals > MOST_REFUSALS {
            self.settle(now.at);
            return None;
        }
        if std::mem::take(&mut self.was_refused) {
            let eighths = fastrand::i8(1..=2) * if fastrand::bool() { 1 } else { -1 };
            self.detour = (now.facing.turned(eighths), fastrand::u8(2..=4));
        }
        if let Some(left) = self.detour.1.checked_sub(1) {
            self.detour.1 = left;
            return Some(self.detour.0);
        }
        let offset = (self.place.x.cmp(&now.at.x) as i16, self.place.y.cmp(&now.at.y) as i16);
        (0..8).map(Direction).find(|direction| direction.offset() == offset)
    }

    /// East and west beside its place, turning back at an obstacle.
    pub(super) fn pace(&mut self, now: Placement) -> Direction {
        self.settle(now.at);
        let goes_east = match now.facing {
            facing if std::mem::take(&mut self.was_refused) => facing != Direction::EAST,
            Direction::WEST => now.at.x <= self.place.x,
            _ => now.at.x < self.place.x.saturating_add(STRIDE),
        };
        if goes_east { Direction::EAST } else { Direction::WEST }
    }

    fn settle(&mut self, at: Point) {
        if !self.is_settled {
            (self.place, self.is_settled) = (at, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_goes_round_an_obstacle_to_its_place_then_paces_there() {
        fastrand::seed(1);
        let (place, rock) = (Point::new(30, 10, 0), Point::new(20, 10, 0));
        let mut route = Route::towards(place);
        let mut placement = Placement { at: Point::new(10, 10, 0), facing: Direction::NORTH };
        while let Some(direction) = route.travel(placement) {
            match placement.after(direction) {
                next if next.at == rock => route.refused(),
                next => placement = next,
            }
        }
        assert_eq!((placement.at, route.refusals > 0), (place, true));

        let columns = (0..30).map(|_| {
            placement = placement.after(route.pace(placement));
            placement.at.x
        });
        assert_eq!(
            Vec::from_iter(std::collections::BTreeSet::from_iter(columns)),
            [30, 31, 32, 33, 34]
        );
    }
}
