//! Each field of a packet beside its offset and bytes.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::description::Description;
use crate::frame::Frame;
use crate::secrets::Secrets;
use crate::spans::spans;
use crate::text::Plain;

/// How many bytes are printed on one line.
const ROW: usize = 8;

/// A run of a packet's bytes with one meaning. A packet's annotations cover it, in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Annotation {
    /// How far into the packet it begins.
    pub offset: usize,
    /// The bytes as they were sent, with any hidden secret blanked.
    #[serde(rename = "hex", with = "hex")]
    pub bytes: Vec<u8>,
    /// The field, such as `items[2].hue`, or one of `(opcode)`, `(length)`, `(padding)`, `(end)`
    /// and `(unread)`.
    pub field: String,
    /// The field's value. For the count before a list, it is the number of elements.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
}

/// Annotates as much of `frame` as parses.
pub(crate) fn annotate(frame: Frame<'_>, secrets: Secrets) -> Vec<Annotation> {
    let bytes = &match frame.is_sound() {
        true => secrets.screen(frame.from, frame.bytes.to_vec()),
        false => secrets.screen_unsound(frame.from, frame.bytes),
    };
    let frame = Frame { bytes, ..frame };
    let description = Description::as_declared(frame, secrets).ok();
    let spans = spans(frame, description.as_ref().map(Description::fields));
    let annotations = spans.into_iter().filter(|span| !span.bytes.is_empty()).map(|span| {
        let count = span.value.and_then(Value::as_array).filter(|_| span.has_elements);
        let value = count.map(|list| list.len().into()).or_else(|| span.value.cloned());
        Annotation {
            offset: span.bytes.start,
            bytes: bytes[span.bytes].into(),
            field: span.path,
            value,
        }
    });
    annotations.collect()
}

impl fmt::Display for Annotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, bytes) in self.bytes.chunks(ROW).enumerate() {
            let hex = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))).join(" ");
            let offset = self.offset + row * ROW;
            if row > 0 {
                write!(f, "\n{offset:>6}  {hex}")?;
                continue;
            }
            write!(f, "{offset:>6}  {hex:<0$}  {1}", 3 * ROW - 1, self.field)?;
            self.value.iter().try_for_each(|value| write!(f, " = {}", Plain(value)))?;
        }
        Ok(())
    }
}
