//! The input: a [`Setup`], then [`Act`]s, each with a block of bytes.

use runewire_core::packet::character::{CharacterList, PlayCharacter};
use runewire_core::packet::chat::{ChatCode, ChatMessage, ChatText};
use runewire_core::packet::gump::{Gump, GumpReply};
use runewire_core::packet::item::{DropItem, PickUpItem, WearItem};
use runewire_core::packet::login::{AccountLogin, GameLogin, ServerList, ServerSelect};
use runewire_core::packet::menu::{Menu, MenuReply};
use runewire_core::packet::movement::{MoveAck, MoveRequest};
use runewire_core::packet::target::{DyeReply, DyeWindow, TargetReply, TargetRequest};
use runewire_core::packet::world::LoginConfirm;
use runewire_core::packet::{Length, Opcode, Packet, Side, descriptors};
use runewire_core::wire::Secret;
use runewire_core::{Capabilities, ClientVersion};
use runewire_samples::to_bytes;

use crate::input::{Input, block, numbered_versions, version};

pub(super) const PRIVATE: &[(Opcode, Length)] =
    &[(Opcode(0xFE), Length::Variable), (Opcode(0xFC), Length::Fixed(1))];

pub(super) struct Setup {
    pub(super) version: ClientVersion,
    pub(super) seed: u32,
    pub(super) is_game: bool,
    pub(super) is_encrypted: bool,
    /// How many bytes at a time the second twin is given.
    pub(super) crumb: usize,
    /// How many packets of a proper login come before the input's own acts.
    head_start: usize,
}

impl Setup {
    pub(super) fn read(input: &mut Input<'_>) -> Self {
        let (version, seed) = (input.version(), u32::from_be_bytes(input.array()));
        let [flags, crumb, head_start] = input.array().map(usize::from);
        let (is_game, is_encrypted) = (flags & 1 != 0, flags & 2 != 0);
        Self { version, seed, is_game, is_encrypted, crumb: crumb + 1, head_start }
    }

    /// The acts of the head start.
    pub(super) fn login(&self) -> Vec<u8> {
        let caps = self.version.capabilities();
        let (account, password) = ("ada".into(), Secret::new("lovelace".into()));
        let acts: &[_] = match self.is_game {
            true => &[
                client(GameLogin { key: Secret::new(self.seed), account, password }, caps),
                server(CharacterList::default(), caps),
                client(PlayCharacter::default(), caps),
                server(LoginConfirm::default(), caps),
            ],
            false => &[
                client(AccountLogin { account, password, ..AccountLogin::default() }, caps),
                server(ServerList::default(), caps),
                client(ServerSelect::default(), caps),
            ],
        };
        acts[..self.head_start.min(acts.len())].concat()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Act {
    ClientSends,
    ServerSends,
    NoiseToServer,
    NoiseToClient,
    Wait,
    Mount,
}

impl Act {
    pub(super) fn read<'a>(input: &mut Input<'a>) -> Option<(Self, &'a [u8])> {
        use Act::*;
        let all = [ClientSends, ServerSends, NoiseToServer, NoiseToClient, Wait, Mount];
        let act = all[usize::from(*input.0.split_off_first()?) % all.len()];
        Some((act, input.block()))
    }

    fn with(self, bytes: &[u8]) -> Vec<u8> {
        [vec![self as u8], block(bytes)].concat()
    }
}

fn client(packet: impl Packet, caps: Capabilities) -> Vec<u8> {
    Act::ClientSends.with(&to_bytes(&packet, caps).expect("the packet can be written"))
}

fn server(packet: impl Packet, caps: Capabilities) -> Vec<u8> {
    Act::ServerSends.with(&to_bytes(&packet, caps).expect("the packet can be written"))
}

/// A walk that outruns its budget, and a round of every question with its answer.
fn play(caps: Capabilities) -> Vec<u8> {
    let step = |sequence| {
        let ack = server(MoveAck { sequence, ..MoveAck::default() }, caps);
        [client(MoveRequest { sequence, ..MoveRequest::default() }, caps), ack].concat()
    };
    [
        (0..3).flat_map(step).collect(),
        Act::Mount.with(&[1]),
        Act::Wait.with(&[0, 50]),
        Act::Wait.with(&[0, 50]),
        client(PickUpItem::default(), caps),
        client(DropItem::default(), caps),
        client(WearItem::default(), caps),
        server(TargetRequest::default(), caps),
        client(TargetReply::default(), caps),
        server(Gump::default(), caps),
        client(GumpReply::default(), caps),
        server(DyeWindow::default(), caps),
        client(DyeReply::default(), caps),
        server(Menu::default(), caps),
        client(MenuReply::default(), caps),
        server(ChatMessage { code: ChatCode::OPEN, ..ChatMessage::default() }, caps),
        client(ChatText::default(), caps),
    ]
    .concat()
}

/// Every stage of both logins, plain and encrypted, and every packet sent in the world.
pub fn seeds() -> Vec<Vec<u8>> {
    let setup = |client, number: u64, flags, head_start| {
        let seed = fastrand::Rng::with_seed(number).u32(1..0xEF00_0000).to_be_bytes();
        [&version(client)[..], &seed, &[flags, number as u8 % 8, head_start]].concat()
    };
    let mut seeds = Vec::new();
    let stages = (0..4).flat_map(|flags| (0..=4).map(move |head_start| (flags, head_start)));
    for ((number, client), (flags, head_start)) in numbered_versions().zip(stages) {
        seeds.push([setup(client, number, flags, head_start), play(client.into())].concat());
    }
    for ((number, client), descriptor) in numbered_versions().zip(descriptors()) {
        let act =
            if descriptor.side() == Side::Client { Act::ClientSends } else { Act::ServerSends };
        let packet = runewire_samples::bytes(descriptor, client.into(), number);
        seeds.push([setup(client, number, number as u8 | 1, 4), act.with(&packet)].concat());
    }
    seeds
}
