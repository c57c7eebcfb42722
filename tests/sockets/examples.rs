#[path = "../../examples/bot.rs"]
#[expect(dead_code, reason = "its `main` reads the arguments, so the test calls what it calls")]
mod bot;
#[path = "../../examples/tokio_runtime/runtime.rs"]
mod tokio_runtime;

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use runewire_client::{Bot, Error, Graphic, Layer, Login, World};
use runewire_shard::{Config, Shard};

const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn the_bot_follows_a_player_and_picks_up_gold_on_a_shard_that_runs_on_tokio() {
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
                tokio_runtime::run(listener, shard, async { stopped.await.unwrap() }).await
            },
        )
    });

    let address = address.to_string();
    let mut ada = Bot::log_in(&address, Login::new("ada", "secret")).unwrap();
    let squire = thread::spawn(move || bot::follow(&address, "Ada"));
    let gold =
        ada.world().carried().find(|item| item.graphic() == Graphic(0x0EED)).unwrap().serial();
    ada.put_down(gold).unwrap();
    ada.wait_until(PATIENCE, |world| world.item(gold).is_none()).unwrap();
    let start = ada.world().position();
    ada.walk_to(start.x + 6, start.y + 3).unwrap();
    let is_followed =
        |world: &World| world.mobiles().any(|it| it.position().distance(world.position()) == 1);
    ada.wait_until(PATIENCE, is_followed).unwrap();

    stop.send(()).unwrap();
    let shard = server.join().unwrap();
    assert!(matches!(squire.join().unwrap(), Err(Error::Fault(_))));
    let world = shard.game().world();
    let purses = world.mobiles().map(|mobile| {
        let pack = world.worn(mobile.serial, Layer::BACKPACK).unwrap();
        let piles = world.contents(pack.serial).filter(|item| item.graphic == Graphic(0x0EED));
        (mobile.name.as_str(), piles.map(|pile| pile.amount).sum())
    });
    assert_eq!(BTreeMap::from_iter(purses), [("Ada", 0), ("Squire", 2000u16)].into());
}
