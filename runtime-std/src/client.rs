//! The two threads of one client.

use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::net::Shutdown;
use std::sync::MutexGuard;
use std::thread::{self, Scope};
use std::time::Instant;

use runewire_core::service::{Closed, LINGER, MAX_READ, Service, Transmit};

use crate::blocking::Blocking;
use crate::capacity::ThreadCount;
use crate::connection::{Handle, Sender};
use crate::pending::PendingIo;
use crate::sending::{self, WRITE_BUFFER};
use crate::state::{Shared, State};

/// A reader runs the whole service. Only the pages that it touches take memory. Unoptimised, zlib
/// alone needs over 256 KiB.
pub(crate) const READER_STACK: usize = if cfg!(debug_assertions) { 1024 } else { 512 } * 1024;
/// A writer calls nothing but `poll_transmit`.
const WRITER_STACK: usize = 128 * 1024;

/// One thread's view of a connection. Its methods give `None` once the connection is gone.
pub(crate) struct Client<'a, S> {
    pub(crate) shared: &'a Shared<S>,
    pub(crate) handle: Handle,
}

impl<'a, S: Service + Send> Client<'a, S> {
    /// Starts both threads, or refuses the connection.
    pub(crate) fn start(&self, scope: &'a Scope<'a, '_>, threads: &ThreadCount) -> io::Result<()> {
        let Some(token) = threads.reserve() else {
            self.end(Closed::Refused("vm.max_map_count allows no more threads"));
            return Ok(());
        };
        let spawn = |name, stack, work: fn(&Self) -> Option<()>| {
            let client = Self { shared: self.shared, handle: self.handle.clone() };
            let token = token.clone();
            self.shared.spawn(scope, name, stack, move || {
                work(&client);
                drop(token);
            })
        };
        spawn("writer", WRITER_STACK, Self::write_all)
            .and_then(|()| spawn("reader", READER_STACK, Self::read_all))
            .inspect_err(|_| _ = self.end(Closed::Refused("the server is out of threads")))
    }

    fn read_all(&self) -> Option<()> {
        let (mut pending, mut buffer) = (PendingIo::default(), [0; MAX_READ]);
        loop {
            self.wait_until_wanted()?;
            let len = match Blocking(&self.handle.socket).read(&mut buffer) {
                Ok(0) => return self.end_input(),
                Ok(len) => len,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(_) => return self.end(Closed::Broken),
            };
            let mut state = self.shared.lock()?;
            if !self.handle.find(&mut state.connections)?.lingering {
                state.service.handle_input(self.shared.now(), self.handle.id, &buffer[..len]);
                self.shared.poll(state, &mut pending);
                sending::flush(self.shared, &mut pending, &mut buffer);
            }
        }
    }

    fn wait_until_wanted(&self) -> Option<()> {
        loop {
            let mut state = self.shared.lock()?;
            let State { service, connections, .. } = &mut *state;
            let connection = self.handle.find(connections)?;
            if connection.lingering || service.wants_input(self.handle.id) {
                return Some(());
            }
            connection.parked_reader = Some(thread::current());
            park(state);
        }
    }

    /// Leaves the closing to the writer, since there may be something left to send.
    fn end_input(&self) -> Option<()> {
        let mut state = self.shared.lock()?;
        let connection = self.handle.find(&mut state.connections)?;
        connection.input_ended = true;
        connection.wake_writer();
        Some(())
    }

    fn write_all(&self) -> Option<()> {
        loop {
            let mut state = self.shared.lock()?;
            let State { service, connections, .. } = &mut *state;
            let connection = self.handle.find(connections)?;
            match connection.sender {
                Some(Sender::Writer) => {
                    let mut piece = mem::take(&mut connection.unsent);
                    if piece.is_empty() {
                        piece.resize(WRITE_BUFFER, 0);
                        match connection.next_piece(service, &mut piece) {
                            Transmit::Bytes(len) => piece.truncate(len),
                            Transmit::Idle | Transmit::Close => continue,
                        }
                    }
                    drop(state);
                    if Blocking(&self.handle.socket).write_all(&piece).is_err() {
                        return self.end(Closed::Broken);
                    }
                }
                None if connection.lingering => {
                    drop(state);
                    return self.linger();
                }
                None if connection.input_ended => {
                    drop(state);
                    return self.end(Closed::ByPeer);
                }
                None | Some(Sender::Poller) => {
                    connection.parked_writer = Some(thread::current());
                    park(state);
                }
            }
        }
    }

    /// Gives the peer time to close, while the reader discards its input.
    fn linger(&self) -> Option<()> {
        let deadline = Instant::now() + LINGER;
        // If this fails the peer has gone, and the reader is about to say so.
        _ = self.handle.socket.shutdown(Shutdown::Write);
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let mut state = self.shared.lock()?;
            let connection = self.handle.find(&mut state.connections)?;
            if connection.input_ended {
                break;
            }
            connection.parked_writer = Some(thread::current());
            drop(state);
            thread::park_timeout(left);
        }
        self.end(Closed::ByService)
    }

    /// Has the supervisor close the connection.
    fn end(&self, why: Closed) -> Option<()> {
        let mut state = self.shared.lock()?;
        let connection = self.handle.find(&mut state.connections)?;
        connection.ended = Some(if connection.lingering { Closed::ByService } else { why });
        state.ended.push(self.handle.id);
        drop(state);
        self.shared.wakeup.notify();
        Some(())
    }
}

fn park<T>(lock: MutexGuard<'_, T>) {
    drop(lock);
    thread::park();
}
