//! What is pinned to bulletin boards.

use std::time::SystemTime;

use runewire_core::wire::Serial;

use super::{Change, World};
use crate::ids::AccountId;

/// A message on a bulletin board. Clients take it for an item, so it has an item's serial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Post {
    pub(crate) serial: Serial,
    pub(crate) board: Serial,
    /// Higher than that of every earlier post on its board.
    pub(crate) number: i64,
    pub(crate) reply_to: Option<Serial>,
    pub(crate) author: Serial,
    /// Unknown if the author had been deleted by the time that the shard began to record it.
    pub(crate) account: Option<AccountId>,
    pub(crate) author_name: String,
    pub(crate) subject: String,
    pub(crate) lines: Vec<String>,
    pub(crate) written: SystemTime,
}

impl World {
    /// A board's posts, oldest first.
    pub(crate) fn posts(&self, board: Serial) -> &[Post] {
        self.boards.get(&board).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn all_posts(&self) -> impl Iterator<Item = &Post> {
        self.boards.values().flatten()
    }

    pub(crate) fn post(&self, board: Serial, serial: Serial) -> Option<&Post> {
        self.posts(board).iter().find(|post| post.serial == serial)
    }

    pub(crate) fn add_post(&mut self, post: Post) {
        self.changes.push(Change::PostAdded { board: post.board, post: post.serial });
        self.boards.entry(post.board).or_default().push(post);
    }

    pub(crate) fn remove_post(&mut self, board: Serial, post: Serial) {
        if let Some(posts) = self.boards.get_mut(&board) {
            posts.retain(|other| other.serial != post);
            self.changes.push(Change::PostRemoved { board, post });
        }
    }

    pub(super) fn remove_posts_on(&mut self, board: Serial) {
        for post in self.boards.remove(&board).into_iter().flatten() {
            self.changes.push(Change::PostRemoved { board, post: post.serial });
        }
    }
}
