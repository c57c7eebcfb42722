//! Reads the whole world.

use std::time::{Duration, SystemTime};

use runewire_core::packet::status::Lock;
use runewire_core::wire::{Body, Direction, Facet, Graphic, Hue, Layer, Point, Serial};
use rusqlite::{Connection, Result, Row};

use super::KindOf;
use super::schema::{split_lines, split_pages};
use crate::Stats;
use crate::accounts::AccountId;
use crate::world::{Book, HealthBar, Item, Mobile, Place, Position, Post, Saved, SkillRow, Unused};

pub(super) fn load(db: &Connection, kind_of: KindOf<'_>) -> Result<Saved> {
    const ITEMS: &str = "SELECT serial, kind, graphic, hue, amount, parent, layer, facet, x, y, z,
        title, author, writable, text FROM items LEFT JOIN books ON item = serial ORDER BY serial";
    Ok(Saved {
        mobiles: rows(db, "SELECT * FROM mobiles ORDER BY serial", |row| mobile(db, row))?,
        items: rows(db, ITEMS, |row| item(row, kind_of))?,
        posts: rows(db, "SELECT * FROM posts ORDER BY serial", post)?,
        unused: rows(db, "SELECT * FROM unused_serials", unused)?.pop(),
    })
}

/// The newest account that has a character.
pub(crate) fn last_owner(db: &Connection) -> Result<AccountId> {
    db.query_one("SELECT coalesce(max(account), 0) FROM mobiles", [], |row| {
        row.get(0).map(AccountId)
    })
}

fn rows<T>(db: &Connection, sql: &str, read: impl FnMut(&Row<'_>) -> Result<T>) -> Result<Vec<T>> {
    db.prepare(sql)?.query_map([], read)?.collect()
}

fn unused(row: &Row<'_>) -> Result<Unused> {
    Ok(Unused { mobile: Serial(row.get("mobile")?), item: Serial(row.get("item")?) })
}

fn mobile(db: &Connection, row: &Row<'_>) -> Result<Mobile> {
    let position = Position {
        facet: Facet(row.get("facet")?),
        at: Point::new(row.get("x")?, row.get("y")?, row.get("z")?),
        direction: Direction(row.get("direction")?),
    };
    let (serial, account) = (Serial(row.get("serial")?), AccountId(row.get("account")?));
    let lock = |column| row.get(column).map(Lock);

    let mut mobile = Mobile::new(serial, account, row.get("slot")?, row.get("name")?, position);
    mobile.body = Body(row.get("body")?);
    mobile.hue = Hue(row.get("hue")?);
    mobile.stats = Stats {
        strength: row.get("strength")?,
        dexterity: row.get("dexterity")?,
        intelligence: row.get("intelligence")?,
    };
    mobile.stat_locks =
        [lock("strength_lock")?, lock("dexterity_lock")?, lock("intelligence_lock")?];
    mobile.is_at_war = row.get("at_war")?;
    mobile.health_bar =
        HealthBar { is_green: row.get("green_bar")?, is_yellow: row.get("yellow_bar")? };

    let mut query = db.prepare_cached("SELECT * FROM skills WHERE mobile = ?1")?;
    let mut skills = query.query([serial.0])?;
    while let Some(row) = skills.next()? {
        let id: u8 = row.get("skill")?;
        let out_of_range = rusqlite::Error::IntegralValueOutOfRange(1, id.into());
        *mobile.skills.get_mut(usize::from(id)).ok_or(out_of_range)? =
            SkillRow { tenths: row.get("tenths")?, lock: Lock(row.get("lock")?) };
    }
    Ok(mobile)
}

/// Columns go by number here, as finding each by name would double the start-up of a large world.
fn item(row: &Row<'_>, kind_of: KindOf<'_>) -> Result<Item> {
    let (parent, layer): (Option<u32>, Option<u8>) = (row.get(5)?, row.get(6)?);
    let place = match (parent.map(Serial), layer) {
        (None, _) => Place::Ground {
            facet: Facet(row.get(7)?),
            at: Point::new(row.get(8)?, row.get(9)?, row.get(10)?),
        },
        (Some(container), _) if container.is_item() => {
            Place::Inside { container, x: row.get(8)?, y: row.get(9)? }
        }
        (Some(mobile), Some(layer)) => Place::Worn { mobile, layer: Layer(layer) },
        (Some(mobile), None) => Place::Held { mobile },
    };
    let graphic = Graphic(row.get(2)?);
    let mut item =
        Item::new(Serial(row.get(0)?), kind_of(row.get_ref(1)?.as_str()?, graphic), place);
    (item.graphic, item.hue, item.amount) = (graphic, Hue(row.get(3)?), row.get(4)?);
    if let Some(title) = row.get(11)? {
        let pages = split_pages(row.get_ref(14)?.as_str()?);
        item.book =
            Some(Box::new(Book { title, author: row.get(12)?, is_writable: row.get(13)?, pages }));
    }
    Ok(item)
}

fn post(row: &Row<'_>) -> Result<Post> {
    let unix_time: u32 = row.get("unix_time")?;
    Ok(Post {
        serial: Serial(row.get("serial")?),
        board: Serial(row.get("board")?),
        reply_to: row.get::<_, Option<u32>>("reply_to")?.map(Serial),
        author: Serial(row.get("author")?),
        author_name: row.get("author_name")?,
        subject: row.get("subject")?,
        lines: split_lines(row.get_ref("text")?.as_str()?),
        written: SystemTime::UNIX_EPOCH + Duration::from_secs(unix_time.into()),
    })
}
