//! Finding an account in an SQLite file by its name, in any letter case.

use rusqlite::{Connection, OptionalExtension, Result};

use crate::ids::AccountId;

/// The account with just this name, or else the only one whose name differs by case.
pub(super) fn find(db: &Connection, name: &str) -> Result<Option<AccountId>> {
    if let Some(id) = exactly(db, name)? {
        return Ok(Some(id));
    }
    let alike = in_any_case(db, name)?;
    Ok(alike.first().copied().filter(|_| alike.len() == 1))
}

/// The index ignores case only in ASCII, so each other letter is tried both ways. Only spellings
/// that begin some name are carried on, which keeps this to a few searches of the index.
pub(super) fn in_any_case(db: &Connection, name: &str) -> Result<Vec<AccountId>> {
    let mut begins_a_name =
        db.prepare_cached("SELECT 1 FROM accounts WHERE name BETWEEN ?1 AND ?1 || char(0x10FFFF)")?;
    let mut spellings = vec![String::new()];
    for letter in name.chars() {
        let Some(other) = other_case(letter) else {
            spellings.iter_mut().for_each(|spelling| spelling.push(letter));
            continue;
        };
        for start in std::mem::take(&mut spellings) {
            for spelling in [letter, other].map(|next| format!("{start}{next}")) {
                if begins_a_name.exists([&spelling])? {
                    spellings.push(spelling);
                }
            }
        }
    }
    spellings.iter().filter_map(|spelling| exactly(db, spelling).transpose()).collect()
}

fn exactly(db: &Connection, name: &str) -> Result<Option<AccountId>> {
    db.prepare_cached("SELECT id FROM accounts WHERE name = ?1")?
        .query_one([name], |row| row.get(0).map(AccountId))
        .optional()
}

fn other_case(letter: char) -> Option<char> {
    let mut cases = letter.to_lowercase().chain(letter.to_uppercase());
    cases.find(|other| *other != letter && !other.is_ascii())
}
