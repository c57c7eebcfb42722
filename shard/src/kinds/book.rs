//! What is written in a book.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Book {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) is_writable: bool,
    pub(crate) pages: Vec<Vec<String>>,
}

impl Book {
    pub(crate) const LIMITS: &str =
        "A book takes a title of 60 characters, an author of 30, and 8 lines of 79 to a page.";
    pub(crate) const LINES: usize = 8;

    pub(crate) fn fits_cover(title: &str, author: &str) -> bool {
        title.chars().count() <= 60 && author.chars().count() <= 30
    }

    pub(crate) fn fits_page<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
        lines.enumerate().all(|(index, line)| index < Self::LINES && line.chars().count() < 80)
    }
}
