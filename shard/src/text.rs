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

/// As much of the text as fits a field of this many bytes. No field can hold a NUL.
pub(crate) fn cut_to(text: &str, bytes: usize) -> Text<'_> {
    let text = &text[..text.floor_char_boundary(bytes)];
    text.split_once('\0').map_or(text, |(start, _)| start).into()
}

/// A paragraph as lines of at most `bytes`, each ending after a space where it can.
pub(crate) fn broken_up(mut paragraph: &str, bytes: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while paragraph.len() > bytes {
        let most = paragraph.floor_char_boundary(bytes);
        let line;
        (line, paragraph) =
            paragraph.split_at(paragraph[..most].rfind(' ').map_or(most, |at| at + 1));
        lines.push(line.to_owned());
    }
    lines.push(paragraph.to_owned());
    lines
}
