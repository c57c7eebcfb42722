//! What `play` does in the world: terrain, the game's texts, drops and gumps.

use std::fs;
use std::sync::mpsc;

use runewire_core::packet::ClientPacket;
use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::gump::Gump;
use runewire_core::packet::item::WornItem;
use runewire_core::packet::speech::{Keyword, LocalizedMessage};
use runewire_core::wire::{Cliloc, Graphic, Layer, Point, Serial, Text};

use crate::map::{FLOOR, TestMap, WALL, WATER};
use crate::mock;
use crate::server::{PATIENCE, Setup};
use crate::terminal::Terminal;

const ADA: &str = "--account ada --password s3cret";
const DOWN: &str = "\x1b[B";

#[test]
fn the_games_files_give_walls_and_water() {
    let setup = Setup::new().config("[[city]]\nname = 'Shore'\nfacet = 4\nat = [100, 100, 0]");
    let folder = setup.folder().to_str().unwrap().to_owned();
    let mut map = TestMap::flat(4);
    // A floor on top of a wall does not hide the wall.
    map.put(WALL, 101, 100, 0).put(FLOOR, 101, 100, 20).land(WATER, 99, 100, 0);
    map.write(setup.folder());
    let server = setup.args(&["--client-files", &folder]).start();
    let mut ada = Terminal::play(server.address, &format!("{ADA} --client-files {folder}"));
    ada.sees("Ada at 100, 100").sees("░░@ ██");

    let missing = format!("{ADA} --client-files {folder}/missing");
    Terminal::play(server.address, &missing).sees("error").sees("missing");
}

#[test]
fn the_games_files_give_keywords_and_translations() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("speech.mul"), b"\0\x02\0\x06*bank*").unwrap();
    let cliloc = b"\x02\0\0\0\x01\0\x07\0\0\0\0\x0D\0You have ~1~.";
    fs::write(folder.path().join("Cliloc.enu"), cliloc).unwrap();
    let server = mock::serve(|peer, packet| match packet {
        ClientPacket::UnicodeSpeech(speech) if speech.keywords.iter().eq([Keyword(2)]) => {
            let (cliloc, arguments) = (Cliloc(7), "12 gold".into());
            peer.send(LocalizedMessage { cliloc, arguments, ..Default::default() });
        }
        _ => peer.answer(packet),
    });
    let options = format!("{ADA} --client-files {}", folder.path().display());
    Terminal::play(server, &options).sees("Iolo at").press("my bank\r").sees("You have 12 gold.");
}

#[test]
fn a_drop_is_made_beside_the_player_and_a_refusal_is_told() {
    let (backpack, graphic) = (Serial(0x4000_0001), Graphic(0x0F52));
    let dagger = ContainerItem {
        serial: Serial(0x4000_0002),
        graphic,
        container: backpack,
        ..Default::default()
    };
    let (sender, drops) = mpsc::channel();
    let server = mock::serve(move |peer, packet| {
        peer.answer(packet);
        match packet {
            ClientPacket::PlayCharacter(_) => {
                let (layer, mobile) = (Layer::BACKPACK, Serial(1));
                peer.send(WornItem { serial: backpack, layer, mobile, ..Default::default() });
            }
            ClientPacket::DoubleClick(_) => peer.send(dagger),
            ClientPacket::DropItem(drop) => {
                sender.send(drop.at).unwrap();
                peer.send(dagger);
            }
            _ => {}
        }
    });
    let mut ada = Terminal::play(server, ADA);
    ada.sees("dagger").press("\td").sees("refused to let you drop that").sees("dagger");
    let distances = Vec::from_iter(drops.try_iter().map(|at| at.distance(Point::new(100, 100, 0))));
    assert_eq!(distances, [1, 1, 1, 1, 1, 1, 1, 1, 0], "its own tile is the last resort");
}

#[test]
fn a_gump_is_paged_filled_in_and_answered() {
    const LAYOUT: &str = "{ page 0 }{ text 0 0 0 0 }\
        { page 1 }{ text 40 22 0 1 }{ button 0 20 1 1 0 2 0 }\
        { page 2 }{ radio 0 20 1 1 1 5 }{ radio 50 20 1 1 0 6 }{ checkbox 90 20 1 1 0 7 }\
        { textentry 0 40 9 9 0 3 2 }{ button 0 60 1 1 1 0 42 }{ text 40 60 0 3 }";
    let (sender, replies) = mpsc::channel();
    let server = mock::serve(move |peer, packet| match packet {
        ClientPacket::UnicodeSpeech(_) => {
            let lines = ["Inn", "Book a room", "Mr", "Done"].map(Text::new);
            peer.send(Gump { layout: LAYOUT.into(), lines: (&lines).into(), ..Default::default() });
        }
        ClientPacket::GumpReply(reply) => {
            let entries =
                Vec::from_iter(reply.entries.iter().map(|it| (it.id, it.text.to_string())));
            sender.send((reply.button, Vec::from_iter(reply.switches), entries)).unwrap();
        }
        _ => peer.answer(packet),
    });
    let mut ada = Terminal::play(server, ADA);
    ada.sees("Iolo at").press("inn\r").sees("▶[page 2]  Book a room");
    assert!(!ada.screen().contains("Done"));
    ada.press("\r").sees("▶(o)   ( )   [ ]").press(&format!("{DOWN}\r{DOWN}\r"));
    ada.sees("( )   (o)  ▶[x]").press(&format!("{DOWN}s B\r")).sees("▶[42]  Done");
    ada.press("\r").sees("Iolo at");
    assert_eq!(replies.recv_timeout(PATIENCE), Ok((42, vec![6, 7], vec![(3, "Mrs B".into())])));

    ada.press("inn\r").sees("Book a room").press("\x1b").sees("Iolo at");
    assert_eq!(replies.recv_timeout(PATIENCE).unwrap().0, 0);
}
