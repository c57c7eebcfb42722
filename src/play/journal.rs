//! What has been said.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::{Duration, Instant};

use crate::dialling::printable;

const MOST_ENTRIES: usize = 200;
const LONGEST_ENTRY: usize = 1000;
/// A notice older than this has nothing to do with a hang-up.
const LAST_WORDS: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Speaker {
    Own,
    Other,
    Server,
    /// This program.
    Client,
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    entries: VecDeque<(Speaker, String)>,
    last_written: Option<Instant>,
}

impl Journal {
    pub(super) fn write(&mut self, speaker: Speaker, text: impl Display) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.last_written = Some(Instant::now());
        self.entries.push_back((speaker, printable(text).chars().take(LONGEST_ENTRY).collect()));
    }

    pub(super) fn newest_first(&self) -> impl Iterator<Item = &(Speaker, String)> {
        self.entries.iter().rev()
    }

    /// A server often says why just before it hangs up, and the screen is about to be cleared.
    pub(super) fn with_last_notice(&self, error: anyhow::Error) -> anyhow::Error {
        let is_fresh = self.last_written.is_some_and(|time| time.elapsed() < LAST_WORDS);
        match self.entries.back().filter(|_| is_fresh) {
            Some((Speaker::Server, notice)) => anyhow::anyhow!("{error}\nIt last said: {notice}"),
            _ => error,
        }
    }
}
