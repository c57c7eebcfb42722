//! The line with which a packet logger introduces a dump.
//!
//! ```text
//! 10:00:01.0125: Client -> Server 0x02 (Length: 7)            Razor, ModernUO
//! Client: 127.0.0.1: Unhandled packet 0xFB                    RunUO, ServUO, ModernUO
//! Ticks: 5040 | Client -> Server |  ID: 02   Length: 7        ClassicUO
//! Server -> Client: 0x22, 3 bytes                             POL
//! Client#4: Unknown packet type 0xfc, 3 bytes (IP: ...)       POL
//! sub-packet client->server Packet len=7 id=0x02 [...]        Sphere
//! ```

use runewire_core::packet::Side;

use super::hex_line;

#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub(super) from: Side,
    /// How many bytes follow, if it says.
    pub(super) length: Option<usize>,
    pub(super) extent: Extent,
}

/// How much of a dump is news.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    /// RunUO dumps its whole buffer, with whatever was there before.
    FirstPacket,
    /// Sphere dumps what is left of a read once more for each packet in it.
    MayRepeat,
}

impl Heading {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.to_ascii_lowercase().replace("&gt;", ">").replace('→', "->");
        let labels = ["length:", "length =", "len="];
        let labelled = labels.iter().find_map(|label| line.split_once(label));
        let length = labelled.and_then(|(_, after)| first_word(after).parse().ok());
        let length = length.or_else(|| last_word(line.split_once(" bytes")?.0).parse().ok());

        let (from, extent) = if line.contains("unhandled packet 0x") {
            (Side::Client, Extent::FirstPacket)
        } else if line.contains("client#") && line.contains(" 0x") {
            (Side::Client, Extent::Whole)
        } else if line.contains("sub-packet") {
            (sender(&line)?, Extent::MayRepeat)
        } else {
            (sender(&line)?, Extent::Whole)
        };
        Some(Self { from, length, extent })
    }
}

/// The bytes of a heading that has them on its own line, as in `Server -> Client: 22 07 01`.
pub(super) fn trailing_bytes(line: &str) -> Option<Vec<u8>> {
    let (before, bytes) = line.rsplit_once(": ")?;
    let is_after_arrow = ["client", "server"].contains(&&*last_word(before).to_ascii_lowercase());
    hex_line::bare(bytes.trim()).ok().filter(|bytes| is_after_arrow && bytes.len() > 1)
}

/// An assistant or a proxy may stand at one end of the arrow, in place of either side.
fn sender(line: &str) -> Option<Side> {
    let forwards = line.split_once("->").or_else(|| line.split_once("=>"));
    let forwards = forwards.map(|(from, to)| (last_word(from), first_word(to)));
    let backwards = || line.split_once("<-").map(|(to, from)| (first_word(from), last_word(to)));
    match forwards.or_else(backwards)? {
        (_, "server") | ("client", _) => Some(Side::Client),
        (_, "client") | ("server", _) => Some(Side::Server),
        _ => None,
    }
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

fn first_word(text: &str) -> &str {
    words(text).next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    words(text).next_back().unwrap_or_default()
}
