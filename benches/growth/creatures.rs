//! What creatures cost: when nobody is near, when they wander in sight, and when they seek a way.

use std::path::Path;
use std::time::Duration;

use runewire::testing::TestShard;
use runewire_core::packet::mobile::MobileMoving;
use runewire_core::wire::{Facet, Point};
use runewire_shard::event::CreatureMoved;
use runewire_shard::{Config, Order, Rules, Shard};
use runewire_terrain::Goal;

use crate::crowd::join;
use crate::measure::{cpu_time, in_child, median, resident_bytes};
use crate::walls;

const SECOND: Duration = Duration::from_secs(1);
/// Players start on facet 0 or 1.
const WILDS: Facet = Facet(2);
const UNSEEN: u32 = 100_000;

/// Spawn points in rows of 32, each keeping `count` wandering rats in a square of its own.
#[derive(Clone, Copy)]
struct Fields {
    points: u16,
    count: u16,
    side: u16,
    pitch: u16,
}

impl Fields {
    const UNSEEN: Self = Self { points: 1000, count: 100, side: 30, pitch: 40 };

    fn corner(self, point: u16) -> Point {
        Point::new(50 + point % 32 * self.pitch, 50 + point / 32 * self.pitch, 0)
    }

    fn rules(self) -> Rules {
        let mut rules = Rules::standard();
        let table = |point| {
            let (Point { x, y, .. }, count, facet) = (self.corner(point), self.count, WILDS.0);
            let (from, to) = ([x, y], [x + self.side - 1, y + self.side - 1]);
            format!(
                "[field_{point}]\nkind = 'rat'\ncount = {count}\nwanders = true\n\
                 area = {{ facet = {facet}, from = {from:?}, to = {to:?} }}\n"
            )
        };
        rules.add_spawn_points(&(0..self.points).map(table).collect::<String>());
        rules
    }
}

/// The first child spawns them and the second loads them.
pub(crate) fn unseen() {
    let data = tempfile::tempdir().unwrap();
    println!("100,000 creatures, just spawned: {}", in_child("creatures", data.path()));
    println!("100,000 creatures, after a restart: {}", in_child("creatures", data.path()));

    let shard = TestShard::new(|| Fields::UNSEEN.rules());
    let _elsewhere = join(&shard, 100);
    shard.pass(SECOND);
    let percent = percent_of_a_core(cpu_time(|| shard.pass(600 * SECOND)) / 600);
    println!("100,000 creatures and 100 players elsewhere: {percent:.3}% of a core");
}

/// All that the shard holds is put down to its creatures.
pub(crate) fn weigh(data: &Path) {
    let before = resident_bytes("VmRSS");
    let hub = Shard::builder(Config::default()).rules(Fields::UNSEEN.rules()).open(data).unwrap();
    assert_eq!(hub.game().world().creatures().count(), UNSEEN as usize);
    let each = |kind| (resident_bytes(kind) - before) / u64::from(UNSEEN);
    print!("{} bytes each, and {} at the peak", each("VmRSS"), each("VmHWM"));
}

pub(crate) fn wandering() {
    for (name, fields) in [
        ("spread evenly", Fields { points: 1000, count: 10, side: 20, pitch: 20 }),
        ("in 100 villages", Fields { points: 100, count: 100, side: 18, pitch: 64 }),
    ] {
        wander(name, fields);
    }
}

#[derive(Default)]
struct Steps(usize);

fn wander(name: &str, fields: Fields) {
    const SECONDS: usize = 21;

    let shard = TestShard::new(move || {
        let mut rules = fields.rules();
        rules.on_event::<CreatureMoved>(Order::Normal, |cx, _| cx.shared_mut::<Steps>().0 += 1);
        rules
    });
    let mut players = join(&shard, 1000);
    for (point, player) in (0..fields.points).cycle().zip(&players) {
        let Point { x, y, z } = fields.corner(point);
        let middle = Point::new(x + fields.side / 2, y + fields.side / 2, z);
        shard.act(|cx| cx.teleport_mobile(player.serial(), WILDS, middle)).unwrap();
    }
    let mut catch_up = || -> usize {
        players.iter_mut().map(|player| player.sync().all::<MobileMoving>().len()).sum()
    };
    shard.pass(2 * SECOND);
    catch_up();
    shard.act(|cx| cx.set_shared(Steps(0)));

    let mut shown = 0;
    let times = (0..SECONDS).map(|_| {
        let time = cpu_time(|| shard.pass(SECOND));
        shown += catch_up();
        time
    });
    let percent = percent_of_a_core(median(times.collect()));
    let (steps, shown) = (shard.act(|cx| cx.shared_mut::<Steps>().0) / SECONDS, shown / SECONDS);
    println!(
        "10,000 wanderers and 1,000 players, {name}: {percent:.1}% of a core, \
         for {steps} steps a second that are shown {shown} times"
    );
}

pub(crate) fn paths() {
    let shard = TestShard::builder().terrain(walls::terrain).start();
    shard.act(|cx| {
        let rat = cx.create_mobile("rat", walls::FACET, walls::START).unwrap();
        for (name, to, exists) in [
            ("a 30-tile path round walls", walls::BEYOND, true),
            ("a hopeless path", walls::SEALED, false),
        ] {
            let find = || assert_eq!(cx.find_path(rat, Goal::at(to)).is_some(), exists);
            println!("{name}: {:.0?}", median((0..501).map(|_| cpu_time(find)).collect()));
        }
    });
}

fn percent_of_a_core(each_second: Duration) -> f64 {
    each_second.as_secs_f64() * 100.0
}
