//! A session on a socket, for a program that can wait.

mod actions;
mod endpoint;
mod error;
mod exchange;
mod link;
mod waiting;

use std::net::SocketAddr;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::connection::Incoming;
use runewire_core::packet::ClientPacket;

use endpoint::Endpoint;
pub use error::Error;
use exchange::{SLICE, in_background};
use link::Link;

use crate::action::Failure;
use crate::fault::{FaultKind, Stage};
use crate::login::{Login, Progress};
use crate::session::Session;
use crate::world::World;

type Interrupt = Box<dyn FnMut() -> bool + Send>;
type Observer = Box<dyn FnMut(&Incoming<'_>) + Send>;

/// One player on a socket, whose calls block until they are done. Dropping it logs out.
///
/// It hears the server only during a call, so pause with [`wait`](Self::wait), not by sleeping.
///
/// ```no_run
/// use runewire_client::{Bot, Login};
///
/// let mut bot = Bot::log_in("127.0.0.1:2593", Login::new("ada", "secret"))?;
/// let here = bot.world().position();
/// bot.walk_to(here.x + 5, here.y)?;
/// bot.say("hello")?;
/// # Ok::<(), runewire_client::Error>(())
/// ```
pub struct Bot {
    session: Session,
    endpoint: Endpoint,
    link: Option<Link>,
    /// Where to connect at the next call that waits.
    undialled: Option<SocketAddr>,
    input: Vec<u8>,
    started: std::time::Instant,
    /// How many events came before the last action.
    old_events: u64,
    interrupt: Interrupt,
    observer: Observer,
}

impl Bot {
    /// Enters the world at `HOST[:PORT]`, or at a `ws://` or `wss://` URL. It returns once the
    /// player's status, skills and backpack are known.
    pub fn log_in(address: &str, login: Login) -> Result<Self, Error> {
        let mut bot = Self::dial(address, login, || false)?;
        bot.enter().map(|()| bot)
    }

    /// A bot that has only resolved its address: go on with [`enter`](Self::enter) or
    /// [`next_progress`](Self::next_progress).
    ///
    /// Whenever the bot waits, here or later, it asks `interrupt` at least every 100 ms. If that
    /// says true, the call ends with [`Error::Interrupted`].
    pub fn dial(
        address: &str,
        login: Login,
        interrupt: impl FnMut() -> bool + Send + 'static,
    ) -> Result<Self, Error> {
        let (mut interrupt, name): (Interrupt, _) =
            (Box::new(interrupt), address.trim().to_owned());
        let endpoint = in_background(&mut interrupt, move || Endpoint::find(&name))?;
        let endpoint = endpoint.map_err(|error| Error::Address(address.into(), error))?;
        Ok(Self {
            session: Session::new(Instant::START, endpoint.address, login)?,
            endpoint,
            link: None,
            undialled: None,
            input: Vec::new(),
            started: std::time::Instant::now(),
            old_events: 0,
            interrupt,
            observer: Box::new(|_| {}),
        })
    }

    /// Waits for the next step of the login. The bot answers [`Progress::Dial`] by itself, at the
    /// next call. Make any choice through [`session_mut`](Self::session_mut).
    pub fn next_progress(&mut self) -> Result<Progress, Error> {
        loop {
            if let Some(progress) = self.take_progress() {
                return Ok(progress);
            }
            // What came before a fault is reported first, and the fault repeats.
            match self.exchange(SLICE) {
                Err(fault @ Error::Fault(_)) => return self.take_progress().ok_or(fault),
                other => other?,
            }
        }
    }

    /// Goes through the rest of the login, as [`log_in`](Self::log_in) does.
    pub fn enter(&mut self) -> Result<(), Error> {
        while self.session.stage() != Stage::Playing {
            if matches!(self.session.stage(), Stage::ShardChoice | Stage::CharacterChoice) {
                return Err(Failure::Invalid("the login has stopped for a choice").into());
            }
            self.next_progress()?;
        }
        self.sync()?;
        // The first answers may show the backpack and what is in it, which have names in turn.
        let limit = self.now() + Duration::from_secs(2);
        while self.session.is_inquiring() && self.now() < limit {
            self.exchange(SLICE)?;
        }
        self.sync()
    }

    /// Closes the connection now. The world can still be read, and any other call fails with
    /// [`FaultKind::LoggedOut`].
    pub fn log_out(&mut self) {
        self.flush();
        self.link = None;
        self.session.fail(FaultKind::LoggedOut);
    }

    /// What the player knows, as of the last call that waited.
    pub fn world(&self) -> &World {
        self.session.world()
    }

    /// The session beneath.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The same, to choose a character or the like. What it sends leaves at the next call.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The time on the session's clock.
    pub fn now(&self) -> Instant {
        Instant::START + self.started.elapsed()
    }

    /// Shows `observer` every packet that comes from now on.
    pub fn on_packet(&mut self, observer: impl FnMut(&Incoming<'_>) + Send + 'static) {
        self.observer = Box::new(observer);
    }

    /// Sends any packet, without waiting for its turn or its answer.
    pub fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) -> Result<(), Error> {
        self.session.send(packet)?;
        self.flush_request()
    }

    /// The same, for any bytes.
    pub fn send_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.session.send_bytes(bytes)?;
        self.flush_request()
    }

    fn flush_request(&mut self) -> Result<(), Error> {
        self.old_events = self.world().event_count();
        self.flush();
        Ok(self.session.check()?)
    }

    fn take_progress(&mut self) -> Option<Progress> {
        let progress = self.session.poll_progress()?;
        if let Progress::Dial(address) = progress {
            self.undialled = Some(address);
        }
        Some(progress)
    }
}

impl std::fmt::Debug for Bot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bot").field("session", &self.session).finish_non_exhaustive()
    }
}
