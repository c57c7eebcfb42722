use rustc_hash::FxHashMap;

use super::{DirtySet, Grid, Item, Mobile, Place, Post, Serials, Unused, World};
use crate::WorldLimits;

/// What the store holds, each list in the order of its serials.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub(crate) mobiles: Vec<Mobile>,
    pub(crate) items: Vec<Item>,
    pub(crate) posts: Vec<Post>,
    pub(crate) unused: Option<Unused>,
}

/// More containers around an item than any setting allows.
const ENDLESS_NESTING: usize = u8::MAX as usize + 1;

impl World {
    /// Rebuilds a world, or says what makes that impossible.
    pub(crate) fn restore(saved: Saved, limits: WorldLimits) -> Result<Self, String> {
        let places: Vec<_> = saved.items.iter().map(|item| (item.serial, item.place)).collect();
        let mut world = Self {
            characters: saved.mobiles.iter().map(|m| ((m.account, m.slot), m.serial)).collect(),
            mobiles: saved.mobiles.into_iter().map(|mobile| (mobile.serial, mobile)).collect(),
            items: saved.items.into_iter().map(|item| (item.serial, item)).collect(),
            ground: Grid::default(),
            boards: FxHashMap::default(),
            dirty: DirtySet::default(),
            serials: Serials::resume(saved.unused),
            limits,
        };
        for post in saved.posts {
            world.boards.entry(post.board).or_default().push(post);
        }
        for (serial, place) in places {
            let has_footing = match world.outwards(place).take(ENDLESS_NESTING).last() {
                Some(Place::Ground { .. }) => true,
                Some(Place::Worn { mobile, .. } | Place::Held { mobile }) => {
                    world.mobile(mobile).is_some()
                }
                _ => false,
            };
            if !has_footing {
                return Err(format!("item {serial} is in something that is nowhere"));
            }
            world.attach(serial, place);
        }
        Ok(world)
    }
}
