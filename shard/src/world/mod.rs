//! Mobiles, items, and where they are. Nothing here knows of packets or of the disk.

#[cfg(test)]
pub(crate) mod audit;
mod changes;
mod grid;
mod item;
mod mobile;
mod placement;
mod restore;
mod serials;

use std::collections::BTreeMap;

use runewire_core::wire::{Facet, Graphic, Layer, Point, Serial};
use rustc_hash::FxHashMap;

pub(crate) use changes::{Batch, Change};
use changes::{Dirty, DirtySet};
pub(crate) use grid::{Area, Grid};
pub(crate) use item::{Book, Post};
pub use item::{Item, Place};
pub(crate) use mobile::SkillRow;
pub use mobile::{HealthBar, Mobile, Position};
pub use placement::Misfit;
pub(crate) use restore::Saved;
pub(crate) use serials::{Serials, Unused};

use crate::accounts::AccountId;
use crate::terrain::{GroundItems, Scene};
use crate::{Stats, WorldLimits};

/// Every character, online or not, and every item. Change it through a [`Context`](crate::Context).
#[derive(Debug)]
pub struct World {
    mobiles: FxHashMap<Serial, Mobile>,
    characters: BTreeMap<(AccountId, u8), Serial>,
    items: FxHashMap<Serial, Item>,
    ground: Grid<Serial>,
    boards: FxHashMap<Serial, Vec<Post>>,
    dirty: DirtySet,
    limits: WorldLimits,
    pub(crate) serials: Serials,
}

impl World {
    /// The character with this serial.
    pub fn mobile(&self, serial: Serial) -> Option<&Mobile> {
        self.mobiles.get(&serial)
    }

    /// The item with this serial.
    pub fn item(&self, serial: Serial) -> Option<&Item> {
        self.items.get(&serial)
    }

    /// Every character, in no set order.
    pub fn mobiles(&self) -> impl ExactSizeIterator<Item = &Mobile> {
        self.mobiles.values()
    }

    /// Every item, in no set order.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &Item> {
        self.items.values()
    }

    /// What is directly in a container, or what a mobile wears and holds.
    pub fn contents(&self, parent: Serial) -> impl Iterator<Item = &Item> {
        self.children(parent).iter().filter_map(|serial| self.item(*serial))
    }

    /// Everything in a container or on a mobile, however deep.
    pub fn all_within(&self, parent: Serial) -> impl Iterator<Item = &Item> {
        let mut waiting: Vec<_> = self.contents(parent).collect();
        std::iter::from_fn(move || {
            let item = waiting.pop()?;
            waiting.extend(self.contents(item.serial));
            Some(item)
        })
    }

    /// The items on the ground within `range` tiles.
    pub fn items_near(&self, facet: Facet, at: Point, range: u16) -> impl Iterator<Item = &Item> {
        self.items_in(facet, Area::around(at, range))
    }

    /// What a mobile wears, with the layer of each.
    pub fn equipment(&self, mobile: Serial) -> impl Iterator<Item = (Layer, &Item)> {
        self.contents(mobile).filter_map(|item| match item.place {
            Place::Worn { layer, .. } => Some((layer, item)),
            _ => None,
        })
    }

    /// What a mobile wears on one layer.
    pub fn worn(&self, mobile: Serial, layer: Layer) -> Option<&Item> {
        self.equipment(mobile).find_map(|(other, item)| (other == layer).then_some(item))
    }

    /// A mobile's stats with the bonuses of what it wears, none below 1.
    pub fn effective_stats(&self, mobile: &Mobile) -> Stats {
        let sum = self
            .equipment(mobile.serial)
            .fold(mobile.stats, |sum, (_, item)| sum + item.kind.bonus);
        Stats {
            strength: sum.strength.max(1),
            dexterity: sum.dexterity.max(1),
            intelligence: sum.intelligence.max(1),
        }
    }

    /// A place, then the place of each container around it, outwards.
    pub(crate) fn outwards(&self, place: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(place), |place| match place {
            Place::Inside { container, .. } => self.item(*container).map(|outer| outer.place),
            _ => None,
        })
    }

    /// The place of the outermost container, or `place` itself if it is not inside one.
    pub(crate) fn outermost(&self, place: Place) -> Place {
        self.outwards(place).last().unwrap_or(place)
    }

    /// The mobile that has whatever is at `place`, however deep in its pack.
    pub fn owner(&self, place: Place) -> Option<Serial> {
        self.outermost(place).parent()
    }

    /// Where in the open `place` is.
    pub fn locate(&self, place: Place) -> Option<(Facet, Point)> {
        match self.outermost(place) {
            Place::Ground { facet, at } => Some((facet, at)),
            carried => self
                .mobile(carried.parent()?)
                .map(|owner| (owner.position.facet, owner.position.at)),
        }
    }

    /// A character that is being played, which nothing can delete.
    pub(crate) fn played(&self, serial: Serial) -> &Mobile {
        &self.mobiles[&serial]
    }

    pub(crate) fn lying_in(
        &self,
        facet: Facet,
        area: Area,
    ) -> impl Iterator<Item = (Point, Serial)> {
        self.ground.within(facet, area)
    }

    pub(crate) fn items_in(&self, facet: Facet, area: Area) -> impl Iterator<Item = &Item> {
        self.lying_in(facet, area).filter_map(|(_, serial)| self.item(serial))
    }

    pub(crate) fn scene(&self, facet: Facet) -> Scene<'_> {
        Scene::new(facet, self)
    }

    /// An account's characters, by slot.
    pub(crate) fn characters(&self, account: AccountId) -> impl Iterator<Item = &Mobile> {
        let slots = self.characters.range((account, 0)..=(account, u8::MAX));
        slots.filter_map(|(_, serial)| self.mobile(*serial))
    }

    pub(crate) fn add_mobile(&mut self, mobile: Mobile) {
        self.dirty.insert(Dirty::Mobile(mobile.serial));
        self.characters.insert((mobile.account, mobile.slot), mobile.serial);
        self.mobiles.insert(mobile.serial, mobile);
    }

    /// Removes a character and all that it carries.
    pub(crate) fn remove_mobile(&mut self, serial: Serial) {
        for item in self.children(serial).to_vec() {
            self.remove_item(item);
        }
        if let Some(mobile) = self.mobiles.remove(&serial) {
            self.characters.remove(&(mobile.account, mobile.slot));
            self.dirty.insert(Dirty::Mobile(serial));
        }
    }

    pub(crate) fn edit_mobile(&mut self, serial: Serial, edit: impl FnOnce(&mut Mobile)) {
        if let Some(mobile) = self.mobiles.get_mut(&serial) {
            edit(mobile);
            self.dirty.insert(Dirty::Mobile(serial));
        }
    }

    pub(crate) fn set_position(&mut self, serial: Serial, position: Position) {
        if let Some(mobile) = self.mobiles.get_mut(&serial) {
            mobile.position = position;
            self.dirty.insert(Dirty::Position(serial));
        }
    }

    /// Changes anything about an item but its place.
    pub(crate) fn edit_item(&mut self, serial: Serial, edit: impl FnOnce(&mut Item)) {
        if let Some(item) = self.items.get_mut(&serial) {
            edit(item);
            self.dirty.insert(Dirty::Item(serial));
        }
    }

    /// A board's posts, oldest first.
    pub(crate) fn posts(&self, board: Serial) -> &[Post] {
        self.boards.get(&board).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn post(&self, board: Serial, serial: Serial) -> Option<&Post> {
        let posts = self.posts(board);
        posts.binary_search_by_key(&serial, |post| post.serial).ok().map(|index| &posts[index])
    }

    /// Serials only rise, so this keeps each board in order.
    pub(crate) fn add_post(&mut self, post: Post) {
        self.dirty.insert(Dirty::Post { board: post.board, post: post.serial });
        self.boards.entry(post.board).or_default().push(post);
    }

    pub(crate) fn remove_post(&mut self, board: Serial, post: Serial) {
        if let Some(posts) = self.boards.get_mut(&board) {
            posts.retain(|other| other.serial != post);
            self.dirty.insert(Dirty::Post { board, post });
        }
    }

    fn children(&self, parent: Serial) -> &[Serial] {
        let children = match parent.is_item() {
            true => self.item(parent).map(|container| &container.contents),
            false => self.mobile(parent).map(|mobile| &mobile.carried),
        };
        children.map_or(&[], Vec::as_slice)
    }
}

impl GroundItems for World {
    fn each_at(&self, facet: Facet, x: u16, y: u16, visit: &mut dyn FnMut(Graphic, i8)) {
        for (at, serial) in self.ground.within(facet, Area::around(Point::new(x, y, 0), 0)) {
            if let Some(item) = self.item(serial) {
                visit(item.graphic, at.z);
            }
        }
    }
}
