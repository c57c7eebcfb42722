//! The blocking bot, on loopback.

use std::io::Write;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use runewire_client::{Action, Bot, Error, Event, Fault, FaultKind, Login, Progress, Stage};
use runewire_core::service::Service;
use runewire_hub::transport::WebSocket;
use runewire_shard::{Config, Shard};

use crate::network::PASSWORD;
use crate::script::ada;

const PATIENCE: Duration = Duration::from_secs(60);

fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

fn serving(service: impl Service + Send + 'static, test: impl FnOnce(&str)) {
    let (listener, address) = listen();
    let server = runewire_std::Server::new(listener).unwrap();
    let stopper = server.stopper();
    let running = thread::spawn(move || server.run(service).map(drop));
    test(&address);
    stopper.stop();
    running.join().unwrap().unwrap();
}

fn shard() -> runewire_hub::Hub<Shard> {
    Shard::builder(Config::default()).in_memory(1, &[]).unwrap()
}

fn fault(outcome: Result<impl std::fmt::Debug, Error>) -> Fault {
    match outcome {
        Err(Error::Fault(fault)) => fault,
        other => panic!("{other:?}"),
    }
}

#[test]
fn bots_walk_and_talk_over_tcp_and_websocket() {
    serving(WebSocket::new(shard()), |address| {
        let mut ada = Bot::log_in(address, ada().encrypted(true)).unwrap();
        let mut bob =
            Bot::log_in(&format!("ws://{address}/uo"), Login::new("bob", PASSWORD)).unwrap();
        assert!(bob.world().carried().any(|item| item.name().contains("gold")));
        let here = bob.world().position();
        bob.walk_to(here.x + 2, here.y).unwrap();
        bob.say("Hail, 龍").unwrap();
        let is_speech = |it: &Arc<runewire_client::world::Message>| it.speaker.is_some();
        let heard = ada.wait_for(PATIENCE, |event| event.heard().filter(is_speech)).unwrap();
        assert_eq!(heard.to_string(), "Bob: Hail, 龍");
        assert_eq!(ada.world().locate(heard.speaker.unwrap()), Some(bob.world().position()));
        bob.log_out();
        assert_eq!(fault(bob.say("anyone?")).kind, FaultKind::LoggedOut);
        assert_eq!(bob.world().position().x, here.x + 2);
        ada.wait_until(PATIENCE, |world| world.mobiles().count() == 0).unwrap();
    });
}

#[test]
fn a_wait_finds_what_the_last_action_caused_and_nothing_older() {
    serving(shard(), |address| {
        let mut bot = Bot::log_in(address, ada()).unwrap();
        let backpack = bot.world().backpack().unwrap().serial();
        bot.say("hello").unwrap();
        assert!(matches!(
            bot.wait_for(Duration::ZERO, Event::opened_container),
            Err(Error::TimedOut)
        ));
        bot.use_object(backpack).unwrap();
        assert_eq!(bot.wait_for(Duration::ZERO, Event::opened_container).unwrap(), backpack);
        let long_walk = bot.perform(Action::WalkTo(900, 900), Duration::from_millis(50));
        assert!(matches!(long_walk, Err(Error::TimedOut)) && !bot.session().is_busy());
    });
}

#[test]
fn the_hook_interrupts_any_wait_and_the_bot_goes_on() {
    serving(shard(), |address| {
        let calls_left = Arc::new(AtomicUsize::new(usize::MAX));
        let calls = calls_left.clone();
        let mut bot = Bot::dial(address, ada(), move || calls.fetch_sub(1, Relaxed) == 0).unwrap();
        let steps = std::iter::repeat_with(|| bot.next_progress().unwrap());
        let dialled = steps.take_while(|it| *it != Progress::Entered);
        assert_eq!(dialled.filter(|it| matches!(it, Progress::Dial(_))).count(), 2);
        calls_left.store(2, Relaxed);
        assert!(matches!(bot.wait(Duration::MAX), Err(Error::Interrupted)));
        calls_left.store(2, Relaxed);
        assert!(matches!(bot.walk_to(900, 900), Err(Error::Interrupted)));
        bot.step(runewire_client::Direction::WEST).unwrap();
    });
}

#[test]
fn a_server_that_is_silent_or_foreign_is_named_so() {
    let hasty = || ada().timeout(Duration::from_millis(200));
    let (listener, address) = listen();
    assert!(matches!(fault(Bot::log_in(&address, hasty())).kind, FaultKind::Stalled(_)));
    let stall = fault(Bot::log_in(&format!("ws://{address}"), hasty()));
    assert!(matches!((stall.stage, stall.kind), (Stage::LoginConnection, FaultKind::Stalled(_))));
    drop(listener);

    let (listener, address) = listen();
    let server = thread::spawn(move || {
        let mut sockets = Vec::from_iter(listener.incoming().take(2).map(|socket| {
            let mut socket = socket.unwrap();
            socket.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
            socket
        }));
        sockets.pop()
    });
    assert!(matches!(fault(Bot::log_in(&address, ada())).kind, FaultKind::Foreign(_)));
    let refusal = fault(Bot::log_in(&format!("ws://{address}"), ada()));
    assert!(refusal.to_string().contains("400"), "{refusal}");
    server.join().unwrap();

    for address in ["127.0.0.1:70000", "http://127.0.0.1"] {
        assert!(matches!(Bot::log_in(address, ada()), Err(Error::Address(..))));
    }
}
