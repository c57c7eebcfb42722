//! The world's iterators. They are named types, since an `impl Iterator` would stay borrowed
//! through the body of `if let Some(it) = bot.world().mobiles().find(..).map(..)`.

use std::collections::{BTreeMap, btree_map, btree_set, vec_deque};
use std::sync::Arc;
use std::vec;

use runewire_core::wire::Serial;

use super::{Item, Message, Mobile};

/// Some of the [`World`](super::World)'s mobiles.
#[derive(Clone, Debug)]
pub struct Mobiles<'a>(pub(super) btree_map::Values<'a, Serial, Mobile>);

/// Some of the [`World`](super::World)'s items.
#[derive(Clone, Debug)]
pub struct Items<'a>(pub(super) Source<'a>);

#[derive(Clone, Debug)]
pub(super) enum Source<'a> {
    All(btree_map::Values<'a, Serial, Item>),
    Linked(btree_set::Range<'a, (Serial, Serial)>, &'a BTreeMap<Serial, Item>),
    Listed(vec::IntoIter<&'a Item>),
}

/// The messages of the [`World`](super::World)'s journal.
#[derive(Clone, Debug)]
pub struct Journal<'a>(pub(super) vec_deque::Iter<'a, Arc<Message>>);

impl<'a> Iterator for Mobiles<'a> {
    type Item = &'a Mobile;

    fn next(&mut self) -> Option<&'a Mobile> {
        self.0.next()
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = &'a Item;

    fn next(&mut self) -> Option<&'a Item> {
        match &mut self.0 {
            Source::All(items) => items.next(),
            Source::Linked(links, items) => links.find_map(|(_, child)| items.get(child)),
            Source::Listed(items) => items.next(),
        }
    }
}

impl<'a> Iterator for Journal<'a> {
    type Item = &'a Message;

    fn next(&mut self) -> Option<&'a Message> {
        self.0.next().map(Arc::as_ref)
    }

    fn last(mut self) -> Option<&'a Message> {
        self.next_back()
    }
}

impl DoubleEndedIterator for Journal<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_back().map(Arc::as_ref)
    }
}
