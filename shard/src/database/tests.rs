use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{DataFolder, Database, Format};
use crate::error::Error;

const CREATE: &str = "CREATE TABLE notes (text TEXT)";
const FIRST: Format = Format { file: "notes.db", application_id: *b"test", migrations: &[CREATE] };
const SECOND: Format =
    Format { migrations: &[CREATE, "ALTER TABLE notes ADD COLUMN author TEXT"], ..FIRST };
const LOG: &str = "notes.db-wal";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("odd %41#name").tempdir().unwrap())
    }

    fn open(&self, format: &Format) -> Result<Database, Error> {
        let folder = DataFolder::at(self.0.path());
        folder.inspect(format)?;
        folder.open_inspected(format)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn with(self, name: &str, bytes: &[u8]) -> Self {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    /// What a kill at this moment would leave.
    fn killed(&self) -> Self {
        Self::new().with(FIRST.file, &self.read(FIRST.file)).with(LOG, &self.read(LOG))
    }

    #[track_caller]
    fn assert_log_is_refused(&self) {
        let log = self.read(LOG);
        assert!(matches!(self.open(&FIRST), Err(Error::ForeignLog { .. })));
        assert!(self.read(LOG) == log);
    }
}

const ADD: &str = "INSERT INTO notes (text) VALUES (hex(randomblob(1500)))";

fn add_notes(database: &Database, count: usize) {
    for _ in 0..count {
        database.transact(|db| db.execute(ADD, [])).unwrap();
    }
}

fn run(database: &Database, sql: &str) {
    database.with(|db| db.execute_batch(sql)).unwrap();
}

fn notes(database: &Database) -> i64 {
    database.with(|db| db.query_one("SELECT count(*) FROM notes", [], |row| row.get(0))).unwrap()
}

fn copy_of(database: &Database) -> Folder {
    let copy = Folder::new();
    database.copy_to(&copy.0.path().join(FIRST.file)).unwrap().finish().unwrap();
    copy
}

#[test]
fn a_log_is_applied_to_its_own_file_and_to_no_other() {
    let live = Folder::new();
    let database = live.open(&FIRST).unwrap();
    add_notes(&database, 9);
    run(&database, "PRAGMA wal_checkpoint");
    let earlier = live.read(FIRST.file);
    add_notes(&database, 1);
    run(&database, "PRAGMA wal_checkpoint");
    add_notes(&database, 2);
    let (backup, served) = (copy_of(&database), copy_of(&database));
    drop(served.open(&FIRST).unwrap());
    let stranger = Folder::new();
    drop(stranger.open(&FIRST).unwrap());

    assert_eq!(notes(&live.killed().open(&FIRST).unwrap()), 12);
    for other in [backup, served, stranger].map(|it| it.read(FIRST.file)).iter().chain([&earlier]) {
        live.killed().with(FIRST.file, other).assert_log_is_refused();
    }
    Folder::new().with(LOG, &live.read(LOG)).assert_log_is_refused();
}

#[test]
fn a_log_without_stamps_is_applied_but_not_to_a_backup() {
    let live = Folder::new();
    let database = live.open(&FIRST).unwrap();
    run(&database, ADD);
    assert_eq!(notes(&live.killed().open(&FIRST).unwrap()), 1);
    live.killed().with(FIRST.file, &copy_of(&database).read(FIRST.file)).assert_log_is_refused();
}

#[test]
fn a_kill_anywhere_in_a_migration_or_its_checkpoint_leaves_one_whole_format() {
    let live = Folder::new();
    add_notes(&live.open(&FIRST).unwrap(), 3);
    let database = live.open(&SECOND).unwrap();
    add_notes(&database, 2);
    let (before, log) = (live.read(FIRST.file), live.read(LOG));
    run(&database, "PRAGMA wal_checkpoint");
    let after = live.read(FIRST.file);

    let mut formats = Vec::new();
    for length in (0..log.len()).step_by(2000) {
        let killed = Folder::new().with(FIRST.file, &before).with(LOG, &log[..length]);
        let found = DataFolder::at(killed.0.path()).inspect(&SECOND).unwrap().unwrap();
        let format: u32 = found.pragma("user_version").unwrap();
        let has_column = found.with(|db| db.prepare("SELECT author FROM notes").map(drop)).is_ok();
        assert!(notes(&found) >= 3 && has_column == (format == 2));
        formats.push(format);
    }
    formats.dedup();
    assert_eq!(formats, [1, 2]);
    for length in (0..after.len()).step_by(2048) {
        let torn = [&after[..length], before.get(length..).unwrap_or_default()].concat();
        let killed = Folder::new().with(FIRST.file, &torn).with(LOG, &log);
        assert_eq!(notes(&killed.open(&SECOND).unwrap()), 5);
    }
}

#[test]
fn a_migration_first_puts_the_old_file_beside_it_and_is_all_or_nothing() {
    let live = Folder::new();
    let database = live.open(&FIRST).unwrap();
    add_notes(&database, 3);
    let folder = live.killed().with("notes.db.format-1.partial", b"left by a kill");

    let faulty = Format { migrations: &[CREATE, "DELETE FROM notes; not SQL"], ..FIRST };
    assert!(folder.open(&faulty).is_err());
    assert_eq!(notes(&folder.open(&FIRST).unwrap()), 3);

    assert_eq!(notes(&folder.open(&SECOND).unwrap()), 3);
    assert!(matches!(folder.open(&FIRST), Err(Error::Newer { .. })));
    let old = Folder::new().with(FIRST.file, &folder.read("notes.db.format-1"));
    assert_eq!(notes(&old.open(&FIRST).unwrap()), 3);
}

#[test]
fn a_file_cut_short_by_any_amount_is_refused_and_left_untouched() {
    let whole = Folder::new();
    add_notes(&whole.open(&FIRST).unwrap(), 3);
    let bytes = whole.read(FIRST.file);
    for missing in (1..=64).chain([4095, 4096, 4097, bytes.len()]) {
        let short = &bytes[..bytes.len() - missing];
        let folder = Folder::new().with(FIRST.file, short);
        assert!(matches!(folder.open(&FIRST), Err(Error::Damaged { .. })), "{missing}");
        assert!(folder.read(FIRST.file) == short);
    }
}

#[test]
fn commits_are_synced_in_full() {
    let folder = Folder::new();
    let database = folder.open(&FIRST).unwrap();
    assert_eq!(["synchronous", "fullfsync"].map(|it| database.pragma::<u8>(it).unwrap()), [2, 1]);
    assert!(super::sync_folder(Path::new("")).is_ok(), "the parent of a bare name");
}
