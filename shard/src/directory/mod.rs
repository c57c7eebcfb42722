//! What the processes behind one login share besides accounts: the list of live shards, redirect
//! keys, limits, and who is playing. A lone shard keeps all of it in memory.

mod keys;
mod local;

use std::net::IpAddr;
use std::time::{Duration, SystemTime};

pub(crate) use keys::{Keys, Proof, Ticket};
pub(crate) use local::LocalDirectory;

use crate::address::Addresses;
use crate::error::Error;

/// A live shard.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "postgres"), expect(dead_code, reason = "a lone shard lists itself"))]
pub(crate) enum Listing {
    /// The one in this process.
    Here,
    Elsewhere {
        name: String,
        percent_full: u8,
        addresses: Addresses,
    },
}

impl Listing {
    pub(crate) fn name<'a>(&'a self, own_name: &'a str) -> &'a str {
        match self {
            Self::Here => own_name,
            Self::Elsewhere { name, .. } => name,
        }
    }
}

/// What one address may do only so often.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Limited {
    Login,
    NewAccount,
}

/// Which accounts this shard stops holding a seat for.
#[derive(Debug)]
#[cfg_attr(not(feature = "postgres"), expect(dead_code, reason = "a lone shard has no seats"))]
pub(crate) enum Leaving {
    These(Vec<String>),
    /// All but those that it asks for.
    AllOthers,
}

/// Calls may block, so only workers make them. The defaults are those of a lone shard.
pub(crate) trait Directory: Send + Sync {
    /// Whether other processes use it too.
    fn is_shared(&self) -> bool {
        false
    }

    /// Puts this process's shard on the list now, and not only at its next heartbeat.
    fn announce(&self) {}

    /// The live shards, in a stable order.
    fn shards(&self) -> Result<Vec<Listing>, Error> {
        Ok(vec![Listing::Here])
    }

    /// Takes one from the share that an address has of all processes together, if any is left.
    fn take_share(&self, _: Limited, _: IpAddr) -> Result<bool, Error> {
        Ok(true)
    }

    /// Gives up seats and then takes others, by account name. Those that another shard holds come
    /// back.
    fn change_seats(&self, _: &Leaving, _wanted: &[String]) -> Result<Vec<String>, Error> {
        Ok(Vec::new())
    }

    /// Keeps a ticket for a time. It is false if one is already kept under this proof.
    fn file(
        &self,
        now: SystemTime,
        lifetime: Duration,
        proof: Proof,
        ticket: &Ticket,
    ) -> Result<bool, Error>;

    /// Removes a ticket, and gives it unless it has expired.
    fn spend(&self, now: SystemTime, proof: Proof) -> Result<Option<Ticket>, Error>;
}

/// How full a shard is. It rounds up, so that only an empty one shows as empty.
pub(crate) fn percent_full(players: usize, capacity: std::num::NonZeroU32) -> u8 {
    (players as u64 * 100).div_ceil(capacity.get().into()).min(100) as u8
}
