//! From a name and password, through the list of shards, to the list of characters.

use runewire_core::intent::{JoinGame, LogIn, SelectShard};
use runewire_core::packet::login::{
    LoginRefusal, LoginRejected, ServerEntry, ServerList, ServerRedirect,
};
use runewire_core::wire::{Secret, Text};

use super::characters;
use crate::accounts::Credentials;
use crate::admission::{Admission, Denial};
use crate::directory::{Listing, percent_full};
use crate::{Client, Order::Normal, Rules};

/// ClassicUO sends back only one byte of the index.
const MOST_SHARDS: usize = 256;

pub(super) fn register(rules: &mut Rules) {
    rules.on_login_intent::<LogIn>(Normal, log_in);
    rules.on_login_intent::<SelectShard>(Normal, redirect);
    rules.on_login_intent::<JoinGame>(Normal, join_game);
}

fn credentials(account: Text<'_>, password: Secret<Text<'_>>) -> Credentials {
    Credentials { name: account.to_string(), password: Secret::new(password.expose().to_string()) }
}

fn deny(client: &mut Client<'_>, denial: Denial) {
    const PROBLEM: LoginRefusal = LoginRefusal::COMMUNICATION_PROBLEM;

    let (reason, why) = match denial {
        Denial::QueueFull => (PROBLEM, "too many logins waiting"),
        Denial::TooManyAttempts => (PROBLEM, "too many login attempts from one address"),
        Denial::UnusableCredentials => (LoginRefusal::BAD_CREDENTIALS, "unusable name or password"),
        Denial::TooManyNewAccounts => {
            (LoginRefusal::WRONG_PASSWORD, "too many new accounts from one address")
        }
        Denial::NoSuchAccount => (LoginRefusal::WRONG_PASSWORD, "no such account"),
        Denial::WrongPassword => (LoginRefusal::WRONG_PASSWORD, "wrong password"),
        Denial::Banned => (LoginRefusal::BLOCKED, "account banned"),
        Denial::NoShardIsLive => (PROBLEM, "no shard is live"),
        Denial::UnlistedShard => (PROBLEM, "the chosen shard was not listed"),
        Denial::ShardHasGone => (PROBLEM, "the chosen shard is no longer live"),
        Denial::BadKey => (LoginRefusal::BAD_CREDENTIALS, "spent, expired or unknown key"),
        Denial::Unavailable(error) => {
            client.report_unavailable(&error, "cannot check a login");
            (PROBLEM, "accounts unavailable")
        }
    };
    client.turn_away(LoginRejected { reason }, why);
}

fn log_in(client: &mut Client<'_>, login: &LogIn<'_>) {
    let credentials = credentials(login.account, login.password);
    client.session().credentials = Some(credentials.clone());
    client.check_password(credentials, |client, outcome| match outcome {
        Ok(admission) => list_shards(client, admission),
        Err(denial) => deny(client, denial),
    });
}

fn list_shards(client: &mut Client<'_>, Admission { account, is_new, mut shards }: Admission) {
    if is_new {
        tracing::info!(account = ?account.name, "created an account");
    }
    if shards.is_empty() {
        return deny(client, Denial::NoShardIsLive);
    }
    shards.truncate(MOST_SHARDS);
    let own_name = client.config().shard.name.clone();
    let own_fullness = percent_full(client.online().len(), client.config().connections.total);
    let mut servers = Vec::new();
    for (index, listing) in (0..).zip(&shards) {
        let Some(address) = client.address_of(listing) else { return };
        servers.push(ServerEntry {
            index,
            address: *address.ip(),
            name: listing.name(&own_name).into(),
            percent_full: match *listing {
                Listing::Here => own_fullness,
                Listing::Elsewhere { percent_full, .. } => percent_full,
            },
            ..ServerEntry::default()
        });
    }
    client.send(ServerList { servers: servers[..].into(), ..ServerList::default() });
    client.session().shown = shards.iter().map(|it| it.name(&own_name).into()).collect();
    client.set_account(account);
}

fn redirect(client: &mut Client<'_>, choice: &SelectShard) {
    let session = client.session();
    let chosen = std::mem::take(&mut session.shown).into_iter().nth(choice.index.into());
    let (Some(shard), Some(account), Some(credentials)) =
        (chosen, session.account.clone(), session.credentials.take())
    else {
        return deny(client, Denial::UnlistedShard);
    };
    client.issue_key(shard, &account, credentials, |client, issued| match issued {
        Ok((listing, key)) => send_to(client, &listing, key),
        Err(denial) => deny(client, denial),
    });
}

fn send_to(client: &mut Client<'_>, listing: &Listing, key: Secret<u32>) {
    let Some(address) = client.address_of(listing) else { return client.disconnect() };
    client.send(ServerRedirect { address: *address.ip(), port: address.port(), key });
    // Whoever stays on this connection must still show the key.
    client.session().account = None;
    let id = client.id();
    if let Some(connection) = client.network.connection_mut(id) {
        connection.expect_game_login(key);
    }
}

fn join_game(client: &mut Client<'_>, join: &JoinGame<'_>) {
    let credentials = credentials(join.account, join.password);
    client.redeem_key(join.key, credentials, |client, redeemed| match redeemed {
        Ok(account) => {
            client.set_account(account);
            characters::send_list(client);
        }
        Err(denial) => deny(client, denial),
    });
}
