//! Keeps players' text as text.

use runewire_core::wire::Text;

/// The text with each control character as a space, so that it stays on one line and in one field.
pub(crate) fn one_line(text: Text<'_>) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// The text with look-alikes for what would open an HTML tag. ClassicUO decodes no entities, so
/// `&lt;` would show as typed.
pub(crate) fn without_markup(text: &str) -> String {
    text.replace('<', "‹").replace('>', "›")
}

/// The same for a cliloc's argument, where `#` names another cliloc and `~` an argument.
pub(crate) fn cliloc_argument(text: &str) -> String {
    without_markup(&one_line(text.into())).replace('#', "＃").replace('~', "˜")
}

/// As much of the text as fits a field of this many bytes.
pub(crate) fn cut_to(text: &str, bytes: usize) -> Text<'_> {
    text[..text.floor_char_boundary(bytes)].into()
}
