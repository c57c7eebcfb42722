//! How costs grow with the size of the world. Name some of the [`PARTS`] to run only those.

#[path = "growth/creatures.rs"]
mod creatures;
#[path = "growth/crowd.rs"]
mod crowd;
#[path = "../terrain/tests/terrain/map.rs"]
mod map;
#[path = "growth/measure.rs"]
mod measure;
#[path = "support/walls.rs"]
mod walls;

use std::path::Path;
use std::task::Waker;
use std::time::{Duration, Instant};
use std::{env, thread};

use measure::{in_child, job_of_child, median, resident_bytes};
use runewire::testing::TestShard;
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::packet::movement::MoveAck;
use runewire_core::service::Service;
use runewire_core::wire::{Direction, Facet, Hue, Point};
use runewire_shard::event::Started;
use runewire_shard::{Config, Context, Order, Place, Rules, Shard};

const PARTS: [(&str, fn()); 5] = [
    ("steps", steps),
    ("saves", saves),
    ("unseen", creatures::unseen),
    ("wandering", creatures::wandering),
    ("paths", creatures::paths),
];

fn main() {
    match job_of_child() {
        Some((job, data)) if job == "creatures" => return creatures::weigh(&data),
        Some((_, data)) => return start_up(&data),
        None => {}
    }
    let wanted: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}

fn steps() {
    for (players, items) in [(100, 100_000), (1000, 100_000), (100, 1_000_000)] {
        let (step, sweep) = step_and_sweep(players, items);
        println!(
            "with {players} players and {items} items elsewhere: step {step:?}, sweep {sweep:?}"
        );
    }
}

fn saves() {
    for items in [100_000, 1_000_000] {
        let data = tempfile::tempdir().unwrap();
        let (pause, whole) = save(data.path(), items);
        println!(
            "save of 1,000 changed items among {items}: {pause:.1?} on the packet thread, {whole:.1?} in all"
        );
        println!("start-up with {items} items: {}", in_child("start-up", data.path()));
    }
}

/// One dagger on every other tile of facet 1, where nobody walks.
fn scatter(cx: &mut Context<'_>, items: u32) {
    for index in 0..items {
        let at = Point::new((index % 2000 * 2) as u16, (index / 2000 * 2) as u16, 0);
        cx.create_item("dagger", 1, Place::Ground { facet: Facet(1), at }).unwrap();
    }
}

/// From a step's bytes to its ack and one watcher's broadcast, through hub and shard. Then the
/// timers of a quiet quarter of a second, which check every connection's deadline.
fn step_and_sweep(players: u16, items: u32) -> (Duration, Duration) {
    let shard = TestShard::builder()
        // Steps follow one another closely, as they do on a server with many players.
        .configure(|config| config.connections.legal_speed = false)
        .extend(move |rules| {
            rules.on_event::<Started>(Order::Normal, move |cx, _| scatter(cx, items))
        })
        .start();
    let _elsewhere = crowd::join(&shard, players);
    let (mut walker, mut watcher) = (shard.join("Walker"), shard.join("Watcher"));

    let directions =
        [Direction::SOUTH, Direction::NORTH].into_iter().flat_map(|way| [way; 10]).cycle();
    let timed = directions.take(5000).map(|direction| {
        let request = walker.connection().step(direction).unwrap();
        let start = Instant::now();
        walker.send(request);
        shard.pass(Duration::from_millis(25));
        let time = start.elapsed();
        walker.until::<MoveAck>();
        watcher.until::<MobileMoving>();
        time
    });
    let step = median(timed.collect());
    let sweeps = (0..500).map(|_| {
        let start = Instant::now();
        shard.pass(Duration::from_millis(250));
        start.elapsed()
    });
    (step, median(sweeps.collect()))
}

/// How long a save holds the packet thread, and how long until it is on disk.
fn save(data: &Path, items: u32) -> (Duration, Duration) {
    let mut rules = Rules::standard();
    rules.on_event::<Started>(Order::Normal, move |cx, _| scatter(cx, items));
    let mut hub = Shard::builder(Config::default()).rules(rules).open(data).unwrap();
    let changed: Vec<_> = hub.game().world().items().take(1000).map(|item| item.serial).collect();
    let (status, mut now) = (hub.game().save_status(), runewire_core::Instant::START);

    let rounds = (1..=21).map(|round| {
        let (shard, network) = hub.parts();
        shard.act(network, |cx| changed.iter().for_each(|item| cx.set_hue(*item, Hue(round))));
        hub.poll(now, Waker::noop());
        now += Duration::from_secs(1);
        let start = Instant::now();
        hub.poll(now, Waker::noop());
        let pause = start.elapsed();
        while !status.lag().is_zero() {
            thread::sleep(Duration::from_micros(100));
            hub.poll(now, Waker::noop());
        }
        (pause, start.elapsed())
    });
    let (pauses, wholes) = rounds.unzip();
    (median(pauses), median(wholes))
}

fn start_up(data: &Path) {
    let start = Instant::now();
    let _hub = Shard::builder(Config::default()).open(data).unwrap();
    let time = start.elapsed();
    let [now, peak] = ["VmRSS", "VmHWM"].map(|kind| resident_bytes(kind) >> 20);
    print!("{time:.2?}, then {now} MiB, and {peak} MiB at the peak");
}
