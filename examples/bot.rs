//! Follows a player and picks up gold: `cargo run --example bot -- 127.0.0.1:2593 Ada`

use std::{env, time::Duration};

use runewire_client::{Bot, Error, Graphic, Login};

pub(crate) fn follow(address: &str, leader: &str) -> Result<(), Error> {
    let mut bot = Bot::log_in(address, Login::new("squire", "secret"))?;
    let mut out_of_reach = Vec::new();
    loop {
        let piles = bot.world().ground().filter(|item| item.graphic() == Graphic(0x0EED));
        let gold = piles.map(|pile| pile.serial()).find(|pile| !out_of_reach.contains(pile));
        let leader = bot.world().mobiles().find(|mobile| mobile.name() == leader);
        let outcome = match (gold, leader.map(|mobile| mobile.serial())) {
            (Some(gold), _) => bot.approach(gold, 1).and_then(|()| bot.pick_up(gold)),
            (None, Some(leader)) => bot.approach(leader, 1),
            (None, None) => Ok(()),
        };
        out_of_reach.extend(gold.filter(|_| outcome.is_err()));
        bot.wait(Duration::from_millis(200))?;
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match &Vec::from_iter(env::args())[1..] {
        [address, leader] => follow(address, leader).map_err(|why| why.to_string().into()),
        _ => Err("usage: bot ADDRESS LEADER".into()),
    }
}
