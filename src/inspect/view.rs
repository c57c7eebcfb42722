//! The flags that choose what is shown, and how.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use runewire_core::packet::{Opcode, Side};

use super::description::Secrets;

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct View {
    /// Who sent the packets. In a conversation, show only this side's
    #[arg(long, value_parser = side_parser(), ignore_case = true)]
    pub(crate) from: Option<Side>,
    /// Show only these opcodes, in hex: 0x02 or 02,22,21
    #[arg(long = "opcode", value_name = "OPCODE", value_delimiter = ',', value_parser = opcode)]
    opcodes: Vec<Opcode>,
    /// Print one JSON object per line
    #[arg(long)]
    pub(crate) json: bool,
    /// Leave passwords and keys in
    #[arg(long)]
    reveal: bool,
}

impl View {
    pub(crate) fn secrets(&self) -> Secrets {
        if self.reveal { Secrets::Revealed } else { Secrets::Hidden }
    }

    /// Whether the filters let through something from this side, with this opcode or with none.
    pub(crate) fn shows(&self, from: Side, opcode: Option<&u8>) -> bool {
        self.from.is_none_or(|wanted| wanted == from)
            && (self.opcodes.is_empty() || self.opcodes.iter().any(|one| Some(&one.0) == opcode))
    }
}

pub(super) fn side_named(name: &str) -> Option<Side> {
    [Side::Client, Side::Server].into_iter().find(|s| s.to_string().eq_ignore_ascii_case(name))
}

fn side_parser() -> impl TypedValueParser<Value = Side> {
    PossibleValuesParser::new(["client", "server"])
        .try_map(|name| side_named(&name).ok_or("expected client or server"))
}

fn opcode(text: &str) -> Result<Opcode, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let number = u8::from_str_radix(text.strip_prefix("0x").unwrap_or(&text), 16);
    number.map(Opcode).map_err(|_| "expected one byte in hex, such as 0x02 or BF")
}
