//! The format of the world's SQLite file.

use crate::database::Format;

pub(crate) const FORMAT: Format =
    Format { file: "world.db", application_id: *b"RWwd", migrations: &[FORMAT_1, FORMAT_2] };

const FORMAT_1: &str = "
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
    ";

const FORMAT_2: &str = "
        -- A creature has a kind, and 0 for its account and slot. A gauge with no maximum follows
        -- the mobile's stats.
        ALTER TABLE mobiles ADD COLUMN kind         TEXT;
        ALTER TABLE mobiles ADD COLUMN notoriety    INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE mobiles ADD COLUMN hidden       INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE mobiles ADD COLUMN frozen       INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE mobiles ADD COLUMN hits_lost    INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE mobiles ADD COLUMN hits_max     INTEGER;
        ALTER TABLE mobiles ADD COLUMN mana_lost    INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE mobiles ADD COLUMN mana_max     INTEGER;
        ALTER TABLE mobiles ADD COLUMN stamina_lost INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE mobiles ADD COLUMN stamina_max  INTEGER;
        -- Each is null where the item is like its kind.
        ALTER TABLE items ADD COLUMN movable INTEGER;
        ALTER TABLE items ADD COLUMN name    TEXT;
        ALTER TABLE items ADD COLUMN tooltip TEXT;
        -- Serials come round again, so a number keeps a board in order.
        ALTER TABLE posts ADD COLUMN number  INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE posts ADD COLUMN account INTEGER;
        UPDATE posts SET
            number = serial,
            account = (SELECT account FROM mobiles WHERE mobiles.serial = posts.author);
        -- The owner is a serial, an account's number, or 0 for the world. The value is RON.
        CREATE TABLE saved (
            scope TEXT    NOT NULL CHECK (scope IN ('object', 'account', 'world')),
            owner INTEGER NOT NULL,
            key   TEXT    NOT NULL,
            value TEXT    NOT NULL,
            PRIMARY KEY (scope, owner, key)
        ) STRICT, WITHOUT ROWID;
    ";
