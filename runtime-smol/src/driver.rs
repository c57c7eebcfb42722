use std::collections::VecDeque;
use std::task::{Context, Poll, Waker};
use std::{io, mem, time};

use runewire_core::Instant;
use runewire_core::service::{
    Closed, ConnectionId, LINGER, MAX_READ, Output, SHUTDOWN_GRACE, Service, Slot, Slots, Transmit,
};

use crate::listener::Listener;
use crate::socket::{ReadyList, Socket};
use crate::timer::DeadlineTimer;

/// Sockets accepted in a turn.
const ACCEPTS: usize = 32;
/// Queued connections written to in a turn, so that input is heard in the middle of a broadcast.
const SENDS: usize = 32;
/// Writes to one connection before it goes to the back of the queue.
const WRITES: usize = 4;
const WRITE_BUFFER: usize = 16 * 1024;

struct Connection {
    id: ConnectionId,
    socket: Socket,
    phase: Phase,
    /// The service announced it, and has not yet run out of things to send.
    sending: bool,
    queued: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// The peer has stopped sending, and is getting what was ready for it.
    Draining,
    /// The service has closed it. Input is discarded until the peer closes, or until this time.
    Lingering(Instant),
}

/// Moves bytes between the sockets and the service, a bounded turn at a time.
pub(crate) struct Driver<S> {
    service: S,
    listener: Option<Listener>,
    connections: Slots<Vec<Slot<Connection>>>,
    woken: ReadyList,
    spare_list: Vec<ConnectionId>,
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

impl<S: Service> Driver<S> {
    pub(crate) fn new(service: S, listener: Listener) -> Self {
        Self {
            service,
            listener: Some(listener),
            connections: Slots::default(),
            woken: ReadyList::default(),
            spare_list: Vec::new(),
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

        let mut woken = mem::take(&mut self.spare_list);
        self.woken.swap(&mut woken);
        // The queue gets at least as much of a turn as input does, however busy that is.
        let sends = SENDS + woken.len();
        for id in woken.drain(..) {
            let result = self.receive(id, cx.waker()).and_then(|()| self.send(id));
            self.close_if_broken(id, result);
            if self.finished {
                return Poll::Ready(());
            }
        }
        self.spare_list = woken;

        self.poll_service(cx.waker());
        for _ in 0..sends {
            let Some(id) = self.send_queue.pop_front() else { break };
            let Some(connection) = self.connections.get_mut(id) else { continue };
            connection.queued = false;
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
        self.schedule_next_turn(cx);
        Poll::Pending
    }

    fn schedule_next_turn(&mut self, cx: &mut Context<'_>) {
        if !self.send_queue.is_empty() {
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
            let mut socket = Socket::new(stream, self.woken.waker(id, cx.waker()));
            let result = socket.watch_input();
            let phase = Phase::Open;
            self.connections
                .insert(id, Connection { id, socket, phase, sending: false, queued: false });
            self.close_if_broken(id, result);
        }
        cx.waker().wake_by_ref();
    }

    /// Acts on the reactor's news. The service is polled straight after input, so that the reply
    /// can leave ahead of the queue.
    fn receive(&mut self, id: ConnectionId, waker: &Waker) -> io::Result<()> {
        let Some(connection) = self.connections.get_mut(id) else { return Ok(()) };
        connection.socket.resume_write()?;
        let is_open = connection.phase == Phase::Open;
        if !connection.socket.has_input()? || is_open && !self.service.wants_input(id) {
            return Ok(());
        }
        match connection.socket.read(&mut self.buffer[..MAX_READ])? {
            Some(0) if is_open => connection.phase = Phase::Draining,
            Some(0) => self.close(id, Closed::ByService),
            Some(len) if is_open => {
                self.service.handle_input(self.now(), id, &self.buffer[..len]);
                self.poll_service(waker);
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes what the service has, then arranges for whatever the connection needs next.
    fn send(&mut self, id: ConnectionId) -> io::Result<()> {
        let Some(connection) = self.connections.get_mut(id) else { return Ok(()) };
        for _ in 0..WRITES {
            if !connection.sending || connection.socket.is_blocked() {
                break;
            }
            match self.service.poll_transmit(id, &mut self.buffer) {
                Transmit::Bytes(len) => connection.socket.write(&self.buffer[..len])?,
                Transmit::Idle => connection.sending = false,
                Transmit::Close => {
                    let deadline = Instant::START + self.started.elapsed() + LINGER;
                    connection.sending = false;
                    connection.phase = Phase::Lingering(deadline);
                    connection.socket.end_output()?;
                    self.lingering.push_back((deadline, id));
                }
            }
        }
        if connection.sending && !connection.socket.is_blocked() {
            connection.join(&mut self.send_queue);
        }
        match connection.phase {
            Phase::Open if !self.service.wants_input(id) => {}
            Phase::Open | Phase::Lingering(_) => connection.socket.watch_input()?,
            Phase::Draining if connection.sending => {}
            Phase::Draining => self.close(id, Closed::ByPeer),
        }
        Ok(())
    }

    fn poll_service(&mut self, waker: &Waker) {
        let now = self.now();
        while !self.finished {
            match self.service.poll(now, waker) {
                Output::Ready(id) => {
                    if let Some(connection) = self.connections.get_mut(id)
                        && !matches!(connection.phase, Phase::Lingering(_))
                    {
                        connection.sending = true;
                        connection.join(&mut self.send_queue);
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
            if self.connections.get_mut(id).is_some_and(|it| it.phase == Phase::Lingering(deadline))
            {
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
        let why = match self.connections.remove(id).map(|connection| connection.phase) {
            None => return,
            Some(Phase::Lingering(_)) => Closed::ByService,
            Some(_) => why,
        };
        self.service.handle_closed(now, id, why);
        self.poll_is_due = true;
    }

    fn now(&self) -> Instant {
        Instant::START + self.started.elapsed()
    }
}

impl Connection {
    fn join(&mut self, queue: &mut VecDeque<ConnectionId>) {
        if !mem::replace(&mut self.queued, true) {
            queue.push_back(self.id);
        }
    }
}
