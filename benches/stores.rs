//! What SQLite and PostgreSQL cost a shard. It reads CPU time from `/proc`, so it needs Linux.
//!
//! Name rows to run only those: `cargo bench --bench stores -- steps million distant logins rush`.

#![cfg_attr(not(unix), no_main)]
#![cfg(unix)]
#![allow(dead_code, reason = "it uses a part of what the tests share")]

#[path = "../tests/support/client.rs"]
mod client;
#[path = "../tests/support/command.rs"]
mod command;
#[path = "../tests/cluster/engine.rs"]
mod engine;
#[path = "../tests/support/postgres.rs"]
mod postgres;
#[path = "../tests/support/relay.rs"]
mod relay;
#[path = "../tests/support/server.rs"]
mod server;
#[path = "../tests/sockets/socket.rs"]
mod socket;

use std::time::{Duration, Instant};
use std::{fs, thread};

use client::Visitor;
use engine::{Engine, Running, patient};
use postgres::TestDatabase;
use relay::Relay;
use runewire::testing::PASSWORD;
use runewire::testing::internals::Host;
use runewire_core::packet::character::CharacterList;
use runewire_core::packet::login::ServerList;
use runewire_core::wire::{Direction, Facet, Hue, Point, Serial};
use runewire_shard::{Context, Place, Rules};

/// How long changes gather before a save starts.
const GATHER: Duration = Duration::from_millis(500);
/// The kit's password at the least cost, so that the rest of a login can be seen.
const CHEAP_HASH: &str =
    "$argon2id$v=19$m=8,t=1,p=1$Is4ac5v4y3Sy6DxNl4uWrQ$lgi7vezvbm9Gzn88UyAoyHh4fjh2Hel7AhwIcJx5YxM";

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_wanted = |row: &str| wanted.is_empty() || wanted.iter().any(|it| it == row);
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    for (row, measure) in [("steps", steps as fn(&str, Engine)), ("million", million)] {
        if is_wanted(row) {
            measure("SQLite", Engine::sqlite());
            Engine::postgres().into_iter().for_each(|engine| measure("PostgreSQL", engine));
        }
    }
    for (row, measure) in
        [("distant", distant as fn(TestDatabase)), ("logins", logins), ("rush", rush)]
    {
        if is_wanted(row) {
            TestDatabase::new().into_iter().for_each(measure);
        }
    }
    print!("load average: {}", fs::read_to_string("/proc/loadavg").unwrap());
}

fn cpu_of(task: &str) -> Duration {
    let statistics = fs::read_to_string(format!("{task}/schedstat")).unwrap_or_default();
    Duration::from_nanos(statistics.split(' ').next().unwrap().parse().unwrap_or(0))
}

/// The CPU time so far of this process's live threads, and of the database's live processes.
fn cpu(database: Option<&TestDatabase>) -> [Duration; 2] {
    let threads = fs::read_dir("/proc/self/task").unwrap().flatten();
    let own = threads.map(|thread| cpu_of(thread.path().to_str().unwrap())).sum();
    let sql = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()";
    let pids = database.map(|database| database.sql(sql)).unwrap_or_default();
    [own, pids.lines().map(|pid| cpu_of(&format!("/proc/{pid}"))).sum()]
}

fn cpu_since(before: [Duration; 2], database: Option<&TestDatabase>) -> [Duration; 2] {
    let now = cpu(database);
    [0, 1].map(|index| now[index].saturating_sub(before[index]))
}

fn make_items(cx: &mut Context<'_>, count: u32) -> Vec<Serial> {
    let at =
        |number: u32| Point::new((100 + number % 2000) as u16, (100 + number / 2000) as u16, 0);
    let make =
        |number| cx.create_item("dagger", 1, Place::Ground { facet: Facet(1), at: at(number) });
    (0..count).map(make).collect::<Result<_, _>>().unwrap()
}

fn steps(name: &str, engine: Engine) {
    const STEPS: u32 = 4000;

    let mut config = patient("Steps");
    config.connections.legal_speed = false;
    config.connections.packets_per_second = std::num::NonZeroU32::MAX;
    let shard = engine.try_start_with(config, Rules::standard()).unwrap();
    let mut player = shard.join("Ada");
    let mut rounds = [(); 5].map(|()| {
        let before = shard.act(|_| cpu_of("/proc/thread-self"));
        for direction in [Direction::EAST, Direction::WEST] {
            player.run(direction, STEPS as usize / 2 - 1);
        }
        (shard.act(|_| cpu_of("/proc/thread-self")) - before) / STEPS
    });
    rounds.sort();
    println!("{name}: a step and a ping take {rounds:.1?} of the packet thread");
}

fn million(name: &str, engine: Engine) {
    let database = if let Engine::Postgres(database) = &engine { Some(database) } else { None };
    let shard = engine.start();
    let items = shard.act(|cx| make_items(cx, 1_000_000));
    wait_for_save(&shard);
    drop(shard);

    let (before, start) = (cpu(database), Instant::now());
    let shard = engine.start();
    let (wall, [own, server]) = (start.elapsed(), cpu_since(before, database));
    println!(
        "{name}: a million items load in {wall:.2?}; CPU {own:.2?} here, {server:.2?} in the server"
    );

    let before = cpu(database);
    let mut saves = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(|round| {
        let some: Vec<_> = items.iter().copied().skip(round).step_by(1000).collect();
        shard.act(move |cx| some.into_iter().for_each(|item| cx.set_hue(item, Hue(33))));
        wait_for_save(&shard)
    });
    saves.sort();
    let [own, server] = cpu_since(before, database).map(|time| time / 9);
    println!(
        "{name}: 1,000 of them are saved in {saves:.0?}; CPU {own:.1?} here, {server:.1?} in the server"
    );
}

/// How long the save of what was just changed takes.
fn wait_for_save(shard: &Running) -> Duration {
    let due = Instant::now() + GATHER;
    thread::sleep(GATHER / 2);
    shard.act(|_| ());
    thread::sleep(due.saturating_duration_since(Instant::now()));
    while !shard.saving.lag().is_zero() {
        thread::sleep(Duration::from_millis(1));
    }
    due.elapsed()
}

/// Creatures stand in for players: each takes five steps and changes one item a second.
fn distant(database: TestDatabase) {
    const SECONDS: u32 = 10;

    let relay = Relay::new(database.address(), Duration::from_millis(25));
    let shard = Running::shard(&database.through(relay.address), patient("Distant"));
    shard.act(|cx| {
        let spot = |number: u16| Point::new(100, 100 + 2 * number, 0);
        let movers =
            Vec::from_iter((0..1000).map(|n| cx.create_mobile("rat", Facet(0), spot(n)).unwrap()));
        let (items, mut turn) = (make_items(cx, 1000), 0);
        cx.every(Duration::from_millis(200), move |cx| {
            turn += 1;
            movers.iter().for_each(|mover| assert!(cx.step_mobile(*mover, Direction::EAST)));
            items.iter().skip(turn % 5).step_by(5).for_each(|it| cx.set_hue(*it, Hue(turn as u16)));
        });
    });
    thread::sleep(Duration::from_secs(2));
    let written = || database.sql("SELECT pg_current_wal_lsn() - '0/0'").parse::<f64>().unwrap();
    let (log, before, start) = (written(), cpu(Some(&database)), Instant::now());
    let mut worst = Duration::ZERO;
    while start.elapsed().as_secs() < SECONDS.into() {
        thread::sleep(Duration::from_millis(5));
        shard.act(|_| ());
        worst = worst.max(shard.saving.lag());
    }
    let server = cpu_since(before, Some(&database))[1] / SECONDS;
    let kib = (written() - log) / start.elapsed().as_secs_f64() / 1024.0;
    println!(
        "50 ms away, 1,000 busy: the oldest unsaved change was {worst:.0?} old; \
         each second takes {server:.1?} of the server's CPU and {kib:.0} KiB of its log"
    );
}

fn accounts(database: &TestDatabase, hash: &str) -> Vec<String> {
    database.sql(&format!(
        "INSERT INTO accounts (name, folded, password, staff)
        SELECT 'a' || n, 'a' || n, {hash}, false FROM generate_series(1, 2000) n"
    ));
    (1..=2000).map(|number| format!("a{number}")).collect()
}

/// From the password to the list of characters, with every limit in force.
fn logins(database: TestDatabase) {
    let mut config = patient("Logins");
    config.connections.exempt_loopback = false;
    config.accounts.logins_per_minute = std::num::NonZeroU32::MAX;
    let shard = Running::shard(&database.url, config);
    let names = accounts(&database, &format!("'{CHEAP_HASH}'"));
    let before = cpu(Some(&database));
    for visitor in names[..500].iter().map(|name| Visitor::named(name)) {
        visitor.present(&shard, visitor.redirect(&shard).key).until::<CharacterList>();
    }
    println!(
        "a login takes {:.2?} of the server's CPU",
        cpu_since(before, Some(&database))[1] / 500
    );
}

fn rush(database: TestDatabase) {
    let shard = Running::shard(&database.url, patient("Rush"));
    engine::open(&database.url).accounts().unwrap().add("Ada", PASSWORD, false).unwrap();
    let names = accounts(&database, "(SELECT password FROM accounts)");
    let (before, start) = (cpu(None), Instant::now());
    let mut waiting: Vec<_> = names.iter().map(|name| Visitor::named(name).knock(&shard)).collect();
    waiting.iter_mut().for_each(|client| drop(client.until::<ServerList>()));
    let (wall, own) = (start.elapsed(), cpu_since(before, None)[0]);
    println!("2,000 logins at once, none refused, take {wall:.1?}; CPU {:.1?} each", own / 2000);
}
