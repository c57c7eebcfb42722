//! Making values from a description of them, such as the JSON that they serialize as.

use crate::ClientVersion;
use crate::wire::{Bytes, List, Point, Secret, Text, text::Encoded};
use core::{net::Ipv4Addr, ops::RangeInclusive};

/// A sub-command, as it is declared.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// The name of its variant.
    pub name: &'static str,
    /// The number that selects it on the wire.
    pub code: u16,
    /// Its documentation.
    pub about: &'static str,
}

/// One node of a description, kept by a caller that, unlike this crate, can allocate.
pub trait Value<'a>: Sized {
    /// Why a node is not what was asked of it.
    type Error;

    /// Checks that this is a struct, with no members but these.
    fn record(&self, members: &[&'static str]) -> Result<(), Self::Error>;

    /// Which of `commands` this is; `None` for one that has no type.
    fn choice(&self, commands: &'static [Command]) -> Result<Option<usize>, Self::Error>;

    /// The member `name`, present or not. `about` is its documentation.
    fn member(&self, name: &'static str, about: &'static str) -> Self;

    /// Whether it was left out.
    fn is_absent(&self) -> bool;

    /// Whether it is an `Option` that holds nothing.
    fn is_none(&self) -> bool;

    /// Checks that a secret has its value, and not what is shown in its place.
    fn secret(&self) -> Result<(), Self::Error>;

    /// A number in `range`.
    fn number(&self, range: RangeInclusive<i128>) -> Result<i128, Self::Error>;

    /// A truth value.
    fn flag(&self) -> Result<bool, Self::Error>;

    /// An address.
    fn address(&self) -> Result<Ipv4Addr, Self::Error>;

    /// Text.
    fn text(&self) -> Result<&'a str, Self::Error>;

    /// Opaque bytes.
    fn bytes(&self) -> Result<&'a [u8], Self::Error>;

    /// What `item` makes of each element, of which there must be `length` if that is given.
    fn list<T: Copy + 'a>(
        &self,
        length: Option<usize>,
        item: fn(&Self) -> Result<T, Self::Error>,
    ) -> Result<&'a [T], Self::Error>;
}

/// A type that can be made from a [`Value`]. Layouts play no part in that.
pub(crate) trait Build<'a>: Copy {
    fn build<V: Value<'a>>(value: &V) -> Result<Self, V::Error>;
}

/// The member `name` of `value`. One that is left out is `fallback`, if there is one.
pub(crate) fn member<'a, T: Build<'a>, V: Value<'a>>(
    value: &V,
    name: &'static str,
    about: &'static str,
    fallback: Option<T>,
) -> Result<T, V::Error> {
    let member = value.member(name, about);
    fallback.filter(|_| member.is_absent()).map_or_else(|| T::build(&member), Ok)
}

/// Implements `Build`, given any generic parameters, the type and an expression.
macro_rules! builds {
    ($($([$($generics:tt)*])? for $type:ty => |$value:ident| $built:expr;)*) => {$(
        impl<'a, $($($generics)*)?> $crate::wire::codec::Build<'a> for $type {
            fn build<V: $crate::wire::codec::Value<'a>>($value: &V) -> Result<Self, V::Error> {
                $built
            }
        }
    )*};
}
pub(crate) use builds;

macro_rules! integers {
    ($($int:ty)*) => {
        builds!($(for $int => |value| {
            value.number(Self::MIN.into()..=Self::MAX.into()).map(|number| number as Self)
        };)*);
    };
}

integers!(u8 u16 u32 u64 i8 i16 i32);

/// Builds a struct that is not declared by `records!`, from the arguments of its `new`.
macro_rules! by_new {
    ($value:ident: $($field:ident),*) => {{
        $value.record(&[$(stringify!($field)),*])?;
        Ok(Self::new($(member($value, stringify!($field), "", None)?),*))
    }};
}

/// What a parsed packet may hold, a built one may too. Text from the wire has no NUL.
fn as_if_read(text: &str) -> Text<'_> {
    if text.contains('\0') { Text::new(text) } else { Text(Encoded::Utf8(text.as_bytes())) }
}

builds! {
    for bool => |value| value.flag();
    for Ipv4Addr => |value| value.address();
    for Text<'a> => |value| value.text().map(as_if_read);
    for Bytes<'a> => |value| value.bytes().map(Self);
    for Point => |value| by_new!(value: x, y, z);
    for ClientVersion => |value| by_new!(value: major, minor, revision, patch);
    [T: Build<'a>] for Secret<T> => |value| value.secret().and_then(|()| T::build(value)).map(Self::new);
    [T: Build<'a>] for Option<T> => |value| (!value.is_none()).then(|| T::build(value)).transpose();
    [T: Build<'a> + 'a] for List<'a, T> => |value| value.list(None, T::build).map(Self::new);
    [T: Build<'a> + Default + 'a, const N: usize] for [T; N] => |value| {
        Ok(value.list(Some(N), T::build)?.try_into().unwrap_or([T::default(); N]))
    };
}
