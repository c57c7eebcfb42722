//! One timed login, as far as the character list.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use runewire_client::{Fault, FaultKind, Login, Model, Progress, Reach, Shard, Stage};

use crate::dialling::{Dialler, listed};

/// Where to log in, and how long to wait at each step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub(super) server: SocketAddr,
    pub(super) timeout: Duration,
    pub(super) ignores_redirect: bool,
    /// It has succeeded once this stage is passed.
    pub(super) last_stage: Stage,
}

#[derive(Debug)]
pub(super) enum Step {
    /// A stage is over, and found this.
    Passed(Stage, String),
    /// The server announces this wait.
    Queued(Duration),
    Failed(Stage),
}

#[derive(Debug)]
pub(super) struct Setback {
    pub(super) fault: Fault,
    /// The wait that the server last announced, if the login was still in a queue.
    pub(super) queue: Option<Duration>,
    pub(super) shards: Vec<Shard>,
}

impl Attempt {
    /// Logs in, showing `on_step` each step and its time. Gives what stopped it, if anything.
    pub(super) fn run(
        self,
        login: Login,
        mut on_step: impl FnMut(Step, Duration),
    ) -> anyhow::Result<Option<Setback>> {
        let mut login = login.stop_at_characters().model(Model::Off).timeout(self.timeout);
        if self.last_stage == Stage::ShardList {
            login = login.stop_at_shards();
        }
        let mut dialler = Dialler::new(self.server, login)?;
        let (mut started, mut queue, mut connection) =
            (Instant::now(), None, Stage::LoginConnection);
        let fault = loop {
            let (stage, found) = match dialler.next(started, self.timeout) {
                Ok(Progress::Queued(wait)) => {
                    if queue.replace(wait).is_none() {
                        on_step(Step::Queued(wait), started.elapsed());
                    }
                    continue;
                }
                // Whatever listens there is on this machine, and must not be given the password.
                Ok(Progress::Dial(to))
                    if Reach::narrowed(self.server, to) == Some(Reach::Loopback) =>
                {
                    break dialler.fail(FaultKind::Misdirected);
                }
                Ok(Progress::Connected(peer)) => {
                    (std::mem::replace(&mut connection, Stage::GameConnection), peer.to_string())
                }
                Ok(Progress::Shards(shards)) => {
                    (Stage::ShardList, listed(shards.iter().map(|shard| shard.name.as_str())))
                }
                Ok(Progress::Redirected(to)) => (Stage::Redirect, self.describe_redirect(to)),
                Ok(Progress::Characters(lobby)) if lobby.cities.is_empty() => {
                    break dialler.fail(FaultKind::NoCities);
                }
                Ok(Progress::Characters(lobby)) => {
                    let (names, cities) = (listed(lobby.characters()), lobby.cities.len());
                    (Stage::CharacterList, format!("characters: {names}; start cities: {cities}"))
                }
                Ok(_) => continue,
                Err(fault) => break fault,
            };
            on_step(Step::Passed(stage, found), started.elapsed());
            if stage == self.last_stage {
                return Ok(None);
            }
            (started, queue) = (Instant::now(), None);
        };
        on_step(Step::Failed(fault.stage), started.elapsed());
        Ok(Some(Setback { fault, queue, shards: dialler.shards }))
    }

    fn describe_redirect(self, to: SocketAddr) -> String {
        let caveat = match Reach::narrowed(self.server, to) {
            _ if self.ignores_redirect => ", which is ignored",
            Some(Reach::Private) => ", a private address that outsiders cannot use",
            _ => "",
        };
        format!("to {to}{caveat}")
    }
}
