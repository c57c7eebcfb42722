//! From the first packet to the world, and what a client may send at any time.
//!
//! This is the one flow that needs more than the public API, since only it deals in passwords.

mod characters;
mod creation;
mod entering;
mod looks;

use std::time::Duration;

use runewire_core::Instant;
use runewire_core::intent::{JoinGame, LogIn, PollCompactStatus, PollStatus, SelectShard};
use runewire_core::packet::freeshard::CompactStatus;
use runewire_core::packet::login::{
    Disconnect, LoginRefusal, LoginRejected, LogoutReply, LogoutRequest, Ping, Pong, ServerEntry,
    ServerList, ServerRedirect,
};
use runewire_core::packet::system::HardwareInfo;
use runewire_core::wire::{Secret, Text};

use crate::accounts::{Credentials, Ticket, Verdict};
use crate::event::Stopping;
use crate::{Account, Client, Error, Order::Normal, Rules};

pub(super) fn register(rules: &mut Rules) {
    rules.on_login_intent::<LogIn>(Normal, log_in);
    rules.on_login_intent::<SelectShard>(Normal, redirect);
    rules.on_login_intent::<JoinGame>(Normal, join_game);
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

fn credentials(account: Text<'_>, password: Secret<Text<'_>>) -> Credentials {
    Credentials { name: account.to_string(), password: Secret::new(password.expose().to_string()) }
}

fn reject(client: &mut Client<'_>, reason: LoginRefusal, why: &'static str) {
    client.turn_away(LoginRejected { reason }, why);
}

fn log_in(client: &mut Client<'_>, login: &LogIn<'_>) {
    let credentials = credentials(login.account, login.password);
    client.session().credentials = Some(credentials.clone());
    if let Err(limit) = client.check_password(credentials, judge) {
        reject(client, LoginRefusal::COMMUNICATION_PROBLEM, limit);
    }
}

fn judge(client: &mut Client<'_>, verdict: Result<Verdict, Error>) {
    let (reason, why) = match verdict {
        Ok(Verdict::Admitted(account)) => return list_shards(client, account),
        Ok(Verdict::Created(account)) => {
            tracing::info!(account = ?account.name, "created an account");
            return list_shards(client, account);
        }
        Ok(Verdict::Banned) => (LoginRefusal::BLOCKED, "account banned"),
        Ok(Verdict::WrongPassword) => (LoginRefusal::WRONG_PASSWORD, "wrong password"),
        Ok(Verdict::UnusableCredentials) => {
            (LoginRefusal::BAD_CREDENTIALS, "unusable name or password")
        }
        Ok(Verdict::NoSuchAccount) if client.config().accounts.auto_create => {
            (LoginRefusal::WRONG_PASSWORD, "too many new accounts from one address")
        }
        Ok(Verdict::NoSuchAccount) => (LoginRefusal::WRONG_PASSWORD, "no such account"),
        Err(error) => {
            tracing::error!(%error, "cannot check a login");
            (LoginRefusal::COMMUNICATION_PROBLEM, "accounts unavailable")
        }
    };
    reject(client, reason, why);
}

fn advertised(client: &mut Client<'_>) -> Option<std::net::SocketAddrV4> {
    let (now, peer) = (client.now(), client.network.peer(client.id())?);
    Some(client.shard.addresses.for_peer(now, peer))
}

fn list_shards(client: &mut Client<'_>, account: Account) {
    let Some(address) = advertised(client) else { return };
    client.session().account = Some(account);
    let name = client.config().shard.name.clone();
    let servers = [ServerEntry {
        name: name.as_str().into(),
        address: *address.ip(),
        ..ServerEntry::default()
    }];
    client.send(ServerList { servers: servers[..].into(), ..ServerList::default() });
}

fn redirect(client: &mut Client<'_>, _: &SelectShard) {
    let session = client.session();
    let (Some(account), Some(credentials)) = (session.account.clone(), session.credentials.take())
    else {
        return reject(client, LoginRefusal::COMMUNICATION_PROBLEM, "shard chosen without a login");
    };
    let (id, now) = (client.id(), client.date());
    let version = client.network.connection(id).and_then(|connection| connection.version());
    let expires = now + Duration::from_secs(client.config().accounts.key_seconds.get().into());
    client.shard.logins.tickets.run(
        move |accounts| accounts.issue(now, Ticket { account, version, expires }, &credentials),
        move |cx, key| {
            let Some(mut client) = cx.client(id) else { return };
            let Some(address) = advertised(&mut client) else { return client.disconnect() };
            client.send(ServerRedirect { address: *address.ip(), port: address.port(), key });
            // Whoever stays on this connection must still show the key.
            client.session().account = None;
            if let Some(connection) = client.network.connection_mut(id) {
                connection.expect_game_login(key);
            }
        },
    );
}

fn join_game(client: &mut Client<'_>, join: &JoinGame<'_>) {
    let (id, now, key) = (client.id(), client.date(), join.key);
    let credentials = credentials(join.account, join.password);
    client.shard.logins.tickets.run(
        move |accounts| accounts.redeem(now, key, &credentials),
        move |cx, ticket| {
            let Some(mut client) = cx.client(id) else { return };
            let Some(Ticket { account, version, .. }) = ticket else {
                return reject(
                    &mut client,
                    LoginRefusal::BAD_CREDENTIALS,
                    "spent, expired or unknown key",
                );
            };
            if let (Some(connection), Some(version)) = (client.network.connection_mut(id), version)
            {
                connection.set_version(version);
            }
            client.session().account = Some(account);
            characters::send_list(&mut client);
        },
    );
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
