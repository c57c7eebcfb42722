//! Turning translated messages and markup into plain text.

use runewire_core::wire::Cliloc;

#[derive(Debug, Default)]
pub(super) struct Words {}

impl Words {
    /// A translated message. One that cannot be looked up reads `#500000`, then its arguments.
    pub(super) fn translate(&self, cliloc: Cliloc, arguments: &str) -> String {
        let arguments = arguments.replace('\t', " ");
        match cliloc.0 {
            // These are their arguments and nothing else.
            1_042_971 | 1_050_039 | 1_050_045 | 1_070_722 | 1_114_057 => arguments.trim().into(),
            number => format!("#{number} {arguments}").trim_end().into(),
        }
    }
}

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
