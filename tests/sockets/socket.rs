//! Scripted clients over TCP, and the other ways that a test reaches a server.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::client::{Host, PASSWORD, Wire};
use crate::server::{BINARY, PATIENCE, Server, Setup};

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

pub(crate) fn stderr_of_failure(output: Output) -> String {
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

impl Setup {
    /// Runs another command on the same data.
    pub(crate) fn run(&self, arguments: &[&str], input: &str) -> Output {
        let mut command = Command::new(BINARY);
        command.args(arguments).arg("--data").arg(self.data());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that fails early never reads it.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap()
    }

    pub(crate) fn with_staff(self, name: &str) -> Self {
        assert!(self.run(&["account", "add", name, "--admin"], PASSWORD).status.success());
        self
    }

    /// What the server says when it refuses to start.
    pub(crate) fn refusal(&self) -> String {
        stderr_of_failure(self.command().output().unwrap())
    }

    /// One number from the world as it is on disk.
    pub(crate) fn saved(&self, query: &str) -> i64 {
        let flags = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
        let world =
            rusqlite::Connection::open_with_flags(self.data().join("world.db"), flags).unwrap();
        world.query_one(query, [], |row| row.get(0)).unwrap()
    }
}
