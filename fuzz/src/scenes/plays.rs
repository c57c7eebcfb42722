//! What the players do in each scene.

use runewire_client::packet::action::{Action, ActionRequest};
use runewire_client::packet::board::{BoardCommand, BoardRequest};
use runewire_client::packet::book::{BookHeaderChange, BookPagesChange, Page};
use runewire_client::packet::chat::{ChatText, OpenChat};
use runewire_client::packet::extended::ClientCommand;
use runewire_client::packet::help::{ProfileAction, ProfileRequest};
use runewire_client::packet::party::PartyRequest;
use runewire_client::packet::target::DyeReply;
use runewire_client::{Direction, Hue, Layer, Serial};
use runewire_core::wire::Text;

use super::Scene;
use crate::deed::Verb::*;
use crate::town::{WITH_OLD_CLIENT, WITH_STAFF};

const ADA: usize = 0;
const BRAM: usize = 1;
const CORA: usize = 2;

const BAG: u16 = 0x0E76;
const BOARD: u16 = 0x1E5E;
const BOOK: u16 = 0x0FF1;
const DAGGER: u16 = 0x0F52;
const DOOR: u16 = 0x0675;
const GOLD: u16 = 0x0EED;
const KEY: u16 = 0x1010;
const TUB: u16 = 0x0FAB;

type Play = fn(&mut Scene);

pub(super) const ALL: &[(u8, Play)] = &[
    (0, dragging),
    (WITH_OLD_CLIENT, dragging),
    (0, writing),
    (WITH_OLD_CLIENT, meeting),
    (WITH_STAFF, building),
    (0, trading),
    (WITH_OLD_CLIENT, trading),
    (0, shopping),
    (0, banking),
    (0, partying),
    (WITH_STAFF, locking),
];

fn dragging(scene: &mut Scene) {
    let (gold, dagger, tub) =
        (scene.find(ADA, GOLD), scene.find(ADA, DAGGER), scene.find(ADA, TUB));
    scene.act(ADA, Wear.on(dagger));
    scene.act(ADA, Drop.on(gold).number(250));
    scene.act(BRAM, PutOnto.on(gold).with(scene.find(BRAM, GOLD)).number(100));
    scene.act(ADA, Use.on(tub));
    scene.act(ADA, Point.on(dagger));
    scene.send(ADA, DyeReply { serial: dagger, hue: Hue(443), ..DyeReply::default() });
    scene.rejoin(BRAM);
}

fn writing(scene: &mut Scene) {
    let (book, board) = (scene.find(ADA, BOOK), scene.find(ADA, BOARD));
    let lines = ["Grüße", "世界"].map(Text::new);
    let pages = [Page { number: 2, lines: Some(lines[..].into()) }];
    scene.act(ADA, Use.on(book));
    scene.send(ADA, BookHeaderChange { serial: book, title: "Notes".into(), ..Default::default() });
    scene.send(ADA, BookPagesChange { serial: book, pages: pages[..].into() });

    scene.act(ADA, Approach.on(board));
    scene.act(ADA, Use.on(board));
    let (parent, subject, lines) = (Serial::NONE, "Goat".into(), lines[..].into());
    scene.send(ADA, BoardRequest { command: BoardCommand::Post { board, parent, subject, lines } });
    let post = scene.world(ADA).contents(board).last().expect("a post").serial();
    scene.send(ADA, BoardRequest { command: BoardCommand::Read { board, post } });
    scene.send(ADA, BoardRequest { command: BoardCommand::Remove { board, post } });
}

fn meeting(scene: &mut Scene) {
    scene.act(ADA, WalkBy.on(Serial::NONE).number(0x0201));
    scene.act(BRAM, Approach.on(scene.player(ADA)));
    scene.act(ADA, Use.on(scene.player(BRAM)));
    scene.say(CORA, "hail");
    scene.say(ADA, ".help");
    scene.act(ADA, Press.on(Serial::NONE).number(0));
    for seat in [ADA, BRAM] {
        scene.send(seat, OpenChat::default());
        scene.send(seat, ChatText::default());
    }
}

fn building(scene: &mut Scene) {
    scene.say(ADA, ".add bag");
    let bag = scene.find(ADA, BAG);
    scene.act(ADA, PutOnto.on(scene.find(ADA, GOLD)).with(bag).number(10));
    scene.act(ADA, Drop.on(bag));
    scene.act(BRAM, Open.on(bag));
    scene.say(ADA, ".add rat");
    scene.say(ADA, ".remove");
    scene.act(ADA, Point.on(bag));
    scene.say(ADA, ".go 1000 1000");
}

fn trading(scene: &mut Scene) {
    let (ada, bram) = (scene.player(ADA), scene.player(BRAM));
    scene.act(ADA, Offer.on(scene.find(ADA, DAGGER)).with(bram));
    scene.act(BRAM, Offer.on(scene.find(BRAM, GOLD)).with(ada).number(30));
    scene.act(ADA, OfferMoney.on(bram).number(7));
    scene.wait(20);
    scene.act(ADA, Accept.on(bram));
    scene.act(BRAM, Accept.on(ada));

    scene.act(ADA, Offer.on(scene.find(ADA, BOOK)).with(bram));
    scene.act(BRAM, Cancel.on(ada));
    scene.act(ADA, Offer.on(scene.find(ADA, GOLD)).with(bram));
    scene.rejoin(BRAM);
}

fn shopping(scene: &mut Scene) {
    let vendor = scene.creature("shopkeeper");
    scene.act(ADA, AskToBuy.on(vendor));
    let ware = scene.world(ADA).buy_list().expect("a list").wares[0].serial;
    scene.act(ADA, Buy.on(ware).number(2));
    scene.act(ADA, AskToSell.on(vendor));
    let ware = scene.world(ADA).sell_list().expect("a list").wares[0].serial;
    scene.act(ADA, Sell.on(ware));
    scene.send(BRAM, ClientCommand::ContextMenuRequest { serial: vendor });
    scene.send(BRAM, ClientCommand::ContextMenuReply { serial: vendor, index: 1 });
}

fn banking(scene: &mut Scene) {
    let gold = scene.find(ADA, GOLD);
    scene.say(ADA, "bank");
    let bank = scene.world(ADA).worn(scene.player(ADA), Layer::BANK).expect("a box").serial();
    scene.act(ADA, PutOnto.on(gold).with(bank).number(300));
    scene.say(ADA, "withdraw 100");
    scene.act(ADA, Step.on(Serial::NONE).number(Direction::EAST.0.into()));
}

fn partying(scene: &mut Scene) {
    let [leader, bram, cora] = [ADA, BRAM, CORA].map(|seat| scene.player(seat));
    for (seat, request) in [
        (ADA, PartyRequest::Invite { serial: bram }),
        (BRAM, PartyRequest::Accept { leader }),
        (ADA, PartyRequest::Invite { serial: cora }),
        (CORA, PartyRequest::Accept { leader }),
        (BRAM, PartyRequest::Say { text: "hail".into() }),
        (ADA, PartyRequest::Tell { serial: cora, text: "psst".into() }),
        (BRAM, PartyRequest::CanLoot { allowed: true }),
        (ADA, PartyRequest::Remove { serial: cora }),
    ] {
        scene.send(seat, ClientCommand::Party { request });
    }
    let text = "A weaver.".into();
    scene.send(BRAM, ProfileRequest { action: ProfileAction::Save { serial: bram, text } });
    scene.send(ADA, ProfileRequest { action: ProfileAction::Read { serial: bram } });
    scene.rejoin(BRAM);
}

fn locking(scene: &mut Scene) {
    let door = scene.find(ADA, DOOR);
    scene.send(BRAM, ActionRequest { action: Action::OpenDoor });
    scene.act(BRAM, Use.on(door));
    scene.say(ADA, ".add key");
    scene.act(ADA, Use.on(scene.find(ADA, KEY)));
    scene.act(ADA, Point.on(door));
    scene.act(ADA, Use.on(door));
    for _turn_then_step in 0..2 {
        let step = scene.town.seats[CORA].session.connection().step(Direction::WEST);
        scene.send(CORA, step.expect("none is under way"));
    }
    scene.wait(220);
}
