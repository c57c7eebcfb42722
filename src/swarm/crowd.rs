//! All the bots, on one thread.

use std::net::SocketAddr;
use std::time::Duration;

use mio::event::Event;
use mio::{Events, Poll, Token};
use runewire_client::{Fault, FaultKind, Progress, Session};
use runewire_core::Instant;
use runewire_core::wire::Point;

use super::args::Args;
use super::bot::{Activity, Bot, Reading};
use super::clock::Clock;
use super::layout::{Layout, Scenario};
use super::link::Link;
use super::logins::{Logins, check_may_dial};
use super::meter::{Meter, Tally};
use super::schedule::{Schedule, Turn};
use crate::dialling::invent_name;

/// A bot whose steps have had no answer for this long is not waited for.
pub(super) const ANSWER_TIME: Duration = Duration::from_secs(5);
/// Timing every broadcast in a plaza would cost more than the server spends on sending it.
const PLAZA_WATCHERS: usize = 50;
/// Few enough that reading them does not make the next step late.
const EVENTS_PER_POLL: usize = 32;
const READ_SIZE: usize = 1 << 16;
/// Each notice of a queue gives a login more time, but not for ever.
const LONGEST_LOGIN: Duration = Duration::from_secs(3600);

#[derive(Debug)]
pub(super) struct Crowd<'a> {
    pub(super) meter: Meter,
    pub(super) logins: Logins<'a>,
    args: &'a Args,
    server: SocketAddr,
    /// Each bot, while it has a connection.
    members: Vec<Option<Member>>,
    activity: Activity,
    window_closed: Instant,
    layout: Layout,
    schedule: Schedule,
    clock: Clock,
    poll: Poll,
    buffer: Vec<u8>,
}

#[derive(Debug)]
struct Member {
    link: Link,
    dialled: Instant,
    /// It has one once it is in the world.
    bot: Option<Bot>,
}

impl<'a> Crowd<'a> {
    pub(super) fn new(server: SocketAddr, args: &'a Args) -> anyhow::Result<Self> {
        let size = usize::from(args.bots);
        let decoders = Vec::from_iter((0..size).filter(|bot| args.is_decoder(*bot)));
        let watchers = if args.scenario == Scenario::Plaza { PLAZA_WATCHERS } else { size };
        let watchers = decoders.iter().copied().step_by(decoders.len().div_ceil(watchers));
        Ok(Self {
            meter: Meter::new(size, watchers),
            logins: Logins::new(args)?,
            args,
            server,
            members: (0..size).map(|_| None).collect(),
            activity: Activity::Gather,
            window_closed: Instant::START,
            layout: Layout::new(args.scenario, args.turn_only),
            schedule: Schedule::new(args.bots),
            clock: Clock::start(),
            poll: Poll::new()?,
            buffer: vec![0; READ_SIZE],
        })
    }

    pub(super) fn size(&self) -> usize {
        self.members.len()
    }

    /// How many of the bots in the world are like this.
    pub(super) fn count(&self, is_like: impl Fn(&Bot) -> bool) -> usize {
        self.members.iter().flatten().filter(|it| it.bot.as_ref().is_some_and(&is_like)).count()
    }

    /// How many bots are still on their way to their places.
    pub(super) fn unready(&self) -> usize {
        let now = self.clock.now();
        self.count(|bot| !bot.is_ready() && now - bot.answered < ANSWER_TIME)
    }

    /// How many bots have had no answer since the window closed.
    pub(super) fn unanswered(&self) -> usize {
        self.count(|bot| bot.answered < self.window_closed)
    }

    pub(super) fn is_gone(&self) -> bool {
        self.logins.failures.values().sum::<usize>() == self.size()
    }

    /// Where the bots that are still connected stand.
    pub(super) fn places(&self) -> Vec<Point> {
        let place = |it: &Member| Some(it.bot.as_ref()?.position(&it.link.session));
        self.members.iter().flatten().filter_map(place).collect()
    }

    pub(super) fn start_pacing(&mut self) {
        self.activity = self.args.activity();
    }

    pub(super) fn open_window(&mut self) {
        self.meter.tally = Tally::default();
        self.schedule.count_from_zero();
    }

    pub(super) fn close_window(&mut self) {
        self.window_closed = self.clock.now();
    }

    pub(super) fn run_for(&mut self, time: Duration) -> anyhow::Result<()> {
        let mut events = Events::with_capacity(EVENTS_PER_POLL);
        let mut now = self.clock.now();
        let end = now + time;
        while now < end {
            while let Some((index, login)) = self.logins.begin(now) {
                let session = Session::new(now, self.server, login.city(self.layout.city(index)))?;
                self.members[index] =
                    Some(Member { link: Link::new(session), dialled: now, bot: None });
                let outcome = self.follow_login(now, index);
                self.conclude(index, outcome)?;
            }
            while let Some(turn) = self.schedule.take_due(now) {
                let outcome = self.take_turn(now, &turn);
                self.conclude(turn.bot, outcome)?;
            }
            let timeout = self.schedule.next_due().min(end) - self.clock.now();
            // It fails only when a signal interrupts it, and then gives no events.
            let _ = self.poll.poll(&mut events, Some(timeout));
            for event in &events {
                let outcome = self.handle(event);
                self.conclude(event.token().0, outcome)?;
            }
            now = self.clock.now();
        }
        Ok(())
    }

    fn take_turn(&mut self, now: Instant, turn: &Turn) -> Result<(), Fault> {
        let Some(Member { link, dialled, bot }) = &mut self.members[turn.bot] else {
            return Ok(());
        };
        self.meter.tally.lateness.record(turn.lateness);
        match bot {
            Some(bot) => {
                bot.act(turn, self.activity, &mut link.session, self.clock, &mut self.meter)
            }
            None if now - *dialled < LONGEST_LOGIN => link.session.handle_time(now)?,
            None => return Err(link.session.fail(FaultKind::Stalled(LONGEST_LOGIN))),
        }
        link.flush();
        Ok(())
    }

    fn handle(&mut self, event: &Event) -> Result<(), Fault> {
        let index = event.token().0;
        let Some(Member { link, bot, .. }) = &mut self.members[index] else { return Ok(()) };
        let bytes = link.read(event, self.poll.registry(), self.clock, &mut self.buffer)?;
        let now = self.clock.now();
        self.meter.tally.bytes += bytes.len() as u64;
        let Some(bot) = bot else {
            let outcome = link.session.handle_input(now, bytes);
            return self.follow_login(now, index).and(outcome);
        };
        if !bytes.is_empty() {
            bot.receive(now, bytes, &mut link.session, |it| self.meter.received(now, index, it))?;
        }
        link.flush();
        Ok(())
    }

    fn follow_login(&mut self, now: Instant, index: usize) -> Result<(), Fault> {
        let Some(Member { link, bot, .. }) = &mut self.members[index] else { return Ok(()) };
        while let Some(progress) = link.session.poll_progress() {
            match progress {
                Progress::Dial(to) if check_may_dial(to, self.args.own_server).is_err() => {
                    return Err(link.session.fail(FaultKind::Misdirected));
                }
                Progress::Dial(to) => link.dial(to, self.poll.registry(), Token(index))?,
                Progress::Shards(shards) => self.logins.shards = shards,
                Progress::Characters(lobby) => {
                    let name = lobby.characters().next();
                    let name = name.map_or_else(|| invent_name("Bot", 5), String::from);
                    link.session.play(now, &name)?;
                }
                Progress::Entered => {
                    let connection = link.session.connection();
                    let reading = match self.args.is_decoder(index) {
                        true => Reading::Decode,
                        false => Reading::until_ready_for(self.args.activity()),
                    };
                    *bot = Some(Bot::new(now, self.layout.claim(connection.position()), reading));
                    self.meter.entered(index, connection.player().unwrap_or_default());
                    self.logins.succeed();
                }
                _ => {}
            }
        }
        link.flush();
        Ok(())
    }

    /// Drops a bot that has failed.
    fn conclude(&mut self, index: usize, outcome: Result<(), Fault>) -> anyhow::Result<()> {
        let Err(fault) = outcome else { return Ok(()) };
        let was_in = self.members[index].take().is_some_and(|member| member.bot.is_some());
        self.logins.fail(self.clock.now(), index, was_in, &fault)
    }
}
