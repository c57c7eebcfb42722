//! A proxy made with the library, between scripted ends.

#[allow(dead_code, unreachable_pub, reason = "its `main` only names the addresses")]
#[path = "../../inspect/examples/censor.rs"]
mod censor;

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;

use runewire_core::packet::login::{Ping, Pong};
use runewire_core::packet::speech::UnicodeSpeech;
use runewire_core::packet::world::{GlobalLight, SetWeather};
use runewire_core::packet::{ClientPacket, Error, Side};
use runewire_inspect::{Conversation, Options, Passing, Proxy, Stamp, Traffic};

use crate::proxying::listen;
use crate::script::*;
use crate::server::PATIENCE;

/// A proxy, with what has arrived at the ends behind it.
struct Stage {
    address: SocketAddr,
    server: TcpListener,
    traffic: Traffic,
    ends: Vec<[TcpStream; 2]>,
    arrived: Conversation,
}

impl Stage {
    fn new(rewrite: impl FnMut(&mut Passing<'_>) -> Result<(), Error> + Send + 'static) -> Self {
        let (server, upstream) = listen();
        let proxy = Proxy::bind("127.0.0.1:0", upstream, &Options::default()).unwrap();
        let address = proxy.local_addr().unwrap();
        let traffic = proxy.rewrite(rewrite).start().unwrap();
        let arrived = Conversation::new(&Options::default());
        Self { address, server, traffic, ends: Vec::new(), arrived }
    }

    fn send(&mut self, Turn { conn, from, bytes }: &Turn) {
        if let Some(ends) = self.ends.get(*conn) {
            return (&ends[*from as usize]).write_all(bytes).unwrap();
        }
        let mut client = TcpStream::connect(self.address).unwrap();
        client.write_all(bytes).unwrap();
        let ends = [client, self.server.accept().unwrap().0];
        ends.iter().for_each(|end| end.set_read_timeout(Some(PATIENCE)).unwrap());
        self.ends.push(ends);
    }

    /// The next packet to arrive from one side, as `decode` prints it.
    fn receive(&mut self, conn: usize, from: Side) -> String {
        loop {
            if let Some(record) = self.arrived.records().next() {
                return record.packet().unwrap().to_string();
            }
            let mut byte = [0];
            (&self.ends[conn][1 - from as usize]).read_exact(&mut byte).unwrap();
            self.arrived.feed(Stamp { t_ms: 0, conn: conn as u64, from }, &byte);
        }
    }

    /// Plays the turns up to the game login, and gives the redirect as it arrived.
    fn log_in(&mut self, turns: &[Turn]) -> String {
        let arrivals = turns[..5].iter().map(|turn| {
            self.send(turn);
            let first = self.receive(turn.conn, turn.from);
            if first.contains("Seed") { self.receive(turn.conn, turn.from) } else { first }
        });
        Vec::from_iter(arrivals).swap_remove(3)
    }
}

#[test]
fn the_example_drops_changes_and_adds_packets_in_clear_and_encrypted() {
    assert!(include_str!("../../inspect/examples/censor.rs").lines().count() < 50);
    let speech = UnicodeSpeech { text: "a troll".into(), ..Default::default() };
    let requests = [speech.into(), Ping { sequence: 1 }.into()];
    let replies = [SetWeather::default().into(), GlobalLight { level: 30 }.into()];
    for encrypted in [false, true] {
        let turns = login_and_play(MIDDLE, encrypted, ANYWHERE, &requests, &replies);
        let mut stage = Stage::new(censor::rewrite);
        assert!(stage.log_in(&turns).contains(&format!("port={}", stage.address.port())));

        turns[5..7].iter().for_each(|turn| stage.send(turn));
        assert!(stage.receive(1, Side::Client).contains(r#"text="a friend""#));
        assert_eq!(stage.receive(1, Side::Client), "0x73 Ping sequence=1");
        assert!(stage.receive(1, Side::Server).contains("Mind your language."));

        turns[7..].iter().for_each(|turn| stage.send(turn));
        assert_eq!(stage.receive(1, Side::Server), "0x4F GlobalLight level=0");
    }
}

#[test]
fn a_link_that_is_kept_sends_both_ways_until_the_connection_closes() {
    let (sender, links) = mpsc::channel();
    let mut stage = Stage::new(move |passing| {
        if let Some(ClientPacket::GameLogin(_)) = passing.client_packet() {
            sender.send(passing.link()).unwrap();
        }
        Ok(())
    });
    stage.log_in(&login(MIDDLE, true, ANYWHERE));
    let link = links.recv().unwrap();
    link.send_to_server(Ping { sequence: 3 }).unwrap();
    assert_eq!(stage.receive(1, Side::Client), "0x73 Ping sequence=3");
    link.send_to_client(Pong { sequence: 4 }).unwrap();
    assert_eq!(stage.receive(1, Side::Server), "0x73 Pong sequence=4");

    stage.ends[1][0].shutdown(Shutdown::Write).unwrap();
    assert_eq!((&stage.ends[1][1]).read(&mut [0]).unwrap(), 0);
    assert!(link.send_to_server(Ping { sequence: 5 }).is_err());
}

#[test]
fn what_cannot_be_followed_does_not_get_past_a_rewrite() {
    let mut stage = Stage::new(|_| Ok(()));
    stage.log_in(&login(MIDDLE, false, ANYWHERE));
    stage.send(&Turn { conn: 1, from: Side::Client, bytes: vec![0xBF, 0, 0] });
    assert_eq!((&stage.ends[1][1]).read(&mut [0]).unwrap(), 0);
    assert!(stage.traffic.any(|record| record.to_string().contains("cannot be rewritten")));
}
