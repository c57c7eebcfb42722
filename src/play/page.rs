//! Text that covers the map until it is closed.

use runewire_core::packet::book::BookPages;

use crate::dialling::printable;

const MOST_LINES: usize = 2000;
/// Stands before the chosen control. No text that has been made printable can hold it.
pub(super) const CHOSEN: char = '\u{1}';

#[derive(Debug, Default)]
pub(super) struct Page {
    pub(super) lines: Vec<String>,
    pub(super) scroll: usize,
    /// Whether the next drawing is to scroll to the chosen control.
    pub(super) seeks_chosen: bool,
}

impl Page {
    pub(super) fn of_book(book: &BookPages<'_>) -> Self {
        let lines = book.pages.iter().flat_map(|page| page.lines.unwrap_or_default());
        let mut lines = Vec::from_iter(lines.take(MOST_LINES).map(printable));
        if lines.iter().all(String::is_empty) {
            lines = vec!["The book is blank.".into()];
        }
        Self { lines, ..Self::default() }
    }

    pub(super) fn scroll_by(&mut self, lines: isize) {
        self.scroll = self.scroll.saturating_add_signed(lines);
    }
}
