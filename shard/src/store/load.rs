//! Builds the world from its rows.

use std::path::Path;
use std::time::{Duration, SystemTime};

use runewire_core::packet::mobile::Notoriety;
use runewire_core::packet::status::{Lock, Skill};
use runewire_core::wire::{Body, Direction, Facet, Graphic, Hue, Layer, Point, Serial};
use rustc_hash::FxHashMap;

use super::columns::{owner_from, split_lines, split_pages};
use super::{Table, Value, WorldStore};
use crate::config::WorldLimits;
use crate::error::Error;
use crate::ids::AccountId;
use crate::kinds::{Book, Kinds, Stats};
use crate::terrain::{OpenGround, Terrain};
use crate::world::{
    Gauge, HealthBar, Identity, Item, Mobile, Owner, Place, Position, Post, SkillRow, Stored,
    Unused, World,
};

type Row<'a> = [Value<'a>];

/// `kinds` gains a stand-in for each saved kind that it lacks.
pub(crate) fn load(
    store: &mut dyn WorldStore,
    limits: WorldLimits,
    kinds: &mut Kinds,
    terrain: &dyn Terrain,
) -> Result<World, Error> {
    let positions = read(store, Table::Positions, position)?.into_iter().collect();
    let mut stored = Stored {
        mobiles: read(store, Table::Mobiles, |row| mobile(row, &positions, kinds))?,
        items: read(store, Table::Items, |row| item(row, kinds, terrain))?,
        posts: read(store, Table::Posts, post)?,
        data: read(store, Table::Saved, data)?,
        unused: read(store, Table::UnusedSerials, unused)?.pop(),
    };
    stored.mobiles.sort_unstable_by_key(|mobile| mobile.serial);
    stored.items.sort_unstable_by_key(|item| item.serial);
    stored.posts.sort_unstable_by_key(|post| (post.number, post.serial));
    for (owner, skill) in read(store, Table::Skills, skill)? {
        if let Ok(index) = stored.mobiles.binary_search_by_key(&owner, |mobile| mobile.serial) {
            stored.mobiles[index].skills.put(skill);
        }
    }
    for (owner, book) in read(store, Table::Books, book)? {
        if let Ok(index) = stored.items.binary_search_by_key(&owner, |item| item.serial) {
            stored.items[index].set_book(book);
        }
    }
    World::restore(stored, limits).map_err(|why| Error::damaged(Path::new(&store.describe()), why))
}

/// Whether a shard could load this world. Neither its settings nor its kinds bear on that.
pub(crate) fn check_loads(store: &mut dyn WorldStore) -> Result<(), Error> {
    load(store, WorldLimits::default(), &mut Kinds::unread(), &OpenGround).map(drop)
}

/// `parse` gives `None` for a row that we would not have written.
fn read<T>(
    store: &mut dyn WorldStore,
    table: Table,
    mut parse: impl FnMut(&Row<'_>) -> Option<T>,
) -> Result<Vec<T>, Error> {
    let (mut all, place) = (Vec::new(), store.describe());
    store.read(table, &mut |row| {
        all.push(parse(row).ok_or_else(|| {
            let (table, key) = (table.name(), row.get(..table.key().len()).unwrap_or(row));
            Error::damaged(Path::new(&place), format!("{table} has an impossible row, {key:?}"))
        })?);
        Ok(())
    })?;
    Ok(all)
}

fn serial_in(value: &Value<'_>) -> Option<Serial> {
    value.number().map(Serial)
}

fn unused(row: &Row<'_>) -> Option<Unused> {
    let [_, mobile, item] = row else { return None };
    Some(Unused { mobile: serial_in(mobile)?, item: serial_in(item)? })
}

fn data(row: &Row<'_>) -> Option<(Owner, String, String)> {
    let [scope, owner, key, value] = row else { return None };
    Some((owner_from(scope.text()?, owner.number()?)?, key.text()?.into(), value.text()?.into()))
}

fn position(row: &Row<'_>) -> Option<(Serial, Position)> {
    let [serial, facet, x, y, z, direction] = row else { return None };
    let position = Position {
        facet: Facet(facet.number()?),
        at: Point::new(x.number()?, y.number()?, z.number()?),
        direction: Direction(direction.number()?),
    };
    Some((serial_in(serial)?, position))
}

fn skill(row: &Row<'_>) -> Option<(Serial, SkillRow)> {
    let [mobile, skill, tenths, lock] = row else { return None };
    let (skill, lock) = (Skill(skill.number()?), Lock(lock.number()?));
    Some((serial_in(mobile)?, SkillRow { skill, tenths: tenths.number()?, lock }))
}

fn mobile(
    row: &Row<'_>,
    positions: &FxHashMap<Serial, Position>,
    kinds: &mut Kinds,
) -> Option<Mobile> {
    let ([serial, account, slot, kind, name, body, hue], row) = row.split_first_chunk()?;
    let ([strength, dexterity, intelligence], row) = row.split_first_chunk()?;
    let ([strength_lock, dexterity_lock, intelligence_lock], row) = row.split_first_chunk()?;
    let ([notoriety, hidden, frozen, at_war, green, yellow], row) = row.split_first_chunk()?;
    let ([hits, mana, stamina], []) = row.as_chunks() else { return None };

    let (serial, body) = (serial_in(serial)?, Body(body.number()?));
    let identity = match kind.or_null(Value::text)? {
        Some(key) => Identity::Creature(kinds.saved_mobile(key, body)),
        None => Identity::Character { account: AccountId(account.number()?), slot: slot.number()? },
    };
    let gauge = |[lost, max]: &[Value<'_>; 2]| {
        Some(Gauge::from_parts(lost.number()?, max.or_null(Value::number)?))
    };
    let lock = |value: &Value<'_>| value.number().map(Lock);

    let mut mobile = Mobile::new(serial, identity, name.text()?.into(), *positions.get(&serial)?);
    mobile.body = body;
    mobile.hue = Hue(hue.number()?);
    mobile.stats = Stats {
        strength: strength.number()?,
        dexterity: dexterity.number()?,
        intelligence: intelligence.number()?,
    };
    mobile.stat_locks = [lock(strength_lock)?, lock(dexterity_lock)?, lock(intelligence_lock)?];
    (mobile.hits, mobile.mana, mobile.stamina) = (gauge(hits)?, gauge(mana)?, gauge(stamina)?);
    mobile.notoriety = Notoriety(notoriety.number()?);
    mobile.is_hidden = hidden.flag()?;
    mobile.is_frozen = frozen.flag()?;
    mobile.is_at_war = at_war.flag()?;
    mobile.health_bar = HealthBar { is_green: green.flag()?, is_yellow: yellow.flag()? };
    Some(mobile)
}

fn item(row: &Row<'_>, kinds: &mut Kinds, terrain: &dyn Terrain) -> Option<Item> {
    let [serial, kind, graphic, hue, amount, movable, name, tooltip, whereabouts @ ..] = row else {
        return None;
    };
    let graphic = Graphic(graphic.number()?);
    let kind = kinds.saved_item(kind.text()?, graphic, terrain);
    let mut item = Item::new(serial_in(serial)?, kind, place(whereabouts)?);
    (item.graphic, item.hue, item.amount) = (graphic, Hue(hue.number()?), amount.number()?);
    item.is_movable = movable.or_null(Value::flag)?.unwrap_or(item.is_movable);
    if let Some(name) = name.or_null(Value::text)? {
        item.set_name(name);
    }
    if let Some(lines) = tooltip.or_null(Value::text)? {
        *item.tooltip_mut() = split_lines(lines);
    }
    Some(item)
}

fn place(row: &Row<'_>) -> Option<Place> {
    let [parent, layer, facet, x, y, z] = row else { return None };
    Some(match (parent.or_null(serial_in)?, layer.or_null(Value::number)?) {
        (None, _) => Place::Ground {
            facet: Facet(facet.number()?),
            at: Point::new(x.number()?, y.number()?, z.number()?),
        },
        (Some(container), _) if container.is_item() => {
            Place::Inside { container, x: x.number()?, y: y.number()? }
        }
        (Some(mobile), Some(layer)) => Place::Worn { mobile, layer: Layer(layer) },
        (Some(mobile), None) => Place::Held { mobile },
    })
}

fn book(row: &Row<'_>) -> Option<(Serial, Book)> {
    let [item, title, author, writable, text] = row else { return None };
    let book = Book {
        title: title.text()?.into(),
        author: author.text()?.into(),
        is_writable: writable.flag()?,
        pages: split_pages(text.text()?),
    };
    Some((serial_in(item)?, book))
}

fn post(row: &Row<'_>) -> Option<Post> {
    let [serial, board, number, reply_to, author, account, author_name, subject, text, unix_time] =
        row
    else {
        return None;
    };
    Some(Post {
        serial: serial_in(serial)?,
        board: serial_in(board)?,
        number: number.number()?,
        account: account.or_null(Value::number)?.map(AccountId),
        reply_to: reply_to.or_null(serial_in)?,
        author: serial_in(author)?,
        author_name: author_name.text()?.into(),
        subject: subject.text()?.into(),
        lines: split_lines(text.text()?),
        written: SystemTime::UNIX_EPOCH + Duration::from_secs(unix_time.number::<u32>()?.into()),
    })
}
