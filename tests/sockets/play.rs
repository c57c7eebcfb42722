use runewire::testing::internals::Host;
use runewire_core::packet::character::CharacterList;
use runewire_core::packet::login::{LoginRefusal, LoginRejected};
use runewire_core::packet::mobile::{MobileIncoming, MobileMoving};
use runewire_core::packet::speech::UnicodeMessage;
use runewire_core::packet::world::{RemoveEntity, ViewRangeRequest};
use runewire_core::wire::Direction;

use crate::client::{GOLD, Visitor};
use crate::server::{Setup, Signal};

on_both_runtimes!(
    two_players_meet_move_speak_part_and_meet_again,
    a_wrong_password_and_a_spent_key_are_refused_before_the_close,
    encrypted_and_old_clients_play_on_the_same_port,
    after_kill_9_a_player_returns_to_the_same_tile,
    a_signal_saves_and_closes_cleanly,
);

fn two_players_meet_move_speak_part_and_meet_again(setup: Setup) {
    let server = setup.start();
    let (mut ada, mut bram) = (server.join("Ada"), server.join("Bram"));
    assert_eq!(ada.until::<MobileIncoming>().one::<MobileIncoming>().mobile.serial, bram.serial());
    ada.ask(ViewRangeRequest { range: 5 });

    bram.run(Direction::SOUTH, 1);
    assert_eq!(ada.until::<MobileMoving>().one::<MobileMoving>().at, bram.position());
    bram.say("Grüße 世界");
    assert_eq!(ada.until::<UnicodeMessage>().messages(), ["Grüße 世界"]);

    bram.run(Direction::SOUTH, 5);
    assert_eq!(ada.until::<RemoveEntity>().one::<RemoveEntity>().serial, bram.serial());
    bram.run(Direction::NORTH, 1);
    assert_eq!(ada.until::<MobileIncoming>().one::<MobileIncoming>().mobile.at, bram.position());
}

fn a_wrong_password_and_a_spent_key_are_refused_before_the_close(setup: Setup) {
    let (server, ada) = (setup.start(), Visitor::named("Ada"));
    let key = ada.redirect(&server).key;
    let heard = Visitor { password: "guess", ..ada }.knock(&server).until_closed();
    assert_eq!(heard.one::<LoginRejected>().reason, LoginRefusal::WRONG_PASSWORD);

    ada.present(&server, key).until::<CharacterList>();
    assert_eq!(ada.present(&server, key).until_closed().opcodes(), [0x82]);
    server.wait_for_log("spent, expired or unknown key");
}

fn encrypted_and_old_clients_play_on_the_same_port(setup: Setup) {
    let server = setup.start();
    let mut ada = Visitor { is_encrypted: true, ..Visitor::named("Ada") }.create(&server);
    let mut bram =
        Visitor { is_encrypted: true, ..Visitor::named("Bram").on("5.0.2b") }.create(&server);
    ada.run(Direction::EAST, 1);
    ada.say("hail");
    let heard = bram.until::<UnicodeMessage>();
    assert_eq!(
        (heard.all::<MobileMoving>()[1].at, heard.messages()),
        (ada.position(), vec!["hail".into()])
    );
}

fn after_kill_9_a_player_returns_to_the_same_tile(setup: Setup) {
    let mut server = setup.start();
    let mut ada = server.join("Ada");
    ada.run(Direction::EAST, 2);
    setup.wait_until_saved_at_x("Ada", ada.position().x);
    // No wait after this one: it is on disk before its client is told.
    let bram = server.join("Bram");
    server.stop(Signal::SIGKILL);

    let server = setup.start();
    assert_eq!(server.rejoin("Ada").position(), ada.position());
    assert_eq!(server.rejoin("Bram").serial(), bram.serial());
}

fn a_signal_saves_and_closes_cleanly(setup: Setup) {
    for (name, signal) in [("Ada", Signal::SIGINT), ("Bram", Signal::SIGTERM)] {
        let mut server = setup.start();
        let mut player = server.join(name);
        let gold = player.find(GOLD);
        player.run(Direction::EAST, 1);
        player.lift(gold, 1);
        assert!(server.stop(signal).success());
        player.until_closed();

        let server = setup.start();
        let mut again = server.rejoin(name);
        assert_eq!((again.position(), again.find(GOLD)), (player.position(), gold));
        assert_eq!(again.item(gold).amount(), 1000);
    }
}

#[test]
fn only_the_enhanced_client_is_asked_for_its_type() {
    let server = Setup::new().start();
    for (version, flags) in [("7.0.50.0", 0), ("67.0.59.0", 0x600)] {
        let lobby = Visitor::named("Ada").on(version).lobby(&server);
        assert_eq!(lobby.arrival().one::<CharacterList>().flags.0 & 0x600, flags, "{version}");
    }
}
