//! What the threads share, and the supervisor that keeps the service's time.

use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::thread::{self, Scope, Thread};
use std::time::{self, Duration};
use std::{io, mem};

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, Output, SHUTDOWN_GRACE, Service};
use socket2::SockRef;

use crate::bell::Bell;

/// An open connection. Its threads end when they find it gone.
pub(crate) struct Connection {
    pub(crate) id: ConnectionId,
    pub(crate) socket: Arc<TcpStream>,
    /// The service announced it, and has not yet run out of things to send.
    pub(crate) sending: bool,
    /// The peer has stopped sending.
    pub(crate) input_ended: bool,
    /// The service has closed it, and input is being discarded.
    pub(crate) lingering: bool,
    /// Why the supervisor is about to close it.
    pub(crate) ended: Option<Closed>,
    pub(crate) parked_reader: Option<Thread>,
    pub(crate) parked_writer: Option<Thread>,
}

impl Drop for Connection {
    /// Frees both threads, whether they are parked or blocked on the socket.
    fn drop(&mut self) {
        if self.sending {
            // Or the kernel could hold a full buffer for a peer that does not read.
            _ = SockRef::from(&*self.socket).set_linger(Some(Duration::ZERO));
        }
        _ = self.socket.shutdown(Shutdown::Both);
        self.parked_reader.iter().chain(&self.parked_writer).for_each(Thread::unpark);
    }
}

#[derive(Default)]
pub(crate) struct Connections(Vec<Option<Connection>>);

impl Connections {
    pub(crate) fn open(&mut self, id: ConnectionId, socket: Arc<TcpStream>) {
        self.0.resize_with(self.0.len().max(id.slot() + 1), || None);
        self.0[id.slot()] = Some(Connection {
            id,
            socket,
            sending: false,
            input_ended: false,
            lingering: false,
            ended: None,
            parked_reader: None,
            parked_writer: None,
        });
    }

    pub(crate) fn get(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.0.get_mut(id.slot())?.as_mut().filter(|connection| connection.id == id)
    }
}

/// Threads to unpark after the lock is released, so that they do not wake only to wait for it.
#[derive(Default)]
pub(crate) struct Sleepers(Vec<Thread>);

impl Sleepers {
    fn unpark(&mut self) {
        self.0.drain(..).for_each(|thread| thread.unpark());
    }
}

impl Drop for Sleepers {
    /// Some are left only if the service panicked.
    fn drop(&mut self) {
        self.unpark();
    }
}

pub(crate) struct State<S> {
    pub(crate) service: S,
    pub(crate) connections: Connections,
    /// Connections for the supervisor to close. A writer's stack is too small to do it on.
    pub(crate) ended: Vec<ConnectionId>,
    /// When the supervisor will next poll the service unasked.
    alarm: Option<Instant>,
    finished: bool,
}

impl<S: Service> State<S> {
    fn close(&mut self, now: Instant, id: ConnectionId, why: Closed) {
        if self.connections.get(id).is_some() {
            self.connections.0[id.slot()] = None;
            self.service.handle_closed(now, id, why);
        }
    }

    fn close_all(&mut self, now: Instant) {
        for connection in mem::take(&mut self.connections.0).into_iter().flatten() {
            self.service.handle_closed(now, connection.id, Closed::ByService);
        }
    }

    /// Polls until the service waits, and returns its deadline.
    fn poll(&mut self, now: Instant, waker: &Waker, sleepers: &mut Sleepers) -> Option<Instant> {
        loop {
            match self.service.poll(now, waker) {
                Output::Ready(id) => {
                    if let Some(connection) = self.connections.get(id).filter(|it| !it.lingering) {
                        connection.sending = true;
                        sleepers.0.extend(connection.parked_writer.take());
                        sleepers.0.extend(connection.parked_reader.take());
                    }
                }
                Output::Abort(id) => self.close(now, id, Closed::ByService),
                Output::Wait(deadline) => return deadline,
                Output::Finished => {
                    self.finished = true;
                    self.close_all(now);
                    return Some(now);
                }
            }
        }
    }
}

pub(crate) struct Shared<S> {
    state: Mutex<State<S>>,
    pub(crate) bell: Arc<Bell>,
    waker: Waker,
    started: time::Instant,
}

impl<S: Service> Shared<S> {
    pub(crate) fn new(service: S, bell: Arc<Bell>) -> Self {
        let connections = Connections::default();
        let state = State { service, connections, ended: Vec::new(), alarm: None, finished: false };
        let waker = Arc::clone(&bell).into();
        Self { state: Mutex::new(state), bell, waker, started: time::Instant::now() }
    }

    pub(crate) fn into_service(self) -> S {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).service
    }

    /// Read this under the lock, so that the service never sees time go backwards.
    pub(crate) fn now(&self) -> Instant {
        Instant::START + self.started.elapsed()
    }

    /// `None` once the service has finished or panicked.
    pub(crate) fn lock(&self) -> Option<MutexGuard<'_, State<S>>> {
        self.state.lock().ok().filter(|state| !state.finished)
    }

    /// Polls the service on this thread after a `handle_*` call, and releases the lock.
    pub(crate) fn poll(&self, mut state: MutexGuard<'_, State<S>>, sleepers: &mut Sleepers) {
        let deadline = state.poll(self.now(), &self.waker, sleepers);
        let is_sooner = deadline.is_some_and(|at| state.alarm.is_none_or(|alarm| at < alarm));
        if is_sooner {
            state.alarm = deadline;
        }
        let finished = state.finished;
        drop(state);
        sleepers.unpark();
        if is_sooner || finished {
            self.bell.ring();
        }
    }

    /// Serves timers, wake-ups and the shutdown, until the service has finished.
    pub(crate) fn supervise(&self) {
        let _teardown = Teardown(self);
        let mut sleepers = Sleepers::default();
        let (mut stopping, mut grace_deadline) = (false, None);
        while let Some(mut state) = self.lock() {
            let now = self.now();
            while let Some(id) = state.ended.pop() {
                if let Some(why) = state.connections.get(id).and_then(|it| it.ended) {
                    state.close(now, id, why);
                }
            }
            if self.bell.is_stopped() && !mem::replace(&mut stopping, true) {
                grace_deadline = Some(now + SHUTDOWN_GRACE);
                state.service.handle_shutdown(now);
            }
            if grace_deadline.take_if(|deadline| *deadline <= now).is_some() {
                state.close_all(now);
            }
            let deadline = state.poll(now, &self.waker, &mut sleepers);
            let alarm = deadline.into_iter().chain(grace_deadline).min();
            state.alarm = alarm;
            drop(state);
            sleepers.unpark();
            self.bell.wait(alarm.map_or(Duration::MAX, |alarm| alarm - self.now()));
        }
    }

    pub(crate) fn spawn<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        name: &str,
        stack: usize,
        work: impl FnOnce() + Send + 'scope,
    ) -> io::Result<()> {
        let bell = &*self.bell;
        let builder = thread::Builder::new().name(name.into()).stack_size(stack);
        builder.spawn_scoped(scope, move || {
            let _alarm = RingOnPanic(bell);
            work();
        })?;
        Ok(())
    }
}

struct RingOnPanic<'a>(&'a Bell);

impl Drop for RingOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.ring();
        }
    }
}

/// Ends every other thread however the supervisor leaves, so that a panic cannot hang the server.
struct Teardown<'a, S>(&'a Shared<S>);

impl<S> Drop for Teardown<'_, S> {
    fn drop(&mut self) {
        self.0.bell.stop();
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner).connections.0.clear();
    }
}
