//! Doors, vendors, trades and fights, against a server that answers as ServUO does.

use std::time::Duration;

use runewire_client::files::Keywords;
use runewire_client::packet::ClientPacket as Sent;
use runewire_client::packet::action::{Action as Request, ActionRequest, Spell};
use runewire_client::packet::combat::{Combatant, WarMode};
use runewire_client::packet::container::{ContainerContents, ContainerItem, OpenContainer};
use runewire_client::packet::extended::{ClientCommand, ServerCommand};
use runewire_client::packet::gump::GumpArt;
use runewire_client::packet::item::{LiftRefusal, LiftRejected};
use runewire_client::packet::menu::{ContextMenu, ContextMenuEntry};
use runewire_client::packet::movement::{MoveAck, MoveReject};
use runewire_client::packet::speech::{Keyword, SpeechKind};
use runewire_client::packet::status::Skill;
use runewire_client::packet::trade::{Trade, TradeAction, TradeUpdate};
use runewire_client::packet::vendor::{BuyList, Offer, Price, SellList};
use runewire_client::world::Money;
use runewire_client::{
    Action, Cliloc, Destination, Direction, Failure, GameFiles, Layer, Point, Serial,
};

use crate::script::{BACKPACK, HOME, ME, Script, item};

const BOB: Serial = Serial(2);

fn in_town() -> Script {
    let mut script = Script::passive(GameFiles::default());
    script.meet(BOB, HOME);
    script
}

fn refused_with(outcome: Result<(), Failure>) -> Option<u32> {
    let Err(Failure::Refused(reason)) = outcome else { panic!("{outcome:?}") };
    Some(reason?.cliloc?.0)
}

#[test]
fn a_walk_opens_a_door_in_its_way_and_gives_up_on_a_locked_one() {
    for is_locked in [false, true] {
        let (mut script, door) =
            (Script::passive(GameFiles::default()), Point { x: HOME.x + 1, ..HOME });
        script.lay(item(1), door);
        let (mut at, mut facing, mut knocks) = (HOME, Direction::NORTH, 0);
        let outcome = script.perform(Action::WalkTo(HOME.x + 2, HOME.y), |server, packet| {
            let Sent::MoveRequest(step) = packet else {
                assert_eq!(
                    (packet, facing),
                    (ActionRequest { action: Request::OpenDoor }.into(), Direction::EAST)
                );
                return knocks += 1;
            };
            // The player is in a corridor that runs east, and ends behind them.
            let to = if step.facing() == facing { at.step(facing).unwrap() } else { at };
            facing = step.facing();
            if to.y != HOME.y || to.x < HOME.x || to == door && (is_locked || knocks == 0) {
                return server.show(MoveReject { sequence: step.sequence, at, direction: facing });
            }
            at = to;
            server.show(MoveAck { sequence: step.sequence, ..MoveAck::default() });
        });
        assert_eq!((outcome, knocks), (if is_locked { Err(Failure::NoWay) } else { Ok(()) }, 1));
    }
}

#[test]
fn speech_carries_its_keywords_and_is_refused_when_a_server_would_drop_it() {
    let keywords = Keywords::from_iter([(Keyword(2), "*bank*")]);
    let (mut script, mut heard) =
        (Script::passive(GameFiles::default().with_keywords(keywords)), Vec::new());
    let outcomes = ["my Bank", "hello", " ", &"a".repeat(129)].map(|text| {
        script.perform(Action::Speak(SpeechKind::SAY, text.into()), |_, packet| {
            let Sent::UnicodeSpeech(speech) = packet else { panic!("{packet:?}") };
            heard.push(Vec::from_iter(speech.keywords));
        })
    });
    assert_eq!(outcomes.map(|outcome| outcome.is_ok()), [true, true, false, false]);
    assert_eq!(heard, [vec![Keyword(2)], vec![]]);
}

#[test]
fn a_drop_tries_the_next_tile_and_slows_down_when_told_to_wait() {
    let (mut script, mut lifts, mut tiles) = (in_town(), Vec::new(), Vec::new());
    script.put(item(1), 1, BACKPACK);
    let outcome = script.perform(
        Action::Move(item(1), 1, Destination::Nearby),
        |server, packet| match packet {
            Sent::PickUpItem(_) => lifts.push(server.now),
            Sent::DropItem(_) if lifts.len() == 2 => {
                server.notify(500_119);
                server.show(LiftRejected { reason: LiftRefusal::SILENT });
            }
            Sent::DropItem(drop) => {
                tiles.push((drop.at.x, drop.at.y));
                if tiles.len() == 1 {
                    server.put(item(1), 1, BACKPACK)
                } else {
                    server.lay(item(1), drop.at)
                }
            }
            _ => panic!("{packet:?}"),
        },
    );
    assert_eq!((outcome, tiles), (Ok(()), vec![(1000, 999), (1000, 1001)]));
    assert_eq!([lifts[1] - lifts[0], lifts[2] - lifts[1]], [600, 1100].map(Duration::from_millis));
}

#[test]
fn a_purchase_is_checked_against_the_list_and_judged_by_the_goods() {
    let (mut script, stock) = (in_town(), item(9));
    let order = |amount| Action::Buy(vec![(item(1), 1), (item(1), amount)]);
    assert!(matches!(script.perform(order(1), |_, _| panic!()), Err(Failure::Invalid(_))));
    for is_rich in [false, true] {
        let asked = script.perform(Action::AskToBuy(BOB), |server, packet| {
            // The first vendor has no context menu.
            match packet {
                Sent::UnicodeSpeech(it) if !is_rich => assert_eq!(
                    (it.text, it.keywords),
                    ("vendor buy".into(), (&[Keyword(0x3C)]).into())
                ),
                _ if !is_rich => return,
                _ if packet == ClientCommand::ContextMenuRequest { serial: BOB }.into() => {
                    let entries = [ContextMenuEntry {
                        cliloc: Cliloc(3_006_103),
                        index: 4,
                        ..Default::default()
                    }];
                    let menu = ContextMenu {
                        serial: BOB,
                        entries: (&entries).into(),
                        ..Default::default()
                    };
                    return server.show(ServerCommand::ContextMenu { menu });
                }
                _ => assert_eq!(
                    packet,
                    ClientCommand::ContextMenuReply { serial: BOB, index: 4 }.into()
                ),
            }
            server.wear(stock, BOB, Layer::SHOP_STOCK);
            let items = [2, 1].map(|number| ContainerItem {
                serial: item(number),
                amount: 5,
                container: stock,
                ..Default::default()
            });
            server.show(ContainerContents { items: (&items).into() });
            let prices =
                [(3, "ale"), (40, "wine")].map(|(price, name)| Price { price, name: name.into() });
            server.show(BuyList { container: stock, items: (&prices).into() });
            server.show(OpenContainer { serial: BOB, gump: GumpArt::VENDOR, kind: 0 });
        });
        let first = &script.world().buy_list().unwrap().wares[0];
        assert_eq!(
            (asked, first.serial, first.name.as_str(), first.price),
            (Ok(()), item(1), "ale", 3)
        );
        assert!(matches!(script.perform(order(5), |_, _| panic!()), Err(Failure::Invalid(_))));
        let bought = script.perform(order(2), |server, packet| {
            let Sent::BuyRequest(request) = packet else { panic!("{packet:?}") };
            assert_eq!(
                Vec::from_iter(request.items.iter().map(|it| (it.serial, it.amount))),
                [(item(1), 3)]
            );
            if is_rich { server.put(item(3), 3, BACKPACK) } else { server.notify(500_192) }
        });
        assert!(if is_rich { bought.is_ok() } else { refused_with(bought) == Some(500_192) });
    }
}

#[test]
fn a_sale_is_judged_by_what_has_left_the_backpack() {
    let mut script = in_town();
    script.put(item(1), 5, BACKPACK);
    assert_eq!(refused_with(script.perform(Action::AskToSell(BOB), |_, _| {})), None);
    for (left, is_sold) in [(5, false), (2, true)] {
        let offers = [Offer { serial: item(1), amount: 5, price: 2, ..Offer::default() }];
        let list = SellList { vendor: BOB, items: (&offers).into() };
        script.perform(Action::AskToSell(BOB), |server, _| server.show(list)).unwrap();
        let sold = script.perform(Action::Sell(vec![(item(1), 3)]), |server, _| {
            server.put(item(1), left, BACKPACK)
        });
        assert_eq!((sold.is_ok(), script.world().sell_list()), (is_sold, None));
    }
}

#[test]
fn a_trade_is_opened_by_an_offer_then_accepted_and_called_off() {
    let (mut script, container, partner_container) = (in_town(), item(8), item(9));
    script.put(item(1), 1, BACKPACK);
    let mut server = |server: &mut Script, packet: Sent<'_>| {
        let update = match packet {
            Sent::DropItem(drop) if drop.into == BOB => {
                server.put(container, 1, ME);
                server.put(partner_container, 1, BOB);
                server.put(drop.item, 1, container);
                TradeUpdate::Open {
                    partner: BOB,
                    container,
                    partner_container,
                    has_name: true,
                    name: "Bob".into(),
                }
            }
            Sent::TradeRequest(it)
                if it.action == TradeAction::Accept { container, accepted: true } =>
            {
                TradeUpdate::Accepted { container, accepted: true, partner_accepted: false }
            }
            Sent::TradeRequest(it) if it.action == TradeAction::Cancel { container } => {
                TradeUpdate::Close { container }
            }
            _ => return,
        };
        server.show(Trade { update });
    };
    let money = Money { gold: 50, platinum: 0 };
    assert!(matches!(
        script.perform(Action::AcceptTrade(BOB), &mut server),
        Err(Failure::Invalid(_))
    ));
    for action in [
        Action::Move(item(1), 1, Destination::Trade(BOB)),
        Action::OfferMoney(BOB, money),
        Action::AcceptTrade(BOB),
    ] {
        script.perform(action, &mut server).unwrap();
    }
    let mine = script.world().trade_with(BOB).unwrap().mine;
    assert_eq!(
        (mine.money, mine.has_accepted, script.world().contents(container).count()),
        (money, true, 1)
    );
    script.perform(Action::CancelTrade(BOB), &mut server).unwrap();
    assert_eq!((script.world().trades(), script.world().item(item(1))), (&[][..], None));
}

#[test]
fn an_attack_a_skill_and_a_spell_each_say_whether_the_server_took_them() {
    let mut script = in_town();
    for serial in [Serial::NONE, BOB] {
        let outcome = script.perform(Action::Attack(BOB), |server, packet| match packet {
            Sent::WarModeRequest(it) => server.show(WarMode { war_mode: it.war_mode }),
            _ => server.show(Combatant { serial }),
        });
        assert_eq!(outcome.is_ok(), serial == BOB);
    }
    assert_eq!(refused_with(script.perform(Action::WarMode(false), |_, _| {})), None);
    let hiding = Request::UseSkill { skill: Skill(21) };
    let hidden = script.perform(Action::UseSkill(Skill(21)), |server, packet| {
        assert_eq!(packet, ActionRequest { action: hiding }.into());
        server.notify(501_240);
    });
    assert_eq!(hidden, Ok(()));
    let cast = script.perform(Action::Cast(Spell(4)), |server, _| server.notify(502_625));
    assert_eq!(refused_with(cast), Some(502_625));
}
