//! Values as text.

use std::fmt::{self, Display};

use runewire_core::packet::Side;
use serde_json::Value;

/// Serializes a value as the text that it displays.
pub(crate) fn as_text<S: serde::Serializer>(
    value: &impl Display,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

/// A value with less punctuation than JSON has.
pub(crate) struct Plain<'a>(pub(crate) &'a Value);

impl Display for Plain<'_> {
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

pub(crate) fn side_named(name: &str) -> Option<Side> {
    [Side::Client, Side::Server].into_iter().find(|s| s.to_string().eq_ignore_ascii_case(name))
}
