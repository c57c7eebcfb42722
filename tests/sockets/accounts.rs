//! The `account` commands, beside a running server.

use std::fs;

use runewire::testing::PASSWORD;
use runewire::testing::internals::Host;
use runewire_core::packet::character::CharacterList;
use runewire_core::packet::login::{LoginRefusal, LoginRejected};

use crate::client::Visitor;
use crate::server::{Server, Setup, Signal};
use crate::socket::wait_until;

fn refusal(server: &Server, visitor: Visitor<'_>) -> LoginRefusal {
    visitor.knock(server).refusal()
}

#[test]
fn accounts_are_managed_while_the_server_runs() {
    let server = Setup::new().config("[accounts]\nauto_create = false").start();
    let run =
        |arguments: &[&str], input| server.setup.run(&[&["account"], arguments].concat(), input);

    assert!(run(&["add", "Warden", "--admin"], "\u{feff}tinderbox7\r\n").succeeded);
    assert!(run(&["add", "WARDEN"], "x").complaint().contains("already an account"));
    assert!(run(&["add", "Ada"], "пароль").complaint().contains("Windows-1252"));
    assert!(
        run(&["ban", "'; DROP TABLE accounts; --"], "").complaint().contains("no account named")
    );
    let mut warden = server.join("Warden");
    assert_eq!(warden.say(".add dagger").messages(), ["Added dagger."]);
    let mut lobby = Visitor::named("Warden").lobby(&server);

    assert!(run(&["ban", "Warden"], "").succeeded);
    assert_eq!(warden.until_closed().messages(), ["Your account has been banned."]);
    assert_eq!(lobby.until_closed().one::<LoginRejected>().reason, LoginRefusal::BLOCKED);
    assert_eq!(refusal(&server, Visitor::named("Warden")), LoginRefusal::BLOCKED);
    assert!(run(&["list"], "").stdout.ends_with("admin, banned\n"));

    assert!(run(&["unban", "Warden"], "").succeeded && run(&["demote", "Warden"], "").succeeded);
    assert!(server.rejoin("Warden").say(".add dagger").messages()[0].contains("no such command"));
}

#[test]
fn promote_demote_and_passwd_reach_a_player_who_is_online() {
    let server = Server::start();
    let (mut ada, mut bram) = (server.join("Ada"), server.join("Bram"));
    for (command, is_staff) in [("promote", true), ("demote", false)] {
        server.setup.run(&["account", command, "ada"], "").assert(true, &[]);
        wait_until(|| {
            ada.say(".add nothing").messages()[0].contains("no such command") != is_staff
        });
    }

    let mut lobby = Visitor::named("Ada").lobby(&server);
    server.setup.run(&["account", "passwd", "ada"], "other\n").assert(true, &[]);
    assert_eq!(ada.until_closed().messages(), ["Your password has been changed."]);
    assert_eq!(lobby.until_closed().one::<LoginRejected>().reason, LoginRefusal::WRONG_PASSWORD);
    assert_eq!(refusal(&server, Visitor::named("Ada")), LoginRefusal::WRONG_PASSWORD);
    Visitor { password: "other", ..Visitor::named("Ada") }.lobby(&server);
    assert_eq!(bram.say("hail").messages(), ["hail"]);
}

#[test]
fn a_key_outlives_a_strangers_try_but_not_a_new_password_or_a_ban() {
    let server = Setup::new().config("[accounts]\nkey_seconds = 600").start();
    let ada = Visitor::named("Ada");
    let is_refused = |visitor: Visitor<'_>, key| {
        visitor.present(&server, key).until_closed().opcodes() == [0x82]
    };
    let key = ada.redirect(&server).key;
    assert!(is_refused(Visitor::named("Bram"), key));
    assert!(is_refused(Visitor { password: "guess", ..ada }, key));
    ada.present(&server, key).until::<CharacterList>();

    for command in ["passwd", "ban"] {
        let key = ada.redirect(&server).key;
        server.setup.run(&["account", command, "Ada"], PASSWORD).assert(true, &[]);
        assert!(is_refused(ada, key), "{command}");
    }
}

#[test]
fn new_names_differ_by_more_than_case_and_an_old_pair_still_works() {
    let setup = Setup::new().with_staff("Ärger").with_staff("ŒuvrÉ");
    for name in ["ärger", "äRGER", "œUVRé", "Œuvré"] {
        setup.run(&["account", "add", name], "x").assert(false, &["already an account"]);
    }
    let twin = "INSERT INTO accounts SELECT NULL, 'ärger', password, 0, 0 FROM accounts LIMIT 1";
    rusqlite::Connection::open(setup.data().join("accounts.db"))
        .unwrap()
        .execute(twin, [])
        .unwrap();

    let server = setup.start();
    let guess = Visitor { password: "guess", ..Visitor::named("œuvré") };
    assert_eq!(refusal(&server, guess), LoginRefusal::WRONG_PASSWORD);
    for name in ["œuvré", "Ärger", "ärger"] {
        Visitor::named(name).lobby(&server);
    }
    setup.run(&["account", "ban", "ärger"], "").assert(true, &[]);
    assert_eq!(refusal(&server, Visitor::named("ärger")), LoginRefusal::BLOCKED);
    Visitor::named("Ärger").lobby(&server);
    assert_eq!(setup.run(&["account", "list"], "").stdout.lines().count(), 3);
}

#[test]
fn a_password_too_long_to_type_in_classicuo_gets_a_warning() {
    let setup = Setup::new();
    for command in ["add", "passwd"] {
        setup.run(&["account", command, "Ada"], "é".repeat(17)).assert(true, &["warning", "16"]);
    }
    assert_eq!(setup.run(&["account", "passwd", "Ada"], "é".repeat(16)).stderr, "");
}

#[test]
fn a_damaged_world_blocks_no_account_command() {
    let mut server = Server::start();
    drop(server.join("Ada"));
    server.stop(Signal::SIGTERM);
    fs::write(server.setup.data().join("world.db"), "not a database").unwrap();
    for command in [&["ban", "Ada"][..], &["passwd", "Ada"], &["add", "Bram"], &["list"]] {
        server.setup.run(&[&["account"], command].concat(), PASSWORD).assert(true, &[]);
    }
}
