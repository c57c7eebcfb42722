//! The format of the world's database.

use crate::database::Format;

pub(crate) const FORMAT: Format = Format {
    file: "world.db",
    application_id: *b"RWwd",
    migrations: &["
        CREATE TABLE unused_serials (
            only   INTEGER PRIMARY KEY CHECK (only = 0),
            mobile INTEGER NOT NULL,
            item   INTEGER NOT NULL
        ) STRICT;
        CREATE TABLE mobiles (
            serial            INTEGER PRIMARY KEY,
            account           INTEGER NOT NULL,
            slot              INTEGER NOT NULL,
            name              TEXT    NOT NULL,
            body              INTEGER NOT NULL,
            hue               INTEGER NOT NULL,
            facet             INTEGER NOT NULL,
            x                 INTEGER NOT NULL,
            y                 INTEGER NOT NULL,
            z                 INTEGER NOT NULL,
            direction         INTEGER NOT NULL,
            strength          INTEGER NOT NULL,
            dexterity         INTEGER NOT NULL,
            intelligence      INTEGER NOT NULL,
            strength_lock     INTEGER NOT NULL,
            dexterity_lock    INTEGER NOT NULL,
            intelligence_lock INTEGER NOT NULL,
            at_war            INTEGER NOT NULL,
            green_bar         INTEGER NOT NULL,
            yellow_bar        INTEGER NOT NULL
        ) STRICT;
        -- A skill at zero and set to rise has no row.
        CREATE TABLE skills (
            mobile INTEGER NOT NULL,
            skill  INTEGER NOT NULL,
            tenths INTEGER NOT NULL,
            lock   INTEGER NOT NULL,
            PRIMARY KEY (mobile, skill)
        ) STRICT, WITHOUT ROWID;
        -- On the ground: facet, x, y, z. In a container: parent, x, y. Worn: parent, layer.
        -- On a cursor: parent alone.
        CREATE TABLE items (
            serial  INTEGER PRIMARY KEY,
            kind    TEXT    NOT NULL,
            graphic INTEGER NOT NULL,
            hue     INTEGER NOT NULL,
            amount  INTEGER NOT NULL,
            parent  INTEGER,
            layer   INTEGER,
            facet   INTEGER,
            x       INTEGER,
            y       INTEGER,
            z       INTEGER
        ) STRICT;
        -- In text, a line feed ends each line and a form feed each page.
        CREATE TABLE books (
            item     INTEGER PRIMARY KEY,
            title    TEXT    NOT NULL,
            author   TEXT    NOT NULL,
            writable INTEGER NOT NULL,
            text     TEXT    NOT NULL
        ) STRICT;
        CREATE TABLE posts (
            serial      INTEGER PRIMARY KEY,
            board       INTEGER NOT NULL,
            reply_to    INTEGER,
            author      INTEGER NOT NULL,
            author_name TEXT    NOT NULL,
            subject     TEXT    NOT NULL,
            text        TEXT    NOT NULL,
            unix_time   INTEGER NOT NULL
        ) STRICT;
    "],
};

const LINE_END: char = '\n';
const PAGE_END: char = '\x0C';

/// Lines hold no control characters, so none can pass for a separator.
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
