//! Both state machines, under any packets, noise, splits and times.
//!
//! Each end runs twice. One twin is given whole buffers; the other is given crumbs, and sends that
//! fail. The twins must never differ, and the server must keep its promises to the game.

mod clients;
mod promises;
mod script;
mod servers;

use std::time::Duration;

use runewire_core::Instant;
use runewire_core::packet::{ServerPacket, Side};

use self::clients::Clients;
pub use self::script::seeds;
use self::script::{Act, Setup};
use self::servers::Servers;
use crate::input::{Input, reframed};

const TICK: Duration = Duration::from_millis(10);

/// Checks one input.
pub fn check(input: &[u8]) {
    let mut input = Input(input);
    let setup = Setup::read(&mut input);
    let (mut clients, mut servers) = (Clients::new(&setup), Servers::new(&setup));
    let (login, mut now) = (setup.login(), Instant::START);
    let (mut login, caps) = (Input(&login), setup.version.capabilities());

    while let Some((act, bytes)) = Act::read(&mut login).or_else(|| Act::read(&mut input)) {
        match act {
            Act::ClientSends => servers.arrive(&clients.send(&reframed(Side::Client, bytes, caps))),
            Act::ServerSends => {
                let frame = reframed(Side::Server, bytes, caps);
                if let Ok(packet) = ServerPacket::try_parse(&frame, caps)
                    && let Some(sent) = servers.send(now, packet)
                {
                    clients.receive_packet(&sent);
                }
            }
            Act::NoiseToServer => servers.arrive(bytes),
            Act::NoiseToClient => clients.receive_noise(bytes),
            Act::Wait => now += TICK * u16::from_be_bytes(Input(bytes).array()).into(),
            Act::Mount => servers.set_mounted(!bytes.is_empty()),
        }
        if servers.receive(now).is_err() {
            break;
        }
    }
    servers.assert_alike();
    clients.assert_alike();
}
