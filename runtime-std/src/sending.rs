//! Writing from the thread that polled the service.
//!
//! Waking a writer costs more than the write, so whatever a socket takes at once is sent from here.

use std::net::TcpStream;

use runewire_core::service::{Service, Transmit};

use crate::connection::{Handle, Sender};
use crate::pending::PendingIo;
use crate::state::{Shared, State};

pub(crate) const WRITE_BUFFER: usize = 8 * 1024;
/// Turns at one connection before the rest is left to its writer.
const TURNS: usize = 4;

pub(crate) fn flush<S: Service>(shared: &Shared<S>, pending: &mut PendingIo, buffer: &mut [u8]) {
    pending.wake_readers();
    for handle in pending.sends.drain(..) {
        send(shared, &handle, buffer);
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
