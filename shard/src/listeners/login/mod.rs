//! From the first packet to the world, and what a client may send at any time.
//!
//! This is the one flow that needs more than the public API, since only it deals in passwords.

mod characters;
mod creation;
mod entering;
mod lobby;
mod looks;

use runewire_core::Instant;
use runewire_core::intent::{PollCompactStatus, PollStatus};
use runewire_core::packet::freeshard::CompactStatus;
use runewire_core::packet::login::{Disconnect, LogoutReply, LogoutRequest, Ping, Pong};
use runewire_core::packet::system::HardwareInfo;

use crate::event::Stopping;
use crate::{Client, Order::Normal, Rules};

pub(super) fn register(rules: &mut Rules) {
    lobby::register(rules);
    rules.on_login_intent::<PollStatus>(Normal, answer_poll);
    rules.on_login_intent::<PollCompactStatus>(Normal, answer_compact_poll);
    rules.on_packet::<Ping>(Normal, |client, ping| client.send(Pong { sequence: ping.sequence }));
    rules.on_packet::<Disconnect>(Normal, |client, _| client.disconnect());
    rules.on_packet::<LogoutRequest>(Normal, |client, _| {
        client.send(LogoutReply { accepted: true })
    });
    rules.on_frame(HardwareInfo::OPCODE, Normal, |client, frame| {
        client.session().hardware = frame.into()
    });
    rules.on_event::<Stopping>(Normal, |cx, _| cx.tell_all("The server is shutting down."));
    characters::register(rules);
    creation::register(rules);
    entering::register(rules);
}

fn answer_poll(client: &mut Client<'_>, _: &PollStatus) {
    let status = format!(
        "Runewire, Name={}, Age={}, Clients={}, Items={}, Chars={}, Ver=2",
        client.config().shard.name,
        (client.now() - Instant::START).as_secs() / 3600,
        client.online().len(),
        client.world().items().len(),
        client.world().mobiles().len(),
    );
    let id = client.id();
    client.network.answer_status_poll(id, &status);
}

fn answer_compact_poll(client: &mut Client<'_>, _: &PollCompactStatus) {
    let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
    let status = CompactStatus {
        clients: count(client.online().len()),
        items: count(client.world().items().len()),
        mobiles: count(client.world().mobiles().len()),
        uptime: u32::try_from((client.now() - Instant::START).as_secs()).unwrap_or(u32::MAX),
        // A stranger has no need to know.
        memory: 0,
    };
    client.send(status);
    client.disconnect();
}
