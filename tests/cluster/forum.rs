//! The example that takes its accounts from a forum.

#[path = "../../examples/forum_accounts.rs"]
#[expect(dead_code, reason = "the test builds the shard that its `main` would")]
mod example;

use runewire::testing::PASSWORD;
use runewire::testing::internals::Host;
use runewire_core::packet::login::LoginRefusal;

use crate::client::Visitor;
use crate::engine::Engine;

on_both_engines!(players_log_in_against_a_forum);

fn players_log_in_against_a_forum(engine: Engine) {
    // Any Argon2 hash will do, so borrow one from an account book.
    let folder = tempfile::tempdir().unwrap();
    runewire_shard::AccountBook::open(&folder).unwrap().add("Ada", PASSWORD, false).unwrap();
    let file = folder.path().join("accounts.db");
    let forum = rusqlite::Connection::open(&file).unwrap();
    let members = "CREATE TABLE members AS
        SELECT 70 AS id, name AS username, password AS password_hash, 'admin' AS role FROM accounts";
    forum.execute_batch(members).unwrap();

    let shard = engine.try_start(example::rules(file)).unwrap();
    for stranger in [Visitor::named("Bram"), Visitor { password: "guess", ..Visitor::named("Ada") }]
    {
        assert_eq!(stranger.knock(&shard).refusal(), LoginRefusal::WRONG_PASSWORD);
    }
    let mut ada = shard.join("ada");
    let serial = ada.serial();
    let account = shard.act(move |cx| cx.player(serial).unwrap().account().cloned().unwrap());
    assert_eq!((account.id.number(), account.is_staff), (70, true));
    assert_eq!(engine.accounts().list().unwrap(), []);

    forum.execute_batch("UPDATE members SET id = 71").unwrap();
    assert!(ada.until_closed().messages().contains(&"Your account has been deleted.".into()));
    forum.execute_batch("UPDATE members SET role = 'banned'").unwrap();
    assert_eq!(Visitor::named("Ada").knock(&shard).refusal(), LoginRefusal::BLOCKED);
    forum.execute_batch("DROP TABLE members").unwrap();
    assert_eq!(Visitor::named("Ada").knock(&shard).refusal(), LoginRefusal::COMMUNICATION_PROBLEM);
}
