//! What tests need of the world's insides.

use std::collections::BTreeMap;
use std::time::SystemTime;

use runewire_core::wire::{Layer, Serial};

use super::{Item, Mobile, Owner, Place, Post, World, check_amount};

/// What must outlast a restart of one mobile, item, post or saved value.
#[derive(Debug, PartialEq)]
pub(crate) enum Row {
    Mobile(Mobile),
    Item(Item),
    Post(Post),
    Data(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RowKey {
    Object(Serial),
    Data(Owner, String),
}

impl RowKey {
    pub(crate) fn serial(&self) -> Option<Serial> {
        if let Self::Object(serial) = self { Some(*serial) } else { None }
    }
}

pub(crate) type Rows = BTreeMap<RowKey, Row>;

impl World {
    pub(crate) fn rows(&self) -> Rows {
        let mobiles = self.mobiles.values().map(|mobile| {
            let stored = Mobile { carried: Vec::new(), is_present: false, ..mobile.clone() };
            (mobile.serial, Row::Mobile(stored))
        });
        let items = self
            .items()
            .map(|item| (item.serial, Row::Item(Item { contents: Vec::new(), ..item.clone() })));
        // Saving rounds the time.
        let written = SystemTime::UNIX_EPOCH;
        let posts = self.boards.values().flatten();
        let posts = posts.map(|post| (post.serial, Row::Post(Post { written, ..post.clone() })));
        let objects = mobiles.chain(items).chain(posts);
        let data = self
            .saved_texts()
            .map(|(owner, key, text)| (RowKey::Data(owner, key.into()), Row::Data(text)));
        objects.map(|(serial, row)| (RowKey::Object(serial), row)).chain(data).collect()
    }

    pub(crate) fn serials_in_use(&self) -> impl Iterator<Item = Serial> {
        let posts = self.boards.values().flatten().map(|post| post.serial);
        self.mobiles.keys().chain(self.items.keys()).copied().chain(posts)
    }

    /// Walks the indexes down from the ground and the mobiles, and must meet each item once, where
    /// it says that it is. That also rules out a container which holds itself.
    pub(crate) fn audit(&self) -> Result<(), String> {
        let (mut met, ground) = (0, Vec::from_iter(self.ground.entries()));
        for (index, &(facet, at, serial)) in ground.iter().enumerate() {
            let item = self.item(serial).filter(|item| item.place == Place::Ground { facet, at });
            let item = item.ok_or_else(|| format!("{serial} is wrongly listed at {at:?}"))?;
            let mut beneath = 0;
            for (other_facet, other_at, other) in &ground[..index] {
                if (*other_facet, other_at.x, other_at.y) == (facet, at.x, at.y) {
                    beneath += u16::from(item.is_movable && self.items[other].is_movable);
                    if *other == serial || beneath >= self.limits.tile_items {
                        return Err(format!("{serial} is one too many at {at:?}"));
                    }
                }
            }
            met += self.audit_item(item, 0)?;
        }
        for item in self.heaps.items() {
            met += self.audit_item(&self.items[&item], 0)?;
        }
        self.audit_standing()?;
        if let Some(owner) = self.data_owners().find(|owner| !self.exists(*owner)) {
            return Err(format!("saved data has outlived {owner:?}"));
        }
        for mobile in self.mobiles.values() {
            if mobile.seat().is_some_and(|seat| self.characters.get(&seat) != Some(&mobile.serial))
            {
                return Err(format!("{} is not in its slot", mobile.serial));
            }
            let mut layers_taken = [false; 256];
            for index in 0..mobile.carried.len() {
                let item = self.listed(mobile.serial, &mobile.carried, index)?;
                let layer = if let Place::Worn { layer, .. } = item.place { layer.0 } else { 0 };
                if std::mem::replace(&mut layers_taken[usize::from(layer)], true) {
                    return Err(format!("two items are {:?}", item.place));
                }
                met += self.audit_item(item, 0)?;
            }
        }
        for (board, posts) in &self.boards {
            if self.item(*board).is_none() || posts.len() > self.limits.board_posts.into() {
                return Err(format!("board {board} cannot have {} posts", posts.len()));
            }
        }
        match (met, self.characters.len() + self.creatures().count())
            == (self.items.len(), self.mobiles.len())
        {
            true => Ok(()),
            false => Err(format!("the indexes lead to {met} of {} items", self.items.len())),
        }
    }

    fn audit_standing(&self) -> Result<(), String> {
        let present = self.mobiles.values().filter(|mobile| mobile.is_present);
        let owed: BTreeMap<_, _> =
            present.map(|m| (m.serial, (m.position.facet, m.position.at))).collect();
        let listed = Vec::from_iter(self.standing.entries());
        let is_true = |&(facet, at, serial): &_| owed.get(&serial) == Some(&(facet, at));
        match listed.len() == owed.len() && listed.iter().all(is_true) {
            true => Ok(()),
            false => Err(format!("mobiles are listed at {listed:?}, and stand at {owed:?}")),
        }
    }

    /// Counts an item and all that it holds.
    fn audit_item(&self, item: &Item, depth: u8) -> Result<usize, String> {
        let (serial, mut held) = (item.serial, 0);
        if depth > self.limits.container_depth || check_amount(&item.kind, item.amount).is_err() {
            return Err(format!("{serial} is {depth} deep, with an amount of {}", item.amount));
        }
        for index in 0..item.contents.len() {
            held += self.audit_item(self.listed(serial, &item.contents, index)?, depth + 1)?;
        }
        // What is given back may overfill a backpack, by one container's worth at most.
        let loads =
            if matches!(item.place, Place::Worn { layer: Layer::BACKPACK, .. }) { 2 } else { 1 };
        let room = item
            .kind
            .container_gump
            .map_or(0, |_| usize::from(self.limits.container_items) * loads);
        if held <= room { Ok(1 + held) } else { Err(format!("{serial} holds {held} items")) }
    }

    fn listed(&self, parent: Serial, list: &[Serial], index: usize) -> Result<&Item, String> {
        let serial = list[index];
        self.item(serial)
            .filter(|item| item.place.parent() == Some(parent) && !list[..index].contains(&serial))
            .ok_or_else(|| format!("{serial} is wrongly listed in {parent}"))
    }
}
