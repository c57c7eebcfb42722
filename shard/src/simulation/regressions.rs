//! Scripted cases, for faults that a quick batch of random play seldom reaches.

use std::net::Ipv4Addr;
use std::time::Duration;

use runewire_client::{Login, Progress, Stage};
use runewire_core::packet::ClientPacket;
use runewire_core::packet::character::PlayCharacter;
use runewire_core::packet::creation::{CreateCharacterOld, NewCharacter};
use runewire_core::packet::item::{DropItem, PickUpItem};
use runewire_core::service::Closed;
use runewire_core::wire::Serial;
use runewire_core::{ClientVersion, Instant};

use super::Random;
use super::disk::Health;
use super::link::Link;
use super::machine::{CITIES, Machine, PASSWORD, STAFF};
use super::server::Server;
use crate::Place;

/// The first to state its version at once, and too old for the newer packet of items on the ground.
const VERSION: ClientVersion = ClientVersion::new(6, 0, 5, 0);

fn start() -> (Machine, Server) {
    let machine = Machine::new(1, |_| {});
    let server = Server::start(&machine, Instant::START, Default::default()).unwrap();
    (machine, server)
}

/// Every check of the simulation follows each packet.
fn say<'a>(server: &mut Server, link: &mut Link, packet: impl Into<ClientPacket<'a>>) {
    link.send(packet);
    flush(server, link);
}

fn flush(server: &mut Server, link: &mut Link) {
    let mut random = Random::new(1);
    while !link.session.output().is_empty() {
        link.upload(server, &mut random).unwrap();
    }
}

fn reach_character_list(server: &mut Server) -> Link {
    let login = Login::new(STAFF, PASSWORD).version(VERSION);
    let mut link = Link::dial(server, Ipv4Addr::LOCALHOST, login).unwrap();
    for _ in 0..3 {
        let mut bytes = Vec::new();
        flush(server, &mut link);
        link.download(server, &mut Random::new(1), &mut bytes);
        link.session.handle_input(server.now, &bytes).unwrap();
        if std::iter::from_fn(|| link.session.poll_progress())
            .any(|it| matches!(it, Progress::Dial(_)))
        {
            server.close(link.id, Closed::ByPeer).unwrap();
            assert!(link.redial(server));
        }
    }
    assert_eq!(link.session.stage(), Stage::CharacterChoice);
    link
}

fn create_character(server: &mut Server) -> Link {
    let mut link = reach_character_list(server);
    let (name, strength, dexterity, intelligence) = ("Ada".into(), 60, 10, 10);
    let character = NewCharacter { name, strength, dexterity, intelligence, ..Default::default() };
    say(server, &mut link, CreateCharacterOld { character });
    link
}

fn online(server: &Server) -> usize {
    server.world().mobiles().filter(|mobile| mobile.is_present()).count()
}

#[test]
fn a_character_cannot_be_played_before_it_is_saved() {
    let (machine, mut server) = start();
    machine.disk.lock().health = Health::FailsBeforeCommit;
    // The first is refused at once, and the second waits for the retry.
    create_character(&mut server);
    create_character(&mut server);
    assert_eq!(server.world().mobiles().len(), 1);
    let mut other = reach_character_list(&mut server);
    say(&mut server, &mut other, PlayCharacter::default());
    assert_eq!(online(&server), 0);

    machine.disk.lock().health = Health::Sound;
    server.wait(Duration::from_secs(2)).unwrap();
    assert_eq!(online(&server), 1);
}

#[test]
fn items_that_fit_nowhere_spread_over_the_ground() {
    let (_machine, mut server) = start();
    let mut link = create_character(&mut server);
    let (world, (_, facet, at)) = (server.world(), CITIES[0]);
    let gold = world.items().find(|item| item.amount == 1000).unwrap();
    let (mut pile, backpack) = (gold.serial, gold.place.parent().unwrap());
    let before = world.items_near(facet, at, 2).count();
    for _ in 0..8 {
        // The rest of the pile is moved, so the coin cannot rejoin it when its drop is refused.
        say(&mut server, &mut link, PickUpItem { item: pile, amount: 1 });
        let rest = server.world().contents(backpack).find(|item| item.amount > 1).unwrap().serial;
        let (shard, network) = server.hub.parts();
        let elsewhere = Place::Inside { container: backpack, x: rest.0 as u16, y: 0 };
        shard.act(network, |cx| cx.move_item(rest, elsewhere)).unwrap();
        say(
            &mut server,
            &mut link,
            DropItem { item: pile, into: Serial(999), ..Default::default() },
        );
        pile = rest;
    }
    assert_eq!(server.world().items_near(facet, at, 2).count(), before + 6);
}

#[test]
fn art_that_an_old_client_lacks_does_not_disconnect_it() {
    let (_machine, mut server) = start();
    let link = create_character(&mut server);
    let ((shard, network), (_, facet, at)) = (server.hub.parts(), CITIES[0]);
    shard.act(network, |cx| cx.create_item("0x4000", 1, Place::Ground { facet, at })).unwrap();
    assert!(network.connection(link.id).is_some());
    assert_eq!(online(&server), 1);
}
