//! Where each bot stands.

use std::collections::{HashMap, HashSet};

use runewire_core::wire::Point;

use super::route::STRIDE;

/// How far a player sees.
pub(super) const VIEW_RANGE: u16 = 18;
const PLAZA_RADIUS: u16 = VIEW_RANGE / 2;
/// Between spread bots. Each sees the eight around it, and no stride brings another into view.
const SPACING: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Scenario {
    /// All see one another
    Plaza,
    /// Each sees about eight others
    Spread,
}

impl Scenario {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Plaza => "plaza",
            Self::Spread => "spread",
        }
    }
}

type Cell = (i32, i32);

/// Hands out places as bots enter the world, wherever that is.
#[derive(Debug)]
pub(super) enum Layout {
    /// Around the first bot to enter.
    Plaza { centre: Option<Point>, placed: u16, turn_only: bool },
    /// On the nearest free crossing of a grid.
    Spread { taken: HashSet<Cell>, searched: HashMap<Cell, u32> },
}

impl Layout {
    pub(super) fn new(scenario: Scenario, turn_only: bool) -> Self {
        match scenario {
            Scenario::Plaza => Self::Plaza { centre: None, placed: 0, turn_only },
            Scenario::Spread => Self::Spread { taken: HashSet::new(), searched: HashMap::new() },
        }
    }

    /// Which of the start cities a new character picks.
    pub(super) fn city(&self, bot: usize) -> usize {
        if matches!(self, Self::Spread { .. }) { bot } else { 0 }
    }

    /// The place of a bot that entered at `start`. Its strides go east from there.
    pub(super) fn claim(&mut self, start: Point) -> Point {
        match self {
            Self::Plaza { centre, placed, turn_only } => {
                let centre = *centre.get_or_insert(start);
                if *turn_only && start.distance(centre) <= PLAZA_RADIUS {
                    return start;
                }
                let (columns, rows) = (VIEW_RANGE + 1 - STRIDE, VIEW_RANGE + 1);
                let (column, row) = (*placed % columns, *placed % rows);
                *placed += 1;
                let shift =
                    |middle: u16, by| middle.saturating_sub(PLAZA_RADIUS).saturating_add(by);
                Point::new(shift(centre.x, column), shift(centre.y, row), start.z)
            }
            Self::Spread { taken, searched } => {
                let nearest = |tile| (i32::from(tile) + SPACING / 2) / SPACING;
                let origin = (nearest(start.x), nearest(start.y));
                let searched = searched.entry(origin).or_default();
                loop {
                    let (east, south) = spiral(*searched);
                    *searched += 1;
                    let cell = (origin.0 + east, origin.1 + south);
                    if let (Ok(x), Ok(y)) =
                        ((cell.0 * SPACING).try_into(), (cell.1 * SPACING).try_into())
                        && taken.insert(cell)
                    {
                        return Point::new(x, y, start.z);
                    }
                }
            }
        }
    }
}

/// The `index`th cell, counting ring by ring from the origin.
fn spiral(index: u32) -> Cell {
    let ring = index.isqrt().div_ceil(2).cast_signed();
    if ring == 0 {
        return (0, 0);
    }
    let around = index.cast_signed() - (2 * ring - 1).pow(2);
    let along = around / 4 - ring;
    [(along, -ring), (ring, along), (-along, ring), (-ring, -along)][around as usize % 4]
}

/// How many others a bot at one of these places sees, on average.
pub(super) fn mean_in_view(places: &[Point]) -> f64 {
    let seen_from =
        |here: &Point| places.iter().filter(|it| it.distance(*here) <= VIEW_RANGE).count();
    let others: usize = places.iter().map(|here| seen_from(here) - 1).sum();
    others as f64 / places.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Point = Point::new(1500, 1620, 0);

    #[test]
    fn a_plaza_is_all_in_view_at_both_ends_of_every_stride() {
        let mut layout = Layout::new(Scenario::Plaza, false);
        let places = (0..300).map(|_| layout.claim(START));
        let ends: Vec<_> = places.flat_map(|at| [at, Point { x: at.x + STRIDE, ..at }]).collect();
        assert_eq!(mean_in_view(&ends), 599.0);
    }

    #[test]
    fn spread_bots_pack_tightly_see_few_and_keep_their_places_the_next_time() {
        let mut layout = Layout::new(Scenario::Spread, false);
        let places: Vec<_> = (0..31 * 31).map(|_| layout.claim(START)).collect();
        assert!(places.iter().all(|place| place.distance(START) <= 15 * SPACING as u16));
        assert!((7.0..8.0).contains(&mean_in_view(&places)));

        let mut again = Layout::new(Scenario::Spread, false);
        assert!(places.iter().all(|at| again.claim(Point { x: at.x + STRIDE, ..*at }) == *at));
    }
}
