//! Many bad clients at once, against a server that is short of descriptors and memory.

#![cfg(target_os = "linux")]

use std::cell::Cell;
use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::{fs, thread};

use runewire::testing::TestPlayer;
use runewire::testing::internals::{Host, Wire};
use runewire_core::packet::movement::{MoveAck, MoveReject};
use runewire_core::wire::Direction;

use crate::server::{Server, Setup};
use crate::socket::{Tcp, connect, wait_until};

on_both_runtimes!(a_walker_outlasts_silent_sockets_a_flooder_and_a_non_reader);

const SILENT_SOCKETS: usize = 2000;

fn resident_kib(server: &Server) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    status.split_once("VmRSS:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

/// Sends the same packet, and reads nothing, until the server closes.
fn pester(server: &Server, name: &str, packet: &'static [u8]) -> thread::JoinHandle<()> {
    /// Keeps a handle on the socket that was dialled last.
    struct Tapped(SocketAddr, Cell<Option<TcpStream>>);
    impl Host for Tapped {
        fn dial(&self) -> Box<dyn Wire> {
            let socket = connect(self.0);
            self.1.set(socket.try_clone().ok());
            Box::new(Tcp(socket))
        }
    }

    let host = Tapped(server.address, Cell::default());
    host.join(name);
    let (mut socket, burst) = (host.1.take().unwrap(), packet.repeat(1000));
    thread::spawn(move || while socket.write_all(&burst).is_ok() {})
}

fn walk(walker: &mut TestPlayer) {
    for direction in [Direction::SOUTH, Direction::NORTH] {
        let heard = walker.run(direction, 2);
        assert!(heard.all::<MoveAck>().len() >= 2 && heard.all::<MoveReject>().is_empty());
    }
}

fn a_walker_outlasts_silent_sockets_a_flooder_and_a_non_reader(setup: Setup) {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    // Short waits and a high packet rate, so that the sockets' own buffers fill in seconds.
    let config = "[connections]\nlogin_seconds = 3\nstall_seconds = 2\npackets_per_second = 10000";
    let server = setup.config(config).after_shell("ulimit -n 128; ulimit -v 1000000;").start();
    let mut walker = server.join("Walker");
    let before = resident_kib(&server);

    let flooder = pester(&server, "Flooder", &[0x09, 0, 0, 0, 0]);
    let non_reader = pester(&server, "Deaf", &[0x34, 0xED, 0xED, 0xED, 0xED, 5, 0, 0, 0, 0]);
    let silent: Vec<_> = (0..SILENT_SOCKETS).map(|_| connect(server.address)).collect();

    let mut most = before;
    wait_until(|| {
        walk(&mut walker);
        most = most.max(resident_kib(&server));
        let log = server.log();
        let is_deaf_closed = log.contains("client stopped reading") || log.contains("outbox full");
        let signs = ["packets too fast", "login timeout", "cannot accept connections"];
        is_deaf_closed && signs.iter().all(|sign| log.contains(sign))
    });
    assert!(most - before < 32 * 1024, "memory grew from {before} to {most} KiB");

    drop(silent);
    assert_eq!(server.join("Latecomer").say("hail").messages(), ["hail"]);
    walk(&mut walker);
    drop(server);
    flooder.join().and(non_reader.join()).unwrap();
}
