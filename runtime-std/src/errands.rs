//! What a thread does for other connections once it has polled the service and released the lock.
//!
//! Waking a writer costs more than the write, so whatever a socket takes at once is sent from here.

use std::net::TcpStream;
use std::thread::Thread;

use runewire_core::service::{Service, Transmit};

use crate::connection::{Connection, Handle, Sender};
use crate::state::{Shared, State};

pub(crate) const WRITE_BUFFER: usize = 8 * 1024;
/// Turns at one connection before the rest is left to its writer.
const TURNS: usize = 4;

#[derive(Default)]
pub(crate) struct Errands {
    readers: Vec<Thread>,
    sends: Vec<Handle>,
}

impl Errands {
    /// Takes on a connection that the service has announced.
    pub(crate) fn attend(&mut self, connection: &mut Connection) {
        self.readers.extend(connection.parked_reader.take());
        if connection.sender.is_none() {
            connection.sender = Some(Sender::Errand);
            self.sends.push(connection.handle.clone());
        }
    }

    pub(crate) fn run<S: Service>(&mut self, shared: &Shared<S>, buffer: &mut [u8]) {
        self.wake_readers();
        for handle in self.sends.drain(..) {
            send(shared, &handle, buffer);
        }
    }

    fn wake_readers(&mut self) {
        self.readers.drain(..).for_each(|reader| reader.unpark());
    }
}

impl Drop for Errands {
    /// Some are left only if the service panicked.
    fn drop(&mut self) {
        self.wake_readers();
    }
}

/// Gives `None` if the connection has gone.
fn send<S: Service>(shared: &Shared<S>, handle: &Handle, buffer: &mut [u8]) -> Option<()> {
    let mut unsent = 0..0;
    for _ in 0..TURNS {
        let mut state = shared.lock()?;
        let State { service, connections, .. } = &mut *state;
        let connection = handle.find(connections)?;
        let Transmit::Bytes(len) = connection.next_piece(service, buffer) else {
            if connection.lingering || connection.input_ended {
                connection.wake_writer();
            }
            return Some(());
        };
        drop(state);
        unsent = write_now(&handle.socket, &buffer[..len])..len;
        if !unsent.is_empty() {
            break;
        }
    }
    let mut state = shared.lock()?;
    let connection = handle.find(&mut state.connections)?;
    (connection.sender, connection.unsent) = (Some(Sender::Writer), buffer[unsent].to_vec());
    connection.wake_writer();
    Some(())
}

/// How much the socket takes without waiting. An error is left for the writer to meet.
#[cfg(target_os = "linux")]
fn write_now(socket: &TcpStream, bytes: &[u8]) -> usize {
    use rustix::net::{SendFlags, send};

    send(socket, bytes, SendFlags::DONTWAIT | SendFlags::NOSIGNAL).unwrap_or(0)
}

/// Other systems cannot be relied on to keep one call on a blocking socket from waiting.
#[cfg(not(target_os = "linux"))]
fn write_now(_: &TcpStream, _: &[u8]) -> usize {
    0
}
