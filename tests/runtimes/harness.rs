//! Runs a scripted service on a runtime, and plays its clients.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use runewire_core::service::Closed;
use socket2::SockRef;

use crate::scripted::{Script, ScriptedService};

/// How long a condition may take before a test calls it a hang.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Runtime {
    Smol,
    SmolOnFourThreads,
    Std,
    Tokio,
}

type Stop = Box<dyn Fn()>;
type Run = Box<dyn FnOnce(ScriptedService) -> ScriptedService + Send>;

impl Runtime {
    fn prepare(self, listener: TcpListener) -> (Stop, Run) {
        match self {
            Self::Smol | Self::SmolOnFourThreads => {
                let threads = if matches!(self, Self::Smol) { 1 } else { 4 };
                let server = runewire_smol::Server::new(listener).unwrap();
                let server = server.io_threads(threads.try_into().unwrap());
                let stopper = server.stopper();
                (Box::new(move || stopper.stop()), Box::new(|service| server.run(service).unwrap()))
            }
            Self::Std => {
                let server = runewire_std::Server::new(listener).unwrap();
                let stopper = server.stopper();
                (Box::new(move || stopper.stop()), Box::new(|service| server.run(service).unwrap()))
            }
            Self::Tokio => {
                SockRef::from(&listener).listen(i32::MAX).unwrap();
                listener.set_nonblocking(true).unwrap();
                let stopper = Arc::new(tokio::sync::Notify::new());
                let stopped = Arc::clone(&stopper);
                let run = move |service| {
                    let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build();
                    tokio.unwrap().block_on(async {
                        let listener = tokio::net::TcpListener::from_std(listener).unwrap();
                        crate::tokio_runtime::run(listener, service, stopped.notified()).await
                    })
                };
                (Box::new(move || stopper.notify_one()), Box::new(run))
            }
        }
    }

    pub(crate) fn start(self) -> Server {
        self.start_after(|_| ()).0
    }

    /// Runs `early` when the server has been made but is not yet running.
    pub(crate) fn start_after<T>(self, early: impl FnOnce(&Server) -> T) -> (Server, T) {
        // Both ends of every socket are in this process.
        rlimit::increase_nofile_limit(u64::MAX).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let (stop, run) = self.prepare(listener);
        let mut server =
            Server { address, service: ScriptedService::default(), stop, thread: None };
        let result = early(&server);
        let service = server.service.clone();
        server.thread = Some(thread::spawn(|| run(service)));
        (server, result)
    }

    pub(crate) fn start_echo(self) -> Server {
        self.start_after(|server| server.act(|script| script.on_input = Some(Script::send))).0
    }
}

pub(crate) struct Server {
    pub(crate) address: SocketAddr,
    service: ScriptedService,
    stop: Stop,
    pub(crate) thread: Option<JoinHandle<ScriptedService>>,
}

impl Server {
    /// Changes the script from this thread, and wakes the service.
    pub(crate) fn act<T>(&self, change: impl FnOnce(&mut Script) -> T) -> T {
        let mut script = self.service.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        script.waker.iter().for_each(|waker| waker.wake_by_ref());
        change(&mut script)
    }

    pub(crate) fn see<T>(&self, look: impl FnOnce(&Script) -> T) -> T {
        look(&self.service.0.0.lock().unwrap())
    }

    #[track_caller]
    pub(crate) fn until(&self, is_met: impl Fn(&Script) -> bool) {
        let (script, changed) = &*self.service.0;
        let waited = changed.wait_timeout_while(script.lock().unwrap(), PATIENCE, |it| !is_met(it));
        let timed_out = waited.unwrap().1.timed_out();
        assert!(!timed_out, "the condition was never met");
    }

    #[track_caller]
    pub(crate) fn until_closed(&self, index: usize) -> Closed {
        self.until(|script| script.connections[index].closed.is_some());
        self.see(|script| script.connections[index].closed.unwrap())
    }

    /// Connects, and waits until the service knows.
    pub(crate) fn connect(&self) -> TcpStream {
        let before = self.see(|script| script.connections.len());
        let client = dial(self.address);
        self.until(|script| script.connections.len() > before);
        client
    }

    /// Sends for ever to a client that does not read, until a write to it is blocked. `witness`
    /// is an echo client, whose round trips show that the runtime had turns in which to write.
    pub(crate) fn block(&self, index: usize, witness: &mut TcpStream) {
        let transmitted = || self.see(|script| script.connections[index].transmitted);
        self.act(|script| script.send_for_ever(index));
        self.until(|script| script.connections[index].transmitted > 0);
        loop {
            let before = transmitted();
            assert!(before < 64 << 20, "the runtime takes more than the socket does");
            (0..50).for_each(|_| round_trip(witness));
            if transmitted() == before {
                return;
            }
        }
    }

    pub(crate) fn stop(&self) {
        (self.stop)();
    }

    /// Waits for `run` to return, by which time every connection must have been reported closed.
    pub(crate) fn join(&mut self) {
        let returned = self.thread.take().unwrap().join().unwrap();
        assert!(Arc::ptr_eq(&returned.0, &self.service.0));
        assert!(self.see(|script| script.connections.iter().all(|it| it.closed.is_some())));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.act(|script| script.finished = Some(true));
        if self.thread.is_some() && !thread::panicking() {
            self.join();
        }
    }
}

pub(crate) fn dial(address: SocketAddr) -> TcpStream {
    let client = TcpStream::connect_timeout(&address, PATIENCE).unwrap();
    client.set_nodelay(true).unwrap();
    client.set_read_timeout(Some(PATIENCE)).unwrap();
    client.set_write_timeout(Some(PATIENCE)).unwrap();
    client
}

#[track_caller]
pub(crate) fn expect(client: &mut TcpStream, expected: &[u8]) {
    let mut bytes = vec![0; expected.len()];
    client.read_exact(&mut bytes).unwrap();
    assert!(bytes == expected, "other bytes arrived");
}

/// Expects an orderly close, not a reset.
#[track_caller]
pub(crate) fn expect_end(client: &mut TcpStream) {
    assert_eq!(client.take(1).read_to_end(&mut Vec::new()).unwrap(), 0);
}

#[track_caller]
pub(crate) fn round_trip(client: &mut TcpStream) {
    client.write_all(b"ping").unwrap();
    expect(client, b"ping");
}

/// Bytes in which any loss, repeat or reordering shows.
pub(crate) fn pattern(len: usize) -> Vec<u8> {
    (0..).flat_map(u32::to_be_bytes).take(len).collect()
}
