//! What the threads share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::thread::{self, Scope};
use std::{io, time};

use runewire_core::Instant;
use runewire_core::service::{Closed, ConnectionId, Output, Service};

use crate::connection::Connections;
use crate::pending::PendingIo;
use crate::wakeup::Wakeup;

pub(crate) struct State<S> {
    pub(crate) service: S,
    pub(crate) connections: Connections,
    /// Connections for the supervisor to close. A writer's stack is too small to do it on.
    pub(crate) ended: Vec<ConnectionId>,
    /// When the supervisor will next poll the service unasked.
    pub(crate) next_poll: Option<Instant>,
    finished: bool,
}

impl<S: Service> State<S> {
    pub(crate) fn close(&mut self, now: Instant, id: ConnectionId, why: Closed) {
        if self.connections.remove(id).is_some() {
            self.service.handle_closed(now, id, why);
        }
    }

    pub(crate) fn close_all(&mut self, now: Instant) {
        for (id, _connection) in self.connections.take_all() {
            self.service.handle_closed(now, id, Closed::ByService);
        }
    }

    /// Polls until the service waits, and returns its deadline.
    pub(crate) fn poll(
        &mut self,
        now: Instant,
        waker: &Waker,
        pending: &mut PendingIo,
    ) -> Option<Instant> {
        loop {
            match self.service.poll(now, waker) {
                Output::Ready(id) => {
                    if let Some(connection) =
                        self.connections.get_mut(id).filter(|it| !it.lingering)
                    {
                        pending.attend(connection);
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
    pub(crate) state: Mutex<State<S>>,
    pub(crate) wakeup: Arc<Wakeup>,
    pub(crate) waker: Waker,
    started: time::Instant,
}

impl<S: Service> Shared<S> {
    pub(crate) fn new(service: S, wakeup: Arc<Wakeup>) -> Self {
        let connections = Connections::default();
        let state =
            State { service, connections, ended: Vec::new(), next_poll: None, finished: false };
        let waker = Arc::clone(&wakeup).into();
        Self { state: Mutex::new(state), wakeup, waker, started: time::Instant::now() }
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
    /// then flushes what is pending.
    pub(crate) fn poll(&self, mut state: MutexGuard<'_, State<S>>, pending: &mut PendingIo) {
        let deadline = state.poll(self.now(), &self.waker, pending);
        let is_sooner =
            deadline.is_some_and(|at| state.next_poll.is_none_or(|next_poll| at < next_poll));
        if is_sooner {
            state.next_poll = deadline;
        }
        let finished = state.finished;
        drop(state);
        if is_sooner || finished {
            self.wakeup.notify();
        }
    }

    pub(crate) fn spawn<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        name: &str,
        stack: usize,
        work: impl FnOnce() + Send + 'scope,
    ) -> io::Result<()> {
        let wakeup = &*self.wakeup;
        let builder = thread::Builder::new().name(name.into()).stack_size(stack);
        builder.spawn_scoped(scope, move || {
            let _guard = NotifyOnPanic(wakeup);
            work();
        })?;
        Ok(())
    }
}

struct NotifyOnPanic<'a>(&'a Wakeup);

impl Drop for NotifyOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.notify();
        }
    }
}
