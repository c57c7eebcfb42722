//! Three players and a stranger send a whole server anything. No listener may panic, every answer
//! must parse, gold is neither made nor lost, and a restart finds every item.
//!
//! The input is a byte of flags for the `Town`, and then `Act`s, each with a block of bytes.

use std::collections::BTreeSet;
use std::time::Duration;

use runewire_client::Model;
use runewire_core::packet::login::VersionReply;
use runewire_core::packet::vendor::{BuyRequest, SellRequest};
use runewire_core::packet::{Opcode, Side, descriptors};
use runewire_core::{Capabilities, Instant};
use runewire_shard::World;

use crate::input::{Input, block, reframed};
use crate::scenes::{self, Entry, TICK};
use crate::town::{SEATS, Town, WITH_STAFF};

/// Nothing that lies on the ground decays so soon.
const BEFORE_DECAY: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Send,
    Wait,
    Noise,
    Rejoin,
    RejoinLobby,
    Stranger,
}

impl Act {
    fn read<'a>(input: &mut Input<'a>) -> Option<(Self, usize, &'a [u8])> {
        use Act::*;
        let all = [Send, Wait, Noise, Rejoin, RejoinLobby, Stranger];
        let byte = usize::from(*input.0.split_off_first()?);
        Some((all[byte / SEATS % all.len()], byte % SEATS, input.block()))
    }

    fn by(self, seat: usize, bytes: &[u8]) -> Vec<u8> {
        [vec![(self as usize * SEATS + seat) as u8], block(bytes)].concat()
    }
}

/// Checks one input.
pub fn check(input: &[u8]) {
    opcodes_heard(input);
}

/// The opcodes of all that the players were sent.
pub fn opcodes_heard(input: &[u8]) -> BTreeSet<u8> {
    let mut input = Input(input);
    let [flags] = input.array();
    let mut town = Town::new(flags, Model::Off);
    let (mut owed, mut heard) = (Some(gold(town.world())), BTreeSet::new());

    while let Some((act, seat, bytes)) = Act::read(&mut input) {
        let player = &mut town.seats[seat];
        let (mut wait, opcode) = (Duration::ZERO, bytes.first().copied().map(Opcode));
        match act {
            Act::Send | Act::Noise => {
                player.is_misleading |= act == Act::Noise || opcode == Some(VersionReply::OPCODE);
                let caps = player.session.connection().version().capabilities();
                let frame = reframed(Side::Client, bytes, caps);
                // Its session may have ended.
                let _ = player.session.send_bytes(if act == Act::Send { &frame } else { bytes });
            }
            Act::Wait => wait = TICK * Input(bytes).array::<1>()[0].into(),
            Act::Rejoin | Act::RejoinLobby => town.rejoin(seat, act == Act::RejoinLobby),
            Act::Stranger => town.send_as_stranger(bytes),
        }
        town.pass(wait);
        heard.extend(town.seats.iter_mut().flat_map(|it| it.heard.drain(..)).map(|it| it[0]));

        let is_shopping = [BuyRequest::OPCODE, SellRequest::OPCODE].map(Some).contains(&opcode);
        let may_change_gold = is_shopping
            || matches!(act, Act::Noise | Act::RejoinLobby | Act::Stranger)
            || flags & WITH_STAFF != 0
            || town.now - Instant::START > BEFORE_DECAY;
        owed = owed.filter(|_| !may_change_gold);
        owed.inspect(|owed| assert_eq!(gold(town.world()), *owed, "gold was made or lost"));
    }

    let restarted = town.restart();
    assert!(!town.hub().metrics().refusals().keys().any(|reason| reason.contains("panicked")));
    for item in town.world().items() {
        let again = restarted.game().world().item(item.serial);
        let again = again.map(|it| (&it.kind.key, it.amount, it.place.parent()));
        assert_eq!(again, Some((&item.kind.key, item.amount, item.place.parent())), "{item:?}");
    }
    heard
}

fn gold(world: &World) -> u64 {
    world.items().filter(|item| item.kind.key == "gold").map(|pile| u64::from(pile.amount)).sum()
}

/// What the players of each scene sent, and a sample of every packet in the world and the lobby.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for scene in scenes::all() {
        let acts = scene.entries.iter().flat_map(|entry| match entry {
            Entry::Sent(seat, frame) => Act::Send.by(*seat, frame),
            Entry::Ticks(ticks) => Act::Wait.by(0, &[*ticks]),
            Entry::Rejoined(seat) => Act::Rejoin.by(*seat, &[]),
            Entry::Heard(..) | Entry::Began(..) => Vec::new(),
        });
        seeds.push([scene.flags].into_iter().chain(acts).collect());
    }
    let from_clients = descriptors().filter(|it| it.side() == Side::Client);
    let samples =
        Vec::from_iter(from_clients.map(|it| runewire_samples::bytes(it, Capabilities::MODERN, 1)));
    for (act, before) in
        [(Act::Send, Act::Rejoin), (Act::Send, Act::RejoinLobby), (Act::Stranger, Act::Wait)]
    {
        for group in samples.chunks(16) {
            let acts = group.iter().flat_map(|sample| [before.by(0, &[1]), act.by(0, sample)]);
            seeds.push([0].into_iter().chain(acts.flatten()).collect());
        }
    }
    seeds
}
