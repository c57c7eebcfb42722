//! Scripted clients over TCP.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use std::thread;
use std::time::{Duration, Instant};

use runewire::testing::internals::{Host, Wire};

use crate::server::{PATIENCE, Server};

pub(crate) fn connect(address: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(address).unwrap();
    socket.set_nodelay(true).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

pub(crate) struct Tcp(pub(crate) TcpStream);

impl Wire for Tcp {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).unwrap();
    }

    fn read(&mut self) -> Vec<u8> {
        let mut bytes = [0; 4096];
        match self.0.read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::ConnectionReset => Vec::new(),
            // A read with a timeout is not restarted after a signal.
            Err(error) if error.kind() == ErrorKind::Interrupted => self.read(),
            count => bytes[..count.unwrap()].to_vec(),
        }
    }
}

pub(crate) struct OverTcp(pub(crate) SocketAddr);

impl Host for OverTcp {
    fn dial(&self) -> Box<dyn Wire> {
        Box::new(Tcp(connect(self.0)))
    }
}

impl Host for Server {
    fn dial(&self) -> Box<dyn Wire> {
        OverTcp(self.address).dial()
    }
}

/// For conditions in another process, which cannot signal this one.
#[track_caller]
pub(crate) fn wait_until(mut is_true: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_true() {
        assert!(start.elapsed() < PATIENCE, "the condition never came true");
        thread::sleep(Duration::from_millis(20));
    }
}
