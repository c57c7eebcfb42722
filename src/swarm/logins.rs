//! Which bot logs in next, and whether one that fails tries again.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, ensure};
use runewire_client::{Fault, FaultKind, Login, Model, Shard, Stage};
use runewire_core::Instant;
use runewire_core::packet::character::Popup;
use runewire_core::packet::login::LoginRefusal;

use super::args::Args;
use crate::dialling::advised;

const RETRY_DELAY: Duration = Duration::from_secs(1);
const MOST_RETRIES: u8 = 4;

#[derive(Debug)]
pub(super) struct Logins<'a> {
    /// How many bots were lost to each fault.
    pub(super) failures: BTreeMap<String, usize>,
    pub(super) entered: usize,
    /// The server's list, to say what `--shard` may be.
    pub(super) shards: Vec<Shard>,
    args: &'a Args,
    /// Each bot's login, and how often it has tried again.
    accounts: Vec<(Login, u8)>,
    /// The bots that have yet to dial, and from when they may.
    waiting: VecDeque<(Instant, usize)>,
    under_way: usize,
}

impl<'a> Logins<'a> {
    pub(super) fn new(args: &'a Args) -> anyhow::Result<Self> {
        let bots = 0..usize::from(args.bots);
        let password = args.password.as_deref().unwrap_or("password");
        let accounts = bots.clone().map(|bot| {
            let login = args.target.login(&args.account(bot), password)?;
            Ok((login.stop_at_characters().model(Model::Off).timeout(args.timeout), 0))
        });
        Ok(Self {
            failures: BTreeMap::new(),
            entered: 0,
            shards: Vec::new(),
            args,
            accounts: accounts.collect::<anyhow::Result<_>>()?,
            waiting: bots.map(|bot| (Instant::START, bot)).collect(),
            under_way: 0,
        })
    }

    /// How many bots have got in or given up.
    pub(super) fn finished(&self) -> usize {
        self.accounts.len() - self.waiting.len() - self.under_way
    }

    /// A bot that may dial now, and its login.
    pub(super) fn begin(&mut self, now: Instant) -> Option<(usize, Login)> {
        // One bot goes ahead, so that a wrong address or password is not tried by them all.
        let room = if self.entered == 0 { 1 } else { self.args.concurrent_logins.into() };
        let (_, bot) =
            self.waiting.pop_front_if(|(from, _)| *from <= now && self.under_way < room)?;
        self.under_way += 1;
        Some((bot, self.accounts[bot].0.clone()))
    }

    pub(super) fn succeed(&mut self) {
        self.under_way -= 1;
        self.entered += 1;
    }

    /// Counts a bot as lost, or has it try again. Some faults end the whole run.
    pub(super) fn fail(
        &mut self,
        now: Instant,
        bot: usize,
        was_in: bool,
        fault: &Fault,
    ) -> anyhow::Result<()> {
        if fault.kind == FaultKind::Misdirected {
            check_may_dial(fault.peer, self.args.own_server)
                .context("the redirect was not followed (--ignore-redirect returns to ADDR)")?;
        }
        self.under_way -= usize::from(!was_in);
        let (_, retries) = &mut self.accounts[bot];
        if is_passing(fault) && *retries < MOST_RETRIES {
            *retries += 1;
            // At the front, so that the others give a busy server a rest as well.
            self.waiting.push_front((now + RETRY_DELAY, bot));
        } else if self.entered == 0 {
            let error = advised(fault, self.args.target.client, &self.shards);
            return Err(error.context(format!("{} could not log in", self.args.account(bot))));
        } else {
            *self.failures.entry(fault.to_string()).or_default() += 1;
        }
        Ok(())
    }
}

pub(super) fn check_may_dial(address: SocketAddr, is_own_server: bool) -> anyhow::Result<()> {
    ensure!(
        is_own_server || address.ip().to_canonical().is_loopback(),
        "{address} is not a loopback address. A swarm can take a server down: if this one is \
         your own, say so with --own-server"
    );
    Ok(())
}

/// Whether a login that failed this way might succeed a moment later.
fn is_passing(fault: &Fault) -> bool {
    match (&fault.kind, fault.stage) {
        (_, Stage::Playing) => false,
        // Some servers now and then issue a key that they take for the start of a longer seed, or
        // lose a character on its way into the world.
        (FaultKind::Stalled(_), stage) => matches!(stage, Stage::CharacterList | Stage::World),
        (FaultKind::Closed, _) => true,
        (FaultKind::Refused(reason), _) => {
            matches!(*reason, LoginRefusal::IN_USE | LoginRefusal::COMMUNICATION_PROBLEM)
        }
        (FaultKind::Popup(reason), _) => {
            matches!(
                *reason,
                Popup::CHARACTER_EXISTS | Popup::INVALID_NAME | Popup::CHARACTER_IN_WORLD
            )
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_may_be_dialled_unless_the_server_is_the_users_own() {
        for address in ["127.0.0.1:1", "127.8.9.10:1", "[::1]:1", "[::ffff:127.0.0.1]:1"] {
            assert!(check_may_dial(address.parse().unwrap(), false).is_ok(), "{address}");
        }
        for address in ["0.0.0.0:1", "10.0.0.1:1", "203.0.113.5:1", "[2001:db8::1]:1"] {
            let refusal = check_may_dial(address.parse().unwrap(), false).unwrap_err();
            assert!(refusal.to_string().contains("--own-server"));
            assert!(check_may_dial(address.parse().unwrap(), true).is_ok());
        }
    }
}
