//! The client's rule for a living player on foot.

use runewire_core::wire::{Direction, Point};

use super::column::{Column, Solid};

/// The room that a player needs above their feet.
pub(super) const PLAYER_HEIGHT: i16 = 16;
/// How far a foot lifts.
const STEP_UP: i16 = 2;
/// The bottom of the world, which the client also uses to mean "nowhere".
const ABYSS: i16 = -128;
/// The top of the world, which is a ceiling like any other.
const SKY: i16 = 128;

/// Where one step ends. `column_at` appends a tile's solids, and none for a tile off the map.
pub(super) fn step(
    column_at: impl Fn(Point, &mut Column),
    from: Point,
    direction: Direction,
) -> Option<Point> {
    let (mut here, mut there) = (Column::new(), Column::new());
    column_at(from, &mut here);
    here.sort_by_key(|solid| solid.draw_order);
    let mut towards = |direction| {
        let to = from.step(direction)?;
        there.clear();
        column_at(to, &mut there);
        let z = Stride::leaving(&here, from.z, direction).enter(&mut there)?;
        Some(Point { z, ..to })
    };
    let to = towards(direction)?;
    if to.x != from.x && to.y != from.y {
        towards(direction.turned(1))?;
        towards(direction.turned(-1))?;
    }
    Some(to)
}

/// The height nearest to `z` at which a player fits, however they get there.
pub(super) fn stand(column: &mut Column, z: i8) -> Option<i8> {
    Stride { z: z.into(), low: ABYSS, reach: SKY }.enter(column)
}

/// A walker between two tiles.
struct Stride {
    z: i16,
    /// Headroom is measured from here, even when the walker is about to drop.
    low: i16,
    /// The highest foothold within reach.
    reach: i16,
}

impl Stride {
    /// `column` is in drawing order.
    fn leaving(column: &[Solid], z: i8, direction: Direction) -> Self {
        let z = i16::from(z);
        let (mut low, mut reach) = (ABYSS, z);
        for solid in column.iter().filter(|solid| solid.stand <= z) {
            if let Some(corners) = solid.corners {
                let exit = corners.towards(direction);
                (low, reach) = (low.max(exit), reach.max(exit));
            } else if solid.shape.is_ramp() && solid.stand == z {
                low =
                    if solid.shape.obstructs_walkers() { solid.base } else { low.min(solid.base) };
                reach = reach.max(solid.top());
            } else if solid.shape.obstructs_walkers() {
                low = low.max(solid.stand);
            }
        }
        // There is no stepping up from thin air.
        let lift = if column.is_empty() { 0 } else { STEP_UP };
        Self { z: z.max(low), low, reach: reach + lift }
    }

    /// Looks under each obstacle, from the bottom up, for a gap with a foothold in it.
    fn enter(&self, column: &mut [Solid]) -> Option<i8> {
        column.sort_by_key(|solid| (solid.base, solid.shape.height, solid.draw_order));
        let obstacles = (column.iter().enumerate())
            .filter(|(_, solid)| solid.shape.obstructs_walkers())
            .map(|(index, solid)| (&column[..index], solid.base, solid.stand));
        let mut filled_to = ABYSS;
        let mut best: Option<i16> = None;
        for (beneath, ceiling, stand) in obstacles.chain([(&*column, SKY, SKY)]) {
            let highest = ceiling - PLAYER_HEIGHT;
            if highest >= filled_to.max(self.low) {
                let footholds = (beneath.iter().rev())
                    .filter(|solid| (filled_to..=highest).contains(&solid.stand))
                    .filter(|solid| self.reaches(solid))
                    .map(|solid| solid.stand);
                best = best.into_iter().chain(footholds).min_by_key(|z| z.abs_diff(self.z));
            }
            filled_to = filled_to.max(stand);
        }
        best.filter(|&z| z != ABYSS)?.try_into().ok()
    }

    fn reaches(&self, solid: &Solid) -> bool {
        (solid.shape.is_floor() && solid.stand <= self.reach)
            || (solid.shape.is_ramp() && solid.base <= self.reach)
    }
}
