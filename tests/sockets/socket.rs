//! Scripted clients over TCP.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use std::thread;
use std::time::{Duration, Instant};

use crate::client::{Host, Wire};
use crate::server::{PATIENCE, Server};

pub(crate) fn connect(address: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(address).unwrap();
    socket.set_nodelay(true).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

impl Wire for TcpStream {
    fn write(&mut self, bytes: &[u8]) {
        self.write_all(bytes).unwrap();
    }

    fn read(&mut self) -> Vec<u8> {
        let mut bytes = [0; 4096];
        match Read::read(self, &mut bytes) {
            Err(error) if error.kind() == ErrorKind::ConnectionReset => Vec::new(),
            // A read with a timeout is not restarted after a signal.
            Err(error) if error.kind() == ErrorKind::Interrupted => Wire::read(self),
            count => bytes[..count.unwrap()].to_vec(),
        }
    }
}

impl Host for SocketAddr {
    fn dial(&self) -> Box<dyn Wire> {
        Box::new(connect(*self))
    }
}

impl Host for Server {
    fn dial(&self) -> Box<dyn Wire> {
        self.address.dial()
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
