use std::fs;
use std::path::{Path, PathBuf};

use super::{RESTORING, existing};
use crate::accounts;
use crate::database::{DataFolder, Format, PartialCopy, sync_folder};
use crate::error::Error;
use crate::store::schema;

/// Accounts are never deleted, so a later copy of them covers every character in the world's.
const COPYING_ORDER: [&Format; 2] = [&schema::FORMAT, &accounts::FORMAT];

/// Copies the data in `data` into the folder `to`, which can then be served in its place.
///
/// The copy is consistent even while a server runs. Nothing in `to` is overwritten, and a backup
/// that fails can be tried again in the same folder.
pub fn back_up(data: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<(), Error> {
    let (from, to) = (existing(data.as_ref())?, empty(to.as_ref())?);
    copy_all(&from, &to)?.into_iter().try_for_each(PartialCopy::finish)
}

/// A folder that a copy may go to, which is created if need be.
pub(crate) fn empty(path: &Path) -> Result<DataFolder, Error> {
    let folder = DataFolder::create(path)?;
    match folder.names()?.iter().all(|name| PartialCopy::is_leftover(name)) {
        true => Ok(folder),
        false => Err(Error::file(path)("this folder is not empty; name a new one for the copy")),
    }
}

/// A new path inside `folder`, for what a restore replaces.
pub(crate) fn place_for_replaced(folder: &Path) -> PathBuf {
    let mut numbered = (1..).map(|number| folder.join(format!("replaced-{number}")));
    numbered.find(|path| !path.exists()).unwrap_or_default()
}

/// Replaces the data in `data` with a copy of the backup in `from`. No server may be using `data`.
///
/// Whatever it replaces, damaged or not, moves to a new folder inside `data`, whose path it gives.
pub fn restore(from: impl AsRef<Path>, data: impl AsRef<Path>) -> Result<Option<PathBuf>, Error> {
    let (from, to) = (existing(from.as_ref())?, DataFolder::create(data.as_ref())?);
    let [source, target] = [&from, &to].map(|folder| fs::canonicalize(folder.path()).ok());
    if source.is_some() && source == target {
        return Err(Error::file(to.path())("this is the data folder itself; name a backup"));
    }
    let _lock = to.lock()?;
    let copies = copy_all(&from, &to)?;

    let marker = to.path().join(RESTORING);
    fs::write(&marker, []).map_err(Error::file(&marker))?;
    sync_folder(to.path())?;
    let kept = set_aside(&to)?;
    copies.into_iter().try_for_each(PartialCopy::finish)?;
    fs::remove_file(&marker).map_err(Error::file(&marker))?;
    sync_folder(to.path())?;
    Ok(kept)
}

fn copy_all(from: &DataFolder, to: &DataFolder) -> Result<Vec<PartialCopy>, Error> {
    let mut copies = Vec::new();
    for format in COPYING_ORDER {
        if let Some(database) = from.inspect(format)? {
            copies.push(database.copy_to(&to.file(format))?);
        }
    }
    Ok(copies)
}

/// Moves the databases, with their logs and their copies in earlier formats, to a new folder.
fn set_aside(folder: &DataFolder) -> Result<Option<PathBuf>, Error> {
    let mut names = folder.names()?;
    names.retain(|name| {
        COPYING_ORDER.iter().any(|format| name.starts_with(format.file))
            && !PartialCopy::is_leftover(name)
    });
    if names.is_empty() {
        return Ok(None);
    }
    let kept = place_for_replaced(folder.path());
    DataFolder::create(&kept)?;
    for name in names {
        let file = folder.path().join(&name);
        fs::rename(&file, kept.join(name)).map_err(Error::file(&file))?;
    }
    sync_folder(&kept)?;
    Ok(Some(kept))
}
