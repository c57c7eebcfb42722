//! Two shards, a standby and a login-only process, each killed, frozen and cut off in turn.

use std::collections::BTreeSet;
use std::time::Duration;

use runewire::testing::internals::Host;
use runewire::testing::{Login, PASSWORD, TestPlayer};
use runewire_core::packet::login::LoginRefusal;
use runewire_core::wire::Serial;

use crate::client::{DAGGER, GOLD, Visitor};
use crate::logins::{choose, list};
use crate::postgres::{DATABASE_PASSWORD, TestDatabase};
use crate::processes::setup;
use crate::relay::{Condition, Relay};
use crate::server::{Server, Signal};
use crate::socket::wait_until;

const TIMINGS: &str = "[cluster]\ntakeover_seconds = 6\ntimeout_seconds = 3";

/// A process with a way of its own to the database.
struct Process {
    server: Server,
    relay: Relay,
}

impl Process {
    fn start(database: &TestDatabase, arguments: &[&str]) -> Self {
        let relay = Relay::new(database.address(), Duration::ZERO);
        let url = format!("{}?sslmode=disable", database.through(relay.address));
        Self { server: setup(&url, arguments).config(TIMINGS).start(), relay }
    }

    fn restart(&mut self) {
        self.server.stop(Signal::SIGKILL);
        self.server = self.server.setup.start();
    }

    fn cut_off(&self) {
        self.relay.set(Condition::Silent);
        self.wait_for_outage();
    }

    fn wait_for_outage(&self) {
        wait_until(|| !self.server.is_healthy() && self.server.metric("database_up") == 0.0);
        self.server.wait_for_log("the database is unavailable");
        assert_eq!(
            Visitor::named("Cy").knock(&self.server).refusal(),
            LoginRefusal::COMMUNICATION_PROBLEM
        );
    }

    fn mend(&self) {
        self.relay.set(Condition::Sound);
        wait_until(|| self.server.is_healthy());
    }

    /// It ends by itself, so the signal is one that changes nothing more.
    fn wake_to_find_its_world_taken(mut self) {
        self.relay.set(Condition::Sound);
        assert_eq!(self.server.stop(Signal::SIGCONT).code(), Some(1));
        let log = self.server.log();
        assert!(log.contains("error: this process has lost its claim"), "{log}");
        assert!(!log.contains(DATABASE_PASSWORD));
    }
}

/// The one player of a shard, who moves things about and never makes or loses any.
struct Keeper {
    shard: &'static str,
    /// The serials of all but the gold, and the sum of that.
    wealth: Option<(BTreeSet<Serial>, u32)>,
}

impl Keeper {
    /// Enters, finds all that the shard had, and changes some of it.
    fn visit(&mut self, database: &TestDatabase, at: &Process) -> TestPlayer {
        let login = || Login::new(self.shard, PASSWORD).shard(self.shard).character(self.shard);
        let mut entered = None;
        // A shard that has just come back may not be listed yet.
        wait_until(|| {
            entered = at.server.log_in(login()).ok();
            entered.is_some()
        });
        let mut player = entered.unwrap();
        let wealth = self.saved_wealth(database);
        assert_eq!(*self.wealth.get_or_insert_with(|| wealth.clone()), wealth);
        shuffle(&mut player);
        player
    }

    fn saved_wealth(&self, database: &TestDatabase) -> (BTreeSet<Serial>, u32) {
        let items = format!("items JOIN worlds w ON w.id = world AND w.name = '{}'", self.shard);
        let serials = database.sql(&format!("SELECT serial FROM {items} WHERE kind <> 'gold'"));
        let gold = database.sql(&format!("SELECT sum(amount) FROM {items} WHERE kind = 'gold'"));
        (serials.lines().map(|it| Serial(it.parse().unwrap())).collect(), gold.parse().unwrap())
    }
}

/// Splits a coin off and drops it, and moves the dagger within the pack.
fn shuffle(player: &mut TestPlayer) {
    let (gold, dagger, pack) = (player.find(GOLD), player.find(DAGGER), player.backpack());
    player.lift(gold, 1);
    player.drop_on_ground(player.position());
    player.drag_onto(dagger, pack);
}

fn standby(database: &TestDatabase) -> Process {
    let process = Process::start(database, &["--name", "Atlantic", "--standby"]);
    assert_eq!(process.server.metric("world_held"), 0.0);
    process
}

fn take_over(standby: Process, login: &Process) -> Process {
    standby.server.wait_for_log("took over");
    let (shards, client) = list(&login.server, Visitor::named("Cy"));
    assert_eq!(shards[0].0, "Atlantic");
    assert_eq!(choose(client, 0).port, standby.server.address.port());
    standby
}

#[test]
fn every_item_exists_exactly_once_whatever_fails() {
    let Some(db) = &TestDatabase::on_own_server() else { return };
    let [mut atlantic, mut pacific] =
        ["Atlantic", "Pacific"].map(|name| Process::start(db, &["--name", name]));
    let (mut spare, mut login) = (standby(db), Process::start(db, &["--login-only"]));
    let [mut east, mut west] = ["Atlantic", "Pacific"].map(|shard| Keeper { shard, wealth: None });

    // A shard with a standby: killed, frozen in the middle of a save, and cut off.
    let _player = east.visit(db, &atlantic);
    atlantic.server.stop(Signal::SIGKILL);
    atlantic = take_over(spare, &login);

    spare = standby(db);
    let mut player = east.visit(db, &atlantic);
    atlantic.relay.set(Condition::DelaysACommit);
    shuffle(&mut player);
    wait_until(|| atlantic.relay.condition() == Condition::HasACommit);
    atlantic.server.signal(Signal::SIGSTOP);
    std::mem::replace(&mut atlantic, take_over(spare, &login)).wake_to_find_its_world_taken();

    spare = standby(db);
    let mut player = east.visit(db, &atlantic);
    atlantic.cut_off();
    shuffle(&mut player);
    std::mem::replace(&mut atlantic, take_over(spare, &login)).wake_to_find_its_world_taken();

    // A shard with none loses nothing by a freeze or a cut.
    let _player = west.visit(db, &pacific);
    pacific.restart();
    let mut player = west.visit(db, &pacific);
    pacific.server.signal(Signal::SIGSTOP);
    wait_until(|| list(&login.server, Visitor::named("Cy")).0.len() == 1);
    pacific.server.signal(Signal::SIGCONT);
    pacific.cut_off();
    shuffle(&mut player);
    pacific.mend();

    // The processes that hold no world take nothing with them.
    spare = standby(db);
    for process in [&mut spare, &mut login] {
        process.restart();
        process.server.signal(Signal::SIGSTOP);
        shuffle(&mut player);
        process.server.signal(Signal::SIGCONT);
        process.cut_off();
        process.mend();
    }

    // The database is away for longer than a takeover, and yet every shard keeps its world.
    let mut players = [east.visit(db, &atlantic), player];
    db.crash();
    [&atlantic, &pacific, &spare, &login].into_iter().for_each(Process::wait_for_outage);
    players.iter_mut().for_each(shuffle);
    wait_until(|| atlantic.server.metric("save_lag_seconds") > 7.0);
    db.start();
    for ((process, keeper), player) in
        [(&atlantic, &east), (&pacific, &west)].into_iter().zip(&mut players)
    {
        wait_until(|| {
            process.server.is_healthy() && process.server.metric("save_lag_seconds") == 0.0
        });
        assert_eq!(Some(keeper.saved_wealth(db)), keeper.wealth);
        let gold = player.find(GOLD);
        let sql = format!(
            "SELECT amount FROM items JOIN worlds w ON w.id = world WHERE w.name = '{}' AND serial = {}",
            keeper.shard, gold.0
        );
        assert_eq!(db.sql(&sql), player.item(gold).amount().to_string());
    }
    assert_eq!(spare.server.metric("world_held"), 0.0);

    assert!(atlantic.server.stop(Signal::SIGTERM).success());
    east.visit(db, &take_over(spare, &login));
}
