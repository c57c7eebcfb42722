//! The language of a gump's layout, such as `{ page 1 }{ text 10 10 0 0 }`.

use runewire_core::wire::Cliloc;

use super::{Control, ControlKind};
use crate::game_files::GameFiles;
use crate::world::words::without_markup;

const MOST_CONTROLS: usize = 4096;
/// Many controls can show one long line, so what they show together has a limit of its own.
const MOST_TEXT: usize = 256 << 10;

/// The controls, and whether they are all there.
pub(super) fn parse(layout: &str, lines: &[String], files: &GameFiles) -> (Vec<Control>, bool) {
    let mut parser = Parser { lines, files, page: 0, group: 0, text_read: 0 };
    let mut controls = Vec::new();
    for command in commands(layout) {
        let control = parser.control(command);
        if parser.text_read > MOST_TEXT || (control.is_some() && controls.len() == MOST_CONTROLS) {
            return (controls, false);
        }
        controls.extend(control);
    }
    (controls, true)
}

fn commands(layout: &str) -> impl Iterator<Item = &str> {
    layout.split(['{', '}', '\0']).map(str::trim).filter(|command| !command.is_empty())
}

struct Parser<'a> {
    lines: &'a [String],
    files: &'a GameFiles,
    page: u32,
    group: u32,
    text_read: usize,
}

impl Parser<'_> {
    fn control(&mut self, command: &str) -> Option<Control> {
        use ControlKind::*;

        let (command, arguments) = command.split_once('@').unwrap_or((command, ""));
        let mut words = command.split([' ', ',', '\t']).filter(|word| !word.is_empty());
        let name = words.next()?.to_ascii_lowercase();
        // Ids are written signed or not, and clilocs with or without a mark.
        let number = |word: &str| word.trim_start_matches('#').parse().map(|n: i64| n as u32);
        let numbers = Vec::from_iter(words.take(12).map_while(|word| number(word).ok()));
        let kind = match (name.as_str(), &numbers[..]) {
            ("page", &[page, ..]) => {
                self.page = page;
                return None;
            }
            ("group" | "endgroup", _) => {
                self.group += 1;
                return None;
            }
            ("text", &[_, _, _, line, ..]) | ("croppedtext", &[_, _, _, _, _, line, ..]) => {
                Text(self.line(line)?)
            }
            ("htmlgump", &[_, _, _, _, line, ..]) => Text(without_markup(&self.line(line)?)),
            ("xmfhtmlgump" | "xmfhtmlgumpcolor", &[_, _, _, _, cliloc, ..])
            | ("xmfhtmltok", &[_, _, _, _, _, _, _, cliloc, ..]) => {
                let arguments = arguments.trim_end_matches('@').replace('@', "\t");
                let text = self.files.translate(Cliloc(cliloc), &arguments);
                self.text_read += text.len();
                Text(without_markup(&text))
            }
            ("button" | "buttontileart", &[_, _, _, _, 0, page, ..]) => PageButton(page),
            ("button" | "buttontileart", &[_, _, _, _, _, _, id, ..]) => Button(id),
            ("checkbox" | "radio", &[_, _, _, _, state, id, ..]) => {
                Switch { id, is_on: state != 0, group: (name == "radio").then_some(self.group) }
            }
            ("textentry" | "textentrylimited", &[_, _, _, _, _, id, line, ..]) => {
                Field { id: id as u16, text: self.line(line).unwrap_or_default() }
            }
            _ => return None,
        };
        let (x, y) = (numbers[0].cast_signed(), numbers[1].cast_signed());
        Some(Control { kind, page: self.page, x, y })
    }

    fn line(&mut self, index: u32) -> Option<String> {
        let line = self.lines.get(index as usize)?;
        self.text_read += line.len();
        Some(line.clone())
    }
}
