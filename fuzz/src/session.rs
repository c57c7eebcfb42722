//! A server sends a client's [`Session`] anything, while the client acts. Its world must stay in
//! one piece, it must send only packets, and a server that falls silent must end it.
//!
//! The input is a version, a count of the login's packets that come first, and then `Act`s, each
//! with a block of bytes.

use std::collections::BTreeSet;

use runewire_client::packet::character::{CharacterList, CharacterListFlags, Slot};
use runewire_client::packet::login::{ServerEntry, ServerList, ServerRedirect};
use runewire_client::packet::world::{LoginComplete, LoginConfirm};
use runewire_client::packet::{ClientPacket, ServerPacket, Side, descriptors};
use runewire_client::{Instant, Login, Progress, Serial, Session, Stage, World};
use runewire_core::stream::{Framer, huffman};
use runewire_core::wire::Secret;
use runewire_core::{Capabilities, ClientVersion};
use runewire_samples::to_bytes;

use crate::deed::Deed;
use crate::input::{Input, block, numbered_versions, reframed, version};
use crate::scenes::{self, Entry, TICK};
use crate::town::SERVER;

/// The head start that ends with the list of characters.
const TO_LOBBY: u8 = 3;
const TO_WORLD: u8 = 5;

#[derive(Clone, Copy)]
enum Act {
    Hear,
    Begin,
    Wait,
    Noise,
}

impl Act {
    fn read<'a>(input: &mut Input<'a>) -> Option<(Self, &'a [u8])> {
        let all = [Self::Hear, Self::Begin, Self::Wait, Self::Noise];
        Some((all[usize::from(*input.0.split_off_first()?) % all.len()], input.block()))
    }

    fn with(self, bytes: &[u8]) -> Vec<u8> {
        [vec![self as u8], block(bytes)].concat()
    }
}

fn login_acts(caps: Capabilities, count: u8) -> Vec<u8> {
    let (servers, slots) = ([ServerEntry::default()], [Slot::from("Ada")]);
    let flags = CharacterListFlags::TOOLTIPS;
    let packets: [ServerPacket<'_>; TO_WORLD as usize] = [
        ServerList { servers: servers[..].into(), flags: 0 }.into(),
        ServerRedirect { address: [0; 4].into(), port: SERVER.port(), key: Secret::new(5) }.into(),
        CharacterList { characters: slots[..].into(), flags, ..CharacterList::default() }.into(),
        LoginConfirm { serial: Serial(1), ..LoginConfirm::default() }.into(),
        LoginComplete {}.into(),
    ];
    let frames = packets.iter().take(count.into()).filter_map(|it| to_bytes(it, caps).ok());
    frames.flat_map(|frame| Act::Hear.with(&frame)).collect()
}

/// Checks one input.
pub fn check(input: &[u8]) {
    watch(input, |_| {});
}

/// The same, showing the session after each act.
pub fn watch(input: &[u8], mut look: impl FnMut(&Session)) {
    let mut input = Input(input);
    let (version, [head_start]) = (input.version(), input.array());
    let (mut now, caps) = (Instant::START, version.capabilities());
    let Ok(mut session) = Session::new(now, SERVER, Login::new("ada", "x").version(version)) else {
        return;
    };
    let login = login_acts(caps, head_start);
    let mut login = Input(&login);

    while let Some((act, bytes)) = Act::read(&mut login).or_else(|| Act::read(&mut input)) {
        while let Some(progress) = session.poll_progress() {
            if let Progress::Dial(_) = progress {
                session.handle_connected(now);
                // It starts with a seed or a key, which is no packet.
                session.consume_output(usize::MAX);
            }
        }
        let outcome = match act {
            Act::Hear => hear(&mut session, now, &reframed(Side::Server, bytes, caps)),
            Act::Noise => session.handle_input(now, bytes),
            Act::Begin => {
                session.start(now, Deed::read(bytes).action(session.world()));
                Ok(())
            }
            Act::Wait => {
                now += TICK * Input(bytes).array::<1>()[0].into();
                session.handle_time(now)
            }
        };
        if let Err(fault) = outcome {
            assert_eq!(session.handle_time(now), Err(fault), "the first fault stands");
            break;
        }
        take_packets(&mut session, caps);
        look(&session);
    }
    assert_whole(session.world());
    fall_silent(&mut session, now);
}

fn hear(session: &mut Session, now: Instant, frame: &[u8]) -> Result<(), runewire_client::Fault> {
    if session.stage() <= Stage::GameConnection {
        return session.handle_input(now, frame);
    }
    let mut wire = vec![0; huffman::max_compressed_len(frame.len())];
    let length = huffman::compress(frame, &mut wire).expect("the stated room is enough");
    session.handle_input(now, &wire[..length])
}

fn take_packets(session: &mut Session, caps: Capabilities) {
    let mut rest = session.output();
    while !rest.is_empty() {
        let frame = Framer::new(caps).split(Side::Client, &mut rest).expect("a known opcode");
        ClientPacket::try_parse(frame.expect("a whole packet"), caps).expect("a sound packet");
    }
    session.consume_output(usize::MAX);
}

/// Every item is listed once, in the place that it names, and no container is inside itself.
fn assert_whole(world: &World) {
    let count = world.items().count();
    for item in world.items() {
        let siblings = world.contents(item.place().parent());
        assert_eq!(siblings.filter(|it| it.serial() == item.serial()).count(), 1, "{item:?}");
        let outwards = std::iter::successors(Some(item), |it| world.item(it.place().parent()));
        assert!(outwards.take(count + 1).count() <= count, "{item:?} is inside itself");
    }
    let carried = Vec::from_iter(world.carried().map(|item| item.serial()));
    assert_eq!(BTreeSet::from_iter(&carried).len(), carried.len());
}

fn fall_silent(session: &mut Session, mut now: Instant) {
    const MOST_WAKINGS: usize = 10_000;

    for _ in 0..MOST_WAKINGS {
        let Some(due) = session.deadline() else { break };
        now = now.max(due);
        session.consume_output(usize::MAX);
        if session.handle_time(now).is_err() {
            return;
        }
    }
    assert!(session.handle_time(now).is_err(), "it would wait for good, or never rest");
}

/// What a player of each scene heard and did, and a sample of every packet.
pub fn seeds() -> Vec<Vec<u8>> {
    let start = |client, head_start| [&version(client)[..], &[head_start]].concat();
    let mut seeds = Vec::new();
    for scene in scenes::all() {
        let acts = scene.entries.iter().flat_map(|entry| match entry {
            Entry::Heard(frame) => Act::Hear.with(frame),
            Entry::Began(deed) => Act::Begin.with(deed),
            Entry::Ticks(ticks) => Act::Wait.with(&[*ticks]),
            Entry::Sent(..) | Entry::Rejoined(_) => Vec::new(),
        });
        seeds.push(start(ClientVersion::MODERN, TO_LOBBY).into_iter().chain(acts).collect());
    }
    let from_servers = descriptors().filter(|it| it.side() == Side::Server);
    for ((number, client), descriptor) in numbered_versions().zip(from_servers) {
        let sample = runewire_samples::bytes(descriptor, client.into(), number);
        seeds.push([start(client, TO_WORLD), Act::Hear.with(&sample)].concat());
    }
    for (_, client) in numbered_versions().take(9) {
        seeds.push([start(client, 0), login_acts(client.into(), TO_WORLD)].concat());
    }
    seeds
}
