//! The formats of `world.db`: what each holds, and the way from one to the next.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::task::Waker;
use std::{env, fs, thread};

use runewire_core::Instant;
use runewire_core::packet::mobile::Notoriety;
use runewire_core::service::{Output, Service};
use runewire_core::wire::{Facet, Point, Serial};
use runewire_shard::{Area, Config, Context, Mobile, Owner, Saved, Shard, SpawnPoint, back_up};
use rusqlite::{Connection, OpenFlags};
use serde::{Deserialize, Serialize};

use crate::data::{assert_whole, databases};
use crate::server::{KillOnDrop, Setup, Signal};
use crate::socket::wait_until;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/data");
const OLD_COPY: &str = "world.db.format-1";
const FIELD: Point = Point::new(3000, 3000, 0);

fn with_sample(name: impl AsRef<Path>) -> Setup {
    let setup = Setup::new();
    fs::create_dir(setup.data()).unwrap();
    for (file, bytes) in databases(&Path::new(SAMPLES).join(name)) {
        fs::write(setup.data().join(file.file_name().unwrap()), bytes).unwrap();
    }
    setup
}

/// Opens the data in this process, acts on it and saves.
fn visit(setup: &Setup, action: fn(&mut Context<'_>)) {
    let mut hub = Shard::builder(Config::default()).open(setup.data()).unwrap();
    let (shard, network) = hub.parts();
    shard.act(network, action);
    hub.handle_shutdown(Instant::START);
    wait_until(|| hub.poll(Instant::START, Waker::noop()) == Output::Finished);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Note {
    text: String,
    numbers: Vec<i64>,
}

impl Saved for Note {
    const KEY: &str = "note";
}

fn note(number: usize) -> Note {
    Note { text: "\"Grüße\"\n世界".into(), numbers: vec![i64::MIN, number as i64] }
}

fn rats() -> SpawnPoint {
    let mut point = SpawnPoint::new("rat", Area::around(Facet(1), FIELD, 5));
    (point.count, point.delay_seconds, point.wanders) = (3, 90, true);
    point
}

fn owners(cx: &Context<'_>, creature: Serial, item: Serial) -> [Owner; 4] {
    let account = cx.world().mobiles().find_map(Mobile::account).unwrap();
    [creature.into(), item.into(), Owner::Account(account), Owner::World]
}

/// Sets one of everything that format 2 added.
fn add_format_2(cx: &mut Context<'_>) {
    let bram = cx.create_mobile("villager", Facet(0), FIELD).unwrap();
    let changed = cx.change_mobile(bram, |bram| {
        (bram.name, bram.notoriety) = ("Bram".into(), Notoriety::MURDERER);
        (bram.is_hidden, bram.is_frozen) = (true, true);
        for (gauge, max) in [(&mut bram.hits, 70), (&mut bram.mana, 80), (&mut bram.stamina, 90)] {
            gauge.set_max(max);
            gauge.set(max / 10);
        }
    });
    changed.unwrap();
    let sword = cx.wear(bram, "sword").unwrap();
    let changed = cx.change_item(sword, |sword| {
        sword.is_movable = false;
        sword.set_name("Жало");
        *sword.tooltip_mut() = vec!["Sharp".into(), "Old".into()];
    });
    changed.unwrap();
    for (number, owner) in owners(cx, bram, sword).into_iter().enumerate() {
        cx.set_saved(owner, note(number));
    }
    cx.set_spawn_point("cellar", rats()).unwrap();
}

fn assert_format_2(cx: &mut Context<'_>) {
    let world = cx.world();
    let bram = world.creatures().find(|it| it.name == "Bram").unwrap();
    assert_eq!((&*bram.kind().unwrap().key, bram.position.at), ("villager", FIELD));
    assert_eq!((bram.notoriety, bram.is_hidden, bram.is_frozen), (Notoriety::MURDERER, true, true));
    let gauges = [bram.hits, bram.mana, bram.stamina].map(|it| (it.current(), it.max()));
    assert_eq!(gauges, [(7, 70), (8, 80), (9, 90)]);

    let sword = world.contents(bram.serial).find(|it| it.kind.key == "sword").unwrap();
    assert_eq!((sword.name(), sword.is_movable), (Some("Жало"), false));
    assert_eq!(sword.tooltip(), ["Sharp", "Old"]);
    for (number, owner) in owners(cx, bram.serial, sword.serial).into_iter().enumerate() {
        assert_eq!(cx.saved(owner), Some(&note(number)));
    }

    assert_eq!(cx.spawn_point("cellar"), Some(&rats()));
    let spawned = Vec::from_iter(world.mobiles_in(rats().area));
    assert_eq!(spawned.len(), 3, "the point knows its own creatures, and makes no more");
    assert!(spawned.iter().all(|rat| cx.wandering(rat.serial) == Some(rats().area)));
}

/// The samples never change. Each is the one before it, with all that its format added. To write a
/// new one, extend this test and run it with `RUNEWIRE_NEW_SAMPLE` naming the folder.
#[test]
fn a_migrated_world_keeps_all_that_the_newest_format_adds() {
    let setup = with_sample("format-1");
    visit(&setup, add_format_2);
    if let Some(folder) = env::var_os("RUNEWIRE_NEW_SAMPLE") {
        back_up(setup.data(), folder).unwrap();
    }
    visit(&setup, assert_format_2);
    let newest = format!("format-{}", setup.saved("PRAGMA user_version"));
    assert!(Path::new(SAMPLES).join(&newest).exists(), "there is no sample of {newest}");
}

#[test]
fn the_sample_of_every_format_opens_whole() {
    let names = fs::read_dir(SAMPLES).unwrap().map(|entry| entry.unwrap().file_name());
    for format in 1..=names.filter(|name| name.to_string_lossy().starts_with("format-")).count() {
        let setup = with_sample(format!("format-{format}"));
        assert_eq!(setup.saved("PRAGMA user_version"), format as i64);
        let mut server = setup.start();
        assert_whole(&server);
        assert!(server.stop(Signal::SIGTERM).success());
        assert!(!server.log().contains("of a kind that no"), "{}", server.log());
        if format >= 2 {
            visit(&setup, assert_format_2);
        }
    }
}

/// The format of a world, with the columns and the number of rows of each of its tables.
fn outline(file: &Path) -> (u32, BTreeMap<String, (String, i64)>) {
    let db = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
    let count = |table: &str| {
        db.query_one(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
    };
    let tables =
        "SELECT name, sql FROM sqlite_schema WHERE type = 'table' AND name != 'last_commit'";
    let mut tables = db.prepare(tables).unwrap();
    let tables = tables.query_map([], |row| {
        let name: String = row.get(0)?;
        Ok((name.clone(), (row.get(1)?, count(&name))))
    });
    let format = db.query_one("PRAGMA user_version", [], |row| row.get(0)).unwrap();
    (format, tables.unwrap().map(Result::unwrap).collect())
}

fn sizes(folder: &Path) -> BTreeMap<PathBuf, u64> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.len()))).collect()
}

/// Starts a server, and kills it once its folder has been seen to change so many times.
fn kill_after_changes(setup: &Setup, changes: usize) {
    let mut seen = sizes(&setup.data());
    let child = setup.command().stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = KillOnDrop(child.unwrap());
    let mut stdout = child.0.stdout.take().unwrap();
    let greeting = thread::spawn(move || stdout.read(&mut [0]));
    for _ in 0..changes {
        while !greeting.is_finished() && sizes(&setup.data()) == seen {
            thread::yield_now();
        }
        seen = sizes(&setup.data());
    }
}

/// The database's own tests cut its log at every length. This is the real server and schema.
#[test]
fn a_kill_in_a_migration_leaves_the_old_format_or_the_new_with_a_copy_of_the_old() {
    let old = outline(&Path::new(SAMPLES).join("format-1/world.db"));
    for changes in (0..500).step_by(3) {
        let setup = with_sample("format-1");
        kill_after_changes(&setup, changes);
        let found = outline(&setup.data().join("world.db"));
        let (is_migrated, copy) = (found.0 > 1, setup.data().join(OLD_COPY));
        assert!(is_migrated || found == old, "after {changes} changes: {found:?}");
        assert!(!(is_migrated || copy.exists()) || outline(&copy) == old);

        assert_whole(&setup.start());
        assert!(outline(&copy) == old);
        if is_migrated {
            return;
        }
    }
    panic!("the world was never migrated");
}

#[test]
fn a_world_that_cannot_be_copied_is_not_migrated() {
    let setup = with_sample("format-1");
    fs::create_dir_all(setup.data().join(OLD_COPY).join("in the way")).unwrap();
    assert!(setup.refusal().contains(OLD_COPY));
    assert_eq!(setup.saved("PRAGMA user_version"), 1);
}

#[test]
fn a_backup_of_any_format_that_is_refused_is_left_untouched() {
    let in_itself = "UPDATE items SET parent = serial, x = 0, y = 0 WHERE kind = 'backpack'";
    for (sample, harm) in [
        ("format-1", in_itself),
        ("format-1", "UPDATE mobiles SET x = -1"),
        // This fails the migration's last statement.
        ("format-1", "CREATE TABLE saved (x)"),
        ("format-2", in_itself),
    ] {
        let setup = with_sample(sample);
        Connection::open(setup.data().join("world.db")).unwrap().execute_batch(harm).unwrap();
        let before = databases(&setup.data());
        let message = setup.refusal();
        assert!(message.contains("world.db") && !message.contains("partial"), "{message}");
        assert!(databases(&setup.data()) == before, "{harm}: {message}");
        assert_eq!(sizes(&setup.data()).len(), 3, "the two databases and the lock");
    }
}
