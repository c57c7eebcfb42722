//! The flags that all three tools share.

use std::net::{Ipv4Addr, SocketAddr};

use runewire_core::packet::ClientPacket;

use crate::server::closed_port;
use crate::terminal::Terminal;
use crate::{mock, run};

const ADA: &str = "--account ada --password s3cret";
const ONE_BOT: &str = "--bots 1 --turn-only --seconds 0.1";

fn all_get_in(server: SocketAddr, options: &str) {
    run("doctor", server, &format!("{ADA} {options}"), "").assert(true, &["All is well"]);
    run("swarm", server, &format!("{ONE_BOT} {options}"), "").assert(true, &["1 stayed"]);
    Terminal::play(server, &format!("{ADA} {options}")).sees("Iolo at");
}

fn all_say(server: SocketAddr, options: &str, phrase: &str) {
    run("doctor", server, &format!("{ADA} {options}"), "").assert(false, &[phrase]);
    run("swarm", server, &format!("{ONE_BOT} {options}"), "").assert(false, &[phrase]);
    Terminal::play(server, &format!("{ADA} {options}")).sees(phrase);
}

#[test]
fn a_redirect_can_be_ignored() {
    let (_held, nowhere) = closed_port();
    let server = mock::serve(move |peer, packet| match packet {
        ClientPacket::ServerSelect(_) => peer.redirect(Ipv4Addr::LOCALHOST, nowhere.port()),
        _ => peer.answer_steps_too(packet),
    });
    all_say(server, "", "which this client cannot reach");
    all_get_in(server, "--ignore-redirect");

    let said = run("doctor", server, &format!("{ADA} --ignore-redirect"), "").stdout;
    let (_, after) = said.split_once(&format!("to {nowhere}, which is ignored")).unwrap();
    assert!(after.contains("game connection") && after.contains(&server.to_string()), "{said}");
}

#[test]
fn a_shard_is_picked_by_name() {
    let server = mock::serve(|peer, packet| match packet {
        ClientPacket::AccountLogin(_) => peer.list_shards(&["Closed\x07", "Sosaria"]),
        ClientPacket::ServerSelect(chosen) if chosen.index != 1 => peer.hang_up(),
        _ => peer.answer_steps_too(packet),
    });
    all_get_in(server, "--shard sosaria");
    all_say(server, "--shard Atlantis", "one of these: Closed?, Sosaria.");
    Terminal::play(server, ADA)
        .sees("1  Closed?")
        .sees("Shard number:")
        .press("2\r")
        .sees("Iolo at");
}
