//! Areas with names, and who crosses their edges.

use std::sync::Arc;

use runewire_core::wire::{Facet, Point, Serial};
use rustc_hash::FxHashMap;

use super::Context;
use super::calls::Calls;
use crate::area::Area;
use crate::event::{AreaEntered, AreaLeft};
use crate::world::Position;

/// Areas are listed by squares of this side, so that a step looks only at those nearby.
const SQUARE: u16 = 128;

type Square = (Facet, u16, u16);

#[inline]
fn square_of(facet: Facet, at: Point) -> Square {
    (facet, at.x / SQUARE, at.y / SQUARE)
}

#[derive(Debug, Default)]
pub(super) struct Areas(FxHashMap<Square, Vec<(Arc<str>, Area)>>);

impl Areas {
    pub(super) fn add(&mut self, name: &str, area: Area) {
        let (name, (first, last)) = (Arc::<str>::from(name), area.corners());
        for column in first.x / SQUARE..=last.x / SQUARE {
            for row in first.y / SQUARE..=last.y / SQUARE {
                let listed = self.0.entry((area.facet(), column, row)).or_default();
                if !listed.contains(&(name.clone(), area)) {
                    listed.push((name.clone(), area));
                }
            }
        }
    }

    #[inline]
    fn listed(&self, square: Square) -> &[(Arc<str>, Area)] {
        self.0.get(&square).map_or(&[], Vec::as_slice)
    }

    /// True of nearly every step, at the cost of one look-up.
    #[inline]
    fn has_no_edge(&self, from: Position, to: Position) -> bool {
        let square = square_of(from.facet, from.at);
        let is_alike = |(_, area): &(_, Area)| {
            area.contains(from.facet, from.at) == area.contains(to.facet, to.at)
        };
        square == square_of(to.facet, to.at) && self.listed(square).iter().all(is_alike)
    }

    /// Each name once, though several of its rectangles may hold the spot.
    fn at(&self, facet: Facet, at: Point) -> impl Iterator<Item = &Arc<str>> {
        let nearby = self.listed(square_of(facet, at));
        let holds = move |(_, area): &(_, Area)| area.contains(facet, at);
        let is_first = move |index: usize, name| {
            !nearby[..index].iter().any(|earlier| earlier.0 == name && holds(earlier))
        };
        (nearby.iter().enumerate())
            .filter(move |(index, listed)| holds(listed) && is_first(*index, listed.0.clone()))
            .map(|(_, (name, _))| name)
    }

    /// `None` is off the map.
    #[inline]
    pub(super) fn tell_crossings(
        &self,
        calls: &mut Calls,
        mobile: Serial,
        from: Option<Position>,
        to: Option<Position>,
    ) {
        if self.0.is_empty() || from.zip(to).is_some_and(|(from, to)| self.has_no_edge(from, to)) {
            return;
        }
        let names = |spot: Option<Position>| spot.into_iter().flat_map(|p| self.at(p.facet, p.at));
        let only_at = |one, other| names(one).filter(move |name| names(other).all(|n| n != *name));
        only_at(from, to).for_each(|area| calls.emit(AreaLeft { mobile, area: area.clone() }));
        only_at(to, from).for_each(|area| calls.emit(AreaEntered { mobile, area: area.clone() }));
    }
}

impl Context<'_> {
    /// Names an area, so that crossing its edge raises [`AreaEntered`] and [`AreaLeft`]. Several
    /// rectangles may share a name, and areas may overlap. Names are not saved.
    pub fn name_area(&mut self, name: &str, area: Area) {
        self.shard.areas.add(name, area);
    }

    /// The names of the areas that hold a spot, in the order in which they were named.
    pub fn areas_at(&self, facet: Facet, at: Point) -> impl Iterator<Item = &str> {
        self.shard.areas.at(facet, at).map(|name| &**name)
    }
}
