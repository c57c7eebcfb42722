#[path = "../../examples/bot.rs"]
#[expect(dead_code, reason = "its `main` dials the default port, so the test calls what it calls")]
mod bot;
#[path = "../../examples/tokio_runtime/runtime.rs"]
mod tokio_runtime;

use std::net::TcpListener;
use std::thread;

use runewire::testing::internals::Host;
use runewire_core::packet::speech::{UnicodeMessage, UnicodeSpeech};
use runewire_shard::{Config, Shard};

use crate::socket::OverTcp;

#[test]
fn the_bot_greets_a_player_on_a_shard_that_runs_on_tokio() {
    let data = tempfile::tempdir().unwrap();
    let shard = Shard::builder(Config::default()).open(&data).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
    let server = thread::spawn(move || {
        listener.set_nonblocking(true).unwrap();
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(
            async {
                let listener = tokio::net::TcpListener::from_std(listener).unwrap();
                tokio_runtime::run(listener, shard, async { stopped.await.unwrap() })
                    .await
                    .game()
                    .world()
                    .mobiles()
                    .len()
            },
        )
    });

    let mut ada = OverTcp(address).join("Ada");
    // The first visit creates its character, and the second plays it.
    for _ in 0..2 {
        let bot = thread::spawn(move || bot::run(address));
        assert_eq!(ada.until::<UnicodeMessage>().messages(), ["Greetings, all."]);
        ada.send(UnicodeSpeech { text: "Hello".into(), ..UnicodeSpeech::default() });
        assert_eq!(
            [ada.until::<UnicodeMessage>().messages(), ada.until::<UnicodeMessage>().messages()]
                .concat(),
            ["Hello", "Well met, Ada."]
        );
        ada.say("goodbye");
        bot.join().unwrap().unwrap();
    }
    drop(ada);
    stop.send(()).unwrap();
    assert_eq!(server.join().unwrap(), 2);
}
