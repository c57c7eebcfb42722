//! What a row is made of.

use std::borrow::Cow;

/// One value in a row.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value<'a> {
    /// None.
    Null,
    /// A number, or 1 for true and 0 for false.
    Integer(i64),
    /// Any text, which may hold NUL.
    Text(Cow<'a, str>),
}

impl Value<'_> {
    /// The same value, borrowing nothing.
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Integer(number) => Value::Integer(number),
            Self::Text(text) => Value::Text(text.into_owned().into()),
        }
    }

    /// `None` unless it is a number that fits.
    pub(crate) fn number<T: TryFrom<i64>>(&self) -> Option<T> {
        if let Self::Integer(number) = *self { number.try_into().ok() } else { None }
    }

    pub(super) fn flag(&self) -> Option<bool> {
        self.number().map(|number: i64| number != 0)
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Reads a value that may be null. It is `None` if `read` refuses one that is not.
    pub(super) fn or_null<'v, T>(&'v self, read: fn(&'v Self) -> Option<T>) -> Option<Option<T>> {
        if *self == Self::Null { Some(None) } else { read(self).map(Some) }
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {
        $(impl From<$integer> for Value<'_> {
            fn from(number: $integer) -> Self {
                Self::Integer(number.into())
            }
        })*
    };
}

from_integers!(bool i8 u8 i16 u16 u32 i64);

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
