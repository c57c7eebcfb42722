//! From PostgreSQL to data folders.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{NAME_FILE, Scratch};
use super::tally::{Tally, differs};
use super::{Copied, World, copying_link, has_accounts, saved_worlds};
use crate::accounts::{self, AccountFile, Record, Records};
use crate::data_folder::{back_up, empty, existing};
use crate::database::DataFolder;
use crate::error::Error;
use crate::postgres::connection::{Server, Session};
use crate::postgres::statements::read_table;
use crate::store::{Edit, Table, WorldStore, Writer, schema};

/// One shard, or the accounts alone, on the way out.
struct Staged {
    shard: Option<String>,
    copy: Scratch,
    accounts: Vec<Record>,
    tally: Tally,
}

/// Copies the worlds that `choose` picks. A failure leaves `to` empty.
pub(super) fn export(
    server: &Arc<Server>,
    choose: &dyn Fn(Vec<World>) -> Result<Vec<World>, Error>,
    to: &Path,
) -> Result<Vec<Copied>, Error> {
    let link = copying_link(server, &[])?;
    let db = link.session(server.long_timeout())?;
    db.script("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")?;
    let mut worlds: Vec<_> = choose(saved_worlds(&db)?)?.into_iter().map(Some).collect();
    if worlds.is_empty() {
        if !has_accounts(&db)? {
            return Err(Error::Invalid(format!("there is no Runewire data in {server}")));
        }
        worlds.push(None);
    }
    let to = empty(to)?;
    let staged: Vec<_> =
        worlds.into_iter().map(|world| stage(&db, world)).collect::<Result<_, _>>()?;
    db.script("COMMIT")?;

    let place = |one: &Staged| match &one.shard {
        Some(shard) if staged.len() > 1 => free_name(to.path(), shard),
        _ => to.path().into(),
    };
    let copied: Result<_, _> = staged.iter().map(|one| one.deliver(place(one))).collect();
    copied.inspect_err(|_| clear(&to))
}

fn stage(db: &Session<'_>, world: Option<World>) -> Result<Staged, Error> {
    let (copy, mut tally) = (Scratch::new(None)?, Tally::default());
    let id = world.as_ref().map(|world| world.id);
    let mut accounts = crate::postgres::accounts::all(db, id)?;
    accounts.sort_by_key(|record| record.account.id);
    copy.data.accounts.copy_in(&accounts)?;
    if let Some(id) = id {
        copy.data.world.transact(|file| {
            let mut writer = Writer::new(file);
            Ok(Table::ALL.iter().try_for_each(|&table| {
                read_table(db, id, table, &mut |row| {
                    tally.add(table, row);
                    writer.apply(Edit::Put(table, row)).map_err(Error::file(&copy.path))
                })
            }))
        })??;
    }
    Ok(Staged { shard: world.map(|world| world.name), copy, accounts, tally })
}

impl Staged {
    fn deliver(&self, folder: PathBuf) -> Result<Copied, Error> {
        back_up(&self.copy.path, &folder)?;
        if let Some(shard) = &self.shard {
            let file = folder.join(NAME_FILE);
            fs::write(&file, format!("{shard}\n")).map_err(Error::file(&file))?;
        }

        let written = existing(&folder)?;
        let open = |format| written.inspect(format)?.ok_or_else(|| differs("files"));
        let mut world = open(&schema::FORMAT)?;
        self.tally.check(|table, take| world.read(table, take))?;
        let mut accounts = AccountFile::new(open(&accounts::FORMAT)?).list()?;
        accounts.sort_by_key(|record| record.account.id);
        if accounts != self.accounts {
            return Err(differs("accounts"));
        }
        let [mobiles, items] = [Table::Mobiles, Table::Items].map(|table| self.tally.rows(table));
        Ok(Copied { shard: self.shard.clone(), folder, accounts: accounts.len(), mobiles, items })
    }
}

/// A path inside `parent` that is as much like the shard's name as every system allows.
fn free_name(parent: &Path, shard: &str) -> PathBuf {
    let mut name = shard.replace(|letter: char| !letter.is_alphanumeric(), "_");
    while parent.join(&name).exists() {
        name.push('_');
    }
    parent.join(name)
}

/// Only for a folder that was empty before.
fn clear(folder: &DataFolder) {
    for name in folder.names().unwrap_or_default() {
        let path = folder.path().join(name);
        // The failure that led here is the one to report.
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }
}
