//! What tests need of the world's insides.

use std::collections::BTreeMap;
use std::time::SystemTime;

use runewire_core::wire::Serial;

use super::{Item, Mobile, Place, Post, World};

/// What must outlast a restart of one mobile, item or post.
#[derive(Debug, PartialEq)]
pub(crate) enum Row {
    Mobile(Mobile),
    Item(Item),
    Post(Post),
}

pub(crate) type Rows = BTreeMap<Serial, Row>;

impl World {
    pub(crate) fn rows(&self) -> Rows {
        let mobiles = self.mobiles().map(|mobile| {
            (mobile.serial, Row::Mobile(Mobile { carried: Vec::new(), ..mobile.clone() }))
        });
        let items = self
            .items()
            .map(|item| (item.serial, Row::Item(Item { contents: Vec::new(), ..item.clone() })));
        // Saving rounds the time.
        let written = SystemTime::UNIX_EPOCH;
        let posts = self.boards.values().flatten();
        let posts = posts.map(|post| (post.serial, Row::Post(Post { written, ..post.clone() })));
        mobiles.chain(items).chain(posts).collect()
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
                    beneath += 1;
                    if *other == serial || beneath >= self.limits.tile_items {
                        return Err(format!("{serial} is one too many at {at:?}"));
                    }
                }
            }
            met += self.audit_item(item, 0)?;
        }
        for mobile in self.mobiles() {
            if self.characters.get(&(mobile.account, mobile.slot)) != Some(&mobile.serial) {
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
        match (met, self.characters.len()) == (self.items.len(), self.mobiles.len()) {
            true => Ok(()),
            false => Err(format!("the indexes lead to {met} of {} items", self.items.len())),
        }
    }

    /// Counts an item and all that it holds.
    fn audit_item(&self, item: &Item, depth: u8) -> Result<usize, String> {
        let (serial, mut held) = (item.serial, 0);
        if depth > self.limits.container_depth || item.kind.check_amount(item.amount).is_err() {
            return Err(format!("{serial} is {depth} deep, with an amount of {}", item.amount));
        }
        for index in 0..item.contents.len() {
            held += self.audit_item(self.listed(serial, &item.contents, index)?, depth + 1)?;
        }
        let room = item.kind.container_gump.map_or(0, |_| self.limits.container_items.into());
        if held <= room { Ok(1 + held) } else { Err(format!("{serial} holds {held} items")) }
    }

    fn listed(&self, parent: Serial, list: &[Serial], index: usize) -> Result<&Item, String> {
        let serial = list[index];
        self.item(serial)
            .filter(|item| item.place.parent() == Some(parent) && !list[..index].contains(&serial))
            .ok_or_else(|| format!("{serial} is wrongly listed in {parent}"))
    }
}
