use std::io::{self, ErrorKind};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use memmap2::MmapMut;
use runewire_core::service::{Peer, Service};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::blocking::Blocking;
use crate::capacity::ThreadCount;
use crate::client::Client;
use crate::connection::{Connection, Handle};
use crate::pending::PendingIo;
use crate::sending::{self, WRITE_BUFFER};
use crate::state::Shared;

const BACK_OFF: Duration = Duration::from_millis(100);
const WARNING_INTERVAL: Duration = Duration::from_secs(10);
/// Address space to leave for the service.
const HEADROOM: usize = 8 << 20;
/// Nothing interrupts a blocking `accept` on every system, so the wait for a client is kept short.
const STOP_CHECK: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };

/// Accepts clients until the server stops, resting whenever the system has run out of something.
pub(crate) fn accept_all<'a, S: Service + Send>(
    listener: TcpListener,
    shared: &'a Shared<S>,
    scope: &'a Scope<'a, '_>,
) {
    let threads = ThreadCount::new();
    let mut next_warning = Instant::now();
    while !shared.wakeup.is_stopped() {
        let result = accept(&listener).and_then(|(socket, peer)| {
            let Some(client) = open(shared, socket, peer) else { return Ok(()) };
            // Running out of threads is reported as `WouldBlock`, which would look harmless below.
            client.start(scope, &threads).map_err(io::Error::other)
        });
        let Err(error) = result else { continue };
        if let ErrorKind::WouldBlock
        | ErrorKind::Interrupted
        | ErrorKind::ConnectionAborted
        | ErrorKind::ConnectionReset = error.kind()
        {
            continue;
        }
        if Instant::now() >= next_warning {
            tracing::warn!(%error, "cannot accept connections for now");
            next_warning = Instant::now() + WARNING_INTERVAL;
        }
        thread::sleep(BACK_OFF);
    }
}

fn accept(listener: &TcpListener) -> io::Result<(TcpStream, Peer)> {
    if poll(&mut [PollFd::new(listener, PollFlags::IN)], Some(&STOP_CHECK))? == 0 {
        return Err(ErrorKind::WouldBlock.into());
    }
    check_headroom()?;
    let (socket, remote) = listener.accept()?;
    Blocking::prepare(&socket)?;
    socket.set_nodelay(true)?;
    let peer = Peer::new(remote, socket.local_addr()?);
    Ok((socket, peer))
}

/// Stacks that took the last of a limited address space would make the next allocation abort the
/// process. This asks the system, since the allocator could answer from space it already holds.
fn check_headroom() -> io::Result<()> {
    MmapMut::map_anon(HEADROOM).map(drop)
}

fn open<S: Service>(shared: &Shared<S>, socket: TcpStream, peer: Peer) -> Option<Client<'_, S>> {
    let mut state = shared.lock().filter(|_| !shared.wakeup.is_stopped())?;
    let id = state.service.handle_open(shared.now(), peer);
    let handle = id.map(|id| Handle { id, socket: Arc::new(socket) });
    if let Some(handle) = &handle {
        state.connections.insert(handle.id, Connection::new(handle.clone()));
    }
    let mut pending = PendingIo::default();
    shared.poll(state, &mut pending);
    sending::flush(shared, &mut pending, &mut [0; WRITE_BUFFER]);
    Some(Client { shared, handle: handle? })
}
