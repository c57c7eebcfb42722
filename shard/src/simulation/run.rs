//! One run: whose turn it is, and when the disk fails or the server stops.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::packet::{Side, descriptor_of};
use runewire_core::service::{SHUTDOWN_GRACE, Service};

use super::actor::Actor;
use super::disk::{Health, Settled};
use super::fault::{Check, Checked, Fault, ensure, take_panic};
use super::machine::{Machine, PlantedBug, STAFF};
use super::server::Server;
use super::{Random, Tally, is_tracing};

/// The most play that a crash may lose, which is also how soon a failed save is tried again.
const SECOND: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct Failure {
    pub(super) fault: Fault,
    seed: u64,
    step: u64,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fault: Fault { check, detail }, seed, step } = self;
        writeln!(f, "seed {seed} failed the {check:?} check at step {step}: {detail}")?;
        write!(
            f,
            "replay: RUNEWIRE_SIM_SEED={seed} RUNEWIRE_SIM_STEPS={step} RUNEWIRE_SIM_RUNS=1 \
             cargo test -p runewire-shard --lib every_promise_holds -- --nocapture"
        )
    }
}

pub(super) struct Scenario {
    pub(super) seed: u64,
    pub(super) steps: u64,
    pub(super) plant: PlantedBug,
    /// How the disk behaves between its failures.
    pub(super) disk: Health,
}

impl Scenario {
    pub(super) fn new(seed: u64, steps: u64) -> Self {
        Self { seed, steps, plant: |_| {}, disk: Health::Sound }
    }

    pub(super) fn run(&self, tally: &mut Tally) -> Result<(), Failure> {
        take_panic();
        let mut step = 0;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut run = Run::new(self, tally)?;
            while step < self.steps {
                step += 1;
                run.step()?;
            }
            run.count_events()
        }));
        outcome
            .unwrap_or_else(|_| Err(Fault { check: Check::Panic, detail: "see above".into() }))
            .map_err(|fault| Failure { fault, seed: self.seed, step })
    }
}

struct Run<'a> {
    random: Random,
    machine: Machine,
    server: Server,
    actors: Vec<Actor>,
    usual_health: Health,
    /// When the disk will be mended, or last was.
    mended_at: Option<Instant>,
    crash_at: Option<Instant>,
    tally: &'a mut Tally,
}

impl<'a> Run<'a> {
    fn new(scenario: &Scenario, tally: &'a mut Tally) -> Checked<Self> {
        let machine = Machine::new(scenario.seed, scenario.plant);
        let server = Server::start(&machine, Instant::START, Default::default())?;
        machine.disk.lock().health = scenario.disk;
        let honest = [STAFF, "alone", "twin", "twin"].map(|account| Actor::new(account, false));
        let hostile = ["rogue", "rogue"].map(|account| Actor::new(account, true));
        let actors = honest.into_iter().chain(hostile).collect();
        let (random, usual_health) = (Random::new(scenario.seed), scenario.disk);
        Ok(Self {
            random,
            machine,
            server,
            actors,
            usual_health,
            mended_at: None,
            crash_at: None,
            tally,
        })
    }

    fn step(&mut self) -> Checked {
        let now = self.server.now;
        if self.crash_at.take_if(|due| *due <= now).is_some() {
            return self.restart("crash");
        }
        if self.mended_at.is_some_and(|due| due <= now) {
            self.machine.disk.lock().health = self.usual_health;
        }
        match self.random.below(6000) {
            0 => self.shut_down(),
            1..4 => {
                self.plan_crash();
                Ok(())
            }
            4..10 => {
                let health =
                    self.random.among(&[Health::FailsBeforeCommit, Health::FailsAfterCommit]);
                self.machine.disk.lock().health = health;
                self.mended_at = Some(now + self.random.millis(6000));
                self.server.settled = None;
                Ok(())
            }
            10..900 => self.server.wait(self.random.millis(200)),
            _ => self.take_turn(),
        }
    }

    /// Whether a save may have failed and not yet been made up for.
    fn is_disk_suspect(&self) -> bool {
        self.mended_at.is_some_and(|mended| self.server.now <= mended + 2 * SECOND)
    }

    fn take_turn(&mut self) -> Checked {
        let (now, is_disk_suspect) = (self.server.now, self.is_disk_suspect());
        for index in 0..self.actors.len() {
            let account = self.actors[index].account;
            let sharing = self.actors.iter().filter(|a| a.account == account && a.visit.is_some());
            let has_rival = sharing.count() > 1;
            if let Some(visit) = &mut self.actors[index].visit {
                visit.has_cause |= has_rival || (is_disk_suspect && !visit.is_in_world());
            }
        }
        let awake = self.actors.iter_mut().filter(|actor| actor.asleep_until <= now);
        let Some(actor) = self.random.pick(awake) else { return Ok(()) };
        if is_tracing() {
            println!("{:?}: {}", now - Instant::START, actor.account);
        }
        actor.take_turn(&mut self.server, &mut self.random, self.tally)
    }

    /// The crash comes a second later, and must keep all that has not changed by then.
    fn plan_crash(&mut self) {
        self.crash_at = Some(self.server.now + SECOND);
        self.server.settled =
            (!self.is_disk_suspect()).then(|| Settled::from_now(self.server.world()));
    }

    fn shut_down(&mut self) -> Checked {
        let is_disk_suspect = self.is_disk_suspect();
        let server = &mut self.server;
        server.hub.handle_shutdown(server.now);
        server.poll()?;
        // Long enough for every attempt at a last save.
        server.wait(2 * SHUTDOWN_GRACE)?;
        ensure!(Service, server.is_finished, "the shutdown never ends");
        let claims_all_saved = server.hub.game().save_status().lag().is_zero();
        ensure!(Durability, claims_all_saved || is_disk_suspect, "the last save was not made");
        server.settled = claims_all_saved.then(|| Settled::from_now(server.world()));
        self.restart("shutdown")
    }

    fn restart(&mut self, kind: &'static str) -> Checked {
        if is_tracing() {
            println!("{kind}");
        }
        self.count_events()?;
        *self.tally.events.entry(kind).or_default() += 1;
        (self.crash_at, self.mended_at) = (None, None);
        self.actors.iter_mut().for_each(|actor| actor.visit = None);
        self.machine.disk.lock().health = self.usual_health;
        let next = Server::start(&self.machine, self.server.now, self.server.highest_seen)?;
        let settled = std::mem::replace(&mut self.server, next).settled;
        settled.map_or(Ok(()), |settled| settled.check(&self.machine.disk.lock().loaded))
    }

    fn count_events(&mut self) -> Checked {
        let failures = std::mem::take(&mut self.machine.disk.lock().failures);
        let reported = self.server.hub.game().save_status().failures();
        ensure!(
            Durability,
            reported == failures,
            "{reported} of {failures} failed saves were told"
        );
        *self.tally.events.entry("failed save").or_default() += failures;
        for (sort, count) in self.server.deals_done() {
            *self.tally.events.entry(sort).or_default() += count;
        }
        for (reason, count) in self.server.hub.metrics().refusals() {
            ensure!(Panic, !reason.contains("panicked"), "{reason}");
            ensure!(Service, !reason.contains("cannot be written"), "{reason}");
            *self.tally.events.entry(reason).or_default() += count;
        }
        for sent in self.server.hub.metrics().traffic().filter(|sent| sent.from == Side::Server) {
            let name = descriptor_of(sent.from, sent.opcode).map_or("", |packet| packet.name());
            *self.tally.events.entry(name).or_default() += sent.packets;
        }
        Ok(())
    }
}
