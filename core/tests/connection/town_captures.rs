//! Recordings of ServUO, replayed with a connection in the server's place.

use std::collections::BTreeMap;

use runewire_core::Instant;
use runewire_core::connection::{Config, Connection, Event, Received, SEND_BUFFER};
use runewire_core::intent::Intent;
use runewire_core::packet::ServerPacket;
use runewire_core::stream::{Framer, MAX_FRAME, ServerStream};
use serde_json::Value;

use crate::link::MODERN;

/// One game connection.
struct Replay {
    connection: Connection,
    inbox: Vec<u8>,
    replies: ServerStream,
    buffer: Vec<u8>,
}

impl Replay {
    fn new() -> Self {
        let mut connection = Connection::new(Instant::START, Config::default());
        connection.set_version(MODERN);
        let replies = ServerStream::game(Framer::default(), None);
        Self { connection, inbox: Vec::new(), replies, buffer: vec![0; MAX_FRAME] }
    }

    fn server_sends(&mut self, mut bytes: &[u8]) {
        let mut out = vec![0; SEND_BUFFER];
        while let Some(frame) = self.replies.read(&mut bytes, &mut self.buffer).unwrap() {
            let packet = ServerPacket::try_parse(frame, MODERN.into()).unwrap();
            self.connection.send(Instant::START, packet, &mut out).unwrap();
        }
    }

    fn read(&mut self, intents: &mut Vec<String>) {
        while let Received::Frame { bytes, event } =
            self.connection.receive(Instant::START, &mut self.inbox).unwrap()
        {
            match event {
                Event::Refused(refusal) => panic!("{refusal}"),
                Event::Packet { intent: Some(intent), .. } => intents.extend(describe(intent)),
                _ => {}
            }
            let length = bytes.len();
            self.inbox.drain(..length);
        }
    }
}

fn describe(intent: Intent<'_>) -> Option<String> {
    Some(match intent {
        Intent::AcceptTrade(it) => format!("accept {}", it.is_accepted),
        Intent::OfferMoney(it) => format!("offer {}", it.gold),
        Intent::CancelTrade(_) => "cancel".into(),
        Intent::Buy(it) => format!("buy {:?}", Vec::from_iter(it.items.iter().map(|it| it.amount))),
        Intent::Sell(it) => {
            format!("sell {:?}", Vec::from_iter(it.items.iter().map(|it| it.amount)))
        }
        Intent::InviteToParty(_) => "invite".into(),
        Intent::AnswerInvitation(it) => format!("join {}", it.is_accepted),
        Intent::TellParty(it) => format!("tell {:?} {}", it.to.map(|to| to.0), it.text),
        Intent::SetPartyLoot(it) => format!("loot {}", it.is_allowed),
        Intent::RemoveFromParty(_) => "remove".into(),
        Intent::ReadProfile(it) => format!("read {}", it.mobile.0),
        Intent::WriteProfile(it) => format!("write {}", it.text),
        Intent::OpenDoor(_) => "door".into(),
        Intent::Speak(it) if !it.keywords.is_empty() => format!("say {}", it.text),
        _ => return None,
    })
}

#[test]
fn servuos_town_flows_give_their_intents_and_no_refusal() {
    let Some(folder) = runewire_samples::oracle("town-captures") else { return };
    for (name, expected) in [
        ("door", "door"),
        ("bank", "say bank; say balance; say withdraw 100"),
        ("vendor-buy", "say vendor buy; buy [5, 5]"),
        ("vendor-sell", "say vendor sell; sell [3]"),
        ("trade-accepted", "offer 50; accept true; accept true"),
        ("trade-cancelled", "accept true; cancel"),
        (
            "party",
            "invite; join false; invite; join true; tell None Grüße, all; \
             tell Some(66) only for you; loot true; remove",
        ),
        ("profile", "read 66; write Born in Yew.\rGrüße!; read 66; read 66"),
    ] {
        let text = std::fs::read_to_string(folder.join(format!("servuo-{name}.jsonl"))).unwrap();
        let (mut replays, mut intents) = (BTreeMap::new(), Vec::new());
        for line in text.lines().map(|line| line.parse::<Value>().unwrap()) {
            // The even ones are login connections.
            let Some(number) = line["conn"].as_u64().filter(|it| it % 2 == 1) else { continue };
            let replay = replays.entry(number).or_insert_with(Replay::new);
            let bytes = hex::decode(line["hex"].as_str().unwrap_or_default()).unwrap();
            match line["from"] == "client" {
                true => replay.inbox.extend(bytes),
                false => replay.server_sends(&bytes),
            }
            replay.read(&mut intents);
        }
        assert!(replays.values().all(|replay| replay.inbox.is_empty()), "{name}");
        assert_eq!(intents.join("; "), expected, "{name}");
    }
}
