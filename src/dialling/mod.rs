//! What `play`, `doctor` and `swarm` share: logging in to any server, and saying why that failed.
//!
//! [`Session`] walks both login connections with no I/O. [`Link`] gives it a socket, and [`Caller`]
//! waits on one link for the tools that need no more.

mod address;
mod caller;
mod character;
mod fault;
mod link;
mod options;
mod outbox;
mod printable;
mod session;

pub(crate) use address::{Reach, resolve};
pub(crate) use caller::Caller;
pub(crate) use character::{Lobby, invent_name};
pub(crate) use fault::{Fault, Symptom};
pub(crate) use link::{Link, READ_SIZE};
pub(crate) use options::{Identity, Pose, Target, seconds};
pub(crate) use outbox::Outbox;
pub(crate) use printable::printable;
pub(crate) use session::{Milestone, Session, Stage};
