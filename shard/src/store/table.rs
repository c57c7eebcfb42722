//! The tables that a world is kept in, whatever keeps them.

/// One kind of row. A later release may add tables, and columns at the end of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Table {
    /// One row: where serials go on after a restart.
    UnusedSerials,
    /// Characters and creatures.
    Mobiles,
    /// Where each mobile stands, which is most of what changes.
    Positions,
    /// The skills that differ from a beginner's.
    Skills,
    /// Items, wherever they are.
    Items,
    /// The text of the items that are books.
    Books,
    /// What is pinned to bulletin boards.
    Posts,
    /// A game's [`Saved`](crate::Saved) values, in RON.
    Saved,
}

impl Table {
    /// Every table.
    pub const ALL: &[Self] = &[
        Self::UnusedSerials,
        Self::Mobiles,
        Self::Positions,
        Self::Skills,
        Self::Items,
        Self::Books,
        Self::Posts,
        Self::Saved,
    ];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::UnusedSerials => "unused_serials",
            Self::Mobiles => "mobiles",
            Self::Positions => "positions",
            Self::Skills => "skills",
            Self::Items => "items",
            Self::Books => "books",
            Self::Posts => "posts",
            Self::Saved => "saved",
        }
    }

    /// The names of a row's values, in order.
    #[rustfmt::skip]
    pub fn columns(self) -> &'static [&'static str] {
        match self {
            Self::UnusedSerials => &["only", "mobile", "item"],
            Self::Mobiles => &[
                "serial", "account", "slot", "kind", "name", "body", "hue",
                "strength", "dexterity", "intelligence",
                "strength_lock", "dexterity_lock", "intelligence_lock",
                "notoriety", "hidden", "frozen", "at_war", "green_bar", "yellow_bar",
                "hits_lost", "hits_max", "mana_lost", "mana_max", "stamina_lost", "stamina_max",
            ],
            Self::Positions => &["serial", "facet", "x", "y", "z", "direction"],
            Self::Skills => &["mobile", "skill", "tenths", "lock"],
            Self::Items => &[
                "serial", "kind", "graphic", "hue", "amount", "movable", "name", "tooltip",
                "parent", "layer", "facet", "x", "y", "z",
            ],
            Self::Books => &["item", "title", "author", "writable", "text"],
            Self::Posts => &[
                "serial", "board", "number", "reply_to", "author", "account", "author_name",
                "subject", "text", "unix_time",
            ],
            Self::Saved => &["scope", "owner", "key", "value"],
        }
    }

    /// Its first columns, which tell one row from another and are never null.
    pub fn key(self) -> &'static [&'static str] {
        let length = match self {
            Self::Saved => 3,
            Self::Skills => 2,
            _ => 1,
        };
        &self.columns()[..length]
    }

    /// Whether one of its columns holds text. The others hold integers.
    pub fn is_text(self, column: &str) -> bool {
        let text: &[&str] = match self {
            Self::UnusedSerials | Self::Positions | Self::Skills => &[],
            Self::Mobiles => &["kind", "name"],
            Self::Items => &["kind", "name", "tooltip"],
            Self::Books => &["title", "author", "text"],
            Self::Posts => &["author_name", "subject", "text"],
            Self::Saved => &["scope", "key", "value"],
        };
        text.contains(&column)
    }

    /// The columns by which its rows are removed. A mobile's skills go all at once.
    pub(crate) fn removed_by(self) -> &'static [&'static str] {
        if self == Self::Skills { &self.key()[..1] } else { self.key() }
    }
}
