//! Reading the words of a command.

use std::num::ParseIntError;

use crate::Misuse;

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
