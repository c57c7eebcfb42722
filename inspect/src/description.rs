//! One packet as a name and named fields.

use std::fmt;

use runewire_core::packet::container::ContainerContents;
use runewire_core::packet::{
    ClientPacket, Descriptor, Exposed, Opcode, Packet, ServerPacket, Side,
};
use runewire_core::wire::REDACTED;
use runewire_core::{Capability, ClientVersion};
use serde::Serialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::frame::{Frame, is_padding, sender_of, written};
use crate::secrets::Secrets;
use crate::text::Plain;
use crate::zlib;

/// Describes one whole packet, in clear. With no side, only one side may send its opcode.
///
/// Bytes left over after its last field are a fault, unless they are zeros.
pub fn decode(
    bytes: &[u8],
    from: Option<Side>,
    version: ClientVersion,
    secrets: Secrets,
) -> Result<Description, Fault> {
    let frame =
        Frame { from: from.map_or_else(|| sender_of(bytes), Ok)?, bytes, caps: version.into() };
    let mut description = Description::of(frame, secrets)?;
    description.check(frame).map(|()| description)
}

/// A packet that parsed. It serializes as `runewire decode --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Description {
    opcode: Option<String>,
    name: &'static str,
    fields: Value,
    #[serde(with = "hex")]
    hex: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trailing_zeros: Option<usize>,
}

impl Description {
    /// The name of its struct, or `Seed` or `StatusText` for what has no opcode.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The fields of its struct, with zlib blocks inflated.
    pub fn fields(&self) -> &Value {
        &self.fields
    }

    /// The packet written again from its parsed value, with any hidden secret blanked.
    pub fn bytes(&self) -> &[u8] {
        &self.hex
    }

    pub(crate) fn of(frame: Frame<'_>, secrets: Secrets) -> Result<Self, Fault> {
        let mut description = Self::as_declared(frame, secrets)?;
        zlib::inflate_fields(frame, &mut description.fields)?;
        Ok(description)
    }

    /// With its zlib blocks left as they are.
    pub(crate) fn as_declared(frame: Frame<'_>, secrets: Secrets) -> Result<Self, Fault> {
        match frame.from {
            Side::Client => {
                let packet = ClientPacket::try_parse(frame.bytes, frame.caps)?;
                Self::new(&packet, packet.descriptor(), packet.secrets(), frame, secrets)
            }
            Side::Server => {
                let packet = ServerPacket::try_parse(frame.bytes, frame.caps)?;
                Self::new(&packet, packet.descriptor(), packet.secrets(), frame, secrets)
            }
        }
    }

    /// Bytes that belong to the protocol, but have no opcode.
    pub(crate) fn unframed(name: &'static str, fields: Value, bytes: Vec<u8>) -> Self {
        Self { opcode: None, name, fields, hex: bytes, trailing_zeros: None }
    }

    /// Four bytes that open a connection. They may be the key of a redirect.
    pub(crate) fn of_bare_seed(seed: u32, secrets: Secrets) -> Self {
        let (shown, seed) = match secrets {
            Secrets::Hidden => (json!(REDACTED), 0),
            Secrets::Revealed => (json!(seed), seed),
        };
        Self::unframed("Seed", json!({ "seed": shown }), seed.to_be_bytes().into())
    }

    /// Looks for signs that `frame`, which this describes, is not laid out as its client expects.
    pub(crate) fn check(&mut self, frame: Frame<'_>) -> Result<(), Fault> {
        let (unread, length) = (frame.unread()?, frame.bytes.len());
        let opcode = Opcode(frame.bytes[0]);
        if !is_padding(unread) {
            let why = format!("{} bytes are left over after the last field", unread.len());
            return Err(Fault::at(opcode, "length", length - unread.len(), why));
        }
        if opcode == ContainerContents::OPCODE && unread.is_empty() && length != self.hex.len() {
            let why = match frame.caps.has(Capability::GRID_SLOTS) {
                true => "the items lack the grid slots that this client version expects",
                false => "the items have grid slots, which this client version leaves over",
            };
            return Err(Fault::at(opcode, "items", 3, why));
        }
        let zeros = unread.len().min(length.saturating_sub(self.hex.len()));
        self.trailing_zeros = (zeros > 0).then_some(zeros);
        Ok(())
    }

    fn new<'a>(
        packet: &(impl Packet + Serialize),
        descriptor: &Descriptor,
        exposed: impl Iterator<Item = (&'static str, Exposed<'a>)>,
        frame: Frame<'_>,
        secrets: Secrets,
    ) -> Result<Self, Fault> {
        let mut fields = json!(packet);
        if secrets == Secrets::Revealed {
            exposed.for_each(|(name, secret)| reveal(&mut fields, name, secret));
        }
        let bytes = secrets.screen(frame.from, written(packet, frame.caps)?);
        let opcode = Some(descriptor.opcode().to_string());
        Ok(Self { opcode, ..Self::unframed(descriptor.name(), fields, bytes) })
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

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.opcode.as_deref().unwrap_or("----"), self.name)?;
        let fields = self.fields.as_object().into_iter().flatten();
        for (name, value) in fields.filter(|(name, _)| *name != zlib::DEFLATED) {
            write!(f, " {name}={}", Plain(value))?;
        }
        self.trailing_zeros.iter().try_for_each(|zeros| write!(f, " (and {zeros} zeros)"))
    }
}
