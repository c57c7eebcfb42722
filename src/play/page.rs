//! Gumps and books, reduced to their text.

use std::collections::BTreeMap;

use runewire_core::packet::gump::{CompressedGump, Gump, GumpId, GumpReply};
use runewire_core::wire::Serial;
use runewire_inspect::layout_and_lines;

use crate::dialling::printable;

const MOST_LINES: usize = 2000;

/// Text that covers the map until it is closed.
#[derive(Debug)]
pub(super) struct Page {
    pub(super) lines: Vec<String>,
    pub(super) scroll: usize,
    /// What tells the server that it was closed.
    pub(super) reply: Option<GumpReply<'static>>,
}

impl Page {
    pub(super) fn new(lines: impl IntoIterator<Item = String>) -> Self {
        let lines = lines.into_iter().take(MOST_LINES).map(printable).collect();
        Self { lines, scroll: 0, reply: None }
    }

    pub(super) fn of_gump(gump: &Gump<'_>) -> Self {
        let texts = gump.lines.iter().map(|line| line.to_string()).collect();
        Self::laid_out(gump.serial, gump.gump, &gump.layout.to_string(), texts)
    }

    pub(super) fn of_compressed_gump(gump: &CompressedGump<'_>) -> Self {
        // A damaged gump shows as an empty one, which can still be closed.
        let (layout, texts) = layout_and_lines(gump).unwrap_or_default();
        Self::laid_out(gump.serial, gump.gump, &layout, texts)
    }

    /// Puts texts in reading order, with those at one height on one line.
    fn laid_out(serial: Serial, gump: GumpId, layout: &str, mut texts: Vec<String>) -> Self {
        let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut page = 0;
        for control in layout.split(['{', '}']) {
            let mut words = control.split_whitespace();
            let name = words.next().unwrap_or_default().to_ascii_lowercase();
            let numbers: Vec<i32> = words.map_while(|word| word.parse().ok()).collect();
            let (x, y, index) = match (name.as_str(), &numbers[..]) {
                ("page", &[number, ..]) => {
                    page = number;
                    continue;
                }
                ("text", &[x, y, _, index, ..])
                | ("htmlgump", &[x, y, _, _, index, ..])
                | ("croppedtext", &[x, y, _, _, _, index, ..]) => (x, y, index),
                _ => continue,
            };
            // Taken, so that a layout cannot multiply one text without bound.
            if let Some(text) = texts.get_mut(index as usize).map(std::mem::take) {
                let text = if name == "htmlgump" { without_markup(&text) } else { text };
                rows.entry((page, y)).or_default().push((x, text));
            }
        }
        let rows = rows.into_values().map(|mut row| {
            row.sort();
            Vec::from_iter(row.into_iter().map(|(_, text)| text)).join("  ")
        });
        let text = Vec::from_iter(rows).join("\n");
        let reply = Some(GumpReply { serial, gump, ..Default::default() });
        Self { reply, ..Self::new(text.lines().map(String::from)) }
    }
}

fn without_markup(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for (tag, after) in pieces.map(|piece| piece.split_once('>').unwrap_or(("", piece))) {
        if tag.trim_end_matches([' ', '/']).eq_ignore_ascii_case("br") {
            text.push('\n');
        }
        text.push_str(after);
    }
    html_escape::decode_html_entities(&text).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gump_reads_from_top_left_without_its_markup() {
        let layout =
            "{ text 90 40 0 0 }{ text 10 40 0 1 }{ htmlgump 0 9 99 20 2 0 0 }{ text 0 0 0 -1 }";
        let texts = ["right", "<left>", "<b>Tom &amp; Ann</b><BR>&#27;[2J"].map(String::from);
        let page = Page::laid_out(Serial(1), GumpId(2), layout, texts.into());
        assert_eq!([&page.lines[0], &page.lines[2]], ["Tom & Ann", "<left>  right"]);
        assert!(page.lines[1].ends_with("[2J") && !page.lines[1].contains('\x1b'));
    }
}
