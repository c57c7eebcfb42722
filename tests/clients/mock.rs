//! A server on loopback that logs clients in, with whatever is wrong with it that a test asks for.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use runewire_core::ClientVersion;
use runewire_core::packet::character::{CharacterList, City, Slot};
use runewire_core::packet::login::{
    Pong, ServerEntry, ServerList, ServerRedirect, SupportedFeatures,
};
use runewire_core::packet::movement::MoveAck;
use runewire_core::packet::world::{LoginComplete, LoginConfirm};
use runewire_core::packet::{ClientPacket, Packet};
use runewire_core::stream::cipher::Md5Cipher;
use runewire_core::stream::{ClientStream, Encryption, Framer, Piece, huffman};
use runewire_core::wire::{Point, Secret, Serial, Text};

const KEY: u32 = 0x1234_5678;

/// The server's end of one connection.
pub(crate) struct Peer {
    pub(crate) socket: TcpStream,
    /// The version whose layouts it sends.
    pub(crate) version: ClientVersion,
    pub(crate) is_encrypted: bool,
    pub(crate) is_compressed: bool,
    cipher: Option<Md5Cipher>,
}

impl Peer {
    pub(crate) fn send(&mut self, packet: impl Packet) {
        let mut plain = vec![0; 1 << 16];
        let length = packet.write(self.version.capabilities(), &mut plain).unwrap();
        let mut bytes = plain[..length].to_vec();
        if self.is_compressed {
            bytes.resize(huffman::max_compressed_len(length), 0);
            let length = huffman::compress(&plain[..length], &mut bytes).unwrap();
            bytes.truncate(length);
        }
        if let Some(cipher) = &mut self.cipher {
            cipher.apply(&mut bytes);
        }
        let _ = self.socket.write_all(&bytes);
    }

    pub(crate) fn hang_up(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }

    pub(crate) fn redirect(&mut self, address: Ipv4Addr, port: u16) {
        self.send(ServerRedirect { address, port, key: Secret::new(KEY) });
    }

    pub(crate) fn list_shards(&mut self, names: &[&str]) {
        let entry =
            |(index, &name)| ServerEntry { index, name: Text::new(name), ..Default::default() };
        let shards = Vec::from_iter((0..).zip(names).map(entry));
        self.send(ServerList { servers: shards[..].into(), ..Default::default() });
    }

    pub(crate) fn list_characters(&mut self, slots: &[Slot<'_>], cities: &[City<'_>]) {
        self.send(SupportedFeatures::default());
        self.send(CharacterList {
            characters: slots.into(),
            cities: cities.into(),
            ..Default::default()
        });
    }

    /// What a sound server would say.
    pub(crate) fn answer(&mut self, packet: &ClientPacket<'_>) {
        match packet {
            ClientPacket::AccountLogin(_) => {
                self.list_shards(&["Mock"]);
            }
            ClientPacket::ServerSelect(_) => self.redirect(Ipv4Addr::UNSPECIFIED, 0),
            ClientPacket::GameLogin(_) => {
                self.list_characters(&["Iolo".into()], &[City::default()])
            }
            ClientPacket::PlayCharacter(_) => {
                let at = Point::new(100, 100, 0);
                self.send(LoginConfirm { serial: Serial(1), at, ..Default::default() });
                self.send(LoginComplete {});
            }
            ClientPacket::Ping(ping) => self.send(Pong { sequence: ping.sequence }),
            _ => {}
        }
    }

    /// The same, and it accepts every step.
    pub(crate) fn answer_steps_too(&mut self, packet: &ClientPacket<'_>) {
        match packet {
            ClientPacket::MoveRequest(step) => {
                self.send(MoveAck { sequence: step.sequence, ..Default::default() });
            }
            _ => self.answer(packet),
        }
    }
}

/// Starts a server that gives each packet to `script`.
pub(crate) fn serve(
    script: impl Fn(&mut Peer, &ClientPacket<'_>) + Send + Sync + 'static,
) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, script) = (listener.local_addr().unwrap(), Arc::new(script));
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let script = Arc::clone(&script);
            thread::spawn(move || attend(socket, &*script));
        }
    });
    address
}

/// A sound server, but for what it does with the packet of this opcode.
pub(crate) fn except(
    opcode: u8,
    instead: impl Fn(&mut Peer) + Send + Sync + 'static,
) -> SocketAddr {
    serve(move |peer, packet| match packet.opcode().0 == opcode {
        true => instead(peer),
        false => peer.answer(packet),
    })
}

fn attend(socket: TcpStream, script: &dyn Fn(&mut Peer, &ClientPacket<'_>)) {
    let version = ClientVersion::MODERN;
    let mut peer =
        Peer { socket, version, is_encrypted: false, is_compressed: false, cipher: None };
    let (mut stream, mut inbox, mut chunk) =
        (ClientStream::new(Framer::default()), Vec::new(), [0; 512]);
    while let Ok(length @ 1..) = peer.socket.read(&mut chunk) {
        inbox.extend(&chunk[..length]);
        while let Some(piece) = stream.read(&mut inbox).unwrap() {
            let used = match piece {
                Piece::Seed { length, .. } => length,
                Piece::Frame(frame) => {
                    let packet = ClientPacket::try_parse(frame, stream.capabilities()).unwrap();
                    peer.is_encrypted = stream.encryption() != Some(Encryption::None);
                    if let ClientPacket::GameLogin(_) = packet {
                        peer.is_compressed = true;
                        peer.cipher = peer.is_encrypted.then(|| Md5Cipher::new(KEY));
                    }
                    script(&mut peer, &packet);
                    frame.len()
                }
            };
            inbox.drain(..used);
        }
    }
}
