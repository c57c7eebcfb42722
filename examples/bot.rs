//! A bot on core alone, with a blocking socket. It answers whoever says hello.
//!
//! Start a server, then run `cargo run --example bot [ADDR]`. Say "goodbye" to send it away.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use runewire_core::ClientVersion;
use runewire_core::connection::ClientConnection;
use runewire_core::packet::character::{PlayCharacter, Slot};
use runewire_core::packet::creation::{CreateCharacter, NewCharacter, Race, SexAndRace};
use runewire_core::packet::login::{AccountLogin, GameLogin, Ping, ServerSelect};
use runewire_core::packet::speech::UnicodeSpeech;
use runewire_core::packet::{ClientPacket, ServerPacket};
use runewire_core::stream::MAX_FRAME;
use runewire_core::wire::{Secret, Text};

const VERSION: ClientVersion = ClientVersion::MODERN;
const ACCOUNT: Text<'_> = Text::new("greeter");
const PASSWORD: Secret<Text<'_>> = Secret::new(Text::new("an example only"));
const PING_INTERVAL: Duration = Duration::from_secs(30);

struct Link {
    socket: TcpStream,
    connection: ClientConnection,
}

impl Link {
    fn send<'a>(&mut self, packet: impl Into<ClientPacket<'a>>) -> Result<()> {
        Ok(self.socket.write_all(self.connection.send(packet, &mut [0; 512])?)?)
    }

    fn say(&mut self, text: &str) -> Result<()> {
        self.send(UnicodeSpeech { text: text.into(), ..UnicodeSpeech::default() })
    }

    /// Hands each packet to `handle` until it breaks.
    fn listen<T>(
        &mut self,
        mut handle: impl FnMut(&mut Self, ServerPacket<'_>) -> Result<ControlFlow<T>>,
    ) -> Result<T> {
        let (mut read, mut buffer, mut pinged) = ([0; 4096], vec![0; MAX_FRAME], Instant::now());
        self.socket.set_read_timeout(Some(PING_INTERVAL))?;
        loop {
            if pinged.elapsed() >= PING_INTERVAL {
                self.send(Ping::default())?;
                pinged = Instant::now();
            }
            let mut input = match self.socket.read(&mut read) {
                Ok(0) => bail!("the server closed the connection"),
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {
                    continue;
                }
                count => &read[..count?],
            };
            while let Some(incoming) = self.connection.receive(&mut input, &mut buffer)? {
                let Ok(packet) = incoming.packet else { continue };
                if let ServerPacket::LoginRejected(_) | ServerPacket::PopupMessage(_) = packet {
                    bail!("the server refused: {packet:?}");
                }
                if let Break(result) = handle(self, packet)? {
                    return Ok(result);
                }
            }
        }
    }
}

pub(crate) fn run(server: SocketAddr) -> Result<()> {
    let mut login = Link {
        socket: TcpStream::connect(server)?,
        connection: ClientConnection::login(VERSION, 1),
    };
    login.send(AccountLogin { account: ACCOUNT, password: PASSWORD, ..AccountLogin::default() })?;
    let redirect = login.listen(|link, packet| match packet {
        ServerPacket::ServerList(_) => link.send(ServerSelect { index: 0 }).map(Continue),
        ServerPacket::ServerRedirect(redirect) => Ok(Break(redirect)),
        _ => Ok(Continue(())),
    })?;

    let host =
        if redirect.address.is_unspecified() { server.ip() } else { redirect.address.into() };
    let socket = TcpStream::connect((host, redirect.port))?;
    let mut game = Link { socket, connection: ClientConnection::game(VERSION, redirect.key) };
    game.send(GameLogin { key: redirect.key, account: ACCOUNT, password: PASSWORD })?;
    game.listen(play)
}

fn play(link: &mut Link, packet: ServerPacket<'_>) -> Result<ControlFlow<()>> {
    match packet {
        ServerPacket::CharacterList(list) => {
            match (0..).zip(list.characters).find(|(_, slot)| !slot.name.is_empty()) {
                Some((slot, Slot { name, .. })) => {
                    link.send(PlayCharacter { slot, name, ..PlayCharacter::default() })?
                }
                None => link.send(CreateCharacter { character: new_character() })?,
            }
        }
        ServerPacket::LoginComplete(_) => link.say("Greetings, all.")?,
        ServerPacket::UnicodeMessage(heard) => match heard.text.to_string().to_lowercase().as_str()
        {
            "hello" => link.say(&format!("Well met, {}.", heard.name))?,
            "goodbye" => return Ok(Break(())),
            _ => {}
        },
        _ => {}
    }
    Ok(Continue(()))
}

fn new_character() -> NewCharacter<'static> {
    NewCharacter {
        name: "Greeter".into(),
        sex_and_race: SexAndRace::new(false, Race::HUMAN, VERSION.capabilities()),
        strength: 30,
        dexterity: 30,
        intelligence: 30,
        ..NewCharacter::default()
    }
}

fn main() -> Result<()> {
    run(std::env::args().nth(1).as_deref().unwrap_or("127.0.0.1:2593").parse()?)
}
