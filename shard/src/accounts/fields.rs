//! What a name and a password may be.

use runewire_core::wire::Text;
use unicode_normalization::UnicodeNormalization;

use crate::error::Error;

/// The size of the login packets' name and password fields.
const LONGEST: usize = 30;

/// An operator's terminal may send an accent apart from its letter, which no client does.
pub(super) fn composed(text: &str) -> String {
    text.nfc().collect()
}

pub(super) fn check_name(name: &str) -> Result<(), Error> {
    if name.trim() != name {
        return Err(Error::Invalid("an account name cannot start or end with a space".into()));
    }
    check_field("an account name", name)
}

/// Refuses what no client could type into its login screen.
pub(super) fn check_field(what: &str, text: &str) -> Result<(), Error> {
    let can_be_typed = Text::new(text).is_narrow() && !text.contains(char::is_control);
    if (1..=LONGEST).contains(&text.chars().count()) && can_be_typed {
        return Ok(());
    }
    Err(Error::Invalid(format!("{what} must be 1 to {LONGEST} printable Windows-1252 characters")))
}
