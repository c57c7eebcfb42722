//! Sockets on other threads, so that the service's own makes no system call for them.

mod mailbox;
mod worker;

use std::net::TcpStream;
use std::sync::Arc;
use std::task::Waker;
use std::thread::{self, JoinHandle};
use std::{io, mem};

use async_io::Async;
use mailbox::{Mailbox, Messages};
use runewire_core::service::{ConnectionId, Slot, Slots};
use worker::{Order, Report};

use crate::carrier::{Carrier, News};

/// After so many bytes for one socket, no more are taken from the service until those are written.
const WINDOW: usize = 16 * 1024;
/// A thread is asked to say when it has caught up after each run of so many writes. While two such
/// questions are open, what is not a reply stays with the service, where it merges into fewer
/// writes and holds up no reply.
const WRITES_PER_RUN: usize = 64;
const MOST_OPEN_RUNS: usize = 2;

pub(crate) struct Threads {
    workers: Vec<Worker>,
    links: Slots<Vec<Slot<Link>>>,
    /// By key.
    ids: Slots<Vec<Slot<ConnectionId>>>,
    adopted: u32,
    reports: Arc<Mailbox<Report>>,
    this_turn: Messages<Report>,
}

struct Worker {
    orders: Arc<Mailbox<Order>>,
    unposted: Messages<Order>,
    writes_in_run: usize,
    open_runs: usize,
    thread: Option<JoinHandle<()>>,
}

struct Link {
    /// What the threads call it. A service may give a closed connection's id to a new one, which
    /// must not get the old one's late news.
    key: ConnectionId,
    /// Bytes that are not known to be written.
    unconfirmed: usize,
}

impl Threads {
    pub(crate) fn start(count: usize) -> io::Result<Self> {
        let mut threads = Self {
            workers: Vec::new(),
            links: Slots::default(),
            ids: Slots::default(),
            adopted: 0,
            reports: Arc::default(),
            this_turn: Messages::default(),
        };
        for _ in 0..count {
            let orders = Arc::<Mailbox<_>>::default();
            let (theirs, reports) = (orders.clone(), threads.reports.clone());
            let builder = thread::Builder::new().name("sockets".into());
            let thread = Some(builder.spawn(move || worker::run(&theirs, reports))?);
            let unposted = Messages::default();
            threads.workers.push(Worker {
                orders,
                unposted,
                writes_in_run: 0,
                open_runs: 0,
                thread,
            });
        }
        Ok(threads)
    }

    fn worker(&mut self, id: ConnectionId) -> &mut Worker {
        let index = id.slot() % self.workers.len();
        &mut self.workers[index]
    }

    fn order(&mut self, id: ConnectionId, order: Order, bytes: &[u8]) {
        if let Some(key) = self.links.get(id).map(|link| link.key) {
            self.worker(key).unposted.push(key, order, bytes);
        }
    }
}

impl Carrier for Threads {
    fn adopt(&mut self, id: ConnectionId, stream: Async<TcpStream>, task: &Waker) {
        self.reports.set_reader(task);
        self.adopted = self.adopted.wrapping_add(1);
        let key = ConnectionId::new(id.slot() as u32, self.adopted);
        self.links.insert(id, Link { key, unconfirmed: 0 });
        self.ids.insert(key, id);
        self.order(id, Order::Adopt(stream), &[]);
    }

    fn watch_input(&mut self, id: ConnectionId) -> io::Result<()> {
        self.order(id, Order::WatchInput, &[]);
        Ok(())
    }

    fn write(&mut self, id: ConnectionId, bytes: &[u8]) -> io::Result<bool> {
        self.order(id, Order::Write, bytes);
        let worker = self.worker(id);
        worker.writes_in_run = (worker.writes_in_run + 1) % WRITES_PER_RUN;
        if worker.writes_in_run == 0 {
            worker.open_runs += 1;
            worker.unposted.push(id, Order::CatchUp, &[]);
        }
        let link = self.links.get_mut(id).ok_or(io::ErrorKind::NotConnected)?;
        link.unconfirmed += bytes.len();
        Ok(link.unconfirmed < WINDOW || self.is_written(id))
    }

    fn is_written(&mut self, id: ConnectionId) -> bool {
        let unconfirmed = self.links.get_mut(id).map_or(0, |link| mem::take(&mut link.unconfirmed));
        if unconfirmed > 0 {
            self.order(id, Order::IsWritten, &[]);
        }
        unconfirmed == 0
    }

    fn end_output(&mut self, id: ConnectionId) -> io::Result<()> {
        self.order(id, Order::EndOutput, &[]);
        Ok(())
    }

    fn close(&mut self, id: ConnectionId) {
        self.order(id, Order::Close, &[]);
        self.links.remove(id).into_iter().for_each(|link| _ = self.ids.remove(link.key));
    }

    fn begin_turn(&mut self) -> usize {
        self.reports.take(&mut self.this_turn);
        self.this_turn.len()
    }

    fn next_news(&mut self, buffer: &mut [u8]) -> Option<(ConnectionId, io::Result<News>)> {
        loop {
            let (key, report, bytes) = self.this_turn.pop()?;
            buffer[..bytes.len()].copy_from_slice(bytes);
            match (report, self.ids.get(key)) {
                (Report::News(news), Some(id)) => return Some((*id, news)),
                (Report::News(_), None) => {}
                (Report::CaughtUp, _) => self.worker(key).open_runs -= 1,
            }
        }
    }

    fn is_behind(&self) -> bool {
        self.workers.iter().any(|worker| worker.open_runs >= MOST_OPEN_RUNS)
    }

    fn flush(&mut self) {
        self.workers.iter_mut().for_each(|worker| worker.orders.post(&mut worker.unposted));
    }
}

impl Drop for Threads {
    /// Every socket is closed by the time that this returns.
    fn drop(&mut self) {
        self.flush();
        self.workers.iter().for_each(|worker| worker.orders.close());
        let threads = self.workers.iter_mut().filter_map(|worker| worker.thread.take());
        threads.for_each(|thread| _ = thread.join());
    }
}
