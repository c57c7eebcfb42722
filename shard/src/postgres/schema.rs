//! Making the tables, and bringing them to the current format.

use std::sync::Arc;

use super::connection::{Columns, Server, Session};
use crate::error::Error;

/// The SQL that takes format `n` to `n + 1`. Released entries never change.
const MIGRATIONS: &[&str] = &[include_str!("format_1.sql")];

/// The advisory lock that makes processes take turns.
const LOCK: i64 = i64::from_be_bytes(*b"Runewire");

/// The move is one transaction, and any number of processes may ask for it at once.
pub(super) fn migrate(server: &Arc<Server>) -> Result<(), Error> {
    let link = server.link()?.starting_with("SET statement_timeout = 0;");
    let db = link.session(server.long_timeout())?;
    if format(&db, server)? == MIGRATIONS.len() {
        return Ok(());
    }
    // Not a transaction's lock, as the catalogue is sure to be read anew only in a new transaction.
    // It goes with the connection; the timeout ends one whose process froze.
    db.script(&format!("BEGIN; SELECT pg_advisory_lock({LOCK}); COMMIT AND CHAIN"))?;
    let found = format(&db, server)?;
    if found == 0 {
        begin(&db, server)?;
    }
    let (steps, latest) = (MIGRATIONS[found..].concat(), MIGRATIONS.len());
    db.script(&format!(
        "{steps}; UPDATE runewire_format SET version = {latest}; COMMIT; SELECT pg_advisory_unlock({LOCK})"
    ))
}

/// 0 for a database without our tables.
fn format(db: &Session<'_>, server: &Server) -> Result<usize, Error> {
    if db.query("SELECT WHERE to_regclass('runewire_format') IS NOT NULL", &[])?.is_empty() {
        return Ok(0);
    }
    let rows = db.query("SELECT version FROM runewire_format", &[])?;
    let found = rows.first().map(|row| row.column::<i32>(0)).transpose()?.map(u32::try_from);
    let (path, supported) = (server.to_string().into(), MIGRATIONS.len() as u32);
    match found {
        Some(Ok(found)) if found > supported => Err(Error::Newer { path, found, supported }),
        Some(Ok(found @ 1..)) => Ok(found as usize),
        _ => Err(Error::Damaged { path, fault: "its format is not recorded".into() }),
    }
}

/// Makes the first schema of the search path, if it may, and the table that records the format.
fn begin(db: &Session<'_>, server: &Server) -> Result<(), Error> {
    let sql = "SELECT current_setting('server_encoding'), quote_ident(first),
            current_schema() IS DISTINCT FROM first
                AND (current_schema() IS NULL OR has_database_privilege(current_database(), 'CREATE'))
        FROM unnest(parse_ident(split_part(current_setting('search_path'), ',', 1))) first";
    for row in db.query(sql, &[])? {
        let (encoding, schema): (&str, &str) = (row.column(0)?, row.column(1)?);
        if !matches!(encoding, "UTF8" | "SQL_ASCII") {
            return Err(Error::Invalid(format!(
                "{server} is in {encoding}, which cannot hold all that players write; make one with `createdb -E UTF8 -T template0`"
            )));
        }
        if row.column(2)? {
            db.script(&format!("CREATE SCHEMA {schema}"))?;
        }
    }
    db.script(
        "CREATE TABLE runewire_format (version integer NOT NULL);
        INSERT INTO runewire_format VALUES (0)",
    )
}
