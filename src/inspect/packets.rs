//! `runewire packets`: the table of packets, and their layouts.

use std::fmt;
use std::process::ExitCode;

use anyhow::ensure;
use runewire_core::packet::{Descriptor, Length, Side, descriptors, second_forms};
use runewire_core::{Capabilities, ClientVersion};
use runewire_inspect::Layout;
use serde::Serialize;

use super::output::Output;
use super::view::{opcode, side_parser};

/// List every packet, or show how one is laid out
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A length such as 14/15 is for old clients, then for new ones.

Examples:
  runewire packets | grep -i gump
  runewire packets 0x11 --client-version 5.0.2b
  runewire packets --json | jq -r 'select(.from == \"client\") | .name'")]
pub(crate) struct Args {
    /// An opcode in hex, or a name: show the layout of each packet that has it
    packet: Option<String>,
    /// Only this side's packets
    #[arg(long, value_parser = side_parser(), ignore_case = true)]
    from: Option<Side>,
    /// Lengths and layouts for this client [default: the newest]
    #[arg(long, value_name = "V")]
    client_version: Option<ClientVersion>,
    /// Print one JSON object per line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { packet, from, client_version, json }: Args) -> anyhow::Result<ExitCode> {
    let is_wanted = |it: &&Descriptor| {
        let is_named =
            |name: &str| it.name().eq_ignore_ascii_case(name) || opcode(name) == Ok(it.opcode());
        from.is_none_or(|from| from == it.side()) && packet.as_deref().is_none_or(is_named)
    };
    let listed = descriptors().chain(second_forms().filter(|_| packet.is_some()));
    let wanted = Vec::from_iter(listed.filter(is_wanted));
    ensure!(
        !wanted.is_empty(),
        "no such packet has a type; `runewire packets` lists those that do"
    );

    let mut output = Output::new(json, false);
    for descriptor in wanted {
        let layout =
            packet.is_some().then(|| Layout::of(descriptor, client_version.unwrap_or_default()));
        output.print(&Row::of(descriptor, client_version, layout))?;
    }
    output.finish()
}

#[derive(Serialize)]
struct Row {
    opcode: String,
    from: String,
    name: &'static str,
    /// For the client asked about, or the newest; `None` if the packet states its own.
    length: Option<u16>,
    /// For the oldest, where that differs and no client was asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    old_length: Option<u16>,
    description: &'static str,
    #[serde(flatten)]
    layout: Option<Layout>,
}

impl Row {
    fn of(packet: &Descriptor, version: Option<ClientVersion>, layout: Option<Layout>) -> Self {
        let [old_length, length] = [Capabilities::NONE, Capabilities::MODERN].map(|caps| {
            match packet.length(version.map_or(caps, ClientVersion::capabilities)) {
                Length::Fixed(bytes) => Some(bytes),
                Length::Variable => None,
            }
        });
        Self {
            opcode: packet.opcode().to_string(),
            from: packet.side().to_string(),
            name: packet.name(),
            length,
            old_length: old_length.filter(|_| old_length != length),
            description: packet.description(),
            layout,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { opcode, from, name, description, .. } = self;
        let length = match (self.old_length, self.length) {
            (Some(old), Some(new)) => format!("{old}/{new}"),
            (None, Some(length)) => length.to_string(),
            (_, None) => "variable".to_owned(),
        };
        write!(f, "{opcode}  {from}  {name:<22}  {length:>8}  {description}")?;
        self.layout.iter().try_for_each(|layout| write!(f, "\n\n{layout}\n"))
    }
}
