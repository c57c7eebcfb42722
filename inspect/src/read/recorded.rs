//! Reading a recording.

use runewire_core::ClientVersion;
use serde_json::Value;
use serde_json::error::Category;

use crate::follow::Conversation;
use crate::lines::Line;
use crate::recording::Read;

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

/// Whether a file that begins with this line is JSON, and not an array of bytes in braces.
pub(super) fn begins(line: &str) -> bool {
    line.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

/// Feeds one read, and says whether it was sound. Past a damaged one the streams would be out of
/// step, and might show a password as some other field.
pub(super) fn feed(Line { number, text, .. }: Line, conversation: &mut Conversation) -> bool {
    let read = match text.and_then(|text| parse(&text)) {
        Ok(read) => read,
        Err(why) => {
            conversation.report(None, format!("line {number}: {why}"));
            return false;
        }
    };
    let stamp = read.stamp();
    conversation.feed(stamp, &read.hex);
    if let Some(count) = read.withheld {
        let why = format!("{count} packets were not recorded, since they may have held a secret");
        conversation.report(Some(stamp), why);
    }
    if let Some(why) = read.lost {
        let why = format!("the rest was not recorded: {}", why.escape_debug());
        conversation.abandon(stamp.conn, stamp.from, why);
    }
    true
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
