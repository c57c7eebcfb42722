//! `migrate`, `backup` and `restore`, and the samples of each format.

use std::fs;
use std::path::Path;

use runewire::testing::internals::Host;
use runewire::testing::{Login, PASSWORD};
use runewire_shard::Shard;
use tempfile::TempDir;

use crate::engine::{Running, open, patient};
use crate::postgres::TestDatabase;
use crate::processes::run;
use crate::stores::furnish;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/data");

fn on_folder(folder: &Path) -> Running {
    Running::of(|_| Shard::builder(patient("Any")).open(folder)).unwrap()
}

/// Makes a data folder in which each of these accounts has a character, and gives its contents.
fn played(folder: &Path, names: &[&str]) -> Vec<String> {
    let shard = on_folder(folder);
    shard.act(furnish);
    names.iter().for_each(|name| drop(shard.join(name)));
    shard.contents()
}

fn characters(shard: &Running, account: &str) -> Vec<String> {
    let (reply, answer) = std::sync::mpsc::channel();
    let account = account.to_owned();
    let asked = shard.act(move |cx| {
        cx.look_up_account(&*account, move |cx, found| {
            let owned = cx.world().characters(found.unwrap().unwrap().id);
            reply.send(owned.map(|it| it.name.clone()).collect()).unwrap();
        })
    });
    asked.unwrap();
    answer.recv().unwrap()
}

#[test]
fn folders_go_in_and_come_back_whole_and_nothing_is_overwritten() {
    let Some(database) = TestDatabase::new() else { return };
    let home = TempDir::new().unwrap();
    let run = |arguments| run(home.path(), &database.url, arguments);
    let east = played(&home.path().join("east"), &["Ada", "Bram"]);
    let west = played(&home.path().join("west"), &["Cy"]);
    played(&home.path().join("clash"), &["ADA", "Cy", "Dee"]);

    run("migrate --data east --name Atlantic").assert(true, &["checked Atlantic (accounts: 2"]);
    run("migrate --data west --name atlantic").assert(false, &["already has a shard"]);
    run("migrate --data west --name Pacific").assert(true, &[]);
    run("migrate --data clash --name Third").assert(false, &["names:\n  ADA\n  Cy\n"]);
    assert_eq!(
        database.sql("SELECT string_agg(name, ' ' ORDER BY name) FROM accounts"),
        "Ada Bram Cy"
    );

    // Ada and Cy were each the first account of their folder.
    let [atlantic, pacific] =
        ["Atlantic", "Pacific"].map(|name| Running::shard(&database.url, patient(name)));
    assert_eq!((atlantic.contents(), pacific.contents()), (east, west));
    assert_eq!([characters(&atlantic, "Ada"), characters(&pacific, "Cy")], [["Ada"], ["Cy"]]);
    assert!(characters(&pacific, "Ada").is_empty() && characters(&atlantic, "Cy").is_empty());
    run("migrate --to folder --data back --name Pacific").assert(false, &["stop it first"]);
    drop(pacific.log_in(Login::new("Ada", PASSWORD).shard("Pacific").character("Adah")).unwrap());
    let west = pacific.contents();
    drop(pacific);

    run("migrate --to folder --data back").assert(false, &["\"Atlantic\", \"Pacific\""]);
    run("migrate --to folder --data east --name Pacific").assert(false, &["not empty"]);
    run("migrate --to folder --data back --name Pacific").assert(true, &[]);
    let back = on_folder(&home.path().join("back"));
    assert_eq!(back.contents(), west);
    assert_eq!([characters(&back, "Cy"), characters(&back, "Ada")], [["Cy"], ["Adah"]]);
}

#[test]
fn a_backup_of_running_shards_is_restored_whole_or_one_shard_at_a_time() {
    let Some(database) = TestDatabase::new() else { return };
    let home = TempDir::new().unwrap();
    let run = |arguments| run(home.path(), &database.url, arguments);
    let start = || ["Atlantic", "Pacific"].map(|name| Running::shard(&database.url, patient(name)));
    let change = |shard: &Running| {
        shard.act(|cx| cx.create_item("dagger", 1, crate::stores::ground(9)).unwrap());
        shard.wait_until_saved();
        shard.contents()
    };

    let shards = start();
    drop(shards[0].join("Ada"));
    let monday = shards.each_ref().map(change);
    run("backup monday").assert(true, &["Atlantic", "Pacific"]);
    let tuesday = shards.each_ref().map(change);
    run("account add Bram").assert(true, &[]);
    run("restore monday").assert(false, &["stop it first"]);
    drop(shards);

    run("restore monday --name Pacific")
        .assert(true, &["only those that were missing", "replaced-1"]);
    assert_eq!(start().each_ref().map(Running::contents), [tuesday[0].clone(), monday[1].clone()]);
    run("account list").assert(true, &["Bram"]);

    run("restore monday").assert(true, &["replaced-2"]);
    assert!(!run("account list").stdout.contains("Bram"));
    let shards = start();
    assert_eq!(shards.each_ref().map(Running::contents), monday);
    assert_eq!(characters(&shards[0], "Ada"), ["Ada"]);
    assert_eq!(on_folder(&home.path().join("runewire-data/replaced-1")).contents(), tuesday[1]);
}

fn copy_of_sample(name: &str) -> TempDir {
    let copy = TempDir::new().unwrap();
    for file in ["accounts.db", "world.db"] {
        fs::copy(Path::new(SAMPLES).join(name).join(file), copy.path().join(file)).unwrap();
    }
    copy
}

#[test]
fn the_last_releases_folder_goes_in_and_stays_as_it_was() {
    let Some(database) = TestDatabase::new() else { return };
    let folder = copy_of_sample("format-1");
    let before = fs::read(folder.path().join("world.db")).unwrap();
    open(&database.url).import(&folder, None, "Old").unwrap();
    assert_eq!(fs::read(folder.path().join("world.db")).unwrap(), before);
    assert_eq!(
        Running::shard(&database.url, patient("Old")).contents(),
        on_folder(folder.path()).contents()
    );
}

/// The sample is `pg_dump --inserts --no-owner` of the SQLite sample of format 2, after `migrate`.
#[test]
fn the_sample_of_postgres_format_1_opens_whole() {
    let Some(database) = TestDatabase::new() else { return };
    database.sql(&fs::read_to_string(Path::new(SAMPLES).join("postgres-1/dump.sql")).unwrap());
    let folder = copy_of_sample("format-2");
    assert_eq!(
        Running::shard(&database.url, patient("Sample")).contents(),
        on_folder(folder.path()).contents()
    );
    let accounts = runewire_shard::AccountBook::open(&folder).unwrap().list().unwrap();
    assert_eq!(open(&database.url).accounts().unwrap().list().unwrap(), accounts);
}
