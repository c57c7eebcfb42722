//! What the threads share, and the supervisor that keeps the service's time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::thread::{self, Scope};
use std::time::{self, Duration};
use std::{io, mem};

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, Output, SHUTDOWN_GRACE, Service};

use crate::bell::Bell;
use crate::connection::Connections;
use crate::errands::{Errands, WRITE_BUFFER};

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
        if self.connections.remove(id).is_some() {
            self.service.handle_closed(now, id, why);
        }
    }

    fn close_all(&mut self, now: Instant) {
        for (id, _connection) in self.connections.take_all() {
            self.service.handle_closed(now, id, Closed::ByService);
        }
    }

    /// Polls until the service waits, and returns its deadline.
    fn poll(&mut self, now: Instant, waker: &Waker, errands: &mut Errands) -> Option<Instant> {
        loop {
            match self.service.poll(now, waker) {
                Output::Ready(id) => {
                    if let Some(connection) =
                        self.connections.get_mut(id).filter(|it| !it.lingering)
                    {
                        errands.attend(connection);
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

    /// Polls the service on this thread after a `handle_*` call, and releases the lock. The caller
    /// then runs the errands.
    pub(crate) fn poll(&self, mut state: MutexGuard<'_, State<S>>, errands: &mut Errands) {
        let deadline = state.poll(self.now(), &self.waker, errands);
        let is_sooner = deadline.is_some_and(|at| state.alarm.is_none_or(|alarm| at < alarm));
        if is_sooner {
            state.alarm = deadline;
        }
        let finished = state.finished;
        drop(state);
        if is_sooner || finished {
            self.bell.ring();
        }
    }

    /// Serves timers, wake-ups and the shutdown, until the service has finished.
    pub(crate) fn supervise(&self) {
        let _teardown = Teardown(self);
        let (mut errands, mut buffer) = (Errands::default(), [0; WRITE_BUFFER]);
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
            let deadline = state.poll(now, &self.waker, &mut errands);
            let alarm = deadline.into_iter().chain(grace_deadline).min();
            state.alarm = alarm;
            drop(state);
            errands.run(self, &mut buffer);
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
        drop(self.0.state.lock().unwrap_or_else(PoisonError::into_inner).connections.take_all());
    }
}
