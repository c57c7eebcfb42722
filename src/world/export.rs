//! Making a plan of what a world has.

use std::str::FromStr;

use runewire_core::wire::{Facet, Point};
use runewire_shard::{Area, Context};

use super::plan::{Fixture, Plan};

/// Two opposite corners of a rectangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corners(Point, Point);

impl FromStr for Corners {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<_>, _> =
            text.split(',').map(|it| it.trim().parse::<u16>()).collect();
        match numbers.as_deref() {
            Ok(&[x1, y1, x2, y2]) => Ok(Self(Point::new(x1, y1, 0), Point::new(x2, y2, 0))),
            _ => Err("give two corners as four numbers, such as 1400,1500,1700,1800"),
        }
    }
}

/// What to export. `None` is all.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) corners: Option<Corners>,
    pub(super) facet: Option<Facet>,
}

impl Extent {
    fn contains(self, (facet, at): (Facet, Point)) -> bool {
        let holds = |Corners(one, other)| Area::new(facet, one, other).contains(facet, at);
        self.facet.is_none_or(|only| only == facet) && self.corners.is_none_or(holds)
    }
}

/// Fixtures come in order of place, so that equal worlds give equal files. A spawn point counts as
/// being at its middle, so that areas which adjoin share none.
pub(super) fn plan_of(cx: &Context<'_>, extent: Extent) -> Plan {
    let world = cx.world();
    let all = world.items().filter_map(|item| Some((Fixture::of(world, item)?, item.serial)));
    let mut fixtures: Vec<_> = all.filter(|(fixture, _)| extent.contains(fixture.spot())).collect();
    fixtures.sort_unstable_by_key(|(fixture, serial)| (fixture.facet, fixture.at, *serial));
    let spawns = cx.spawn_points().filter(|(_, point)| extent.contains(middle(point.area)));
    Plan {
        fixtures: fixtures.into_iter().map(|(fixture, _)| fixture).collect(),
        spawns: spawns.map(|(name, point)| (name.into(), point.clone())).collect(),
    }
}

fn middle(area: Area) -> (Facet, Point) {
    let (first, last) = area.corners();
    (area.facet(), Point::new(first.x.midpoint(last.x), first.y.midpoint(last.y), 0))
}
