//! Turns a batch into rows.

use std::time::SystemTime;

use runewire_core::wire::Serial;

use super::batch::{Batch, Update};
use super::columns::{join_lines, join_pages, owner_columns};
use super::{Table, Value};
use crate::world::{Item, Mobile, Place, Position, Post};

macro_rules! row {
    ($($value:expr),* $(,)?) => { &[$(Value::from($value)),*] };
}

/// One change to one table.
#[derive(Clone, Copy, Debug)]
pub enum Edit<'a> {
    /// Stores a whole row, in place of any with its [key](Table::key).
    Put(Table, &'a [Value<'a>]),
    /// Removes the rows that start with these values, if there are any.
    Remove(Table, &'a [Value<'a>]),
}

type Apply<'a, E> = dyn FnMut(Edit<'_>) -> Result<(), E> + 'a;

impl Batch {
    /// Gives `apply` each edit in turn, until it fails.
    ///
    /// No row is put twice, or removed after it was put. So a store may as well make all the
    /// removals first, and then store each table's rows at once.
    pub fn try_for_each<E>(
        &self,
        mut apply: impl FnMut(Edit<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        apply(Edit::Put(
            Table::UnusedSerials,
            row![0u8, self.unused.mobile.0, self.unused.item.0],
        ))?;
        self.updates.iter().try_for_each(|update| edits_of(update, &mut apply))
    }
}

fn edits_of<E>(update: &Update, apply: &mut Apply<'_, E>) -> Result<(), E> {
    let mut remove = |serial: &Serial, tables: &[Table]| {
        tables.iter().try_for_each(|table| apply(Edit::Remove(*table, row![serial.0])))
    };
    match update {
        Update::Position(serial, position) => put_position(*serial, *position, apply),
        Update::Mobile(_, Some(mobile)) => put_mobile(mobile, apply),
        Update::Mobile(serial, None) => {
            remove(serial, &[Table::Skills, Table::Positions, Table::Mobiles])
        }
        Update::Item(_, Some(item)) => put_item(item, apply),
        Update::Item(serial, None) => remove(serial, &[Table::Books, Table::Items]),
        Update::Post { state: Some(post), .. } => put_post(post, apply),
        Update::Post { post, .. } => remove(post, &[Table::Posts]),
        Update::Data(owner, key, value) => {
            let (scope, owner) = owner_columns(*owner);
            match value {
                Some(value) => apply(Edit::Put(Table::Saved, row![scope, owner, &**key, &**value])),
                None => apply(Edit::Remove(Table::Saved, row![scope, owner, &**key])),
            }
        }
    }
}

fn put_position<E>(serial: Serial, position: Position, apply: &mut Apply<'_, E>) -> Result<(), E> {
    let Position { facet, at, direction } = position;
    apply(Edit::Put(Table::Positions, row![serial.0, facet.0, at.x, at.y, at.z, direction.0]))
}

fn put_mobile<E>(mobile: &Mobile, apply: &mut Apply<'_, E>) -> Result<(), E> {
    let Mobile { serial, stats, stat_locks, health_bar, .. } = mobile;
    let (account, slot) = mobile.seat().map_or((0, 0), |(account, slot)| (account.0, slot));
    let [hits, mana, stamina] = [mobile.hits, mobile.mana, mobile.stamina].map(|g| g.parts());
    #[rustfmt::skip]
    let values = row![
        serial.0, account, slot, mobile.kind().map(|kind| &*kind.key), &*mobile.name,
        mobile.body.0, mobile.hue.0,
        stats.strength, stats.dexterity, stats.intelligence,
        stat_locks[0].0, stat_locks[1].0, stat_locks[2].0,
        mobile.notoriety.0, mobile.is_hidden, mobile.is_frozen, mobile.is_at_war,
        health_bar.is_green, health_bar.is_yellow,
        hits.0, hits.1, mana.0, mana.1, stamina.0, stamina.1,
    ];
    apply(Edit::Put(Table::Mobiles, values))?;
    put_position(*serial, mobile.position, apply)?;
    apply(Edit::Remove(Table::Skills, row![serial.0]))?;
    mobile.skills.rows().iter().try_for_each(|it| {
        apply(Edit::Put(Table::Skills, row![serial.0, it.skill.0, it.tenths, it.lock.0]))
    })
}

fn put_item<E>(item: &Item, apply: &mut Apply<'_, E>) -> Result<(), E> {
    let (layer, facet, x, y, z) = match item.place {
        Place::Ground { facet, at } => (None, Some(facet.0), Some(at.x), Some(at.y), Some(at.z)),
        Place::Inside { x, y, .. } => (None, None, Some(x), Some(y), None),
        Place::Worn { layer, .. } => (Some(layer.0), None, None, None, None),
        Place::Held { .. } => (None, None, None, None, None),
    };
    let (serial, parent) = (item.serial.0, item.place.parent().map(|parent| parent.0));
    let movable = (item.is_movable != item.kind.is_movable).then_some(item.is_movable);
    let tooltip = (!item.tooltip().is_empty()).then(|| join_lines(item.tooltip()));
    #[rustfmt::skip]
    let values = row![
        serial, &*item.kind.key, item.graphic.0, item.hue.0, item.amount, movable, item.name(),
        tooltip, parent, layer, facet, x, y, z,
    ];
    apply(Edit::Put(Table::Items, values))?;
    let Some(book) = item.book() else { return Ok(()) };
    let text = join_pages(&book.pages);
    apply(Edit::Put(
        Table::Books,
        row![serial, &*book.title, &*book.author, book.is_writable, text],
    ))
}

fn put_post<E>(post: &Post, apply: &mut Apply<'_, E>) -> Result<(), E> {
    let since_epoch = post.written.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let values = row![
        post.serial.0,
        post.board.0,
        post.number,
        post.reply_to.map(|parent| parent.0),
        post.author.0,
        post.account.map(|account| account.0),
        &*post.author_name,
        &*post.subject,
        join_lines(&post.lines),
        since_epoch.as_secs().cast_signed(),
    ];
    apply(Edit::Put(Table::Posts, values))
}
