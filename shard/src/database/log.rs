//! Ties a write-ahead log to its database.
//!
//! SQLite applies any `-wal` file that it finds beside a database, even one left by another. So
//! each commit writes a random stamp, together with the stamp before it. A log belongs to a file
//! if it mentions the stamp that is in the file itself.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::with_suffix;
use crate::error::Error;

type Stamp = [u8; 16];

/// Stands for the stamp of a file that has never had one.
const NO_STAMP: Stamp = [0; 16];

/// Comes before the two stamps, which end their page. It is not UTF-8, so no text can pass for it.
const MARKER: [u8; 16] = *b"\xFFRunewire stamp\xFF";

/// What a log holds. The layout is that of <https://sqlite.org/fileformat2.html#walformat>.
#[derive(Default)]
pub(super) struct Log {
    pages: HashSet<u64>,
    stamps: HashSet<Stamp>,
}

impl Log {
    pub(super) fn holds_page(&self, number: u64) -> bool {
        self.pages.contains(&number)
    }

    fn read(path: &Path) -> io::Result<Self> {
        use io::ErrorKind::{NotFound, UnexpectedEof};

        let mut log = Self::default();
        match log.read_frames(path) {
            Err(error) if !matches!(error.kind(), NotFound | UnexpectedEof) => Err(error),
            _ => Ok(log),
        }
    }

    fn read_frames(&mut self, path: &Path) -> io::Result<()> {
        let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte));
        let (mut file, mut header, mut frame) = (File::open(path)?, [0; 32], [0; 24]);
        file.read_exact(&mut header)?;
        let page_size @ 512..=65536 = number(&header[8..12]) else { return Ok(()) };
        let mut page = vec![0; page_size as usize];
        loop {
            file.read_exact(&mut frame)?;
            file.read_exact(&mut page)?;
            // Frames with another salt are left from before the log was last emptied.
            if frame[8..16] != header[16..24] {
                return Ok(());
            }
            self.pages.insert(number(&frame[..4]));
            if let [.., MARKER, previous, latest] = page.as_chunks().0 {
                self.stamps.extend([previous, latest]);
            }
        }
    }

    fn belongs_to(&self, database: &Path) -> bool {
        self.pages.is_empty()
            // Alone, a file is unreadable while its own log is partly written into it.
            || database.exists() && self.follows(database).unwrap_or(true)
    }

    /// Reads the file through SQLite, as closing a handle of our own would drop SQLite's locks.
    fn follows(&self, database: &Path) -> rusqlite::Result<bool> {
        /// The byte of the header that is 1 in a file that keeps no log, such as a backup.
        const WRITE_VERSION: usize = 18;

        let bytes = database.as_os_str().as_encoded_bytes();
        let escaped: String = bytes.iter().map(|byte| format!("%{byte:02X}")).collect();
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        let mut alone = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
        let stamp = match is_stamped(&alone)? {
            true => alone.query_one("SELECT latest FROM last_commit", [], |row| row.get(0))?,
            false => NO_STAMP,
        };
        // Release 0.1.0 and other programs write no stamps.
        let stamps_agree = self.stamps.is_empty() || self.stamps.contains(&stamp);
        Ok(stamps_agree && alone.serialize(MAIN_DB)?.get(WRITE_VERSION) != Some(&1))
    }
}

/// Reads the log beside a database, which need not exist, and refuses one that is another's.
pub(super) fn read_own(database: &Path) -> Result<Log, Error> {
    /// A running server may empty its log between our look at the log and at the file.
    const LOOKS: usize = 3;

    // SQLite keeps the log beside the target of a link.
    let target = database.is_symlink().then(|| fs::canonicalize(database).ok()).flatten();
    let path = with_suffix(target.as_deref().unwrap_or(database), "-wal");
    for _ in 0..LOOKS {
        let log = Log::read(&path).map_err(Error::file(&path))?;
        if log.belongs_to(database) {
            return Ok(log);
        }
    }
    Err(Error::ForeignLog { log: path, database: database.into() })
}

pub(super) fn is_enabled(db: &Connection) -> rusqlite::Result<bool> {
    db.pragma_query_value(None, "journal_mode", |row| Ok(row.get_ref(0)?.as_str()? == "wal"))
}

pub(super) fn enable(db: &Connection) -> rusqlite::Result<()> {
    if is_enabled(db)? {
        return Ok(());
    }
    // Only the header changes. A journal on disk, left by a kill, would stop a read-only check.
    db.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL")
}

/// Gives the open transaction a new stamp, and says whether it is the file's first.
pub(super) fn stamp(db: &Connection) -> rusqlite::Result<bool> {
    let is_first = !is_stamped(db)?;
    if is_first {
        db.execute_batch("CREATE TABLE last_commit (marker BLOB, previous BLOB, latest BLOB)")?;
        db.execute("INSERT INTO last_commit VALUES (?1, ?2, ?2)", (MARKER, NO_STAMP))?;
    }
    db.prepare_cached("UPDATE last_commit SET previous = latest, latest = randomblob(16)")?
        .execute([])?;
    Ok(is_first)
}

/// Follows a first stamp, since until then the log would pass for that of any unstamped file.
pub(super) fn empty_into_file(db: &Connection) {
    // The commit is durable either way.
    let _ = db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
}

fn is_stamped(db: &Connection) -> rusqlite::Result<bool> {
    db.prepare_cached("SELECT 1 FROM sqlite_schema WHERE name = 'last_commit'")?.exists([])
}
