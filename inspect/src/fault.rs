//! What could not be decoded or encoded.

use std::fmt;

use runewire_core::packet::{Error, Opcode};
use serde::Serialize;

/// Why something could not be decoded or encoded. The message quotes no value, since any may
/// be a password.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) opcode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<u64>,
}

impl Fault {
    pub(crate) fn new(why: impl fmt::Display) -> Self {
        Self { error: why.to_string(), opcode: None, field: None, offset: None, line: None }
    }

    pub(crate) fn in_field(field: &str, why: impl fmt::Display) -> Self {
        Self { field: Some(field.to_owned()), ..Self::new(format!("field `{field}`: {why}")) }
    }

    pub(crate) fn at(opcode: Opcode, field: &str, offset: usize, why: impl fmt::Display) -> Self {
        Self {
            opcode: Some(opcode.to_string()),
            field: Some(field.to_owned()),
            offset: Some(offset),
            ..Self::new(format!("packet {opcode}, field `{field}` at offset {offset}: {why}"))
        }
    }

    /// Names the packet, unless its opcode is given already.
    pub(crate) fn in_packet(self, name: &str) -> Self {
        match self.opcode {
            Some(_) => self,
            None => Self { error: format!("packet {name}, {}", self.error), ..self },
        }
    }

    pub(crate) fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn with_hint(self, hint: impl fmt::Display) -> Self {
        Self { error: format!("{}; {hint}", self.error), ..self }
    }

    /// The field at fault, if there is one.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// How far into the packet the fault is, if it is in a packet's bytes.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }

    /// The line of the input, counted from 1, for hex, a log or lines of JSON.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::at(error.opcode(), error.field(), error.offset(), error.kind())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.error)
    }
}

impl std::error::Error for Fault {}
