//! A world's rows in SQL. Edits travel as one array for each column, so that a statement carries
//! thousands of them.

use std::borrow::Cow;

use super::claim::WorldId;
use super::connection::{Columns, Parameter, Session, Statement};
use crate::error::Error;
use crate::store::{Edit, Table, TakeRow, Value};

/// A statement with this many rows takes a small part of any timeout.
pub(super) const MOST_ROWS: usize = 5000;

/// Text cannot hold NUL. This stands for it if "0" follows, and for itself if "1" does.
const ESCAPE: char = '\u{1}';

/// Gathers edits to one world.
pub(super) struct Edits {
    world: WorldId,
    /// For each table.
    removals: Vec<Vec<Arrays>>,
    puts: Vec<Vec<Arrays>>,
}

struct Arrays {
    rows: usize,
    columns: Vec<Array>,
}

enum Array {
    Integers(Vec<Option<i64>>),
    Texts(Vec<Option<String>>),
}

impl Edits {
    pub(super) fn new(world: WorldId) -> Self {
        let lists = || Table::ALL.iter().map(|_| Vec::new()).collect();
        Self { world, removals: lists(), puts: lists() }
    }

    pub(super) fn add(&mut self, edit: Edit<'_>) {
        let (table, values, lists) = match edit {
            Edit::Put(table, row) => (table, row, &mut self.puts),
            Edit::Remove(table, start) => (table, start, &mut self.removals),
        };
        let list = &mut lists[table as usize];
        let mut arrays = list.pop_if(|last| last.rows < MOST_ROWS).unwrap_or_else(|| {
            let array = |name: &&str| match table.is_text(name) {
                true => Array::Texts(Vec::new()),
                false => Array::Integers(Vec::new()),
            };
            Arrays { rows: 0, columns: table.columns()[..values.len()].iter().map(array).collect() }
        });
        arrays.rows += 1;
        for (array, value) in arrays.columns.iter_mut().zip(values) {
            match array {
                Array::Integers(all) => all.push(value.number()),
                Array::Texts(all) => all.push(value.text().map(escaped)),
            }
        }
        list.push(arrays);
    }

    /// The removals, and then the rest.
    pub(super) fn into_statements(self) -> Vec<Statement> {
        let mut statements = Vec::new();
        let kinds: [(_, fn(_, _) -> _); 2] = [(self.removals, remove_sql), (self.puts, put_sql)];
        for (lists, sql) in kinds {
            for (table, list) in Table::ALL.iter().zip(lists) {
                statements.extend(list.into_iter().map(|arrays| Statement {
                    sql: sql(*table, self.world),
                    parameters: arrays.columns.into_iter().map(Array::into_parameter).collect(),
                }));
            }
        }
        statements
    }
}

impl Array {
    fn into_parameter(self) -> Box<dyn Parameter> {
        match self {
            Self::Integers(all) => Box::new(all),
            Self::Texts(all) => Box::new(all),
        }
    }
}

/// Writes each column's quoted name through `show`, with commas or the like between.
fn list(columns: &[&str], between: &str, show: impl Fn(&str) -> String) -> String {
    columns.iter().map(|name| show(&format!("\"{name}\""))).collect::<Vec<_>>().join(between)
}

fn names(columns: &[&str]) -> String {
    list(columns, ", ", str::to_owned)
}

fn unnest(columns: &[&str]) -> String {
    let arrays: Vec<_> = (1..=columns.len()).map(|number| format!("${number}")).collect();
    format!("unnest({}) given ({})", arrays.join(", "), names(columns))
}

fn put_sql(table: Table, WorldId(world): WorldId) -> String {
    let (name, columns, key) = (table.name(), table.columns(), table.key());
    format!(
        "INSERT INTO {name} (world, {}) SELECT {world}, * FROM {}
        ON CONFLICT (world, {}) DO UPDATE SET {}",
        names(columns),
        unnest(columns),
        names(key),
        list(&columns[key.len()..], ", ", |column| format!("{column} = excluded.{column}")),
    )
}

/// `OFFSET 0` makes the planner look each key up. With the statistics of a world that was small a
/// moment ago, it would read the whole world for each.
fn remove_sql(table: Table, WorldId(world): WorldId) -> String {
    let (name, key) = (table.name(), table.removed_by());
    format!(
        "DELETE FROM {name} WHERE ctid = ANY (ARRAY(
            SELECT found.ctid FROM {},
                LATERAL (SELECT ctid FROM {name} WHERE world = {world} AND {} OFFSET 0) found))",
        unnest(key),
        list(key, " AND ", |column| format!("{column} = given.{column}")),
    )
}

pub(super) fn read_table(
    db: &Session<'_>,
    world: WorldId,
    table: Table,
    take: &mut TakeRow<'_>,
) -> Result<(), Error> {
    let sql = format!("SELECT {} FROM {} WHERE world = $1", names(table.columns()), table.name());
    let are_text: Vec<_> = table.columns().iter().map(|name| table.is_text(name)).collect();
    db.for_each_row(&sql, &[&world.0], |row| {
        let mut values = Vec::with_capacity(are_text.len());
        for (index, is_text) in are_text.iter().enumerate() {
            values.push(match is_text {
                true => {
                    row.column::<Option<_>>(index)?.map(unescaped).map_or(Value::Null, Value::Text)
                }
                false => row.column::<Option<i64>>(index)?.into(),
            });
        }
        take(&values)
    })
}

fn escaped(text: &str) -> String {
    match text.contains([ESCAPE, '\0']) {
        true => text.replace(ESCAPE, "\u{1}1").replace('\0', "\u{1}0"),
        false => text.into(),
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    match text.contains(ESCAPE) {
        true => text.replace("\u{1}0", "\0").replace("\u{1}1", "\u{1}").into(),
        false => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_comes_back_as_it_was() {
        let letters = ['\0', ESCAPE, '0', '1'];
        for number in 0..4usize.pow(4) {
            let text: String = (0..4).map(|place| letters[number >> (2 * place) & 3]).collect();
            assert!(!escaped(&text).contains('\0'));
            assert_eq!(unescaped(&escaped(&text)), text);
        }
    }
}
