//! The real client's recorded bytes, played against the server with the live key.

use std::fs;
use std::net::Shutdown;
use std::path::Path;

use runewire::testing::internals::Wire;
use runewire_core::ClientVersion;
use runewire_core::packet::login::ServerRedirect;
use runewire_core::stream::cipher::Md5Cipher;
use runewire_core::stream::{Encryption, Framer, MAX_FRAME, ServerStream, Upstream};
use serde_json::Value;

use crate::server::{Server, Setup, Signal};
use crate::socket::{Tcp, connect};

on_both_runtimes!(
    a_first_login_plays,
    an_older_clients_first_login_plays,
    an_encrypted_login_plays
);

/// A ping that no recording has, which marks the end.
const LAST_PING: [u8; 2] = [0x73, 0xEE];

fn a_first_login_plays(setup: Setup) {
    replay(&setup, "servuo-first-login");
}

fn an_older_clients_first_login_plays(setup: Setup) {
    replay(&setup, "servuo-7.0.15.1-first-login");
}

fn an_encrypted_login_plays(setup: Setup) {
    replay(&setup, "servuo-encrypted");
}

struct Recording {
    version: ClientVersion,
    encryption: Encryption,
    login: Vec<u8>,
    /// In clear, with the recorded key.
    game: Vec<u8>,
}

fn replay(setup: &Setup, name: &str) {
    let Some(path) = runewire_samples::oracle(&format!("captures/{name}.jsonl")) else { return };
    let (recording, mut server) = (read(&path), setup.start());
    for piece in [usize::MAX, 1] {
        let opcodes = play(&server, &recording, piece);
        assert!(
            opcodes.contains(&0x55) && opcodes.contains(&0x22) && opcodes.contains(&0xAE),
            "{opcodes:02X?}"
        );
        assert!(!opcodes.contains(&0x21), "an honest client was pulled back");
    }
    server.stop(Signal::SIGTERM);
    assert!(
        !server.log().contains("malformed") && !server.log().contains("too fast"),
        "{}",
        server.log()
    );
}

fn read(path: &Path) -> Recording {
    let lines: Vec<Value> =
        fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    let sent = |connection: u64| -> Vec<u8> {
        let reads =
            lines.iter().filter(|line| line["from"] == "client" && line["conn"] == connection);
        reads.flat_map(|line| hex::decode(line["hex"].as_str().unwrap()).unwrap()).collect()
    };
    let encryption =
        if lines[0]["encryption"] == "none" { Encryption::None } else { Encryption::Game };
    let mut game = sent(1);
    let (key, packets) = game.split_first_chunk_mut().unwrap();
    Upstream::new(encryption, u32::from_be_bytes(*key)).apply(packets);
    Recording {
        version: lines[0]["client_version"].as_str().unwrap().parse().unwrap(),
        encryption,
        login: sent(0),
        game,
    }
}

/// The opcodes that the server sent in the game connection, which was still open at the end.
fn play(server: &Server, recording: &Recording, piece: usize) -> Vec<u8> {
    let caps = recording.version.capabilities();
    let mut socket = Tcp(connect(server.address));
    recording.login.chunks(piece).for_each(|bytes| socket.write(bytes));
    let replies: Vec<u8> = std::iter::repeat_with(|| socket.read())
        .take_while(|read| !read.is_empty())
        .flatten()
        .collect();
    let key =
        ServerRedirect::try_parse(replies.last_chunk::<11>().unwrap(), caps).unwrap().key.expose();

    let mut game = [&recording.game[..], &LAST_PING].concat();
    game[..4].copy_from_slice(&key.to_be_bytes());
    game[5..9].copy_from_slice(&key.to_be_bytes());
    Upstream::new(recording.encryption, key).apply(&mut game[4..]);
    let mut socket = Tcp(connect(server.address));
    game.chunks(piece).for_each(|bytes| socket.write(bytes));

    let cipher = (recording.encryption == Encryption::Game).then(|| Md5Cipher::new(key));
    let (mut stream, mut buffer, mut opcodes) =
        (ServerStream::game(Framer::new(caps), cipher), vec![0; MAX_FRAME], Vec::new());
    loop {
        let bytes = socket.read();
        assert!(!bytes.is_empty(), "closed after {opcodes:02X?}\n{}", server.log());
        let mut input = &bytes[..];
        while let Some(frame) = stream.read(&mut input, &mut buffer).unwrap() {
            if frame == LAST_PING {
                // The next pass needs this character to have left.
                socket.0.shutdown(Shutdown::Write).unwrap();
                while !socket.read().is_empty() {}
                return opcodes;
            }
            opcodes.push(frame[0]);
        }
    }
}
