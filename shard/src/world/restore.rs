use rustc_hash::FxHashMap;

use super::{Data, Grid, Heaps, Item, Mobile, Names, Owner, Place, Post, Serials, Unused, World};
use crate::config::WorldLimits;

/// What the store holds: mobiles and items in the order of their serials, and posts of their numbers.
#[derive(Debug, Default)]
pub(crate) struct Stored {
    pub(crate) mobiles: Vec<Mobile>,
    pub(crate) items: Vec<Item>,
    pub(crate) posts: Vec<Post>,
    /// Owner, key and text.
    pub(crate) data: Vec<(Owner, String, String)>,
    pub(crate) unused: Option<Unused>,
}

/// More containers around an item than any setting allows.
const ENDLESS_NESTING: usize = u8::MAX as usize + 1;

impl World {
    /// Whether it had never been saved when this shard started.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// Rebuilds a world, or says what makes that impossible.
    pub(crate) fn restore(stored: Stored, limits: WorldLimits) -> Result<Self, String> {
        let items: Vec<_> = stored.items.iter().map(|item| item.serial).collect();
        let mobiles: Vec<_> = stored.mobiles.iter().map(|mobile| mobile.serial).collect();
        let mut world = Self {
            is_new: stored.unused.is_none() && items.is_empty() && mobiles.is_empty(),
            names: Names::of(&stored.mobiles),
            characters: stored.mobiles.iter().filter_map(|m| Some((m.seat()?, m.serial))).collect(),
            mobiles: stored.mobiles.into_iter().map(|mobile| (mobile.serial, mobile)).collect(),
            standing: Grid::default(),
            items: stored.items.into_iter().map(|item| (item.serial, item)).collect(),
            ground: Grid::default(),
            solids: Grid::default(),
            heaps: Heaps::default(),
            boards: FxHashMap::default(),
            data: Data::default(),
            changes: Vec::new(),
            serials: Serials::resume(stored.unused),
            limits,
        };
        for post in stored.posts {
            world.boards.entry(post.board).or_default().push(post);
        }
        for (owner, key, text) in stored.data {
            world.data.load(owner, key, text);
        }
        for serial in items {
            let item = &world.items[&serial];
            let (kind, place) = (item.kind.clone(), item.place);
            if !world.has_footing(place) {
                return Err(format!("item {serial} is in something that is nowhere"));
            }
            world.attach(serial, &kind, place);
        }
        for serial in mobiles {
            world.start_gauges(serial);
            if world.mobiles[&serial].kind().is_some() {
                world.appear(serial);
            }
        }
        world.cover_excess();
        world.survey_serials();
        world.changes = Vec::new();
        Ok(world)
    }

    fn has_footing(&self, place: Place) -> bool {
        match self.outwards(place).take(ENDLESS_NESTING).last() {
            Some(Place::Ground { .. }) => true,
            Some(Place::Worn { mobile, .. } | Place::Held { mobile }) => {
                self.mobile(mobile).is_some()
            }
            _ => false,
        }
    }

    /// Before anything is removed, so that its serial rests like any other.
    fn survey_serials(&mut self) {
        let posts = || self.boards.values().flatten().map(|post| post.serial);
        self.serials.items.survey(&|| self.items.keys().copied().chain(posts()));
        self.serials.mobiles.survey(&|| self.mobiles.keys().copied());
    }
}
