//! Reading a recording.

use std::io;

use runewire_core::ClientVersion;
use serde_json::Value;
use serde_json::error::Category;

use super::conversation::Conversation;
use super::lines::Line;
use crate::inspect::recording::Read;

/// What the first line of a recording says.
pub(super) struct Header {
    pub(super) client_version: Option<ClientVersion>,
}

impl Header {
    /// `None` if the line is no header, as when one has been cut off the file.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let header = serde_json::from_str::<Value>(line).ok().filter(|it| it["hex"].is_null())?;
        let client_version = header["client_version"].as_str().and_then(|it| it.parse().ok());
        Some(Self { client_version })
    }
}

/// Follows the reads up to the first damaged one. Past that the streams would be out of step, and
/// might show a password as some other field.
pub(super) fn follow(
    lines: impl Iterator<Item = io::Result<Line>>,
    conversation: &mut Conversation,
) -> io::Result<()> {
    let mut is_empty = true;
    for line in lines {
        let Line { number, text } = line?;
        let read = match text.and_then(|text| parse(&text)) {
            Ok(read) => read,
            Err(why) => return conversation.timeline.report(format!("line {number}: {why}")),
        };
        is_empty = false;
        let stamp = read.stamp();
        conversation.feed(stamp, &read.hex)?;
        if let Some(why) = read.lost {
            let why = format!("the rest was not recorded: {}", why.escape_debug());
            conversation.abandon(stamp.conn, stamp.from, why)?;
        }
    }
    if is_empty {
        eprintln!("the recording holds no traffic");
    }
    Ok(())
}

/// The parser's own message is not passed on, since it quotes values.
fn parse(line: &str) -> Result<Read, String> {
    serde_json::from_str(line).map_err(|error| match error.classify() {
        Category::Eof => "the recording is cut short".to_owned(),
        _ => format!(
            "column {}: expected a JSON object with a number `t_ms`, a whole number `conn`, \
             `from` (client or server) and `hex`",
            error.column()
        ),
    })
}
