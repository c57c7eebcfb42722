//! The columns that hold more than one plain value.

use runewire_core::wire::Serial;

use crate::ids::AccountId;
use crate::world::Owner;

/// The `scope` and `owner` columns.
pub(super) fn owner_columns(owner: Owner) -> (&'static str, i64) {
    match owner {
        Owner::Object(serial) => ("object", serial.0.into()),
        Owner::Account(account) => ("account", account.0),
        Owner::World => ("world", 0),
    }
}

pub(super) fn owner_from(scope: &str, owner: i64) -> Option<Owner> {
    match scope {
        "object" => owner.try_into().ok().map(|serial| Owner::Object(Serial(serial))),
        "account" => Some(Owner::Account(AccountId(owner))),
        _ => Some(Owner::World),
    }
}

const LINE_END: char = '\n';
const PAGE_END: char = '\x0C';

/// Players' lines hold no control characters, so none can pass for a separator.
pub(super) fn join_lines(lines: &[String]) -> String {
    lines.iter().flat_map(|line| line.chars().chain([LINE_END])).collect()
}

pub(super) fn split_lines(text: &str) -> Vec<String> {
    text.split_terminator(LINE_END).map(String::from).collect()
}

pub(super) fn join_pages(pages: &[Vec<String>]) -> String {
    pages.iter().fold(String::new(), |mut text, page| {
        text.push_str(&join_lines(page));
        text.push(PAGE_END);
        text
    })
}

pub(super) fn split_pages(text: &str) -> Vec<Vec<String>> {
    text.split_terminator(PAGE_END).map(split_lines).collect()
}
