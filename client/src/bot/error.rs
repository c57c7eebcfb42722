//! Why a bot's call failed.

use std::io;

use runewire_core::connection::SendError;

use crate::action::Failure;
use crate::fault::Fault;

/// Why a call to a [`Bot`](crate::Bot) failed. Only after a fault is the bot of no more use.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This address names no server, for this reason.
    #[error("cannot resolve {0:?}: {1}")]
    Address(String, io::Error),
    /// The session has ended.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// An action did not happen.
    #[error(transparent)]
    Failed(#[from] Failure),
    /// A packet cannot be written.
    #[error(transparent)]
    Send(#[from] SendError),
    /// What was awaited did not happen in time.
    #[error("it did not happen in time")]
    TimedOut,
    /// The hook given to [`Bot::dial`](crate::Bot::dial) asked to stop.
    #[error("interrupted")]
    Interrupted,
}
