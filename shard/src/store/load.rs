//! Reads the whole world.

use std::time::{Duration, SystemTime};

use runewire_core::packet::mobile::Notoriety;
use runewire_core::packet::status::{Lock, Skill};
use runewire_core::wire::{Body, Direction, Facet, Graphic, Hue, Layer, Point, Serial};
use rusqlite::{Connection, Result, Row};

use super::schema::{owner_from, split_lines, split_pages};
use crate::ids::AccountId;
use crate::kinds::{Book, Kinds, Stats};
use crate::terrain::Terrain;
use crate::world::{
    Gauge, HealthBar, Identity, Item, Mobile, Owner, Place, Position, Post, SkillRow, Stored,
    Unused,
};

pub(super) fn load(db: &Connection, kinds: &mut Kinds, terrain: &dyn Terrain) -> Result<Stored> {
    const ITEMS: &str = "SELECT serial, kind, graphic, hue, amount, parent, layer, facet, x, y, z,
        title, author, writable, text, movable, name, tooltip
        FROM items LEFT JOIN books ON item = serial ORDER BY serial";
    Ok(Stored {
        mobiles: rows(db, "SELECT * FROM mobiles ORDER BY serial", |row| mobile(db, row, kinds))?,
        items: rows(db, ITEMS, |row| item(row, kinds, terrain))?,
        posts: rows(db, "SELECT * FROM posts ORDER BY number", post)?,
        data: rows(db, "SELECT scope, owner, key, value FROM saved", data)?,
        unused: rows(db, "SELECT * FROM unused_serials", unused)?.pop(),
    })
}

/// The newest account that has a character or saved data. The file may be of any format.
pub(crate) fn last_owner(db: &Connection) -> Result<AccountId> {
    let highest = |sql| db.query_one(sql, [], |row| row.get(0).map(AccountId));
    let with_character = highest("SELECT coalesce(max(account), 0) FROM mobiles")?;
    if !db.table_exists(None, "saved")? {
        return Ok(with_character);
    }
    Ok(highest("SELECT coalesce(max(owner), 0) FROM saved WHERE scope = 'account'")?
        .max(with_character))
}

fn rows<T>(db: &Connection, sql: &str, read: impl FnMut(&Row<'_>) -> Result<T>) -> Result<Vec<T>> {
    db.prepare(sql)?.query_map([], read)?.collect()
}

fn unused(row: &Row<'_>) -> Result<Unused> {
    Ok(Unused { mobile: Serial(row.get("mobile")?), item: Serial(row.get("item")?) })
}

fn data(row: &Row<'_>) -> Result<(Owner, String, String)> {
    let number = row.get(1)?;
    let owner = owner_from(row.get_ref(0)?.as_str()?, number);
    Ok((
        owner.ok_or(rusqlite::Error::IntegralValueOutOfRange(1, number))?,
        row.get(2)?,
        row.get(3)?,
    ))
}

fn mobile(db: &Connection, row: &Row<'_>, kinds: &mut Kinds) -> Result<Mobile> {
    let position = Position {
        facet: Facet(row.get("facet")?),
        at: Point::new(row.get("x")?, row.get("y")?, row.get("z")?),
        direction: Direction(row.get("direction")?),
    };
    let (serial, body) = (Serial(row.get("serial")?), Body(row.get("body")?));
    let identity = match row.get_ref("kind")?.as_str_or_null()? {
        Some(key) => Identity::Creature(kinds.saved_mobile(key, body)),
        None => {
            Identity::Character { account: AccountId(row.get("account")?), slot: row.get("slot")? }
        }
    };
    let gauge = |lost, max| -> Result<_> { Ok(Gauge::from_parts(row.get(lost)?, row.get(max)?)) };
    let lock = |column| row.get(column).map(Lock);

    let mut mobile = Mobile::new(serial, identity, row.get("name")?, position);
    mobile.body = body;
    mobile.hue = Hue(row.get("hue")?);
    mobile.stats = Stats {
        strength: row.get("strength")?,
        dexterity: row.get("dexterity")?,
        intelligence: row.get("intelligence")?,
    };
    mobile.stat_locks =
        [lock("strength_lock")?, lock("dexterity_lock")?, lock("intelligence_lock")?];
    mobile.hits = gauge("hits_lost", "hits_max")?;
    mobile.mana = gauge("mana_lost", "mana_max")?;
    mobile.stamina = gauge("stamina_lost", "stamina_max")?;
    mobile.notoriety = Notoriety(row.get("notoriety")?);
    mobile.is_hidden = row.get("hidden")?;
    mobile.is_frozen = row.get("frozen")?;
    mobile.is_at_war = row.get("at_war")?;
    mobile.health_bar =
        HealthBar { is_green: row.get("green_bar")?, is_yellow: row.get("yellow_bar")? };

    let mut query = db.prepare_cached("SELECT * FROM skills WHERE mobile = ?1")?;
    let mut skills = query.query([serial.0])?;
    while let Some(row) = skills.next()? {
        let (skill, lock) = (Skill(row.get("skill")?), Lock(row.get("lock")?));
        mobile.skills.put(SkillRow { skill, tenths: row.get("tenths")?, lock });
    }
    Ok(mobile)
}

/// Columns go by number here, as finding each by name would double the start-up of a large world.
fn item(row: &Row<'_>, kinds: &mut Kinds, terrain: &dyn Terrain) -> Result<Item> {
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
    let kind = kinds.saved_item(row.get_ref(1)?.as_str()?, graphic, terrain);
    let mut item = Item::new(Serial(row.get(0)?), kind, place);
    (item.graphic, item.hue, item.amount) = (graphic, Hue(row.get(3)?), row.get(4)?);
    if let Some(title) = row.get(11)? {
        let pages = split_pages(row.get_ref(14)?.as_str()?);
        item.set_book(Book { title, author: row.get(12)?, is_writable: row.get(13)?, pages });
    }
    item.is_movable = row.get::<_, Option<bool>>(15)?.unwrap_or(item.is_movable);
    if let Some(name) = row.get_ref(16)?.as_str_or_null()? {
        item.set_name(name);
    }
    if let Some(lines) = row.get_ref(17)?.as_str_or_null()? {
        *item.tooltip_mut() = split_lines(lines);
    }
    Ok(item)
}

fn post(row: &Row<'_>) -> Result<Post> {
    let unix_time: u32 = row.get("unix_time")?;
    Ok(Post {
        serial: Serial(row.get("serial")?),
        board: Serial(row.get("board")?),
        number: row.get("number")?,
        account: row.get::<_, Option<i64>>("account")?.map(AccountId),
        reply_to: row.get::<_, Option<u32>>("reply_to")?.map(Serial),
        author: Serial(row.get("author")?),
        author_name: row.get("author_name")?,
        subject: row.get("subject")?,
        lines: split_lines(row.get_ref("text")?.as_str()?),
        written: SystemTime::UNIX_EPOCH + Duration::from_secs(unix_time.into()),
    })
}
