//! What `packets`, `decode` and `proxy` share: turning traffic into something to read.
//!
//! A [`connection`] turns bytes into events, which a [`timeline`] prints and a [`recording`] keeps.

pub(crate) mod connection;
mod decode;
pub(crate) mod description;
pub(crate) mod inflate;
pub(crate) mod logins;
pub(crate) mod output;
mod packets;
mod proxy;
pub(crate) mod recording;
pub(crate) mod timeline;
pub(crate) mod view;

use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Decode(decode::Args),
    Packets(packets::Args),
    Proxy(proxy::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Decode(args) => decode::run(args),
            Self::Packets(args) => packets::run(args),
            Self::Proxy(args) => proxy::run(args),
        }
    }
}
