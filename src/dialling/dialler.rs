//! A login for a tool that can wait, but no longer than it chooses to.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use runewire_client::{Bot, Error, Fault, FaultKind, Login, Progress, Shard};

/// A session's own timeout grows with each notice of a queue, and holds in the world too, where a
/// server may pause for minutes to save.
#[derive(Debug)]
pub(crate) struct Dialler {
    pub(crate) bot: Bot,
    /// The server's list, once it has come.
    pub(crate) shards: Vec<Shard>,
    /// When the bot is to stop waiting.
    limit: Arc<Mutex<Option<Instant>>>,
}

impl Dialler {
    pub(crate) fn new(server: SocketAddr, login: Login) -> Result<Self, Error> {
        let limit = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&limit);
        let is_late = move || {
            shared.lock().is_ok_and(|limit| limit.is_some_and(|limit| limit <= Instant::now()))
        };
        Ok(Self { bot: Bot::dial(&server.to_string(), login, is_late)?, shards: Vec::new(), limit })
    }

    /// The next step of the login, or a stall if none comes within `timeout` of `since`.
    pub(crate) fn next(&mut self, since: Instant, timeout: Duration) -> Result<Progress, Fault> {
        self.set_limit(Some(since + timeout));
        let progress = self.bot.next_progress();
        self.set_limit(None);
        if let Ok(Progress::Shards(shards)) = &progress {
            self.shards.clone_from(shards);
        }
        progress.map_err(|error| match error {
            Error::Fault(fault) => fault,
            _ => self.fail(FaultKind::Stalled(timeout)),
        })
    }

    pub(crate) fn fail(&mut self, kind: FaultKind) -> Fault {
        self.bot.session_mut().fail(kind)
    }

    fn set_limit(&self, limit: Option<Instant>) {
        *self.limit.lock().unwrap_or_else(PoisonError::into_inner) = limit;
    }
}

pub(crate) fn describe_queue(wait: Duration) -> String {
    match wait.as_secs() {
        0 => "a wait of under 10 s".into(),
        seconds => format!("a wait of about {seconds} s"),
    }
}
