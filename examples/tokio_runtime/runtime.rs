//! A whole runtime on tokio: a task for each connection, and a loop that polls the service.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::future::pending;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Wake, Waker};
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::service::{
    Closed, ConnectionId, LINGER, MAX_READ, Output, Peer, SHUTDOWN_GRACE, Service, Transmit,
};
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::task::{self, AbortHandle, LocalSet};
use tokio::{select, time};

const BACK_OFF: Duration = Duration::from_millis(100);
const WARNING_INTERVAL: Duration = Duration::from_secs(10);

/// Serves until `stop` has completed and the service has finished, then hands the service back.
pub(crate) async fn run<S: Service + 'static>(
    listener: TcpListener,
    service: S,
    stop: impl Future<Output = ()>,
) -> S {
    let shared = Rc::new(Shared {
        service: RefCell::new(service),
        connections: RefCell::default(),
        poll_due: Arc::default(),
        polled: Notify::new(),
        started: time::Instant::now(),
    });
    let lifetime = async {
        select! { () = shared.accept_all(listener) => {}, () = stop => {} }
        shared.handle(|service, now| service.handle_shutdown(now));
        time::sleep(SHUTDOWN_GRACE).await;
        shared.close_all();
        pending().await
    };
    let tasks = LocalSet::new();
    tasks
        .run_until(async {
            select! { () = shared.poll_all() => {}, () = lifetime => {} }
        })
        .await;
    shared.close_all();
    drop(tasks);
    Rc::into_inner(shared).expect("every task has been dropped").service.into_inner()
}

struct Shared<S> {
    service: RefCell<S>,
    connections: RefCell<HashMap<ConnectionId, (Rc<Signals>, AbortHandle)>>,
    poll_due: Arc<PollDue>,
    polled: Notify,
    started: time::Instant,
}

/// How the two halves of a connection hear that they have work.
#[derive(Default)]
struct Signals {
    read: Notify,
    write: Notify,
    input_ended: Cell<bool>,
}

#[derive(Default)]
struct PollDue(Notify);

impl Wake for PollDue {
    fn wake(self: Arc<Self>) {
        self.0.notify_one();
    }
}

impl<S: Service + 'static> Shared<S> {
    fn now(&self) -> Instant {
        Instant::START + self.started.elapsed()
    }

    /// Makes a `handle_*` call, which a poll must follow.
    fn handle<T>(&self, call: impl FnOnce(&mut S, Instant) -> T) -> T {
        self.poll_due.0.notify_one();
        call(&mut self.service.borrow_mut(), self.now())
    }

    async fn poll_all(&self) {
        let waker = Waker::from(Arc::clone(&self.poll_due));
        loop {
            let output = self.service.borrow_mut().poll(self.now(), &waker);
            match output {
                Output::Ready(id) => {
                    if let Some((signals, _)) = self.connections.borrow().get(&id) {
                        signals.read.notify_one();
                        signals.write.notify_one();
                    }
                }
                Output::Abort(id) => self.close(id, Closed::ByService),
                Output::Wait(deadline) => {
                    self.polled.notify_waiters();
                    let wait = deadline.map_or(Duration::MAX, |deadline| deadline - self.now());
                    _ = time::timeout(wait, self.poll_due.0.notified()).await;
                }
                Output::Finished => return,
            }
        }
    }

    async fn accept_all(self: &Rc<Self>, listener: TcpListener) {
        let mut next_warning = self.now();
        loop {
            let accepted = listener.accept().await;
            if let Err(error) = accepted.and_then(|(socket, _)| self.open(socket)) {
                if self.now() >= next_warning {
                    tracing::warn!(%error, "cannot accept connections for now");
                    next_warning = self.now() + WARNING_INTERVAL;
                }
                time::sleep(BACK_OFF).await;
            }
        }
    }

    fn open(self: &Rc<Self>, socket: TcpStream) -> io::Result<()> {
        // A peer that has already gone is no reason to back off.
        let Ok(remote) = socket.peer_addr() else { return Ok(()) };
        let peer = Peer::new(remote, socket.local_addr()?);
        socket.set_nodelay(true)?;
        if let Some(id) = self.handle(|service, now| service.handle_open(now, peer)) {
            let signals = Rc::default();
            let task = task::spawn_local(Rc::clone(self).serve(id, socket, Rc::clone(&signals)));
            self.connections.borrow_mut().insert(id, (signals, task.abort_handle()));
        }
        Ok(())
    }

    async fn serve(self: Rc<Self>, id: ConnectionId, mut socket: TcpStream, signals: Rc<Signals>) {
        let (mut reader, mut writer) = socket.split();
        let ending = select! {
            ending = self.read_all(id, &mut reader, &signals) => ending,
            ending = self.write_all(id, &mut writer, &signals) => ending,
        };
        let why = ending.unwrap_or(Closed::Broken);
        if why == Closed::ByService && writer.shutdown().await.is_ok() {
            _ = time::timeout(LINGER, io::copy(&mut reader, &mut io::sink())).await;
        }
        self.close(id, why);
    }

    async fn read_all(
        &self,
        id: ConnectionId,
        reader: &mut ReadHalf<'_>,
        signals: &Signals,
    ) -> io::Result<Closed> {
        let mut buffer = [0; MAX_READ];
        loop {
            while !self.service.borrow().wants_input(id) {
                signals.read.notified().await;
            }
            let len = reader.read(&mut buffer).await?;
            if len == 0 {
                signals.input_ended.set(true);
                signals.write.notify_one();
                return pending().await;
            }
            self.handle(|service, now| service.handle_input(now, id, &buffer[..len]));
            // Waiting for the poll also gives every other connection its turn.
            self.polled.notified().await;
        }
    }

    async fn write_all(
        &self,
        id: ConnectionId,
        writer: &mut WriteHalf<'_>,
        signals: &Signals,
    ) -> io::Result<Closed> {
        let mut buffer = [0; 4096];
        signals.write.notified().await;
        loop {
            let transmit = self.service.borrow_mut().poll_transmit(id, &mut buffer);
            match transmit {
                Transmit::Bytes(len) => writer.write_all(&buffer[..len]).await?,
                Transmit::Idle if signals.input_ended.get() => return Ok(Closed::ByPeer),
                Transmit::Idle => signals.write.notified().await,
                Transmit::Close => return Ok(Closed::ByService),
            }
        }
    }

    fn close(&self, id: ConnectionId, why: Closed) {
        let Some((_, task)) = self.connections.borrow_mut().remove(&id) else { return };
        task.abort();
        self.handle(|service, now| service.handle_closed(now, id, why));
    }

    fn close_all(&self) {
        let ids: Vec<_> = self.connections.borrow().keys().copied().collect();
        ids.into_iter().for_each(|id| self.close(id, Closed::ByService));
    }
}
