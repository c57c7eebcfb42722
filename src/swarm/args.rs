//! The arguments of `swarm`.

use std::time::Duration;

use clap::value_parser;

use super::bot::Activity;
use super::layout::Scenario;
use crate::dialling::{Target, seconds};

/// Load a server with bots, and measure how quickly it answers
///
/// The bots log in, go to their places, then step every 200 ms and speak every 30 s. It exits 0
/// if all of them got in, stayed and were answered.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  runewire swarm
  runewire swarm --bots 1000 --scenario plaza --seconds 30 --json
  runewire swarm --bots 10000 --scenario spread --decoders 200
  runewire swarm 127.0.0.1:2600 --turn-only --account-prefix bot
  runewire swarm 192.168.1.5 --own-server --password s3cret")]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) target: Target,
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(1..))]
    pub(super) bots: u16,
    /// Where they stand
    #[arg(long, value_enum, default_value_t = Scenario::Plaza)]
    pub(super) scenario: Scenario,
    /// How long to measure for
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    pub(super) seconds: Duration,
    /// Turn on the spot instead of stepping, for servers whose players block one another
    #[arg(long)]
    pub(super) turn_only: bool,
    /// How many bots decode and measure. The rest step, and discard what they read [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    decoders: Option<u16>,
    /// Accounts are this and a number from 0 [default: the scenario's name]
    #[arg(long, value_name = "TEXT")]
    account_prefix: Option<String>,
    /// The password of every account [default: password]
    #[arg(long)]
    pub(super) password: Option<String>,
    /// How many logins may be under way at once
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(1..))]
    pub(super) concurrent_logins: u16,
    /// How many seconds to wait at each step of a login
    #[arg(long, value_name = "S", default_value = "30", value_parser = seconds)]
    pub(super) timeout: Duration,
    /// The most seconds to wait, after the last login, for bots to reach their places
    #[arg(long, value_name = "S", default_value = "90", value_parser = seconds)]
    pub(super) warm_up: Duration,
    /// Allow addresses other than loopback, because the server is yours. Needs --password
    #[arg(long, requires = "password")]
    pub(super) own_server: bool,
    /// Print the results as one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

impl Args {
    pub(super) fn account(&self, bot: usize) -> String {
        format!("{}{bot}", self.account_prefix.as_deref().unwrap_or(self.scenario.name()))
    }

    /// The decoders are evenly spaced among the bots.
    pub(super) fn is_decoder(&self, bot: usize) -> bool {
        let decoders = usize::from(self.decoders.unwrap_or(self.bots));
        bot * decoders % usize::from(self.bots) < decoders
    }

    /// What the bots do while they are measured.
    pub(super) fn activity(&self) -> Activity {
        if self.turn_only { Activity::Turn } else { Activity::Pace }
    }
}
