//! A different game, on the hub alone: walk about until you stand on the buried treasure.
//!
//! It has no accounts and keeps nothing. Run it with `cargo run --example treasure_hunt`, and log
//! in with any name and password.

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener};

use runewire_core::ClientVersion;
use runewire_core::connection::Refusal;
use runewire_core::intent::{JoinGame, LogIn, Play, SelectShard, Step};
use runewire_core::packet::character::{CharacterList, Slot};
use runewire_core::packet::login::{Ping, Pong, ServerEntry, ServerList, ServerRedirect};
use runewire_core::packet::mobile::Notoriety;
use runewire_core::packet::movement::{MoveAck, MoveReject};
use runewire_core::packet::speech::UnicodeMessage;
use runewire_core::packet::world::{LoginComplete, LoginConfirm};
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Body, Direction, Point, Secret, Serial};
use runewire_hub::{Context, Game, Hub, Limits, Listeners, Network, Order::Normal};

const START: Point = Point::new(1000, 1000, 0);
const TREASURE: Point = Point::new(1003, 997, 0);

#[derive(Debug, Default)]
pub(crate) struct Hunt {
    hunters: HashMap<ConnectionId, Point>,
}

impl Game for Hunt {
    fn closed(&mut self, _: &mut Network, id: ConnectionId) {
        self.hunters.remove(&id);
    }
}

pub(crate) fn hunt() -> Hub<Hunt> {
    let mut on = Listeners::<Hunt>::default();
    on.on_intent::<LogIn>(Normal, |cx, _| {
        let servers = [ServerEntry { name: "Treasure hunt".into(), ..ServerEntry::default() }];
        cx.network.send(cx.id, ServerList { servers: servers[..].into(), ..ServerList::default() });
    });
    on.on_intent::<SelectShard>(Normal, |cx, _| {
        // Anyone may play, so the key guards nothing. Address 0 means "the same place".
        let port = cx.network.peer(cx.id).map_or(0, |peer| peer.local.port());
        cx.network.send(
            cx.id,
            ServerRedirect { address: Ipv4Addr::UNSPECIFIED, port, key: Secret::new(1) },
        );
        cx.network.close(cx.id);
    });
    on.on_intent::<JoinGame>(Normal, |cx, _| {
        // A real game carries each client's version over with its key.
        if let Some(connection) = cx.network.connection_mut(cx.id) {
            connection.set_version(ClientVersion::MODERN);
        }
        let characters = ["Hunter", "", "", "", ""].map(Slot::from);
        cx.network.send(
            cx.id,
            CharacterList { characters: characters[..].into(), ..CharacterList::default() },
        );
    });
    on.on_intent::<Play>(Normal, |cx, _| {
        cx.game.hunters.insert(cx.id, START);
        let (serial, body) = (Serial::FIRST_MOBILE, Body::HUMAN_MALE);
        cx.network.send(cx.id, LoginConfirm { serial, body, at: START, ..LoginConfirm::default() });
        cx.network.send(cx.id, LoginComplete {});
    });
    on.on_intent::<Step>(Normal, step);
    on.on_refusal(Normal, |cx, refusal| {
        if let (&Refusal::StaleStep { sequence, .. }, Some(&at)) =
            (refusal, cx.game.hunters.get(&cx.id))
        {
            cx.network.send(cx.id, MoveReject { sequence, at, direction: Direction::NORTH });
        }
    });
    on.on_packet::<Ping>(Normal, |cx, ping| {
        cx.network.send(cx.id, Pong { sequence: ping.sequence })
    });
    Hub::new(Hunt::default(), on, Limits::default())
}

fn step(cx: &mut Context<'_, Hunt>, step: &Step) {
    cx.network.send(cx.id, MoveAck { sequence: step.sequence, notoriety: Notoriety::INNOCENT });
    let Some(at) = cx.game.hunters.get_mut(&cx.id).filter(|_| !step.is_turn) else { return };
    let before = at.distance(TREASURE);
    *at = at.step(step.direction).unwrap_or(*at);
    let hint = match at.distance(TREASURE) {
        0 => "You found the treasure!",
        now if now < before => "Warmer.",
        _ => "Colder.",
    };
    cx.network.send(cx.id, UnicodeMessage { text: hint.into(), ..UnicodeMessage::default() });
}

fn main() -> std::io::Result<()> {
    let server = runewire_std::Server::new(TcpListener::bind("127.0.0.1:2593")?)?;
    println!("listening on 127.0.0.1:2593");
    server.run(hunt()).map(drop)
}
