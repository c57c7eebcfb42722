//! What the players do in each scene.

use runewire_client::packet::board::{BoardCommand, BoardRequest};
use runewire_client::packet::book::{BookHeaderChange, BookPagesChange, Page};
use runewire_client::packet::chat::{ChatText, OpenChat};
use runewire_client::packet::target::DyeReply;
use runewire_client::{Hue, Serial};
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
const GOLD: u16 = 0x0EED;
const TUB: u16 = 0x0FAB;

type Play = fn(&mut Scene);

pub(super) const ALL: &[(u8, Play)] = &[
    (0, dragging),
    (WITH_OLD_CLIENT, dragging),
    (0, writing),
    (WITH_OLD_CLIENT, meeting),
    (WITH_STAFF, building),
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
