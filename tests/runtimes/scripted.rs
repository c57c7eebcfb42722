//! A service that does what a test tells it, and panics if its runtime breaks the contract.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::task::Waker;

use runewire_core::Instant;
use runewire_core::service::{
    Closed, ConnectionId, MAX_READ, MIN_WRITE, Output, Peer, Service, Transmit,
};

pub(crate) struct Connection {
    pub(crate) id: ConnectionId,
    pub(crate) peer: Peer,
    pub(crate) reads: usize,
    pub(crate) paused: bool,
    pub(crate) unsent: VecDeque<u8>,
    /// Sends zeros for ever once `unsent` is empty.
    pub(crate) endless: bool,
    pub(crate) transmitted: usize,
    pub(crate) closing: bool,
    pub(crate) gave_close: bool,
    pub(crate) closed: Option<Closed>,
}

type Reaction = fn(&mut Script, usize, &[u8]);

#[derive(Default)]
pub(crate) struct Script {
    /// Every connection there has been, in the order that they opened.
    pub(crate) connections: Vec<Connection>,
    pub(crate) outputs: VecDeque<Output>,
    pub(crate) on_input: Option<Reaction>,
    /// Runs in the next `poll_transmit`.
    pub(crate) on_transmit: Option<Box<dyn FnOnce() + Send>>,
    pub(crate) refusing: bool,
    /// Sends "+" and "-" to the first connection as others open and close.
    pub(crate) announces_comings_and_goings: bool,
    /// When to send "ring" to the first connection.
    pub(crate) alarm: Option<Instant>,
    pub(crate) now: Instant,
    pub(crate) polls: usize,
    pub(crate) stopping: bool,
    /// Whether to report `Finished`. By default: when stopping, with every connection closed.
    pub(crate) finished: Option<bool>,
    pub(crate) waker: Option<Waker>,
    aborted: Option<usize>,
}

impl Script {
    pub(crate) fn announce(&mut self, index: usize) {
        self.outputs.push_back(Output::Ready(self.connections[index].id));
    }

    pub(crate) fn send(&mut self, index: usize, bytes: &[u8]) {
        self.connections[index].unsent.extend(bytes);
        self.announce(index);
    }

    pub(crate) fn send_for_ever(&mut self, index: usize) {
        self.connections[index].endless = true;
        self.announce(index);
    }

    pub(crate) fn close(&mut self, index: usize) {
        self.connections[index].closing = true;
        self.announce(index);
    }

    pub(crate) fn abort(&mut self, index: usize) {
        self.outputs.push_back(Output::Abort(self.connections[index].id));
    }

    fn report(&mut self, sign: &[u8]) {
        if self.announces_comings_and_goings {
            self.send(0, sign);
        }
    }

    fn position(&self, id: ConnectionId) -> Option<usize> {
        self.connections.iter().position(|it| it.id == id && it.closed.is_none())
    }

    fn index(&self, id: ConnectionId) -> usize {
        self.position(id).expect("a call named a connection that is not open")
    }

    fn open(&self) -> impl Iterator<Item = &Connection> {
        self.connections.iter().filter(|it| it.closed.is_none())
    }
}

#[derive(Clone, Default)]
pub(crate) struct ScriptedService(pub(crate) Arc<(Mutex<Script>, Condvar)>);

impl ScriptedService {
    fn script(&self) -> MutexGuard<'_, Script> {
        let (script, changed) = &*self.0;
        let script = script.lock().unwrap();
        changed.notify_all();
        script
    }

    fn script_at(&self, now: Instant) -> MutexGuard<'_, Script> {
        let mut script = self.script();
        assert!(now >= script.now, "time went backwards");
        script.now = now;
        script
    }
}

impl Service for ScriptedService {
    fn handle_open(&mut self, now: Instant, peer: Peer) -> Option<ConnectionId> {
        let mut script = self.script_at(now);
        assert!(!script.stopping, "a socket was accepted during the shutdown");
        if script.refusing {
            return None;
        }
        let mut slots: Vec<_> = script.open().map(|it| it.id.slot()).collect();
        slots.sort_unstable();
        let slot = slots.iter().zip(0..).take_while(|&(&slot, expected)| slot == expected).count();
        let id = ConnectionId::new(slot as u32, script.connections.len() as u32);
        script.connections.push(Connection {
            id,
            peer,
            reads: 0,
            paused: false,
            unsent: VecDeque::new(),
            endless: false,
            transmitted: 0,
            closing: false,
            gave_close: false,
            closed: None,
        });
        script.report(b"+");
        Some(id)
    }

    fn handle_peer(&mut self, _: Instant, _: ConnectionId, _: Peer) {
        panic!("only a transport may call handle_peer");
    }

    fn handle_input(&mut self, now: Instant, id: ConnectionId, bytes: &[u8]) {
        let mut script = self.script_at(now);
        let index = script.index(id);
        assert!((1..=MAX_READ).contains(&bytes.len()));
        assert!(!script.connections[index].gave_close, "input came after the close");
        script.connections[index].reads += 1;
        if let Some(react) = script.on_input {
            react(&mut script, index, bytes);
        }
    }

    fn handle_closed(&mut self, now: Instant, id: ConnectionId, why: Closed) {
        let mut script = self.script_at(now);
        let index = script.index(id);
        script.connections[index].closed = Some(why);
        script.report(b"-");
    }

    fn handle_shutdown(&mut self, now: Instant) {
        let mut script = self.script_at(now);
        assert!(!script.stopping, "the shutdown was announced twice");
        script.stopping = true;
    }

    fn wants_input(&self, id: ConnectionId) -> bool {
        let script = self.script();
        !script.connections[script.index(id)].paused
    }

    fn poll_transmit(&mut self, id: ConnectionId, out: &mut [u8]) -> Transmit {
        let mut script = self.script();
        let index = script.index(id);
        if let Some(interrupt) = script.on_transmit.take() {
            interrupt();
        }
        let connection = &mut script.connections[index];
        assert!(out.len() >= MIN_WRITE);
        assert!(!connection.gave_close, "more was asked for after the close");
        let len = match connection.unsent.read(out).unwrap() {
            0 if connection.endless => {
                out.fill(0);
                out.len()
            }
            0 if connection.closing => {
                connection.gave_close = true;
                return Transmit::Close;
            }
            0 => return Transmit::Idle,
            len => len,
        };
        connection.transmitted += len;
        Transmit::Bytes(len)
    }

    fn poll(&mut self, now: Instant, waker: &Waker) -> Output {
        let mut script = self.script_at(now);
        if let Some(index) = script.aborted.take() {
            assert!(script.connections[index].closed.is_some(), "an abort was put off");
        }
        script.polls += 1;
        script.waker = Some(waker.clone());
        if script.alarm.take_if(|alarm| *alarm <= now).is_some() {
            script.send(0, b"ring");
        }
        let is_done = script.stopping && script.open().next().is_none();
        match script.outputs.pop_front() {
            Some(output) => {
                if let Output::Abort(id) = output {
                    script.aborted = script.position(id);
                }
                output
            }
            None if script.finished.unwrap_or(is_done) => Output::Finished,
            None => Output::Wait(script.alarm),
        }
    }
}
