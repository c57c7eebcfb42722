//! JSON as the description from which core builds a packet.

use std::fmt::Display;
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;

use bumpalo::Bump;
use runewire_core::packet::reflect::{self, Command};
use runewire_core::wire::REDACTED;
use serde_json::Value;

use crate::fault::Fault;
use crate::spans::join;

/// A place in a packet's fields, and what is there.
pub(super) struct Node<'a> {
    value: Option<&'a Value>,
    path: String,
    /// Owns the lists and bytes that the packet borrows.
    arena: &'a Bump,
}

impl<'a> Node<'a> {
    pub(super) fn root(fields: &'a Value, arena: &'a Bump) -> Self {
        Self { value: Some(fields), path: String::new(), arena }
    }

    pub(super) fn fault(&self, why: impl Display) -> Fault {
        Fault::in_field(if self.path.is_empty() { "fields" } else { &self.path }, why)
    }

    pub(super) fn elements(&self) -> Result<impl ExactSizeIterator<Item = Self>, Fault> {
        let elements = self.expect("a list", Value::as_array)?.iter().enumerate();
        Ok(elements.map(|(at, value)| Self {
            value: Some(value),
            path: format!("{}[{at}]", self.path),
            arena: self.arena,
        }))
    }

    fn expect<T>(
        &self,
        what: impl Display,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T, Fault> {
        let value = self.value.ok_or_else(|| self.fault(format!("missing; expected {what}")))?;
        read(value).ok_or_else(|| self.fault(format!("expected {what}")))
    }
}

impl<'a> reflect::Value<'a> for Node<'a> {
    type Error = Fault;

    fn record(&self, members: &[&'static str]) -> Result<(), Fault> {
        let mut given = self.expect("an object", Value::as_object)?.keys();
        given.find(|key| !members.contains(&key.as_str())).map_or(Ok(()), |stray| {
            let why = format!("no such field; there are: {}", members.join(", "));
            Err(Fault::in_field(&join(&self.path, &stray.escape_debug().to_string()), why))
        })
    }

    fn choice(&self, commands: &'static [Command]) -> Result<Option<usize>, Fault> {
        self.expect("an object with `subcommand` or `code`", Value::as_object)?;
        let [name, code] = ["subcommand", "code"].map(|key| self.member(key, ""));
        let by_code = || {
            let code = code.number(0..=u16::MAX.into())?;
            Ok(commands.iter().position(|command| i128::from(command.code) == code))
        };
        if name.is_absent() {
            return by_code();
        }
        match name.text()? {
            "Unknown" => Ok(None),
            wanted => match commands.iter().position(|command| command.name == wanted) {
                Some(index) if code.is_absent() || by_code()? == Some(index) => Ok(Some(index)),
                Some(index) => Err(code.fault(format!("{wanted} has {}", commands[index].code))),
                None => {
                    let names = Vec::from_iter(commands.iter().map(|command| command.name));
                    Err(name.fault(format!("expected one of: {}, Unknown", names.join(", "))))
                }
            },
        }
    }

    fn member(&self, name: &'static str, _about: &'static str) -> Self {
        let value = self.value.and_then(|value| value.get(name));
        Self { value, path: join(&self.path, name), arena: self.arena }
    }

    fn is_absent(&self) -> bool {
        self.value.is_none()
    }

    fn is_none(&self) -> bool {
        self.value.is_none_or(Value::is_null)
    }

    fn secret(&self) -> Result<(), Fault> {
        match self.value.is_some_and(|value| value == REDACTED) {
            true => Err(self.fault("it is redacted: give its value, or decode with --reveal")),
            false => Ok(()),
        }
    }

    fn number(&self, range: RangeInclusive<i128>) -> Result<i128, Fault> {
        let what = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.expect(what, |value| {
            let in_hex = || i128::from_str_radix(value.as_str()?.strip_prefix("0x")?, 16).ok();
            let number = value.as_number().map_or_else(in_hex, serde_json::Number::as_i128);
            number.filter(|number| range.contains(number))
        })
    }

    fn flag(&self) -> Result<bool, Fault> {
        self.expect("true or false", Value::as_bool)
    }

    fn address(&self) -> Result<Ipv4Addr, Fault> {
        self.expect("an address such as \"127.0.0.1\"", |value| value.as_str()?.parse().ok())
    }

    fn text(&self) -> Result<&'a str, Fault> {
        self.expect("text", Value::as_str)
    }

    fn bytes(&self) -> Result<&'a [u8], Fault> {
        let bytes = self.expect("bytes in hex", |value| hex::decode(value.as_str()?).ok())?;
        Ok(self.arena.alloc_slice_copy(&bytes))
    }

    fn list<T: Copy + 'a>(
        &self,
        length: Option<usize>,
        item: fn(&Self) -> Result<T, Fault>,
    ) -> Result<&'a [T], Fault> {
        let elements = self.elements()?;
        if let Some(length) = length.filter(|length| *length != elements.len()) {
            return Err(self.fault(format!("expected a list of {length}")));
        }
        let items = elements.map(|node| item(&node)).collect::<Result<Vec<T>, _>>()?;
        Ok(self.arena.alloc_slice_copy(&items))
    }
}
