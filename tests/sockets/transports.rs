use std::net::{Ipv4Addr, SocketAddr, TcpStream};

use runewire::testing::internals::{Host, Wire};
use runewire_core::wire::Secret;
use tungstenite::{Message, WebSocket};

use crate::client::Visitor;
use crate::server::Setup;
use crate::socket::{OverTcp, connect};

on_both_runtimes!(
    a_websocket_client_plays_beside_a_plain_one,
    a_trusted_proxy_speaks_for_its_clients,
    no_other_peer_may_pose_as_a_proxy,
    a_client_over_a_cap_is_told_so
);

struct OverWebSocket(SocketAddr);

impl Host for OverWebSocket {
    fn dial(&self) -> Box<dyn Wire> {
        let (socket, _) =
            tungstenite::client(format!("ws://{}/", self.0), connect(self.0)).unwrap();
        Box::new(Tunnel(socket))
    }
}

struct Tunnel(WebSocket<TcpStream>);

impl Wire for Tunnel {
    fn write(&mut self, bytes: &[u8]) {
        // Message borders are not packet borders.
        bytes.chunks(7).for_each(|piece| self.0.send(Message::binary(piece.to_vec())).unwrap());
    }

    fn read(&mut self) -> Vec<u8> {
        match self.0.read().unwrap() {
            Message::Binary(bytes) => bytes.into(),
            _ => Vec::new(),
        }
    }
}

/// Claims that 203.0.113.9 dialled 10.0.0.2:2593. Only the header says so: the socket is on loopback.
struct ThroughProxy(SocketAddr);

impl Host for ThroughProxy {
    fn dial(&self) -> Box<dyn Wire> {
        let mut wire = OverTcp(self.0).dial();
        wire.write(b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0C\xCB\0\x71\x09\x0A\0\0\x02\x30\x39\x0A\x21");
        wire
    }
}

fn a_websocket_client_plays_beside_a_plain_one(setup: Setup) {
    let server = setup.start();
    let tunnel = OverWebSocket(server.address);
    assert_eq!(Visitor::named("Ada").redirect(&tunnel).address, Ipv4Addr::UNSPECIFIED);
    let (mut ada, mut bram) = (tunnel.join("Ada"), server.join("Bram"));
    bram.say("hail");
    assert_eq!(ada.say("well met").messages(), ["hail", "well met"]);
}

fn a_trusted_proxy_speaks_for_its_clients(setup: Setup) {
    let server = setup.config("[server]\ntrusted_proxies = ['127.0.0.0/8']").start();
    let proxy = ThroughProxy(server.address);
    assert_eq!(proxy.join("Ada").say("hail").messages(), ["hail"]);
    server.wait_for_log("a public peer is being sent to a private address");
    Visitor { password: "guess", ..Visitor::named("Ada") }.knock(&proxy).until_closed();
    server.wait_for_log("peer=203.0.113.9:12345 reason=\"wrong password\"");
    assert_eq!(
        Visitor::named("Ada").knock(&server).until_closed().opcodes(),
        [0u8; 0],
        "the header is required"
    );
}

fn no_other_peer_may_pose_as_a_proxy(setup: Setup) {
    let server = setup.start();
    assert_eq!(ThroughProxy(server.address).dial().read(), b"");
    server.wait_for_log("PROXY");
}

fn a_client_over_a_cap_is_told_so(setup: Setup) {
    let server = setup.config("[connections]\ntotal = 1\nlogin_seconds = 600").start();
    let _first = server.dial();
    let ada = Visitor::named("Ada");
    for host in [&server as &dyn Host, &OverWebSocket(server.address)] {
        assert_eq!(ada.knock(host).until_closed().opcodes(), [0x82]);
        assert_eq!(ada.present(host, Secret::new(1)).until_closed().opcodes(), [0x82]);
    }
    server.wait_for_log("too many connections");
}
