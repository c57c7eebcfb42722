//! What a player's hand can get to. It moves level at head height, and then straight up or down.

use runewire_core::wire::Point;

use super::column::{Column, Solid};
use super::walk::PLAYER_HEIGHT;

fn hand_height(player: Point) -> i16 {
    i16::from(player.z) + PLAYER_HEIGHT - 1
}

/// The height at which an item comes to rest when a player at `from` lets go of it at `z`.
pub(super) fn rest(column: &mut [Solid], from: Point, z: i8) -> Option<i8> {
    let hand = hand_height(from);
    column.sort_by_key(|solid| solid.base);
    // An item let go inside a table, or under rising ground, belongs on top of it.
    let mut level = i16::from(z).clamp(from.z.into(), hand).max(column.first()?.base);
    let beneath = column.iter().take_while(|solid| {
        let touches = solid.base <= level;
        level = level.max(solid.top());
        touches
    });
    let support = beneath.max_by_key(|solid| (solid.stand, solid.shape.surface))?;
    let holds = support.shape.surface || support.shape.is_ramp();
    (holds && support.stand <= hand).then_some(support.stand)?.try_into().ok()
}

/// Whether no wall or floor lies between a player at `from` and a thing at `to`.
pub(super) fn in_sight(column_at: impl Fn(Point, &mut Column), from: Point, to: Point) -> bool {
    let (feet, hand, thing) = (i16::from(from.z), hand_height(from), i16::from(to.z));
    let any_at = |tile, test: &dyn Fn(&Solid) -> bool| {
        let mut column = Column::new();
        column_at(tile, &mut column);
        column.iter().any(test)
    };
    let is_ceiling = |solid: &Solid| hand < solid.base && solid.base <= thing;
    let is_wall = |solid: &Solid| solid.base <= hand && hand < solid.top();
    // A player can stoop under a floor above the waist, as at the head of a cellar stair.
    let waist = feet + PLAYER_HEIGHT / 2;
    // A wall on the thing's own tile is what it hangs on, unless it is the wall of another storey.
    let is_lid = |solid: &Solid| {
        let is_floor = solid.shape.is_floor() || solid.corners.is_some();
        thing < solid.base && solid.base <= if is_floor { waist } else { feet }
    };
    if any_at(from, &is_ceiling) || any_at(to, &|solid| is_ceiling(solid) || is_lid(solid)) {
        return false;
    }
    let is_closed = |tile| any_at(tile, &|solid| is_wall(solid) || is_ceiling(solid));
    let is_open_move = |(last, next): (Point, Point)| {
        let squeezes = last.x != next.x
            && last.y != next.y
            && is_closed(Point { x: next.x, ..last })
            && is_closed(Point { y: next.y, ..last });
        !squeezes && (next.distance(to) == 0 || !is_closed(next))
    };
    // A line that runs between two tiles may take either, and the way back takes the other.
    line(from, to).zip(line(from, to).skip(1)).all(is_open_move)
        || line(to, from).rev().zip(line(to, from).rev().skip(1)).all(is_open_move)
}

/// The tiles from `start` to `end`, both included.
fn line(start: Point, end: Point) -> impl DoubleEndedIterator<Item = Point> {
    let steps = u32::from(start.distance(end));
    (0..=steps).map(move |step| {
        let between = |start: u16, end: u16| {
            let moved = ((u32::from(start.abs_diff(end)) * step + steps / 2) / steps.max(1)) as u16;
            if start < end { start + moved } else { start - moved }
        };
        Point { x: between(start.x, end.x), y: between(start.y, end.y), ..start }
    })
}
