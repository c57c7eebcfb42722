use runewire_core::packet::login::LoginRefusal;
use runewire_core::packet::world::ViewRangeRequest;
use runewire_core::wire::Direction;

use crate::client::{GOLD, Host, Visitor};
use crate::server::{Setup, Signal};
use crate::socket::wait_until;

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
    assert_eq!(one!(ada.until(0x78), MobileIncoming).mobile.serial, bram.serial());
    ada.ask(ViewRangeRequest { range: 5 });

    bram.run(Direction::SOUTH, 1);
    assert_eq!(one!(ada.until(0x77), MobileMoving).at, bram.at());
    bram.say("Grüße 世界");
    assert_eq!(ada.until(0xAE).messages(), ["Grüße 世界"]);

    bram.run(Direction::SOUTH, 5);
    assert_eq!(one!(ada.until(0x1D), RemoveEntity).serial, bram.serial());
    bram.run(Direction::NORTH, 1);
    assert_eq!(one!(ada.until(0x78), MobileIncoming).mobile.at, bram.at());
}

fn a_wrong_password_and_a_spent_key_are_refused_before_the_close(setup: Setup) {
    let (server, ada) = (setup.start(), Visitor::named("Ada"));
    let key = ada.redirect(&server).key;
    let heard = Visitor { password: "guess", ..ada }.knock(&server).until_closed();
    assert_eq!(one!(heard, LoginRejected).reason, LoginRefusal::WRONG_PASSWORD);

    ada.present(&server, key).until(0xA9);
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
    let heard = bram.until(0xAE);
    assert_eq!(
        (all!(heard, MobileMoving)[1].at, heard.messages()),
        (ada.at(), vec!["hail".into()])
    );
}

fn after_kill_9_a_player_returns_to_the_same_tile(setup: Setup) {
    let mut server = setup.start();
    let mut ada = server.join("Ada");
    ada.run(Direction::EAST, 2);
    wait_until(|| setup.saved("SELECT x FROM mobiles") == i64::from(ada.at().x));
    // No wait after this one: it is on disk before its client is told.
    let bram = server.join("Bram");
    server.stop(Signal::SIGKILL);

    let server = setup.start();
    assert_eq!(server.rejoin("Ada").at(), ada.at());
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
        assert_eq!((again.at(), again.find(GOLD)), (player.at(), gold));
        assert_eq!(again.items[&gold].amount, 1000);
    }
}
