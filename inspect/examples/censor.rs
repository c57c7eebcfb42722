//! A proxy that drops, changes and adds packets, whether or not the link is encrypted.
//!
//! `cargo run -p runewire-inspect --example censor -- 127.0.0.1:2594 127.0.0.1:2593`

use std::error::Error;

use runewire_core::packet::speech::{UnicodeMessage, UnicodeSpeech};
use runewire_core::packet::world::GlobalLight;
use runewire_core::packet::{self, ClientPacket, ServerPacket};
use runewire_inspect::{Options, Passing, Proxy};

/// Minds the player's language, keeps the sun up, and stops the rain.
pub fn rewrite(passing: &mut Passing<'_>) -> Result<(), packet::Error> {
    if let Some(ClientPacket::UnicodeSpeech(speech)) = passing.client_packet() {
        let text = speech.text.to_string();
        if text.contains("troll") {
            let polite = text.replace("troll", "friend");
            passing.replace(&UnicodeSpeech { text: polite.as_str().into(), ..speech })?;
            let text = "Mind your language.".into();
            passing.send_to_client(UnicodeMessage { text, ..Default::default() })?;
        }
    }
    match passing.server_packet() {
        Some(ServerPacket::GlobalLight(_)) => passing.replace(&GlobalLight { level: 0 })?,
        Some(ServerPacket::SetWeather(_)) => passing.discard(),
        _ => {}
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, listen, upstream] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the address to listen on, and the shard's".into());
    };
    let proxy = Proxy::bind(listen, upstream, &Options::default())?.rewrite(rewrite);
    println!("listening on {}", proxy.local_addr()?);
    for record in proxy.start()? {
        record.fault().inspect(|fault| eprintln!("{fault}"));
    }
    Ok(())
}
