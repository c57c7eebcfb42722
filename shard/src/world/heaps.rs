//! Ground that was saved fuller than the limits allow.
//!
//! All of it would not fit a client's outbox, and would slow every step nearby. So the excess lies
//! covered: it is kept and saved, but not shown or found by place. An item comes up when another
//! leaves its tile.

use std::collections::BTreeSet;

use runewire_core::wire::{Facet, Point, Serial};
use rustc_hash::FxHashMap;

use super::{Change, Place, World};

type Tile = (Facet, u16, u16);

#[derive(Debug, Default)]
pub(super) struct Heaps(FxHashMap<Tile, BTreeSet<Serial>>);

impl Heaps {
    pub(super) fn forget(&mut self, facet: Facet, at: Point, item: Serial) {
        if let Some(heap) = self.0.get_mut(&(facet, at.x, at.y)) {
            heap.remove(&item);
        }
    }

    #[cfg(test)]
    pub(super) fn items(&self) -> impl Iterator<Item = Serial> {
        self.0.values().flatten().copied()
    }
}

impl World {
    /// Whether an item is under an overfull heap.
    pub(crate) fn is_covered(&self, item: Serial, facet: Facet, at: Point) -> bool {
        self.heaps.0.get(&(facet, at.x, at.y)).is_some_and(|heap| heap.contains(&item))
    }

    pub(super) fn cover_excess(&mut self) {
        let (per_tile, per_sector) = (self.limits.tile_items, self.limits.sector_items as usize);
        let crowded = self.ground.fuller_than(per_sector.min(per_tile.into()));
        let mut covered = 0;
        for sector in crowded.map(<[_]>::to_vec).collect::<Vec<_>>() {
            let Some((facet, at)) = self.locate(self.items[&sector[0].1].place) else { continue };
            // Fixtures stay on top, and then each tile gets its turn before any gets another.
            let mut heights = FxHashMap::<_, usize>::default();
            let mut sector: Vec<_> = sector
                .into_iter()
                .map(|(at, item)| (self.items[&item].is_movable, at, item))
                .collect();
            sector.sort_by_key(|(is_movable, ..)| *is_movable);
            let mut ranked: Vec<_> = (sector.into_iter())
                .map(|(is_movable, at, item)| {
                    let height = heights.entry((at.x, at.y)).or_default();
                    *height += 1;
                    (*height > per_tile.into(), is_movable, *height, item, at)
                })
                .collect();
            ranked.sort_by_key(|&(is_excess, is_movable, height, ..)| {
                (is_excess, is_movable, height)
            });
            self.ground.clear_around(facet, at);
            for (index, (is_excess, _, _, item, at)) in ranked.into_iter().enumerate() {
                if is_excess || index >= per_sector {
                    self.heaps.0.entry((facet, at.x, at.y)).or_default().insert(item);
                    covered += 1;
                } else {
                    self.ground.insert(facet, at, item);
                }
            }
        }
        if covered > 0 {
            tracing::warn!(
                covered,
                "some ground holds more than tile_items or sector_items; \
                 the excess is kept, and shows as what lies on it is taken"
            );
        }
    }

    /// Brings up the next item of a heap, if there is room for it now.
    pub(super) fn uncover(&mut self, vacated: Place) {
        let Place::Ground { facet, at } = vacated else { return };
        let tile = (facet, at.x, at.y);
        let Some(&item) = self.heaps.0.get(&tile).and_then(BTreeSet::first) else { return };
        if let Some((facet, at)) = self.locate(self.items[&item].place)
            && self.check_fit(None, vacated).is_ok()
        {
            self.heaps.forget(facet, at, item);
            self.ground.insert(facet, at, item);
            self.changes.push(Change::ItemUncovered(item));
        }
    }
}
