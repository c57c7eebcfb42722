//! What of policing needs a real log, or an operator beside the server.

use runewire::testing::internals::Host;
use runewire::testing::{Login, PASSWORD, STAFF};
use runewire_core::packet::chat::{ChatAction, ChatText, OpenChat};
use runewire_core::packet::menu::{Menu, MenuReply};
use runewire_core::wire::Point;

use crate::client::DAGGER;
use crate::server::{Server, Setup, Signal};

#[test]
fn every_staff_action_is_logged_with_who_did_it_and_to_what() {
    let mut server = Setup::new().with_staff("chief").start();
    let mut ada = server.join("Ada");
    let mut warden = server.log_in(Login::new("chief", PASSWORD).character(STAFF)).unwrap();
    let (dagger, at) = (ada.find(DAGGER), ada.position());
    ada.drag_to_ground(dagger, at);
    ada.say(".page \u{1b}[2J\nINFO forged");
    for command in [".lock", ".set name \u{202e}x", ".move"] {
        warden.say(command);
        warden.target(dagger);
    }
    warden.target_ground(Point { x: at.x + 1, ..at });
    warden.ask(OpenChat::default());
    let action = ChatAction::Kick { name: "Ada".into() };
    warden.ask(ChatText { action, ..ChatText::default() });
    warden.say(".remove");
    warden.target(dagger);
    let heard = warden.say(".go");
    let Menu { serial, menu, .. } = heard.one::<Menu>();
    warden.ask(MenuReply { serial, menu, index: 2, ..MenuReply::default() });
    for command in
        [".weather rain", ".hide", ".summon Ada", ".answer 1 no", ".mute Ada", ".ban Ada"]
    {
        warden.say(command);
    }
    ada.until_closed();
    server.stop(Signal::SIGTERM);

    let log = server.log();
    let by_warden = "staff command account=\"chief\" character=\"Warden\" action=\"";
    for action in [
        &format!("locked dagger ({dagger} at 633 858 0 0)"),
        "set the name of dagger",
        "moved ",
        "removed ",
        "asked chat to kick Ada",
        "went to Minoc",
        ".weather rain",
        ".hide",
        "summoned Ada",
        "answered page 1 from Ada: no",
        "muted the account Ada",
        "banned the account Ada",
    ] {
        assert!(log.contains(&format!("{by_warden}{action}")), "no {action:?} in:\n{log}");
    }
    assert!(!log.contains(['\u{1b}', '\u{202e}']) && !log.contains("\nINFO forged"), "{log}");
}

#[test]
fn a_name_is_kept_from_the_moment_that_its_offline_owner_is_promoted() {
    let server = Server::start();
    let take = |account| server.log_in(Login::new(account, PASSWORD).character("A D A"));
    drop(server.join("Ada"));
    server.setup.run(&["account", "promote", "ada"], "").assert(true, &[]);
    assert!(take("mallory").is_err());
    server.setup.run(&["account", "demote", "ada"], "").assert(true, &[]);
    assert!(take("mallory").is_ok());
}

#[test]
fn whoever_is_demoted_while_hidden_is_seen_again() {
    let server = Setup::new().with_staff(STAFF).start();
    let mut warden = server.join(STAFF);
    warden.say(".hide");
    let mut ada = server.join("Ada");
    assert!(ada.world().mobile(warden.serial()).is_none());
    server.setup.run(&["account", "demote", STAFF], "").assert(true, &[]);
    ada.until_sees(|world| world.mobile(warden.serial()).is_some());
}
