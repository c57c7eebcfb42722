//! The two threads of one client.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, MutexGuard};
use std::thread::{self, Scope};
use std::time::Instant;

use runewire_core::service::{Closed, ConnectionId, LINGER, MAX_READ, Service, Transmit};

use crate::state::{Connection, Connections, Shared, Sleepers, State};

/// A reader runs the whole service. Only the pages that it touches take memory. Unoptimised, zlib
/// alone needs over 256 KiB.
pub(crate) const READER_STACK: usize = if cfg!(debug_assertions) { 1024 } else { 512 } * 1024;
/// A writer calls nothing but `poll_transmit`.
const WRITER_STACK: usize = 128 * 1024;
const WRITE_BUFFER: usize = 8 * 1024;

/// One thread's handle on a connection. Its methods give `None` once the connection is gone.
pub(crate) struct Client<'a, S> {
    pub(crate) shared: &'a Shared<S>,
    pub(crate) id: ConnectionId,
    pub(crate) socket: Arc<TcpStream>,
}

impl<'a, S: Service + Send> Client<'a, S> {
    /// Starts both threads, or refuses the connection.
    pub(crate) fn start(&self, scope: &'a Scope<'a, '_>) -> io::Result<()> {
        let spawn = |name, stack, work: fn(&Self) -> Option<()>| {
            let client = Self { socket: Arc::clone(&self.socket), ..*self };
            self.shared.spawn(scope, name, stack, move || _ = work(&client))
        };
        spawn("writer", WRITER_STACK, Self::write_all)
            .and_then(|()| spawn("reader", READER_STACK, Self::read_all))
            .inspect_err(|_| _ = self.end(Closed::Refused("the server is out of threads")))
    }

    fn read_all(&self) -> Option<()> {
        let mut buffer = [0; MAX_READ];
        let mut sleepers = Sleepers::default();
        loop {
            self.wait_until_wanted()?;
            let len = match (&*self.socket).read(&mut buffer) {
                Ok(0) => return self.end_input(),
                Ok(len) => len,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(_) => return self.end(Closed::Broken),
            };
            let mut state = self.shared.lock()?;
            if !self.find(&mut state.connections)?.lingering {
                state.service.handle_input(self.shared.now(), self.id, &buffer[..len]);
                self.shared.poll(state, &mut sleepers);
            }
        }
    }

    fn wait_until_wanted(&self) -> Option<()> {
        loop {
            let mut state = self.shared.lock()?;
            let State { service, connections, .. } = &mut *state;
            let connection = self.find(connections)?;
            if connection.lingering || service.wants_input(self.id) {
                return Some(());
            }
            connection.parked_reader = Some(thread::current());
            park(state);
        }
    }

    /// Leaves the closing to the writer, which may have something left to send.
    fn end_input(&self) -> Option<()> {
        let mut state = self.shared.lock()?;
        let connection = self.find(&mut state.connections)?;
        connection.input_ended = true;
        if let Some(writer) = connection.parked_writer.take() {
            writer.unpark();
        }
        Some(())
    }

    fn write_all(&self) -> Option<()> {
        let mut buffer = [0; WRITE_BUFFER];
        loop {
            let mut state = self.shared.lock()?;
            let State { service, connections, .. } = &mut *state;
            let connection = self.find(connections)?;
            let transmit = match connection.sending {
                true => service.poll_transmit(self.id, &mut buffer),
                false => Transmit::Idle,
            };
            connection.sending = matches!(transmit, Transmit::Bytes(_));
            match transmit {
                Transmit::Bytes(len) => {
                    drop(state);
                    if (&*self.socket).write_all(&buffer[..len]).is_err() {
                        return self.end(Closed::Broken);
                    }
                }
                Transmit::Idle if connection.input_ended => {
                    drop(state);
                    return self.end(Closed::ByPeer);
                }
                Transmit::Idle => {
                    connection.parked_writer = Some(thread::current());
                    park(state);
                }
                Transmit::Close => {
                    connection.lingering = true;
                    if let Some(reader) = connection.parked_reader.take() {
                        reader.unpark();
                    }
                    drop(state);
                    return self.linger();
                }
            }
        }
    }

    /// Gives the peer time to close, while the reader discards its input.
    fn linger(&self) -> Option<()> {
        let deadline = Instant::now() + LINGER;
        // If this fails the peer has gone, and the reader is about to say so.
        _ = self.socket.shutdown(Shutdown::Write);
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let mut state = self.shared.lock()?;
            let connection = self.find(&mut state.connections)?;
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
        let connection = self.find(&mut state.connections)?;
        connection.ended = Some(if connection.lingering { Closed::ByService } else { why });
        state.ended.push(self.id);
        drop(state);
        self.shared.bell.ring();
        Some(())
    }

    /// Compares sockets as well, since the service may have given the id to a later connection.
    fn find<'c>(&self, connections: &'c mut Connections) -> Option<&'c mut Connection> {
        connections
            .get(self.id)
            .filter(|it| Arc::ptr_eq(&it.socket, &self.socket) && it.ended.is_none())
    }
}

fn park<T>(lock: MutexGuard<'_, T>) {
    drop(lock);
    thread::park();
}
