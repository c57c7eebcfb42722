//! Playing on our own server through the proxy, and a capture of the same play.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use runewire_core::ClientVersion;
use runewire_core::connection::ClientConnection;
use runewire_core::packet::creation::{CreateCharacter, NewCharacter};
use runewire_core::packet::gateway::WebIdentity;
use runewire_core::packet::login::{AccountLogin, GameLogin, ServerRedirect, ServerSelect};
use runewire_core::packet::speech::AsciiSpeech;
use runewire_core::packet::{ClientPacket, Side};
use runewire_core::stream::MAX_FRAME;
use runewire_core::wire::Secret;
use serde_json::Value;

use crate::command::{column, run};
use crate::proxy::Proxy;
use crate::script::{PASSWORD, assert_no_secret, joined, written};
use crate::server::{PATIENCE, Server, Setup};

const VERSION: ClientVersion = ClientVersion::MODERN;
const GREETING: &str = "Hail, Britannia";

struct Client {
    socket: TcpStream,
    connection: ClientConnection,
    buffer: Vec<u8>,
}

impl Client {
    fn dial(address: SocketAddr, connection: ClientConnection, encrypted: bool) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let connection = if encrypted { connection.encrypted() } else { connection };
        Self { socket, connection, buffer: vec![0; MAX_FRAME] }
    }

    /// Sends a request, and gives the first reply that is `wanted`.
    fn ask<'a>(
        &mut self,
        request: impl Into<ClientPacket<'a>>,
        wanted: fn(&[u8]) -> bool,
    ) -> Vec<u8> {
        self.socket.write_all(self.connection.send(request, &mut [0; 256]).unwrap()).unwrap();
        let mut byte = [0];
        loop {
            self.socket.read_exact(&mut byte).unwrap();
            let mut input = &byte[..];
            while let Some(reply) = self.connection.receive(&mut input, &mut self.buffer).unwrap() {
                if wanted(reply.bytes) {
                    return reply.bytes.to_vec();
                }
            }
        }
    }
}

/// Logs in, enters the world and speaks. Says where the redirect pointed.
fn play(address: SocketAddr, encrypted: bool) -> SocketAddr {
    let (account, password) = ("ada".into(), Secret::new(PASSWORD.into()));
    let mut login = Client::dial(address, ClientConnection::login(VERSION, 1), encrypted);
    login.ask(AccountLogin { account, password, ..Default::default() }, |reply| reply[0] == 0xA8);
    let redirect = login.ask(ServerSelect::default(), |reply| reply[0] == 0x8C);
    let ServerRedirect { address, port, key } =
        ServerRedirect::try_parse(&redirect, VERSION.capabilities()).unwrap();

    let address = SocketAddr::from((address, port));
    let mut game = Client::dial(address, ClientConnection::game(VERSION, key), encrypted);
    game.ask(GameLogin { key, account, password }, |reply| reply[0] == 0xA9);
    let (strength, dexterity, intelligence) = (30, 30, 30);
    let character = NewCharacter {
        name: "Ada".into(),
        strength,
        dexterity,
        intelligence,
        ..Default::default()
    };
    game.ask(CreateCharacter { character }, |reply| reply[0] == 0x55);
    let echoes = |reply: &[u8]| {
        reply
            .iter()
            .filter(|byte| **byte != 0)
            .copied()
            .collect::<Vec<_>>()
            .ends_with(GREETING.as_bytes())
    };
    game.ask(AsciiSpeech { text: GREETING.into(), ..Default::default() }, echoes);
    address
}

#[track_caller]
fn assert_whole_play(packets: &[Value]) {
    let names = column(packets, "name");
    let mut rest = names.iter();
    for step in ["AccountLogin", "ServerRedirect", "GameLogin", "LoginComplete", "AsciiSpeech"] {
        assert!(rest.any(|name| *name == step), "no {step} in {names:?}");
    }
    assert!(packets.iter().any(|it| it["from"] == "server" && it["fields"]["text"] == GREETING));
}

#[test]
fn a_client_plays_through_the_proxy_and_its_recording_decodes() {
    for encrypted in [false, true] {
        let server = Server::start();
        let mut proxy = Proxy::to(server.address, "");
        assert_eq!(play(proxy.address, encrypted), proxy.address);

        let recording = proxy.recording();
        assert_whole_play(&run("decode --json", &recording).clean());
        assert_no_secret(&(proxy.printed_until(GREETING) + &joined(&recording, Side::Client)));
    }
}

#[test]
fn the_servers_packet_log_decodes_and_holds_no_gateways_secret() {
    let server = Setup::new().args(&["--log-packets"]).start();
    let identity = WebIdentity { secret: Secret::new(PASSWORD.into()), ..Default::default() };
    let mut gateway = TcpStream::connect(server.address).unwrap();
    gateway.write_all(&written(&identity, VERSION)).unwrap();
    server.wait_for_log("client 0xA4");
    play(server.address, false);
    server.wait_for_log("server 0xAE");

    let log = server.log();
    assert_no_secret(&log);
    let packets = run("decode --json --reveal", log).clean();
    assert_eq!(
        (&packets[0]["name"], &packets[0]["fields"]["secret"]),
        (&"WebIdentity".into(), &"".into())
    );
    assert!(column(&packets, "name").contains(&"LoginComplete"));
}

/// `play`, encrypted, as `dumpcap -i any` saw it.
#[test]
fn a_real_capture_decodes() {
    let ran = run("decode --json", include_bytes!("loopback.pcapng"));
    assert_whole_play(&ran.clean());
    assert_no_secret(&ran.stdout);
}
