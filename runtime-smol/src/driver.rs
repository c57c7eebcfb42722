use std::collections::VecDeque;
use std::task::{Context, Poll, Waker};
use std::{io, mem, time};

use runewire_core::Instant;
use runewire_core::service::{
    Closed, ConnectionId, LINGER, Output, SHUTDOWN_GRACE, Service, Slot, Slots, Transmit,
};

use crate::carrier::{Carrier, News};
use crate::listener::Listener;
use crate::timer::DeadlineTimer;

/// Sockets accepted in a turn.
const ACCEPTS: usize = 32;
/// Sockets that are heard before any of them is answered. A write between each two would push the
/// service's code out of the processor's caches.
const NEWS: usize = 16;
/// Queued connections written to in a turn, so that input is heard in the middle of a broadcast.
const SENDS: usize = 32;
/// Writes to one connection before it goes to the back of the queue.
const WRITES: usize = 4;
const WRITE_BUFFER: usize = 16 * 1024;

#[derive(Default)]
struct Connection {
    /// The service announced it, and has not yet run out of things to send.
    is_sending: bool,
    is_queued: bool,
    /// Nothing more is written until the carrier has news of the last write.
    is_blocked: bool,
    is_watched: bool,
    /// The peer has stopped sending, and gets only what is ready for it.
    has_input_ended: bool,
    /// The service has closed it. Input is discarded until the peer closes, or until this time.
    lingers_until: Option<Instant>,
}

/// Moves bytes between the sockets and the service, a bounded turn at a time.
pub(crate) struct Driver<S, C> {
    service: S,
    carrier: C,
    listener: Option<Listener>,
    connections: Slots<Vec<Slot<Connection>>>,
    unanswered: VecDeque<ConnectionId>,
    send_queue: VecDeque<ConnectionId>,
    lingering: VecDeque<(Instant, ConnectionId)>,
    buffer: Box<[u8]>,
    started: time::Instant,
    timer: DeadlineTimer,
    service_deadline: Option<Instant>,
    grace_deadline: Option<Instant>,
    /// A connection has closed since the service was last polled.
    poll_is_due: bool,
    finished: bool,
}

impl<S: Service, C: Carrier> Driver<S, C> {
    pub(crate) fn new(service: S, carrier: C, listener: Listener) -> Self {
        Self {
            service,
            carrier,
            listener: Some(listener),
            connections: Slots::default(),
            unanswered: VecDeque::new(),
            send_queue: VecDeque::new(),
            lingering: VecDeque::new(),
            buffer: vec![0; WRITE_BUFFER].into(),
            started: time::Instant::now(),
            timer: DeadlineTimer::default(),
            service_deadline: None,
            grace_deadline: None,
            poll_is_due: false,
            finished: false,
        }
    }

    pub(crate) fn is_listening(&self) -> bool {
        self.listener.is_some()
    }

    pub(crate) fn shut_down(&mut self) {
        let now = self.now();
        self.listener = None;
        self.grace_deadline = Some(now + SHUTDOWN_GRACE);
        self.service.handle_shutdown(now);
    }

    pub(crate) fn finish(mut self) -> S {
        self.close_all();
        self.service
    }

    /// Serves each socket that has news once, then part of the send queue. Ready when the service
    /// has finished.
    pub(crate) fn turn(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.accept(cx);

        // The queue gets at least as much of a turn as input does, however busy that is.
        let sends = SENDS + self.carrier.begin_turn();
        while self.answer_some_news(cx.waker()) == NEWS && !self.finished {}
        if self.finished {
            return Poll::Ready(());
        }

        for _ in 0..sends {
            let next = self.send_queue.pop_front_if(|_| !self.carrier.is_behind());
            let Some(id) = next else { break };
            let Some(connection) = self.connections.get_mut(id) else { continue };
            connection.is_queued = false;
            let result = self.send(id);
            self.close_if_broken(id, result);
        }
        self.close_overdue();
        if self.poll_is_due {
            self.poll_service(cx.waker());
        }
        if self.finished {
            return Poll::Ready(());
        }
        self.carrier.flush();
        self.schedule_next_turn(cx);
        Poll::Pending
    }

    fn schedule_next_turn(&mut self, cx: &mut Context<'_>) {
        if !self.send_queue.is_empty() && !self.carrier.is_behind() {
            return cx.waker().wake_by_ref();
        }
        let linger_deadline = self.lingering.front().map(|&(deadline, _)| deadline);
        let deadlines = [self.service_deadline, self.grace_deadline, linger_deadline];
        if let Some(deadline) = deadlines.into_iter().flatten().min()
            && let Some(deadline) = self.started.checked_add(deadline - Instant::START)
        {
            self.timer.wake_by(deadline, cx);
        }
    }

    fn accept(&mut self, cx: &mut Context<'_>) {
        for _ in 0..ACCEPTS {
            let Some(listener) = &mut self.listener else { return };
            let Poll::Ready(accepted) = listener.poll_accept(cx) else { return };
            let Some((stream, peer)) = accepted else { continue };
            let Some(id) = self.service.handle_open(self.now(), peer) else { continue };
            self.carrier.adopt(id, stream, cx.waker());
            self.connections.insert(id, Connection { is_watched: true, ..Connection::default() });
            let result = self.carrier.watch_input(id);
            self.close_if_broken(id, result);
        }
        cx.waker().wake_by_ref();
    }

    /// Hears a run of sockets and then writes their replies, ahead of the queue. It says how many.
    fn answer_some_news(&mut self, waker: &Waker) -> usize {
        let mut count = 0;
        while count < NEWS
            && let Some((id, news)) = self.carrier.next_news(&mut self.buffer)
        {
            count += 1;
            self.unanswered.push_back(id);
            let result = news.map(|news| self.receive(id, news));
            self.close_if_broken(id, result);
        }
        self.poll_service(waker);
        while let Some(id) = self.unanswered.pop_front() {
            let result = self.send(id);
            self.close_if_broken(id, result);
        }
        count
    }

    fn receive(&mut self, id: ConnectionId, news: News) {
        let Some(connection) = self.connections.get_mut(id) else { return };
        connection.is_blocked &= !news.is_written;
        connection.is_watched &= news.input.is_none();
        match news.input {
            Some(0) => connection.has_input_ended = true,
            Some(len) if connection.lingers_until.is_none() => {
                self.service.handle_input(self.now(), id, &self.buffer[..len]);
            }
            _ => {}
        }
    }

    /// Writes what the service has, then arranges for whatever the connection needs next.
    fn send(&mut self, id: ConnectionId) -> io::Result<()> {
        let Some(connection) = self.connections.get_mut(id) else { return Ok(()) };
        for _ in 0..WRITES {
            if !connection.is_sending || connection.is_blocked {
                break;
            }
            match self.service.poll_transmit(id, &mut self.buffer) {
                Transmit::Bytes(len) => {
                    connection.is_blocked = !self.carrier.write(id, &self.buffer[..len])?
                }
                Transmit::Idle => connection.is_sending = false,
                Transmit::Close => {
                    let deadline = Instant::START + self.started.elapsed() + LINGER;
                    (connection.is_sending, connection.lingers_until) = (false, Some(deadline));
                    self.lingering.push_back((deadline, id));
                    self.carrier.end_output(id)?;
                }
            }
        }
        if connection.is_sending && !connection.is_blocked {
            connection.join(id, &mut self.send_queue);
        }

        if !connection.has_input_ended {
            let is_wanted = connection.lingers_until.is_some() || self.service.wants_input(id);
            if is_wanted && !mem::replace(&mut connection.is_watched, true) {
                self.carrier.watch_input(id)?;
            }
        } else if !connection.is_sending && !connection.is_blocked {
            connection.is_blocked = !self.carrier.is_written(id);
            if !connection.is_blocked {
                self.close(id, Closed::ByPeer);
            }
        }
        Ok(())
    }

    fn poll_service(&mut self, waker: &Waker) {
        let now = self.now();
        while !self.finished {
            match self.service.poll(now, waker) {
                Output::Ready(id) => {
                    if let Some(connection) = self.connections.get_mut(id)
                        && connection.lingers_until.is_none()
                    {
                        connection.is_sending = true;
                        connection.join(id, &mut self.send_queue);
                    }
                }
                Output::Abort(id) => self.close_at(now, id, Closed::ByService),
                Output::Wait(deadline) => {
                    self.service_deadline = deadline;
                    self.poll_is_due = false;
                    break;
                }
                Output::Finished => self.finished = true,
            }
        }
    }

    fn close_overdue(&mut self) {
        let now = self.now();
        while let Some(&(deadline, id)) = self.lingering.front() {
            if self.connections.get_mut(id).is_some_and(|it| it.lingers_until == Some(deadline)) {
                if now < deadline {
                    break;
                }
                self.close(id, Closed::ByService);
            }
            self.lingering.pop_front();
        }
        if self.grace_deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.close_all();
        }
    }

    fn close_all(&mut self) {
        for (id, _connection) in self.connections.take_all() {
            self.carrier.close(id);
            self.service.handle_closed(self.now(), id, Closed::ByService);
        }
        self.poll_is_due = true;
    }

    fn close_if_broken(&mut self, id: ConnectionId, result: io::Result<()>) {
        if result.is_err() {
            self.close(id, Closed::Broken);
        }
    }

    fn close(&mut self, id: ConnectionId, why: Closed) {
        self.close_at(self.now(), id, why);
    }

    fn close_at(&mut self, now: Instant, id: ConnectionId, why: Closed) {
        let Some(connection) = self.connections.remove(id) else { return };
        self.carrier.close(id);
        let why = if connection.lingers_until.is_some() { Closed::ByService } else { why };
        self.service.handle_closed(now, id, why);
        self.poll_is_due = true;
    }

    fn now(&self) -> Instant {
        Instant::START + self.started.elapsed()
    }
}

impl Connection {
    fn join(&mut self, id: ConnectionId, queue: &mut VecDeque<ConnectionId>) {
        if !mem::replace(&mut self.is_queued, true) {
            queue.push_back(id);
        }
    }
}
