//! What `packets`, `decode` and `proxy` share: turning traffic into something to read.

pub(crate) mod description;
mod gump;
pub(crate) mod output;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use runewire_core::packet::Side;

/// Parses `client` or `server` on the command line.
pub(crate) fn side_parser() -> impl TypedValueParser<Value = Side> {
    PossibleValuesParser::new(["client", "server"])
        .map(|name| if name.eq_ignore_ascii_case("client") { Side::Client } else { Side::Server })
}
