//! Writes a batch.

use std::time::SystemTime;

use runewire_core::wire::Serial;
use rusqlite::{Connection, Params, Result, params};

use super::batch::{Batch, Update};
use super::schema::{join_lines, join_pages, owner_columns};
use crate::world::{Item, Mobile, Place, Position, Post};

pub(super) fn save(db: &Connection, batch: &Batch) -> Result<()> {
    run(
        db,
        "REPLACE INTO unused_serials VALUES (0, ?1, ?2)",
        (batch.unused.mobile.0, batch.unused.item.0),
    )?;
    batch.updates.iter().try_for_each(|update| apply(db, update))
}

fn run(db: &Connection, sql: &str, values: impl Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(values).map(drop)
}

fn apply(db: &Connection, update: &Update) -> Result<()> {
    match update {
        Update::Position(serial, position) => save_position(db, *serial, *position),
        Update::Mobile(_, Some(mobile)) => save_mobile(db, mobile),
        Update::Mobile(serial, None) => {
            run(db, "DELETE FROM skills WHERE mobile = ?1", [serial.0])?;
            run(db, "DELETE FROM mobiles WHERE serial = ?1", [serial.0])
        }
        Update::Item(_, Some(item)) => save_item(db, item),
        Update::Item(serial, None) => {
            run(db, "DELETE FROM books WHERE item = ?1", [serial.0])?;
            run(db, "DELETE FROM items WHERE serial = ?1", [serial.0])
        }
        Update::Post { state: Some(post), .. } => save_post(db, post),
        Update::Post { post, .. } => run(db, "DELETE FROM posts WHERE serial = ?1", [post.0]),
        Update::Data(owner, key, value) => {
            let (scope, owner) = owner_columns(*owner);
            let delete = "DELETE FROM saved WHERE scope = ? AND owner = ? AND key = ?";
            match value {
                Some(value) => {
                    run(db, "REPLACE INTO saved VALUES (?, ?, ?, ?)", (scope, owner, key, value))
                }
                None => run(db, delete, (scope, owner, key)),
            }
        }
    }
}

fn save_position(
    db: &Connection,
    serial: Serial,
    Position { facet, at, direction }: Position,
) -> Result<()> {
    let sql =
        "UPDATE mobiles SET facet = ?2, x = ?3, y = ?4, z = ?5, direction = ?6 WHERE serial = ?1";
    run(db, sql, (serial.0, facet.0, at.x, at.y, at.z, direction.0))
}

fn save_mobile(db: &Connection, mobile: &Mobile) -> Result<()> {
    let Mobile { serial, position, stats, stat_locks, health_bar, .. } = mobile;
    let (account, slot) = mobile.seat().map_or((0, 0), |(account, slot)| (account.0, slot));
    let [hits, mana, stamina] = [mobile.hits, mobile.mana, mobile.stamina].map(|g| g.parts());
    run(
        db,
        "REPLACE INTO mobiles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
            ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            serial.0,
            account,
            slot,
            mobile.name,
            mobile.body.0,
            mobile.hue.0,
            position.facet.0,
            position.at.x,
            position.at.y,
            position.at.z,
            position.direction.0,
            stats.strength,
            stats.dexterity,
            stats.intelligence,
            stat_locks[0].0,
            stat_locks[1].0,
            stat_locks[2].0,
            mobile.is_at_war,
            health_bar.is_green,
            health_bar.is_yellow,
            mobile.kind().map(|kind| &kind.key),
            mobile.notoriety.0,
            mobile.is_hidden,
            mobile.is_frozen,
            hits.0,
            hits.1,
            mana.0,
            mana.1,
            stamina.0,
            stamina.1,
        ],
    )?;
    run(db, "DELETE FROM skills WHERE mobile = ?1", [serial.0])?;
    mobile.skills.rows().iter().try_for_each(|row| {
        let values = (serial.0, row.skill.0, row.tenths, row.lock.0);
        run(db, "INSERT INTO skills VALUES (?, ?, ?, ?)", values)
    })
}

fn save_item(db: &Connection, item: &Item) -> Result<()> {
    let (layer, facet, x, y, z) = match item.place {
        Place::Ground { facet, at } => (None, Some(facet.0), Some(at.x), Some(at.y), Some(at.z)),
        Place::Inside { x, y, .. } => (None, None, Some(x), Some(y), None),
        Place::Worn { layer, .. } => (Some(layer.0), None, None, None, None),
        Place::Held { .. } => (None, None, None, None, None),
    };
    let (serial, parent) = (item.serial.0, item.place.parent().map(|parent| parent.0));
    run(
        db,
        "REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            serial,
            &item.kind.key,
            item.graphic.0,
            item.hue.0,
            item.amount,
            parent,
            layer,
            facet,
            x,
            y,
            z,
            (item.is_movable != item.kind.is_movable).then_some(item.is_movable),
            item.name(),
            (!item.tooltip().is_empty()).then(|| join_lines(item.tooltip())),
        ),
    )?;
    let Some(book) = item.book() else { return Ok(()) };
    let values = (serial, &book.title, &book.author, book.is_writable, join_pages(&book.pages));
    run(db, "REPLACE INTO books VALUES (?, ?, ?, ?, ?)", values)
}

fn save_post(db: &Connection, post: &Post) -> Result<()> {
    let since_epoch = post.written.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    run(
        db,
        "REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            post.serial.0,
            post.board.0,
            post.reply_to.map(|parent| parent.0),
            post.author.0,
            &post.author_name,
            &post.subject,
            join_lines(&post.lines),
            since_epoch.as_secs().cast_signed(),
            post.number,
            post.account.map(|account| account.0),
        ),
    )
}
