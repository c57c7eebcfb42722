//! Accounts, on either engine.

use std::sync::mpsc;

use runewire::testing::PASSWORD;
use runewire::testing::internals::Host;
use runewire_core::packet::character::CharacterList;
use runewire_core::packet::login::{LoginRefusal, ServerList, ServerSelect};
use runewire_shard::accounts::Accounts;

use crate::client::Visitor;
use crate::engine::Engine;
use crate::socket::wait_until;

on_both_engines!(
    names_are_unique_in_any_case,
    changes_reach_a_player_who_is_online,
    a_game_bans_and_unbans,
    a_key_is_good_once_and_only_for_its_account,
);

fn names_are_unique_in_any_case(engine: Engine) {
    let book = engine.accounts();
    let added = ["Ärger", "o'; --"].map(|name| book.add(name, PASSWORD, false).unwrap());
    assert!(book.add("äRGER", PASSWORD, false).unwrap_err().to_string().contains("already"));
    assert_eq!(book.find("äRGER").unwrap().as_ref(), Some(&added[0]));
    assert_eq!(book.look_up(&[added[1].id]).unwrap(), added[1..]);
    assert!(book.set_staff("no\0body", true).unwrap_err().to_string().contains("no account"));
    assert_eq!(book.list().unwrap().len(), 2);
}

fn changes_reach_a_player_who_is_online(engine: Engine) {
    let (shard, book) = (engine.start(), engine.accounts());
    let mut ada = shard.join("Ada");
    let serial = ada.serial();
    book.set_staff("ada", true).unwrap();
    wait_until(|| shard.act(move |cx| cx.player(serial).unwrap().is_staff()));

    book.set_banned("ada", true).unwrap();
    assert!(ada.until_closed().messages().contains(&"Your account has been banned.".into()));
    assert_eq!(Visitor::named("Ada").knock(&shard).refusal(), LoginRefusal::BLOCKED);

    book.set_banned("ada", false).unwrap();
    let mut ada = shard.rejoin("Ada");
    book.set_password("ada", "another").unwrap();
    assert!(ada.until_closed().messages().contains(&"Your password has been changed.".into()));
    assert_eq!(Visitor::named("Ada").knock(&shard).refusal(), LoginRefusal::WRONG_PASSWORD);
}

fn a_game_bans_and_unbans(engine: Engine) {
    let shard = engine.start();
    let mut ada = shard.join("Ada");
    let ban = |name: &'static str, is_banned| {
        let (reply, answer) = mpsc::channel();
        shard
            .act(move |cx| cx.set_banned(name, is_banned, move |_, it| drop(reply.send(it))))
            .unwrap();
        answer.recv().unwrap().unwrap()
    };
    assert_eq!(ban("Nobody", true), None);
    let banned = ban("ADA", true).unwrap();
    ada.until_closed();
    assert_eq!(engine.accounts().list().unwrap(), std::slice::from_ref(&banned));

    ban("ada", false);
    let (reply, answer) = mpsc::channel();
    shard.act(move |cx| cx.look_up_account(banned.id, move |_, it| drop(reply.send(it)))).unwrap();
    assert!(!answer.recv().unwrap().unwrap().unwrap().is_banned);
}

fn a_key_is_good_once_and_only_for_its_account(engine: Engine) {
    let (shard, ada) = (engine.start(), Visitor::named("Ada"));
    let key = ada.redirect(&shard).key;
    for other in [Visitor::named("Bram"), Visitor { password: "guess", ..ada }] {
        assert_eq!(other.present(&shard, key).refusal(), LoginRefusal::BAD_CREDENTIALS);
    }
    ada.present(&shard, key).until::<CharacterList>();
    assert_eq!(ada.present(&shard, key).refusal(), LoginRefusal::BAD_CREDENTIALS);

    let mut client = ada.knock(&shard);
    client.until::<ServerList>();
    client.send(ServerSelect { index: 1 });
    assert_eq!(client.refusal(), LoginRefusal::COMMUNICATION_PROBLEM);
}
