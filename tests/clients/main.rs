//! `play`, `doctor` and `swarm`, run as a user would run them, against our server and mock ones.

#[path = "../support/command.rs"]
mod command;
mod doctor;
mod features;
#[path = "../../terrain/tests/terrain/map.rs"]
mod map;
mod mock;
mod options;
mod play;
mod playing;
#[path = "../support/server.rs"]
mod server;
mod swarm;
mod terminal;

use std::net::SocketAddr;

use command::Ran;

const ACCOUNT_LOGIN: u8 = 0x80;
const SERVER_SELECT: u8 = 0xA0;
const GAME_LOGIN: u8 = 0x91;

fn run(tool: &str, server: SocketAddr, options: &str, input: &str) -> Ran {
    command::run(&format!("{tool} {server} {options}"), input)
}
