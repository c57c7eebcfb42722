//! Reading the words of a command.

use std::num::ParseIntError;

use runewire_core::wire::{Facet, Point};

use crate::{Misuse, Position};

/// A decimal number, or a hexadecimal one after "0x".
pub(super) fn number<T: TryFrom<i64>>(word: &str) -> Result<T, Misuse> {
    let parsed: Result<i64, ParseIntError> = match word.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16),
        None => word.parse(),
    };
    parsed.ok().and_then(|number| number.try_into().ok()).ok_or(Misuse)
}

/// Up to `N` words, which commas may separate too.
pub(super) fn words<const N: usize>(arguments: &str) -> Result<[Option<&str>; N], Misuse> {
    let mut words = arguments.split([' ', ',']).filter(|word| !word.is_empty());
    let first = std::array::from_fn(|_| words.next());
    words.next().map_or(Ok(first), |_| Err(Misuse))
}

pub(super) fn yes_or_no(word: &str) -> Result<bool, Misuse> {
    match word.to_ascii_lowercase().as_str() {
        "yes" | "true" | "on" | "1" => Ok(true),
        "no" | "false" | "off" | "0" => Ok(false),
        _ => Err(Misuse),
    }
}

/// `X Y [Z [FACET]]`. What is left out is as it is `here`.
pub(super) fn spot(arguments: &str, here: Position) -> Result<(Facet, Point), Misuse> {
    let [Some(x), Some(y), z, facet] = words(arguments)? else { return Err(Misuse) };
    let at = Point::new(number(x)?, number(y)?, z.map_or(Ok(here.at.z), number)?);
    Ok((facet.map_or(Ok(here.facet.0), number).map(Facet)?, at))
}

/// A spot as [`spot`] reads it.
pub(super) fn written(facet: Facet, at: Point) -> String {
    format!("{} {} {} {}", at.x, at.y, at.z, facet.0)
}
