//! Follows a player and picks up gold: `cargo run --example bot -- 127.0.0.1:2593 Ada`

use std::{env, time::Duration};

use runewire_client::{Bot, Error, Graphic, Login};

pub(crate) fn follow(address: &str, leader: &str) -> Result<(), Error> {
    let mut bot = Bot::log_in(address, Login::new("squire", "secret"))?;
    loop {
        let gold = bot.world().ground().find(|item| item.graphic() == Graphic(0x0EED));
        let leader = bot.world().mobiles().find(|mobile| mobile.name() == leader);
        let outcome = match (gold.map(|it| it.serial()), leader.map(|it| it.serial())) {
            (Some(gold), _) => bot.approach(gold, 1).and_then(|()| bot.pick_up(gold)),
            (None, Some(leader)) => bot.approach(leader, 1),
            (None, None) => Ok(()),
        };
        outcome.unwrap_or_else(|why| println!("{why}"));
        bot.wait(Duration::from_millis(200))?;
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match &Vec::from_iter(env::args())[1..] {
        [address, leader] => follow(address, leader).map_err(|why| why.to_string().into()),
        _ => Err("usage: bot ADDRESS LEADER".into()),
    }
}
