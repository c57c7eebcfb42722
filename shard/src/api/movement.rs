//! Moving mobiles, and asking the ground where they can go.

use runewire_core::wire::{Direction, Facet, Point, Serial};

use super::Context;
use crate::terrain::{Goal, find_path_by};
use crate::world::{Gait, Misfit, Position};

/// How many tiles away an arrival, or an item with nowhere to go, looks for room.
const SEARCH_RANGE: i16 = 8;
/// A height that differs by this much is another storey's.
const STOREY: u8 = 16;

impl Context<'_> {
    /// Has a mobile face that way and take a step, by the rule that players walk by. It is false,
    /// and nothing happens, if the way is barred or the mobile is frozen. Mobiles bar nobody.
    pub fn step_mobile(&mut self, mobile: Serial, direction: Direction) -> bool {
        let to = self.after_step(mobile, direction);
        to.map(|to| self.change(|world| world.move_mobile(mobile, to, Gait::ForcedStep))).is_some()
    }

    /// Takes the first step of a [path](Self::find_path). It is false if there is none to take.
    pub fn step_towards(&mut self, mobile: Serial, goal: Goal) -> bool {
        let first = self.find_path(mobile, goal).and_then(|path| path.first().copied());
        first.is_some_and(|direction| self.step_mobile(mobile, direction))
    }

    /// Has a mobile take a step towards another, or face it once they are side by side. It is true
    /// if it stepped. One that is offline or on another facet is not followed.
    pub fn follow(&mut self, mobile: Serial, other: Serial) -> bool {
        let Some((_, _, there)) = self.spots_of(mobile, other) else { return false };
        if self.are_adjacent(mobile, other) {
            self.face(mobile, there);
            return false;
        }
        // Its own tile, since the nearest one beside it may be on the wrong side of a wall.
        self.step_towards(mobile, Goal::at(there))
    }

    /// Has a mobile face that way.
    pub fn turn_mobile(&mut self, mobile: Serial, direction: Direction) {
        let from = self.world().mobile(mobile).map(|mobile| mobile.position);
        if let Some(from) = from.filter(|from| from.direction.facing() != direction.facing()) {
            let to = Position { direction: direction.facing(), ..from };
            self.change(|world| world.move_mobile(mobile, to, Gait::ForcedStep));
        }
    }

    /// Has a mobile face a spot.
    pub fn face(&mut self, mobile: Serial, spot: Point) {
        let Some(at) = self.world().mobile(mobile).map(|mobile| mobile.position.at) else { return };
        let (east, south) =
            (i32::from(spot.x) - i32::from(at.x), i32::from(spot.y) - i32::from(at.y));
        // An axis counts unless the other is over twice as long.
        let along =
            |one: i32, other: i32| if one.abs() * 2 < other.abs() { 0 } else { one.signum() };
        let offset = (along(east, south) as i16, along(south, east) as i16);
        if let Some(way) = (0..8).map(Direction).find(|way| way.offset() == offset) {
            self.turn_mobile(mobile, way);
        }
    }

    /// Moves a mobile at once, even an offline character, to the height nearest `to` that it can
    /// stand at.
    pub fn teleport_mobile(
        &mut self,
        mobile: Serial,
        facet: Facet,
        to: Point,
    ) -> Result<(), Misfit> {
        let from = self.world().mobile(mobile).ok_or(Misfit::Missing)?.position;
        let to = Position { facet, at: self.footing(facet, to)?, ..from };
        if let Some(mut player) = self.player(mobile).filter(|_| facet != from.facet) {
            player.cancel_target();
        }
        self.change(|world| world.move_mobile(mobile, to, Gait::Teleport));
        Ok(())
    }

    /// The shortest way for a mobile to a goal on its facet, as a direction for each step.
    pub fn find_path(&self, mobile: Serial, goal: Goal) -> Option<Vec<Direction>> {
        let Position { facet, at, .. } = self.world().mobile(mobile)?.position;
        find_path_by(|from, direction| self.step_from(facet, from, direction), at, goal)
    }

    /// Whether no wall or floor lies between someone at `from` and a thing at `to`.
    pub fn in_sight(&self, facet: Facet, from: Point, to: Point) -> bool {
        self.terrain().in_sight(self.world().scene(facet), from, to)
    }

    /// How many tiles apart two mobiles are, if both are on the map and on one facet.
    pub fn distance(&self, one: Serial, other: Serial) -> Option<u16> {
        self.spots_of(one, other).map(|(_, one, other)| one.distance(other))
    }

    /// Whether two mobiles could touch: on tiles that meet, on one storey, with no wall between.
    pub fn are_adjacent(&self, one: Serial, other: Serial) -> bool {
        self.spots_of(one, other).is_some_and(|(facet, one, other)| {
            Goal::at(other).within(1).is_met_at(one) && self.in_sight(facet, one, other)
        })
    }

    fn spots_of(&self, one: Serial, other: Serial) -> Option<(Facet, Point, Point)> {
        let present = |mobile| self.world().mobile(mobile).filter(|it| it.is_present());
        let (one, other) = (present(one)?.position, present(other)?.position);
        (one.facet == other.facet).then_some((one.facet, one.at, other.at))
    }

    /// Where a mobile can stand on the tile of `near`, at the height closest to it.
    pub fn footing(&self, facet: Facet, near: Point) -> Result<Point, Misfit> {
        self.check_on_map(facet, near)?;
        let at = self.terrain().stand(self.world().scene(facet), near);
        at.filter(|at| !self.world().is_obstructed(facet, *at)).ok_or(Misfit::NoFooting)
    }

    /// The nearest spot within eight tiles where a mobile can stand, on the same storey if there is one.
    pub fn free_spot_near(&self, facet: Facet, near: Point) -> Option<Point> {
        let spots = || tiles_outwards(near).filter_map(|tile| self.footing(facet, tile).ok());
        spots().find(|spot| spot.z.abs_diff(near.z) < STOREY).or_else(|| spots().next())
    }

    pub(super) fn check_on_map(&self, facet: Facet, at: Point) -> Result<(), Misfit> {
        let size = self.terrain().size(facet);
        size.filter(|size| size.contains(at)).map(drop).ok_or(Misfit::OffTheMap)
    }

    #[inline]
    pub(super) fn after_step(&self, mobile: Serial, direction: Direction) -> Option<Position> {
        let mobile = self.world().mobile(mobile).filter(|mobile| !mobile.is_frozen)?;
        let Position { facet, at, .. } = mobile.position;
        let at = self.step_from(facet, at, direction.facing())?;
        Some(Position { facet, at, direction: without_stray_bits(direction) })
    }

    /// Where a step from a spot would end, unless the way is barred.
    #[inline]
    pub fn step_from(&self, facet: Facet, from: Point, direction: Direction) -> Option<Point> {
        let world = self.world();
        let to = self.terrain().step(world.scene(facet), from, direction)?;
        // As in the client, a diagonal step cuts no corner.
        let is_diagonal = to.x != from.x && to.y != from.y;
        let corners = [Point { x: from.x, ..to }, Point { y: from.y, ..to }];
        let is_barred = world.is_obstructed(facet, to)
            || is_diagonal && corners.iter().any(|corner| world.is_obstructed(facet, *corner));
        (!is_barred).then_some(to)
    }
}

pub(super) fn without_stray_bits(direction: Direction) -> Direction {
    if direction.is_running() { direction.facing().running() } else { direction.facing() }
}

/// A tile, and then those around it, ring by ring.
pub(super) fn tiles_outwards(centre: Point) -> impl Iterator<Item = Point> {
    let ring = |radius: i16| {
        let square = (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| (x, y)));
        square.filter(move |(x, y)| x.abs().max(y.abs()) == radius)
    };
    (0..=SEARCH_RANGE).flat_map(ring).filter_map(move |(east, south)| {
        let (x, y) = (centre.x.checked_add_signed(east)?, centre.y.checked_add_signed(south)?);
        Some(Point { x, y, ..centre })
    })
}
