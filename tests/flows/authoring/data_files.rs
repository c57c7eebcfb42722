use std::fs;
use std::path::PathBuf;

use runewire::testing::{TestShard, TestShardBuilder};
use runewire_core::packet::mobile::Notoriety;
use runewire_core::wire::{Body, Layer, Serial};
use runewire_shard::{Area, Config, SpawnPoint};
use tempfile::TempDir;

use super::log::logged;
use super::{FACET, SECOND, START, change, crash_after_a_save, create, east, ground, mobile, put};

const ORC: &str = "
[orc]
name = 'an orc'
body = 0x11
notoriety = 'murderer'
hits = 60
wears = ['sword']
carries = { gold = 70 }
data = { damage = 8 }";

const CAMP: &str = "
[camp]
kind = 'orc'
count = 3
area = { from = [640, 850], to = [644, 854] }
delay_seconds = 30";

type Files = fn(&mut Config) -> &mut Vec<PathBuf>;
const ITEMS: Files = |config| &mut config.shard.item_files;
const MOBILES: Files = |config| &mut config.shard.mobile_files;
const SPAWNS: Files = |config| &mut config.shard.spawn_files;

/// The files are `0.toml`, `1.toml` and so on.
fn with_files(folder: &TempDir, files: &[(Files, &[u8])]) -> TestShardBuilder {
    TestShard::builder().configure(|config| {
        for (number, (list, bytes)) in files.iter().enumerate() {
            let path = folder.path().join(format!("{number}.toml"));
            fs::write(&path, bytes).unwrap();
            list(config).push(path);
        }
    })
}

fn camp(folder: &TempDir, spawns: &str) -> TestShard {
    with_files(folder, &[(MOBILES, ORC.as_bytes()), (SPAWNS, spawns.as_bytes())]).start()
}

fn all(shard: &TestShard, kind: &str) -> Vec<Serial> {
    let mut found = shard.act(|cx| {
        let alike = cx.world().creatures().filter(|it| it.kind().unwrap().key == kind);
        Vec::from_iter(alike.map(|it| it.serial))
    });
    found.sort();
    found
}

#[test]
fn staff_add_and_remove_a_creature_of_a_kind_from_a_file() {
    #[derive(serde::Deserialize)]
    struct Fighter {
        damage: u16,
    }

    let folder = TempDir::new().unwrap();
    let shard = camp(&folder, "");
    let mut warden = shard.join_as_staff();
    warden.say(".add orc");
    let serial = all(&shard, "orc")[0];
    let shown = warden.world().mobile(serial).unwrap();
    assert_eq!((shown.body(), shown.notoriety()), (Body(0x11), Notoriety::MURDERER));
    assert!(warden.world().worn(serial, Layer::ONE_HANDED).is_some());
    let orc = mobile(&shard, serial);
    assert_eq!((orc.hits.current(), shard.act(|cx| cx.count_in(serial, "gold"))), (60, 70));
    assert_eq!(orc.kind().unwrap().data.read::<Fighter>().unwrap().damage, 8);
    warden.say(".remove");
    warden.target(serial);
    assert_eq!((all(&shard, "orc"), warden.world().mobile(serial)), (vec![], None));
}

#[test]
fn a_spawn_point_keeps_its_count_after_its_delay_and_across_a_crash() {
    let folder = TempDir::new().unwrap();
    let shard = camp(&folder, CAMP);
    let (orcs, area) = (all(&shard, "orc"), shard.act(|cx| cx.spawn_point("camp").unwrap().area));
    assert!(orcs.iter().all(|orc| area.contains(FACET, mobile(&shard, *orc).position.at)));
    change(&shard, orcs[1], |it| it.hits.lower(1));
    crash_after_a_save(&shard);
    assert_eq!((all(&shard, "orc"), mobile(&shard, orcs[1]).hits.current()), (orcs.clone(), 59));

    shard.act(|cx| cx.remove_mobile(orcs[0]));
    shard.pass(10 * SECOND);
    shard.act(|cx| cx.remove_mobile(orcs[2]));
    let counts = [19, 1, 9, 1, 99].map(|seconds| {
        shard.pass(seconds * SECOND);
        all(&shard, "orc").len()
    });
    assert_eq!(counts, [1, 2, 2, 3, 3]);
}

#[test]
fn an_edit_to_a_spawn_file_holds_from_the_next_start() {
    let folder = TempDir::new().unwrap();
    let shard = camp(&folder, CAMP);
    let orcs = all(&shard, "orc");
    let restart_with = |text: &str| {
        fs::write(folder.path().join("1.toml"), text).unwrap();
        shard.restart();
    };
    restart_with(&CAMP.replace("count = 3", "count = 2\nwanders = true"));
    assert_eq!(all(&shard, "orc"), orcs[..2]);
    assert!(shard.act(|cx| cx.wandering(orcs[0]).is_some()));
    restart_with(&CAMP.replace("'orc'", "'Horse'"));
    assert_eq!([all(&shard, "orc").len(), all(&shard, "horse").len()], [0, 3]);
    restart_with("");
    assert_eq!(all(&shard, "horse").len(), 3, "a file that was left out destroys nothing");
}

#[test]
fn a_spawn_point_that_is_set_in_play_is_saved_and_goes_with_its_creatures() {
    let shard = TestShard::standard();
    let mut point = SpawnPoint::new("horse", Area::around(FACET, east(5), 2));
    (point.count, point.wanders) = (2, true);
    shard.act(|cx| cx.set_spawn_point("Stable", point.clone())).unwrap();
    crash_after_a_save(&shard);
    let horses = all(&shard, "horse");
    assert_eq!((horses.len(), shard.act(|cx| cx.wandering(horses[0]))), (2, Some(point.area)));
    assert_eq!(shard.act(|cx| cx.remove_spawn_point("stable")), Some(point));
    shard.pass(100 * SECOND);
    assert_eq!(all(&shard, "horse"), []);
}

#[test]
fn a_faulty_file_stops_the_start_and_names_its_line() {
    let folder = TempDir::new().unwrap();
    for (list, text, cause) in [
        (MOBILES, "\n[orc]\nbody = 1\nwears = ['cape']", "no item kind"),
        (MOBILES, "\n[orc]\nbody = 1\nwears = ['sword', 'dagger']", "taken"),
        (MOBILES, "[orc]\nbdoy = 1", "bdoy"),
        (SPAWNS, CAMP, "no mobile kind"),
        (
            SPAWNS,
            "\n[a]\nkind = 'rat'\narea = { from = [1, 1], to = [1, 60000] }",
            "not on the map",
        ),
    ] {
        let fault = with_files(&folder, &[(list, text.as_bytes())]).try_start().unwrap_err();
        let fault = fault.to_string();
        assert!(["0.toml", "line 2", cause].iter().all(|part| fault.contains(part)), "{fault}");
    }
}

#[test]
fn an_unknown_behaviour_is_reported_with_the_known_ones() {
    let folder = TempDir::new().unwrap();
    let text = b"[tub]\ngraphic = 1\nbehaviour = 'dyetub'\n[box]\ngraphic = 2\nbehaviour = 'dyes'";
    let log = logged(|| drop(with_files(&folder, &[(ITEMS, text)]).start()));
    assert!(["line 1", "\"dyetub\"", "dye_tub"].iter().all(|part| log.contains(part)), "{log}");
    assert!(!log.contains("[box]"), "{log}");
}

#[test]
fn every_sort_of_file_may_be_in_utf_16() {
    let folder = TempDir::new().unwrap();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let [items, mobiles, spawns] =
            ["[ale]\ngraphic = 1\nname = 'Bière'", ORC, CAMP].map(|text| {
                let text = format!("\u{feff}{text}\n").replace('\n', "\r\n");
                Vec::from_iter(text.encode_utf16().flat_map(order))
            });
        let shard =
            with_files(&folder, &[(ITEMS, &items), (MOBILES, &mobiles), (SPAWNS, &spawns)]).start();
        assert_eq!(super::item(&shard, put(&shard, "ale", 1, ground(START))).label(), "Bière");
        assert_eq!(all(&shard, "orc").len(), 3);
    }
}

#[test]
fn a_creature_outlives_the_loss_of_its_kind() {
    let mut shard = TestShard::extended(|rules| rules.add_mobile_kinds(ORC));
    let orc = create(&shard, "orc", east(1));
    let log = logged(|| shard.restart_with(|it| it.rules(runewire_shard::Rules::standard)));
    assert!(log.contains("orc"), "{log}");
    assert_eq!(shard.join("Ada").click(orc).messages(), ["an orc"]);
}
