//! Making plain text of what a server sends.

/// The start of `text`, in at most this many bytes.
pub(super) fn clipped(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The text of the game's HTML, with a new line for each `<br>`.
pub(super) fn without_markup(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once('>') {
            Some((tag, after)) if tag.trim_end_matches([' ', '/']).eq_ignore_ascii_case("br") => {
                text.extend(["\n", after]);
            }
            Some((_, after)) => text.push_str(after),
            None => text.extend(["<", piece]),
        }
    }
    html_escape::decode_html_entities(&text).into_owned()
}
