//! Real servers' conversations, replayed. The expected values come from a separate reading of the
//! bytes by offset, which shares no code with this crate or with core.

use std::fs;

use runewire_client::packet::login::LoginRefusal;
use runewire_client::world::Item;
use runewire_client::{
    ClientVersion, Event, FaultKind, Instant, Model, Point, Serial, Session, Stage, World,
};
use runewire_core::stream::{ClientStream, Framer, Piece};
use serde_json::Value;

use crate::network::SERVER;
use crate::script::ada;

const NOW: Instant = Instant::START;

/// The sessions of a recording, one for each login. The server's bytes come one at a
/// time, and `watch` sees each event with the number of its session and the world as it then is.
fn replay(name: &str, mut watch: impl FnMut(usize, Event, &World)) -> Option<Vec<Session>> {
    let text = fs::read_to_string(runewire_samples::oracle(&format!("{name}.jsonl"))?).unwrap();
    let lines = Vec::from_iter(text.lines().map(|line| line.parse::<Value>().unwrap()));
    let version: ClientVersion = lines[0]["client_version"].as_str()?.parse().unwrap_or_default();
    let login = ada().version(version).encrypted(lines[0]["encryption"] != "none");
    let login = login.model(Model::Passive).stop_at_shards().stop_at_characters();

    let (mut sessions, mut connections) = (Vec::<Session>::new(), Vec::new());
    for line in &lines[1..] {
        let mut bytes = hex::decode(line["hex"].as_str().unwrap()).unwrap();
        let number = line["conn"].as_u64().unwrap() as usize;
        if number == connections.len() {
            if sessions.last().is_none_or(|last| last.stage() != Stage::GameConnection) {
                sessions.push(Session::new(NOW, SERVER, login.clone()).unwrap());
            }
            sessions.last_mut().unwrap().handle_connected(NOW);
            let stream = ClientStream::new(Framer::new(version.capabilities()));
            connections.push((sessions.len() - 1, stream, Vec::new()));
        }
        let (index, stream, unread) = &mut connections[number];
        let session = &mut sessions[*index];
        if line["from"] == "server" {
            for byte in bytes.chunks(1) {
                let _ = session.handle_input(NOW, byte);
                while let Some(event) = session.poll_event() {
                    watch(*index, event, session.world());
                }
            }
            continue;
        }
        unread.append(&mut bytes);
        while let Some(piece) = stream.read(unread).unwrap() {
            let length = match piece {
                Piece::Seed { length, .. } => length,
                Piece::Frame(frame) => session.send_bytes(frame).map(|()| frame.len()).unwrap(),
            };
            unread.drain(..length);
        }
    }
    Some(sessions)
}

/// Each item as `GRAPHIC:AMOUNT`, in order.
fn listed<'a>(items: impl Iterator<Item = &'a Item>) -> String {
    let mut items = Vec::from_iter(items.map(|item| (item.graphic().0, item.amount())));
    items.sort();
    Vec::from_iter(items.iter().map(|(graphic, amount)| format!("{graphic:04X}:{amount}")))
        .join(" ")
}

/// File, session, x, y, gold, and the backpack.
const ENDINGS: &str = "
captures/openshard-first-login 0 632 859 500 0EED:500
captures/openshard-returning-login 0 632 859 500
captures/servuo-7.0.15.1-first-login 0 633 858 1000 0A28:1 0E21:3 0E21:50 0EED:250 0EED:750 0F9F:1 0FF1:1 13FF:1 13FF:1
captures/servuo-7.0.8.2-first-login 0 636 855 1000 0A28:1 0E21:3 0E21:50 0EED:1000 0F52:1 0F9F:1 0FF1:1 13FF:1
captures/servuo-account-screens 1 395 620 1000 0A28:1 0E21:3 0E9B:1 0EED:1000 0F0E:4 0F52:1 0FF1:1 2FBA:1 2FBA:1
captures/servuo-encrypted-plaintext 0 633 858 1000 0A28:1 0E21:3 0E21:50 0EED:1000 0F52:1 0F9F:1 0FF1:1 13FF:1
captures/servuo-encrypted 0 633 858 1000 0A28:1 0E21:3 0E21:50 0EED:1000 0F52:1 0F9F:1 0FF1:1 13FF:1
captures/servuo-first-login 0 633 858 1000 0A28:1 0E21:3 0E21:50 0EED:250 0EED:750 0F9F:1 0FF1:1 13FF:1 13FF:1
captures/servuo-returning-login 0 633 858 998 0A28:1 0E21:3 0E21:50 0EED:248 0EED:750 0F9F:1 0FF1:1 13FF:1 13FF:1 15FD:1
captures/servuo-staff-gumps 0 345 570 1000 0A28:1 0E21:3 0E21:50 0EED:1000 0F52:1 0F9F:1 0FF1:1 1010:1 13FF:1
captures/servuo-two-players 0 634 858 1000 0A28:1 0E21:3 0E21:50 0EED:1000 0F52:1 0F9F:1 0FF1:1 13FF:1
town-captures/servuo-bank 0 634 858 600 097A:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:100 0EED:500 0F52:1 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-door 0 634 858 1000 097A:1 0A28:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:1000 0F52:1 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-party 0 634 858 576 097A:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:70 0EED:506 0F52:1 0F52:1 0F85:5 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-party 1 633 859 1000 097A:1 0A28:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:1000 0F84:2 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-profile 0 634 858 576 097A:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:70 0EED:506 0F52:1 0F52:1 0F85:5 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-profile 1 633 859 1000 097A:1 0A28:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:1000 0F84:2 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-trade-accepted 0 634 858 576 097A:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:70 0EED:506 0F52:1 0F52:1 0F85:5 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-trade-accepted 1 633 859 1000 097A:1 0A28:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:1000 0F84:2 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-trade-cancelled 0 634 858 576 097A:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:70 0EED:506 0F52:1 0F52:1 0F85:5 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-trade-cancelled 1 633 859 1000 097A:1 0A28:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:1000 0F84:2 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-vendor-buy 0 634 858 570 097A:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:70 0EED:500 0F52:1 0F84:5 0F85:5 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
town-captures/servuo-vendor-sell 0 634 858 576 097A:1 0A57:1 0DE1:2 0DE1:5 0E21:3 0EED:70 0EED:506 0F52:1 0F84:2 0F85:5 0FF1:1 1039:1 1607:1 1609:1 1F9D:1
";

#[test]
fn every_recording_ends_with_the_right_position_gold_and_backpack() {
    for row in ENDINGS.trim().lines() {
        let [name, index, x, y, gold, backpack @ ..] = &Vec::from_iter(row.split(' '))[..] else {
            panic!("{row}");
        };
        let Some(mut sessions) = replay(name, |_, _, _| {}) else { return };
        let session = &mut sessions[index.parse::<usize>().unwrap()];
        assert_eq!(
            (session.handle_input(NOW, &[]), session.stage()),
            (Ok(()), Stage::Playing),
            "{name}"
        );
        let world = session.world();
        let at = Point::new(x.parse().unwrap(), y.parse().unwrap(), 0);
        assert_eq!((world.position(), world.stats().gold), (at, gold.parse().unwrap()), "{name}");
        let contents = listed(world.contents(world.backpack().unwrap().serial()));
        assert_eq!(contents, backpack.join(" "), "{name}");
        assert!(world.trades().is_empty() && world.party().members.is_empty(), "{name}");
    }
}

#[test]
fn a_recorded_wrong_password_is_a_refusal() {
    let Some(mut sessions) = replay("captures/servuo-account-screens", |_, _, _| {}) else {
        return;
    };
    let fault = sessions[0].handle_closed().unwrap_err();
    assert_eq!(fault.kind, FaultKind::Refused(LoginRefusal::BAD_CREDENTIALS));
    assert_eq!(sessions[2].stage(), Stage::CharacterChoice);
}

#[test]
fn a_trade_shows_each_sides_goods_money_and_tick() {
    for (name, expected) in [
        (
            "town-captures/servuo-trade-accepted",
            &["Brin: 0F84:2 50 true / 0F52:1 0 false", "Alba: 0F52:1 0 false / 0F84:2 50 true"][..],
        ),
        (
            "town-captures/servuo-trade-cancelled",
            &["Brin: 0F52:1 0 true /  0 false", "Alba:  0 false / 0F52:1 0 true"],
        ),
    ] {
        let mut ticked = Vec::new();
        let replayed = replay(name, |_, event, world| {
            let Event::TradeChanged(partner) = event else { return };
            let trade = world.trade_with(partner).unwrap();
            let sides = [trade.mine, trade.theirs].map(|side| {
                let goods = listed(world.contents(side.container));
                format!("{goods} {} {}", side.money.gold, side.has_accepted)
            });
            if trade.mine.has_accepted || trade.theirs.has_accepted {
                ticked.push(format!("{}: {}", trade.partner_name, sides.join(" / ")));
            }
        });
        assert!(replayed.is_none() || ticked == expected, "{name}: {ticked:?}");
    }
}

#[test]
fn a_party_is_invited_joined_heard_and_left() {
    let mut stories = [const { Vec::new() }; 2];
    let replayed = replay("town-captures/servuo-party", |index, event, world| {
        let members = Vec::from_iter(world.party().members.iter().map(|member| member.0));
        stories[index].push(match event {
            Event::PartyInvited(leader) => format!("invited by {}", leader.0),
            Event::PartyChanged => format!("{members:?}"),
            Event::Heard(it) if format!("{:?}", it.channel).starts_with("Party") => {
                format!("{:?} {} {:.4}", it.channel, it.speaker.unwrap().0, it.text)
            }
            _ => return,
        });
    });
    if replayed.is_some() {
        assert_eq!(stories[0], ["[66, 67]", "Party 66 Grüß", "PartyPrivate 67 only", "[]"]);
        assert_eq!(
            stories[1],
            ["invited by 66", "invited by 66", "[66, 67]", "Party 66 Grüß", "[]"]
        );
    }
}

#[test]
fn a_vendors_prices_go_with_the_right_goods() {
    for (name, count) in
        [("captures/servuo-returning-login", 54), ("town-captures/servuo-vendor-buy", 7)]
    {
        let mut wares = Vec::new();
        let replayed = replay(name, |_, event, world| {
            if let Event::BuyListOpened(_) = event {
                wares = world.buy_list().unwrap().wares.clone();
            }
        });
        // Most names are the number of a message that is counted from the graphic.
        let named = wares
            .iter()
            .filter(|it| it.name == format!("#{}", 1_020_000 + u32::from(it.graphic.0)));
        assert!(
            replayed.is_none() || wares.len() == count && named.count() > count * 3 / 4,
            "{wares:?}"
        );
    }
    let mut offer = None;
    let replayed = replay("town-captures/servuo-vendor-sell", |_, event, world| {
        if event == Event::SellListOpened(Serial(0x7B)) {
            let first = &world.sell_list().unwrap().wares[0];
            offer = Some((first.graphic.0, first.amount, first.price));
        }
    });
    assert_eq!(offer, replayed.map(|_| (0x0F85, 5, 2)));
}
