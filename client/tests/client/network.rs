//! Sessions and our own shard, on a virtual clock.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::ops::{Index, IndexMut};
use std::task::Waker;
use std::time::Duration;

use runewire_client::packet::movement::MoveReject;
use runewire_client::packet::speech::SpeechKind;
use runewire_client::{
    Action, Failure, Fault, FaultKind, Instant, Login, Progress, Session, Stage,
};
use runewire_core::service::{Closed, ConnectionId, Output, Peer, Service, Transmit};
use runewire_hub::Hub;
use runewire_shard::{Builder, Config, Context, Shard};

pub(crate) const SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 2593);
pub(crate) const PASSWORD: &str = "tinderbox7";
/// The name of the staff account.
pub(crate) const WARDEN: &str = "Warden";
const TICK: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_secs(300);

pub(crate) struct Network {
    pub(crate) hub: Hub<Shard>,
    pub(crate) now: Instant,
    pub(crate) clients: Vec<Client>,
}

pub(crate) struct Client {
    pub(crate) progress: Vec<Progress>,
    pub(crate) fault: Option<Fault>,
    pub(crate) refused_steps: usize,
    session: Session,
    link: Option<ConnectionId>,
}

impl Network {
    pub(crate) fn new() -> Self {
        Self::of(Shard::builder(Config::default()))
    }

    pub(crate) fn of(shard: Builder) -> Self {
        let hub = shard.in_memory(1, &[(WARDEN, PASSWORD)]).unwrap();
        Self { hub, now: Instant::START, clients: Vec::new() }
    }

    /// Logs in as far as the login goes by itself.
    pub(crate) fn dial(&mut self, login: Login) -> usize {
        let session = Session::new(self.now, SERVER, login).unwrap();
        self.clients.push(Client {
            session,
            progress: Vec::new(),
            fault: None,
            link: None,
            refused_steps: 0,
        });
        self.pass(Duration::from_secs(2));
        self.clients.len() - 1
    }

    pub(crate) fn join(&mut self, name: &str) -> usize {
        let client = self.dial(Login::new(name, PASSWORD));
        assert_eq!((self[client].stage(), &self.clients[client].fault), (Stage::Playing, &None));
        client
    }

    pub(crate) fn perform(&mut self, client: usize, action: Action) -> Result<(), Failure> {
        self.clients[client].session.start(self.now, action);
        self.until(|network| network[client].poll_outcome())
    }

    pub(crate) fn say(&mut self, client: usize, text: &str) {
        self.perform(client, Action::Speak(SpeechKind::SAY, text.into())).unwrap();
    }

    pub(crate) fn act<R>(&mut self, action: impl FnOnce(&mut Context<'_>) -> R) -> R {
        let (shard, network) = self.hub.parts();
        let outcome = shard.act(network, action);
        self.pass(Duration::from_millis(100));
        outcome
    }

    pub(crate) fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        self.until(|network| (network.now >= end).then_some(()));
    }

    pub(crate) fn until<T>(&mut self, mut find: impl FnMut(&mut Self) -> Option<T>) -> T {
        let limit = self.now + PATIENCE;
        loop {
            if let Some(found) = find(self) {
                return found;
            }
            assert!(self.now < limit, "it never happened");
            self.now += TICK;
            self.clients.iter_mut().for_each(|client| client.upload(self.now, &mut self.hub));
            while let Output::Ready(id) = self.hub.poll(self.now, Waker::noop()) {
                self.download(id);
            }
        }
    }

    fn download(&mut self, id: ConnectionId) {
        let client = self.clients.iter_mut().find(|client| client.link == Some(id)).unwrap();
        let mut bytes = [0; 4096];
        loop {
            match self.hub.poll_transmit(id, &mut bytes) {
                Transmit::Bytes(count) => {
                    let outcome =
                        client.session.handle_input_with(self.now, &bytes[..count], |it| {
                            client.refused_steps +=
                                usize::from(it.bytes[0] == MoveReject::OPCODE.0);
                        });
                    client.fault = outcome.err();
                }
                Transmit::Idle => return,
                Transmit::Close => break,
            }
        }
        self.hub.handle_closed(self.now, id, Closed::ByService);
        client.link = None;
        client.fault = client.session.handle_closed().err();
    }
}

impl Client {
    fn upload(&mut self, now: Instant, hub: &mut Hub<Shard>) {
        while let Some(progress) = self.session.poll_progress() {
            if let Progress::Dial(address) = progress {
                self.link.inspect(|id| hub.handle_closed(now, *id, Closed::ByPeer));
                self.link = hub.handle_open(now, Peer::new(SERVER, address));
                self.session.handle_connected(now);
            }
            self.progress.push(progress);
        }
        // Only when it says so, which also tests the deadline.
        if self.session.deadline().is_some_and(|due| due <= now) {
            self.fault = self.session.handle_time(now).err();
        }
        if let Some(id) = self.link.filter(|_| !self.session.output().is_empty()) {
            hub.handle_input(now, id, self.session.output());
            self.session.consume_output(usize::MAX);
        }
    }

    pub(crate) fn failure(&self) -> Option<(Stage, FaultKind)> {
        self.fault.clone().map(|fault| (fault.stage, fault.kind))
    }
}

impl Index<usize> for Network {
    type Output = Session;

    fn index(&self, client: usize) -> &Session {
        &self.clients[client].session
    }
}

impl IndexMut<usize> for Network {
    fn index_mut(&mut self, client: usize) -> &mut Session {
        &mut self.clients[client].session
    }
}
