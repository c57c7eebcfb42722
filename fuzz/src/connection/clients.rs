//! The twins at the client's end.

use runewire_core::connection::ClientConnection;
use runewire_core::packet::{ClientPacket, Side};
use runewire_core::stream::{Framer, StreamError};
use runewire_core::wire::Secret;

use super::script::{PRIVATE, Setup};
use super::servers::Sent;

/// Short, so that packets wrap around in it and some do not fit.
const BUFFER: usize = 600;
const LONGEST_SEED: usize = 21;

pub(super) struct Clients<'s> {
    setup: &'s Setup,
    twins: [(ClientConnection, [u8; BUFFER]); 2],
    /// Whether all that has come so far was meant for a client like this one.
    is_in_step: bool,
    is_broken: bool,
}

impl<'s> Clients<'s> {
    pub(super) fn new(setup: &'s Setup) -> Self {
        let client = match setup.is_game {
            true => ClientConnection::game(setup.version, Secret::new(setup.seed)),
            false => ClientConnection::login(setup.version, setup.seed),
        };
        let client = client.with_private_opcodes(PRIVATE);
        let twin = (if setup.is_encrypted { client.encrypted() } else { client }, [0; BUFFER]);
        Self { setup, twins: [twin.clone(), twin], is_in_step: true, is_broken: false }
    }

    pub(super) fn send(&mut self, frame: &[u8]) -> Vec<u8> {
        let step = ClientPacket::try_parse(frame, self.setup.version.capabilities())
            .ok()
            .filter(|packet| matches!(packet, ClientPacket::MoveRequest(_)));
        let send = |client: &mut ClientConnection, room| {
            let mut out = vec![0; room];
            // Only a typed step is followed; other frames must go out as they are.
            match step {
                Some(step) => client.send(step, &mut out).map(<[u8]>::to_vec),
                None => client.send_frame(frame, &mut out).map(<[u8]>::to_vec),
            }
        };
        let [(whole, _), (crumbled, _)] = &mut self.twins;
        if let Some(too_little) = frame.len().checked_sub(1) {
            assert!(send(crumbled, too_little).is_err());
        }
        let wire = send(whole, LONGEST_SEED + frame.len());
        assert_eq!(send(crumbled, LONGEST_SEED + frame.len()), wire);
        wire.expect("there is room")
    }

    pub(super) fn receive_packet(&mut self, sent: &Sent) {
        let Setup { version, is_game, is_encrypted, .. } = *self.setup;
        let framed = Framer::new(version.capabilities()).length(Side::Server, &sent.plain);
        self.is_in_step &= (sent.is_compressed, sent.is_encrypted)
            == (is_game, is_game && is_encrypted)
            && framed == Ok(Some(sent.plain.len()))
            && sent.plain.len() <= BUFFER;
        let frames = self.receive(&sent.wire);
        if self.is_in_step {
            assert_eq!(frames, [Ok(sent.plain.clone())]);
        }
    }

    pub(super) fn receive_noise(&mut self, bytes: &[u8]) {
        self.is_in_step = false;
        self.receive(bytes);
    }

    fn receive(&mut self, wire: &[u8]) -> Vec<Result<Vec<u8>, StreamError>> {
        if self.is_broken {
            return Vec::new();
        }
        let [whole, crumbled] = &mut self.twins;
        let frames = read(whole, wire, usize::MAX);
        assert_eq!(read(crumbled, wire, self.setup.crumb), frames);
        self.is_broken = frames.last().is_some_and(Result::is_err);
        frames
    }

    pub(super) fn assert_alike(&self) {
        let [whole, crumbled] = self.twins.each_ref().map(|(client, _)| {
            (client.player(), client.position(), client.facing(), client.unanswered_steps())
        });
        assert_eq!(whole, crumbled);
    }
}

/// The frames of `wire`, up to the first error.
fn read(
    (client, buffer): &mut (ClientConnection, [u8; BUFFER]),
    wire: &[u8],
    crumb: usize,
) -> Vec<Result<Vec<u8>, StreamError>> {
    let mut frames = Vec::new();
    for mut input in wire.chunks(crumb) {
        while let Some(incoming) = client.receive(&mut input, buffer).transpose() {
            frames.push(incoming.map(|incoming| incoming.bytes.to_vec()));
            if incoming.is_err() {
                return frames;
            }
        }
        assert!(input.is_empty(), "it asked for more with input left");
    }
    frames
}
