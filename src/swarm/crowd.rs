//! All the bots, on one thread.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::Context;
use mio::event::Event;
use mio::{Events, Poll, Token};
use runewire_core::packet::ServerPacket;
use runewire_core::packet::character::Popup;
use runewire_core::packet::login::LoginRefusal;
use runewire_core::wire::Point;

use super::bot::{Bot, Drill};
use super::gait::Gait;
use super::layout::{Layout, Scenario};
use super::meter::{Meter, Tally};
use super::rota::{Rota, Turn};
use super::{Args, check_may_dial};
use crate::dialling::{
    Fault, Identity, Link, Milestone, READ_SIZE, Session, Stage, Symptom, invent_name,
};

/// Timing every broadcast in a plaza would cost more than the server spends on sending it.
const PLAZA_WATCHERS: usize = 50;
/// Few enough that reading them does not make the next step late.
const EVENTS_PER_POLL: usize = 32;
const LOGIN_TIMEOUT: Duration = Duration::from_secs(30);
const RETRY_DELAY: Duration = Duration::from_secs(1);
const MOST_RETRIES: u8 = 4;

#[derive(Debug)]
pub(super) struct Crowd {
    pub(super) meter: Meter,
    /// How many bots were lost to each fault.
    pub(super) failures: BTreeMap<String, usize>,
    pub(super) logged_in: usize,
    server: SocketAddr,
    is_own_server: bool,
    /// Each bot, while it has a connection.
    bots: Vec<Option<Bot>>,
    /// Each bot's identity, and how often it has tried again.
    accounts: Vec<(Identity, u8)>,
    /// The bots that have yet to dial, and from when they may.
    waiting: VecDeque<(Instant, usize)>,
    logging_in: usize,
    most_logging_in: usize,
    drill: Drill,
    measured_drill: Drill,
    layout: Layout,
    rota: Rota,
    poll: Poll,
    buffer: Vec<u8>,
}

impl Crowd {
    pub(super) fn new(server: SocketAddr, args: &Args) -> anyhow::Result<Self> {
        let (size, now) = (usize::from(args.bots), Instant::now());
        let watchers = if args.scenario == Scenario::Plaza { PLAZA_WATCHERS } else { size };
        let accounts = (0..size).map(|bot| Ok((args.identity(bot)?, 0)));
        Ok(Self {
            meter: Meter::new(size, watchers),
            failures: BTreeMap::new(),
            logged_in: 0,
            server,
            is_own_server: args.own_server,
            bots: (0..size).map(|_| None).collect(),
            accounts: accounts.collect::<anyhow::Result<_>>()?,
            waiting: (0..size).map(|bot| (now, bot)).collect(),
            logging_in: 0,
            most_logging_in: args.concurrent_logins.into(),
            drill: Drill::Gather,
            measured_drill: if args.turn_only { Drill::Turn } else { Drill::Pace },
            layout: Layout::new(args.scenario, args.turn_only),
            rota: Rota::new(args.bots, now),
            poll: Poll::new()?,
            buffer: vec![0; READ_SIZE],
        })
    }

    pub(super) fn size(&self) -> usize {
        self.bots.len()
    }

    /// How many bots have got in or given up.
    pub(super) fn logins_over(&self) -> usize {
        self.size() - self.waiting.len() - self.logging_in
    }

    /// How many bots are no longer on their way to their places.
    pub(super) fn settled(&self) -> usize {
        let gaits = self.bots.iter().flatten().filter_map(|bot| bot.gait.as_ref());
        self.size() - gaits.filter(|gait| !gait.is_settled()).count()
    }

    pub(super) fn is_gone(&self) -> bool {
        self.failures.values().sum::<usize>() == self.size()
    }

    /// Where the bots that are still connected stand.
    pub(super) fn places(&self) -> Vec<Point> {
        self.bots
            .iter()
            .flatten()
            .map(|bot| bot.link.session.outbox.connection.position())
            .collect()
    }

    pub(super) fn start_pacing(&mut self) {
        self.drill = self.measured_drill;
    }

    pub(super) fn open_window(&mut self) {
        self.meter.tally = Tally::default();
        self.rota.count_from_zero();
    }

    pub(super) fn run_for(&mut self, time: Duration) -> anyhow::Result<()> {
        let mut events = Events::with_capacity(EVENTS_PER_POLL);
        let mut now = Instant::now();
        let end = now + time;
        while now < end {
            self.dial_next(now)?;
            while let Some(turn) = self.rota.take_due(now) {
                let outcome = self.take_turn(now, &turn);
                self.conclude(turn.bot, outcome)?;
            }
            let timeout = self.rota.next_due().min(end).saturating_duration_since(Instant::now());
            // It fails only when a signal interrupts it, and then gives no events.
            let _ = self.poll.poll(&mut events, Some(timeout));
            for event in &events {
                let outcome = self.handle(event);
                self.conclude(event.token().0, outcome)?;
            }
            now = Instant::now();
        }
        Ok(())
    }

    fn dial_next(&mut self, now: Instant) -> anyhow::Result<()> {
        // One bot goes ahead, so that a wrong address or password costs the server one attempt.
        let room = if self.logged_in == 0 { 1 } else { self.most_logging_in };
        while self.logging_in < room
            && let Some((_, index)) = self.waiting.pop_front_if(|(from, _)| *from <= now)
        {
            self.logging_in += 1;
            let session = Session::new(self.server, self.accounts[index].0.clone());
            match Link::dial(session, self.poll.registry(), Token(index)) {
                Ok(link) => self.bots[index] = Some(Bot::new(link, now)),
                Err(fault) => self.conclude(index, Err(fault))?,
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, now: Instant, turn: &Turn) -> Result<(), Fault> {
        let Some(bot) = &mut self.bots[turn.bot] else { return Ok(()) };
        if bot.gait.is_none() && now - bot.dialled > LOGIN_TIMEOUT {
            return Err(bot.link.session.fault(Symptom::Stalled(LOGIN_TIMEOUT)));
        }
        self.meter.tally.lateness.record(turn.lateness);
        bot.act(turn, self.drill, &mut self.meter);
        bot.link.flush()
    }

    fn handle(&mut self, event: &Event) -> Result<(), Fault> {
        let (index, registry) = (event.token().0, self.poll.registry());
        let Some(Bot { link, gait, .. }) = &mut self.bots[index] else { return Ok(()) };
        let length = link.handle(event, registry, &mut self.buffer, |now, packet, _| {
            self.meter.received(now, index, packet);
            if let (ServerPacket::MoveReject(_), Some(gait)) = (packet, &mut *gait) {
                gait.refused();
            }
        })?;
        self.meter.tally.bytes += length as u64;

        while let Some(milestone) = link.session.poll_milestone() {
            match milestone {
                Milestone::Connected => {}
                Milestone::Shards(shards) => link.session.choose_shard(&shards[0]),
                Milestone::Redirected(to) if check_may_dial(to, self.is_own_server).is_err() => {
                    return Err(link.session.fault(Symptom::Misdirected));
                }
                Milestone::Redirected(_) => link.follow_redirect(registry)?,
                Milestone::Characters(lobby) => {
                    let name = lobby
                        .characters()
                        .next()
                        .map_or_else(|| invent_name("Bot", 5), String::from);
                    link.session.enter(&lobby, &name, self.layout.city(index))?;
                }
                Milestone::Entered => {
                    let connection = &link.session.outbox.connection;
                    self.meter.entered(index, connection.player().unwrap_or_default());
                    *gait = Some(Gait::towards(self.layout.claim(connection.position())));
                    self.logging_in -= 1;
                    self.logged_in += 1;
                }
            }
        }
        link.flush()
    }

    /// Drops a bot that has failed, to try again if it may. Some faults end the whole run.
    fn conclude(&mut self, index: usize, outcome: Result<(), Fault>) -> anyhow::Result<()> {
        let Err(fault) = outcome else { return Ok(()) };
        let was_in = self.bots[index].take().is_some_and(|bot| bot.gait.is_some());
        if let Symptom::Misdirected = fault.symptom {
            check_may_dial(fault.peer, self.is_own_server)
                .context("the redirect was not followed")?;
        }
        self.logging_in -= usize::from(!was_in);
        let (identity, retries) = &mut self.accounts[index];
        if is_passing(&fault) && *retries < MOST_RETRIES {
            *retries += 1;
            // At the front, so that the others give a busy server a rest as well.
            self.waiting.push_front((Instant::now() + RETRY_DELAY, index));
        } else if self.logged_in == 0 {
            return Err(fault.advised().context(format!("{} could not log in", identity.account)));
        } else {
            *self.failures.entry(fault.to_string()).or_default() += 1;
        }
        Ok(())
    }
}

/// Whether a login that failed this way might succeed a moment later.
fn is_passing(fault: &Fault) -> bool {
    // Some servers now and then issue a key that they take for the start of a longer seed.
    let is_stuck_on_key =
        matches!((&fault.symptom, fault.stage), (Symptom::Stalled(_), Stage::CharacterList));
    is_stuck_on_key
        || fault.stage != Stage::Playing
            && matches!(
                fault.symptom,
                Symptom::Closed
                    | Symptom::Refused(LoginRefusal::IN_USE | LoginRefusal::COMMUNICATION_PROBLEM)
                    | Symptom::Popup(
                        Popup::CHARACTER_EXISTS | Popup::INVALID_NAME | Popup::CHARACTER_IN_WORLD
                    )
            )
}
