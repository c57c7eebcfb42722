//! One packet as a name and named fields.

use std::fmt;

use runewire_core::Capabilities;
use runewire_core::packet::{
    ClientPacket, Descriptor, Error, Exposed, Opcode, Packet, ServerPacket, Side, blank_secrets,
};
use runewire_core::wire::REDACTED;
use serde::Serialize;
use serde_json::{Value, json};

use super::inflate;
use super::output::as_text;

/// What becomes of passwords and keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Secrets {
    Hidden,
    Revealed,
}

impl Secrets {
    /// The frame as it may be shown or kept.
    pub(crate) fn screen(self, from: Side, mut frame: Vec<u8>) -> Vec<u8> {
        if self == Self::Hidden {
            blank_secrets(from, &mut frame);
        }
        frame
    }
}

/// A packet that parsed.
#[derive(Debug, Serialize)]
pub(crate) struct Description {
    opcode: Option<String>,
    name: &'static str,
    fields: Value,
    /// The packet written again from its parsed value.
    hex: String,
}

/// A packet that did not.
#[derive(Debug, Serialize)]
pub(crate) struct Fault {
    error: String,
    #[serde(serialize_with = "as_text")]
    opcode: Opcode,
    field: &'static str,
    offset: usize,
}

impl Description {
    pub(crate) fn of(
        from: Side,
        frame: &[u8],
        caps: Capabilities,
        secrets: Secrets,
    ) -> Result<Self, Fault> {
        match from {
            Side::Client => {
                let packet = ClientPacket::try_parse(frame, caps)?;
                Self::new(&packet, packet.descriptor(), packet.secrets(), caps, secrets)
            }
            Side::Server => {
                let packet = ServerPacket::try_parse(frame, caps)?;
                let mut description =
                    Self::new(&packet, packet.descriptor(), packet.secrets(), caps, secrets)?;
                inflate::into_fields(&packet, &mut description.fields)?;
                Ok(description)
            }
        }
    }

    /// Bytes that belong to the protocol, but have no opcode.
    pub(super) fn unframed(name: &'static str, fields: Value, bytes: &[u8]) -> Self {
        Self { opcode: None, name, fields, hex: hex::encode(bytes) }
    }

    fn new<'a>(
        packet: &(impl Packet + Serialize),
        descriptor: &Descriptor,
        exposed: impl Iterator<Item = (&'static str, Exposed<'a>)>,
        caps: Capabilities,
        secrets: Secrets,
    ) -> Result<Self, Fault> {
        let mut fields = json!(packet);
        if secrets == Secrets::Revealed {
            exposed.for_each(|(name, secret)| reveal(&mut fields, name, secret));
        }
        let mut written = vec![0; packet.length(caps)?];
        packet.write(caps, &mut written)?;
        let hex = hex::encode(secrets.screen(descriptor.side(), written));
        Ok(Self {
            opcode: Some(descriptor.opcode().to_string()),
            name: descriptor.name(),
            fields,
            hex,
        })
    }
}

/// Puts `secret` in place of the redacted field `name`, which may be inside a sub-command.
fn reveal(fields: &mut Value, name: &str, secret: Exposed<'_>) {
    for (key, value) in fields.as_object_mut().into_iter().flatten() {
        match key == name && value == REDACTED {
            true => *value = json!(secret),
            false => reveal(value, name, secret),
        }
    }
}

impl Fault {
    pub(super) fn new(
        opcode: Opcode,
        field: &'static str,
        offset: usize,
        why: impl fmt::Display,
    ) -> Self {
        let error = format!("packet {opcode}, field `{field}` at offset {offset}: {why}");
        Self { error, opcode, field, offset }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(error.opcode(), error.field(), error.offset(), error.kind())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.error)
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.opcode.as_deref().unwrap_or("----"), self.name)?;
        let mut fields = self.fields.as_object().into_iter().flatten();
        fields.try_for_each(|(name, value)| write!(f, " {name}={}", Plain(value)))
    }
}

/// A value with less punctuation than JSON has.
struct Plain<'a>(&'a Value);

impl fmt::Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |index| if index == 0 { "" } else { " " };
        match self.0 {
            Value::Object(fields) => {
                f.write_str("{")?;
                for (index, (name, value)) in fields.iter().enumerate() {
                    write!(f, "{}{name}={}", gap(index), Plain(value))?;
                }
                f.write_str("}")
            }
            Value::Array(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{}", gap(index), Plain(item))?;
                }
                f.write_str("]")
            }
            scalar => write!(f, "{scalar}"),
        }
    }
}
