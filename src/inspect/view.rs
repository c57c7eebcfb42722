//! The flags that choose what is shown, and how.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use runewire_core::ClientVersion;
use runewire_core::packet::{Opcode, Side};
use runewire_inspect::{Options, Secrets};

#[derive(Clone, Debug, clap::Args)]
pub(super) struct View {
    /// Who sent the packets. Where the input names the senders, show only this side's
    #[arg(long, value_parser = side_parser(), ignore_case = true)]
    from: Option<Side>,
    /// The version of clients that do not state theirs, such as 7.0.102.3 or 5.0.2b
    #[arg(long, value_name = "V")]
    client_version: Option<ClientVersion>,
    /// Show only these opcodes, in hex: 0x02 or 02,22,21
    #[arg(long = "opcode", value_name = "OPCODE", value_delimiter = ',', value_parser = opcode)]
    opcodes: Vec<Opcode>,
    /// Print one JSON object per line
    #[arg(long)]
    pub(super) json: bool,
    /// Leave passwords and keys in
    #[arg(long)]
    reveal: bool,
    /// Show each field beside its offset and bytes
    #[arg(long)]
    annotate: bool,
}

impl View {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.from = self.from;
        options.client_version = self.client_version;
        options.opcodes.clone_from(&self.opcodes);
        options.secrets = if self.reveal { Secrets::Revealed } else { Secrets::Hidden };
        options.annotate = self.annotate;
        options
    }
}

pub(super) fn side_parser() -> impl TypedValueParser<Value = Side> {
    let side = |name: String| {
        if name.eq_ignore_ascii_case("client") { Side::Client } else { Side::Server }
    };
    PossibleValuesParser::new(["client", "server"]).map(side)
}

pub(super) fn opcode(text: &str) -> Result<Opcode, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let number = u8::from_str_radix(text.strip_prefix("0x").unwrap_or(&text), 16);
    number.map(Opcode).map_err(|_| "expected one byte in hex, such as 0x02 or BF")
}
