//! Random values that a layout can carry, for tests, fuzz seeds and benchmarks.

use super::*;
use crate::wire::{Bytes, Cliloc, List, Point, Secret, Serial, Text};
use core::net::Ipv4Addr;

/// What sampling needs from a caller that, unlike this crate, can allocate.
pub trait Source<'a> {
    /// The client that the values must suit.
    fn capabilities(&self) -> Capabilities;

    /// Random bits.
    fn bits(&mut self) -> u64;

    /// A copy of `items` that lives long enough.
    fn keep<T: Copy + 'a>(&mut self, items: &[T]) -> &'a [T];

    /// A number under `limit`.
    fn below(&mut self, limit: usize) -> usize {
        self.bits() as usize % limit
    }
}

/// A value that comes back the same when it is written in the layout `As` and read.
pub(crate) trait Sample<'a, As = Plain>: Copy {
    fn sample(source: &mut impl Source<'a>) -> Self;
}

/// Implements `Sample`, given any generic parameters, the type, its layout and an expression.
macro_rules! samples {
    ($($([$($generics:tt)*])? for $type:ty $(as $as:ty)? => |$source:ident| $value:expr;)*) => {$(
        impl<'a, $($($generics)*)?> Sample<'a $(, $as)?> for $type {
            fn sample($source: &mut impl Source<'a>) -> Self {
                $value
            }
        }
    )*};
}
pub(crate) use samples;

/// A sample in its plain layout.
pub(crate) fn any<'a, T: Sample<'a>>(source: &mut impl Source<'a>) -> T {
    T::sample(source)
}

/// A sample that satisfies `wanted`.
pub(crate) fn such_that<'a, T: Sample<'a>>(
    source: &mut impl Source<'a>,
    wanted: impl Fn(&T) -> bool,
) -> T {
    loop {
        if let Some(value) = Some(any(source)).filter(&wanted) {
            return value;
        }
    }
}

/// Up to eight items.
pub(crate) fn several<'a, T: Copy + 'a, S: Source<'a>>(
    source: &mut S,
    item: impl Fn(&mut S) -> T,
) -> &'a [T] {
    let items: heapless::Vec<T, 8> = (0..source.below(9)).map(|_| item(source)).collect();
    source.keep(&items)
}

/// The characters that a character set is sampled from.
pub(crate) trait Repertoire: Charset {
    const CHARACTERS: &[char] =
        &['a', 'Z', '7', ' ', '"', '{', '}', '\t', 'é', '€', 'ж', 'Ā', '🐉'];
}

impl Repertoire for Utf8 {}
impl<const BIG_ENDIAN: bool> Repertoire for Utf16<BIG_ENDIAN> {}
impl Repertoire for Narrow {
    const CHARACTERS: &[char] = &['a', 'Z', '7', ' ', '"', '{', '}', '\t', 'é', '€'];
}

/// Text of at most `bytes` in `C`, often exactly that, and without the character `except`.
pub(crate) fn text<'a, C: Repertoire>(
    source: &mut impl Source<'a>,
    bytes: usize,
    except: u8,
) -> Text<'a> {
    let (mut text, mut size) =
        (heapless::String::<400>::new(), Writer::new(&mut [], source.capabilities()));
    let choices = if any(source) { C::CHARACTERS } else { &C::CHARACTERS[..4] };
    for _ in 0..[0, 1, 12, 100][source.below(4)] {
        let character = choices[source.below(choices.len())];
        let measured = C::encode(Text::new(character.encode_utf8(&mut [0; 4])), &mut size);
        let fits = measured.is_ok() && size.offset() <= bytes;
        if !fits || character == except.into() || text.push(character).is_err() {
            break;
        }
    }
    Text::new(str::from_utf8(source.keep(text.as_bytes())).unwrap_or_default())
}

/// What a length byte can count, with room for NULs.
pub(crate) const SHORT: usize = 250;

macro_rules! integers {
    ($($int:ty)*) => {
        samples!($(for $int => |source| match source.below(8) {
            0 => 0,
            1 => <$int>::MAX,
            2 => source.below(8) as $int,
            _ => source.bits() as $int,
        };)*);
    };
}

integers!(u8 u16 u32 u64 i8 i16 i32);

samples! {
    [As] for bool as As => |source| source.bits() & 1 == 1;
    [As] for Ipv4Addr as As => |source| Self::from_bits(any(source));
    [As] for Point as As => |source| Self::new(any(source), any(source), any(source));
    for u16 as Repeated<2> => |source| any(source);
    for u16 as OrDefault => |source| any(source);
    for i16 as OrDefault => |source| any(source);
    for u32 as OrDefault => |source| any(source);
    for u8 as NonZero => |source| any::<u8>(source).max(1);
    for Serial as NonZero => |source| Self(any::<u32>(source).max(1));
    for Cliloc as NonZero => |source| Self(any::<u32>(source).max(1));
    for Bytes<'a> => |source| Self(several(source, any));
    [T: Sample<'a>, const N: usize] for [T; N] => |source| core::array::from_fn(|_| any(source));
    [As, T: Sample<'a, As>] for Secret<T> as As => |source| Self::new(T::sample(source));
    [As, T: Sample<'a, As>] for Option<T> as As =>
        |source| any::<bool>(source).then(|| T::sample(source));

    [C: Repertoire, const N: usize] for Text<'a> as Padded<C, N> => |source| text::<C>(source, N, 0);
    [C: Repertoire, const N: usize] for Text<'a> as Terminated<C, N> =>
        |source| text::<C>(source, SHORT, 0);
    [L, C: Repertoire, const N: usize] for Text<'a> as Prefixed<L, C, N> =>
        |source| text::<C>(source, SHORT, 0);
    for Text<'a> as OrDefault<Language> => |source| text::<Narrow>(source, 4, 0);
    [C: Repertoire] for Text<'a> as LastName<C> => |source| text::<C>(source, 30, 0);
    for Text<'a> as SlotName => |source| text::<Narrow>(source, 30, 0);
    for Text<'a> as BookLine => |source| text::<Utf8>(source, SHORT, 0);
    for Text<'a> as GumpLine => |source| text::<Wide>(source, SHORT, 0);
    for Text<'a> as ShownLine => |source| text::<Utf8>(source, SHORT, 0);
    for Text<'a> as PostedLine => |source| text::<Utf8>(source, SHORT, 0);

    [N, As, T: Sample<'a, As> + 'a] for List<'a, T> as Counted<N, As> =>
        |source| several(source, T::sample).into();
    [N, As, T: Sample<'a, As> + 'a] for List<'a, T> as OrDefault<Counted<N, As>> =>
        |source| several(source, T::sample).into();
    [As, T: Sample<'a, As> + 'a] for List<'a, T> as ToEnd<As> =>
        |source| several(source, T::sample).into();
    [const N: usize, As, T: Sample<'a, As> + 'a] for List<'a, T> as UntilZero<N, As> =>
        |source| several(source, T::sample).into();
}
