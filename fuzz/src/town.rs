//! A whole server in memory, behind both transports, with three players on a virtual clock.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::task::Waker;
use std::time::Duration;

use runewire_client::{FaultKind, Login, Model, Progress, Session};
use runewire_core::service::{Closed, ConnectionId, MAX_READ, Output, Peer, Service, Transmit};
use runewire_core::wire::Point;
use runewire_core::{ClientVersion, Instant};
use runewire_hub::Hub;
use runewire_hub::transport::{ProxyProtocol, WebSocket};
use runewire_shard::fixtures::Destination;
use runewire_shard::{City, Config, Context, MemoryStorage, Place, Shard, World};

/// No socket is opened.
pub(crate) const SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 2593);
pub(crate) const SEATS: usize = 3;
/// The flag that makes the first player staff.
pub(crate) const WITH_STAFF: u8 = 1;
/// The flag that gives the second player an old client.
pub(crate) const WITH_OLD_CLIENT: u8 = 2;

const NAMES: [&str; SEATS] = ["Ada", "Bram", "Cora"];
const PASSWORD: &str = "tinderbox7";

pub(crate) struct Town {
    pub(crate) now: Instant,
    pub(crate) seats: [Seat; SEATS],
    service: ProxyProtocol<WebSocket<Hub<Shard>>>,
    storage: MemoryStorage,
    stranger: Option<ConnectionId>,
    is_finished: bool,
}

pub(crate) struct Seat {
    pub(crate) session: Session,
    /// The bytes that it has sent and the packets that it has heard, until someone takes them.
    pub(crate) sent: Vec<u8>,
    pub(crate) heard: Vec<Vec<u8>>,
    /// Whether it may have misled the server about its version, and so cannot read the answers.
    pub(crate) is_misleading: bool,
    login: Login,
    link: Option<ConnectionId>,
}

impl Seat {
    fn new(now: Instant, login: Login) -> Self {
        let session = Session::new(now, SERVER, login.clone()).expect("the login is sound");
        Self { session, sent: vec![], heard: vec![], is_misleading: false, login, link: None }
    }

    fn hear(&mut self, now: Instant, bytes: &[u8]) {
        let outcome = self.session.handle_input_with(now, bytes, |incoming| {
            assert!(incoming.packet.is_ok() || self.is_misleading, "{:02X?}", incoming.bytes);
            self.heard.push(incoming.bytes.to_vec());
        });
        let is_garbled = outcome.is_err_and(|fault| matches!(fault.kind, FaultKind::Garbled(_)));
        assert!(!is_garbled || self.is_misleading, "the server's stream is garbled");
    }
}

fn open(storage: &MemoryStorage) -> Hub<Shard> {
    Shard::builder(Config::default()).open_in_memory(storage).expect("the world loads")
}

/// Puts a banker and a shopkeeper beside the start, a door to its north and a teleporter to its west.
fn furnish(cx: &mut Context<'_>) {
    let City { facet, at, .. } = cx.config().cities[0];
    for kind in ["banker", "shopkeeper"] {
        cx.create_mobile(kind, facet, Point { y: at.y + 2, ..at }).expect("there is ground");
    }
    let mut put = |kind, at| cx.create_item(kind, 1, Place::Ground { facet, at }).expect("it fits");
    put("door", Point { y: at.y - 1, ..at });
    let teleporter = put("teleporter", Point { x: at.x - 1, ..at });
    cx.set_saved(teleporter, Destination { facet, at: Point { x: at.x + 100, ..at } });
}

impl Town {
    /// Starts the server, and brings the players into the world.
    pub(crate) fn new(flags: u8, model: Model) -> Self {
        let staff = (flags & WITH_STAFF != 0).then_some((NAMES[0], PASSWORD));
        let storage = MemoryStorage::new(1, staff.as_slice()).expect("storage in memory");
        let seats = NAMES.map(|name| {
            let is_old = name == NAMES[1] && flags & WITH_OLD_CLIENT != 0;
            let version =
                if is_old { ClientVersion::new(5, 0, 9, 1) } else { ClientVersion::MODERN };
            Seat::new(Instant::START, Login::new(name, PASSWORD).version(version).model(model))
        });
        let mut hub = open(&storage);
        let (shard, network) = hub.parts();
        shard.act(network, furnish);
        let service = ProxyProtocol::new(WebSocket::new(hub), []);
        let mut town = Self {
            now: Instant::START,
            seats,
            service,
            storage,
            stranger: None,
            is_finished: false,
        };
        town.pass(Duration::from_secs(1));
        town
    }

    pub(crate) fn hub(&self) -> &Hub<Shard> {
        self.service.get_ref().get_ref()
    }

    pub(crate) fn world(&self) -> &World {
        self.hub().game().world()
    }

    /// Hangs up and logs in again, to the world or only to the list of characters.
    pub(crate) fn rejoin(&mut self, seat: usize, stops_at_characters: bool) {
        let seat = &mut self.seats[seat];
        seat.link.inspect(|id| self.service.handle_closed(self.now, *id, Closed::ByPeer));
        let login = seat.login.clone();
        let chosen =
            if stops_at_characters { login.clone().stop_at_characters() } else { login.clone() };
        *seat = Seat { login, ..Seat::new(self.now, chosen) };
    }

    /// Sends bytes on a connection that no session has opened.
    pub(crate) fn send_as_stranger(&mut self, bytes: &[u8]) {
        let peer = Peer::new(SERVER, SERVER);
        self.stranger = self.stranger.or_else(|| self.service.handle_open(self.now, peer));
        if let Some(id) = self.stranger.filter(|id| self.service.wants_input(*id)) {
            bytes
                .chunks(MAX_READ)
                .take(1)
                .for_each(|it| self.service.handle_input(self.now, id, it));
        }
    }

    /// Moves the clock, stopping wherever something is due.
    pub(crate) fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(due) = self.settle().filter(|due| *due <= end) {
            self.now = due.max(self.now);
        }
        self.now = end;
    }

    /// Stops the server, and starts another on what it saved.
    pub(crate) fn restart(&mut self) -> Hub<Shard> {
        self.service.handle_shutdown(self.now);
        self.pass(Duration::from_secs(10));
        assert!(self.is_finished, "the server does not stop");
        open(&self.storage)
    }

    /// Does all that is due now, and says when more will be.
    fn settle(&mut self) -> Option<Instant> {
        while !self.is_finished {
            let has_sent = (0..SEATS).filter(|seat| self.upload(*seat)).count() > 0;
            match self.service.poll(self.now, Waker::noop()) {
                Output::Ready(id) => self.download(id),
                Output::Abort(id) => self.close(id),
                Output::Wait(_) if has_sent => {}
                Output::Wait(until) => {
                    let deadlines = self.seats.iter().filter_map(|seat| seat.session.deadline());
                    return deadlines.chain(until).min();
                }
                Output::Finished => self.is_finished = true,
            }
        }
        None
    }

    fn upload(&mut self, seat: usize) -> bool {
        let (Seat { session, link, sent, .. }, now) = (&mut self.seats[seat], self.now);
        while let Some(progress) = session.poll_progress() {
            if let Progress::Dial(address) = progress {
                link.inspect(|id| self.service.handle_closed(now, *id, Closed::ByPeer));
                *link = self.service.handle_open(now, Peer::new(SERVER, address));
                session.handle_connected(now);
            }
        }
        if session.deadline().is_some_and(|due| due <= now) {
            // A session that has failed stays as it is until its player rejoins.
            let _ = session.handle_time(now);
        }
        let count = session.output().len().min(MAX_READ);
        let Some(id) = link.filter(|id| count > 0 && self.service.wants_input(*id)) else {
            return false;
        };
        self.service.handle_input(now, id, &session.output()[..count]);
        sent.extend(&session.output()[..count]);
        session.consume_output(count);
        true
    }

    fn download(&mut self, id: ConnectionId) {
        let mut out = [0; 4096];
        loop {
            let seat = self.seats.iter_mut().find(|seat| seat.link == Some(id));
            if seat.is_none() && self.stranger != Some(id) {
                return;
            }
            match self.service.poll_transmit(id, &mut out) {
                Transmit::Bytes(count) => {
                    seat.into_iter().for_each(|it| it.hear(self.now, &out[..count]))
                }
                Transmit::Idle => return,
                Transmit::Close => return self.close(id),
            }
        }
    }

    fn close(&mut self, id: ConnectionId) {
        match self.seats.iter_mut().find(|seat| seat.link == Some(id)) {
            Some(seat) => {
                seat.link = None;
                let _ = seat.session.handle_closed();
            }
            None if self.stranger.take_if(|stranger| *stranger == id).is_some() => {}
            None => return,
        }
        self.service.handle_closed(self.now, id, Closed::ByService);
    }
}
