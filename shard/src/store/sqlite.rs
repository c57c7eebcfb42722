//! The world in an SQLite file. There, a mobile's position is part of its row in `mobiles`.

use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, Connection, Result, params_from_iter};

use super::{Batch, Edit, Table, TakeRow, Value, WorldStore};
use crate::database::Database;
use crate::error::Error;
use crate::ids::AccountId;

impl WorldStore for Database {
    fn read(&mut self, table: Table, take: &mut TakeRow<'_>) -> Result<(), Error> {
        let source = if table == Table::Positions { Table::Mobiles } else { table };
        let sql = format!("SELECT {} FROM {}", table.columns().join(", "), source.name());
        self.with(|db| {
            let mut query = db.prepare(&sql)?;
            let mut rows = query.query([])?;
            while let Some(row) = rows.next()? {
                let mut values = Vec::with_capacity(table.columns().len());
                for index in 0..table.columns().len() {
                    values.push(match row.get_ref(index)? {
                        ValueRef::Null => Value::Null,
                        ValueRef::Integer(number) => Value::Integer(number),
                        other => other.as_str()?.into(),
                    });
                }
                if let Err(refusal) = take(&values) {
                    return Ok(Err(refusal));
                }
            }
            Ok(Ok(()))
        })?
    }

    fn write(&mut self, batch: &Batch) -> Result<(), Error> {
        self.transact(|db| {
            let mut writer = Writer::new(db);
            batch.try_for_each(|edit| writer.apply(edit))
        })
    }

    fn describe(&self) -> String {
        self.path().display().to_string()
    }
}

/// Applies edits, and prepares each statement when it is first needed.
pub(crate) struct Writer<'a> {
    db: &'a Connection,
    /// For each table, the one that puts and the one that removes.
    statements: [[Option<CachedStatement<'a>>; 2]; Table::ALL.len()],
}

impl<'a> Writer<'a> {
    pub(crate) fn new(db: &'a Connection) -> Self {
        Self { db, statements: Default::default() }
    }

    /// A mobile must be put before its position.
    pub(crate) fn apply(&mut self, edit: Edit<'_>) -> Result<()> {
        let (table, values, which, sql): (_, _, _, fn(Table) -> String) = match edit {
            Edit::Remove(Table::Positions, _) => return Ok(()),
            Edit::Put(table, row) => (table, row, 0, put_sql),
            Edit::Remove(table, start) => (table, start, 1, remove_sql),
        };
        let statement = match &mut self.statements[table as usize][which] {
            Some(statement) => statement,
            unprepared => unprepared.insert(self.db.prepare_cached(&sql(table))?),
        };
        statement.execute(params_from_iter(values.iter().map(parameter))).map(drop)
    }
}

fn put_sql(table: Table) -> String {
    let (name, columns) = (table.name(), table.columns().join(", "));
    let values = vec!["?"; table.columns().len()].join(", ");
    match table {
        Table::Positions => "UPDATE mobiles SET facet = ?2, x = ?3, y = ?4, z = ?5, direction = ?6
            WHERE serial = ?1"
            .into(),
        Table::Mobiles => format!(
            "REPLACE INTO {name} ({columns}, facet, x, y, z, direction)
            VALUES ({values}, 0, 0, 0, 0, 0)"
        ),
        _ => format!("REPLACE INTO {name} ({columns}) VALUES ({values})"),
    }
}

fn remove_sql(table: Table) -> String {
    format!("DELETE FROM {} WHERE {} = ?", table.name(), table.removed_by().join(" = ? AND "))
}

fn parameter<'a>(value: &'a Value<'_>) -> ValueRef<'a> {
    match value {
        Value::Null => ValueRef::Null,
        Value::Integer(number) => ValueRef::Integer(*number),
        Value::Text(text) => ValueRef::Text(text.as_bytes()),
    }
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
