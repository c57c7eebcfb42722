//! Editing a line at its end.

/// Adds a letter, or rubs one out for `None`. Servers count `longest` in UTF-16 units.
pub(super) fn edit(text: &mut String, letter: Option<char>, longest: usize) {
    let Some(letter) = letter else {
        text.pop();
        return;
    };
    if text.encode_utf16().count() + letter.len_utf16() <= longest && !letter.is_control() {
        text.push(letter);
    }
}
