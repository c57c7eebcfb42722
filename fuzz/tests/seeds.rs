//! Every seed passes its check, and the seeds get past the handshakes and logins.

use std::collections::BTreeSet;
use std::fs;

use runewire_fuzz::transports::{proxy, websocket};
use runewire_fuzz::{TARGETS, reading, session, shard};

#[test]
fn every_target_has_seeds_that_pass() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/targets")).unwrap();
    let files = BTreeSet::from_iter(files.map(|it| it.unwrap().file_name().into_string().unwrap()));
    assert_eq!(files, TARGETS.iter().map(|target| format!("{}.rs", target.name)).collect());
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{}", target.name);
        seeds.iter().for_each(|seed| (target.check)(seed));
    }
}

#[test]
fn the_transports_seeds_reach_the_game() {
    let carried = |seeds: Vec<Vec<u8>>, carried: fn(&[u8]) -> usize| {
        seeds.iter().filter(|seed| carried(seed) > 0).count()
    };
    assert_eq!(carried(proxy::seeds(), proxy::carried), 8, "seven headers, and a direct client");
    assert_eq!(carried(websocket::seeds(), websocket::carried), websocket::seeds().len());
}

#[test]
fn every_seed_of_a_file_holds_packets() {
    for seed in reading::log_seeds().iter().chain(&reading::capture_seeds()) {
        let records = reading::records(seed);
        let file = String::from_utf8_lossy(seed);
        assert!(records.iter().any(|it| it.packet().is_some()), "{file}\n{records:?}");
    }
}

#[test]
fn the_shards_seeds_reach_every_flow() {
    let heard = BTreeSet::from_iter(shard::seeds().iter().flat_map(|it| shard::opcodes_heard(it)));
    for (flow, opcode) in [
        ("walking", 0x22),
        ("targets", 0x6C),
        ("trade", 0x6F),
        ("boards", 0x71),
        ("buying", 0x74),
        ("selling", 0x9E),
        ("profiles", 0xB8),
        ("paperdolls", 0x88),
        ("dyes", 0x95),
        ("chat", 0xB2),
        ("books", 0xD4),
        ("gumps", 0xDD),
    ] {
        assert!(heard.contains(&opcode), "{flow}");
    }
}

#[test]
fn the_sessions_seeds_fill_its_world() {
    let mut unseen = BTreeSet::from([
        "action", "backpack", "cursor", "gump", "mobile", "party", "shop", "trade",
    ]);
    for seed in session::seeds() {
        session::watch(&seed, |session| {
            let world = session.world();
            unseen.retain(|part| match *part {
                "action" => !session.is_busy(),
                "backpack" => world.carried().next().is_none(),
                "cursor" => world.cursor().is_none(),
                "gump" => world.gumps().is_empty(),
                "party" => world.party().members.is_empty(),
                "shop" => world.buy_list().is_none(),
                "trade" => world.trades().is_empty(),
                _ => world.mobiles().next().is_none(),
            });
        });
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}
