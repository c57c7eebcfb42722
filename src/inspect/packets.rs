//! `runewire packets`: the table of packets.

use std::fmt;
use std::process::ExitCode;

use runewire_core::Capabilities;
use runewire_core::packet::{Descriptor, Length, Opcode, Side, descriptors};
use serde::Serialize;

use crate::inspect::output::{Output, as_text, forgive_closed_pipe};

/// List every packet: opcode, sender, name, length and description
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A length such as 14/15 is for old clients, then for new ones.

Examples:
  runewire packets | grep -i gump
  runewire packets --json | jq -r 'select(.from == \"client\") | .name'")]
pub(crate) struct Args {
    /// Print one JSON object per line
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut output = Output::new(args.json, true);
    let printed = descriptors().try_for_each(|packet| output.print(&Row::of(packet)));
    forgive_closed_pipe(printed.map(|()| ExitCode::SUCCESS).map_err(Into::into))
}

#[derive(Serialize)]
struct Row {
    #[serde(serialize_with = "as_text")]
    opcode: Opcode,
    #[serde(serialize_with = "as_text")]
    from: Side,
    name: &'static str,
    /// For the newest clients; `None` if the packet states its own.
    length: Option<u16>,
    /// For the oldest, where that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    old_length: Option<u16>,
    description: &'static str,
}

impl Row {
    fn of(packet: &Descriptor) -> Self {
        let [old_length, length] =
            [Capabilities::NONE, Capabilities::MODERN].map(|caps| match packet.length(caps) {
                Length::Fixed(bytes) => Some(bytes),
                Length::Variable => None,
            });
        Self {
            opcode: packet.opcode(),
            from: packet.side(),
            name: packet.name(),
            length,
            old_length: old_length.filter(|_| old_length != length),
            description: packet.description(),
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
        write!(f, "{opcode}  {from}  {name:<22}  {length:>8}  {description}")
    }
}
