//! A gump as lines of text, with controls that the keys can work.

use runewire_client::world::{Control, ControlKind, Gump};
use runewire_client::{Answer, Serial};
use runewire_core::packet::gump::GumpId;

use super::page::{CHOSEN, Page};
use super::typing;
use crate::dialling::printable;

/// Controls whose tops are fewer pixels apart than this are on one line.
const LINE_HEIGHT: u32 = 12;
/// Servers hang up on a longer entry.
const LONGEST_ENTRY: usize = 239;

#[derive(Debug)]
pub(super) struct Form {
    pub(super) page: Page,
    /// With its switches and fields as the player has set them.
    gump: Gump,
    /// The controls of the open page, line by line, as places in the gump's list.
    rows: Vec<Vec<usize>>,
    /// Those of them that can be worked, in reading order.
    choices: Vec<usize>,
    chosen: usize,
}

impl Form {
    pub(super) fn new(gump: Gump) -> Self {
        let (page, rows, choices, chosen) = Default::default();
        let mut form = Self { page, gump, rows, choices, chosen };
        form.turn_to(1);
        form
    }

    pub(super) fn key(&self) -> (Serial, GumpId) {
        (self.gump.serial, self.gump.id)
    }

    pub(super) fn has_choices(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Goes to the next control or the one before, or scrolls if there is none.
    pub(super) fn choose(&mut self, by: isize) {
        match self.chosen.checked_add_signed(by).filter(|next| *next < self.choices.len()) {
            Some(next) => (self.chosen, self.page.seeks_chosen) = (next, true),
            None => self.page.scroll_by(by),
        }
        self.write_lines();
    }

    /// Works the chosen control. A button gives the answer to send.
    pub(super) fn press(&mut self) -> Option<Answer> {
        let index = *self.choices.get(self.chosen)?;
        let Control { ref kind, page, .. } = self.gump.controls[index];
        match *kind {
            ControlKind::Button(id) => return Some(self.answer(id)),
            ControlKind::PageButton(page) => self.turn_to(page),
            ControlKind::Switch { id, is_on, group } => {
                self.set_switch(id, !is_on || group.is_some(), group.zip(Some(page)))
            }
            _ => self.choose(1),
        }
        self.write_lines();
        None
    }

    /// Types into the chosen control, or rubs out for `None`. Says whether that is a field.
    pub(super) fn edit(&mut self, letter: Option<char>) -> bool {
        let kind = self.choices.get(self.chosen).map(|index| &mut self.gump.controls[*index].kind);
        let Some(ControlKind::Field { text, .. }) = kind else { return false };
        typing::edit(text, letter, LONGEST_ENTRY);
        self.page.seeks_chosen = true;
        self.write_lines();
        true
    }

    pub(super) fn answer(&self, button: u32) -> Answer {
        let typed =
            self.gump.fields().filter(|(_, text)| text.encode_utf16().count() <= LONGEST_ENTRY);
        let answer =
            typed.fold(self.gump.press(button), |answer, (id, text)| answer.field(id, text));
        self.gump.switches().fold(answer, |answer, (id, is_on)| answer.switch(id, is_on))
    }

    /// `radios` is the group and the page of the buttons that go off when this one goes on.
    fn set_switch(&mut self, switch: u32, state: bool, radios: Option<(u32, u32)>) {
        for control in &mut self.gump.controls {
            if let ControlKind::Switch { id, is_on, group } = &mut control.kind {
                let is_rival = radios.is_some() && group.zip(Some(control.page)) == radios;
                *is_on = if *id == switch { state } else { *is_on && !is_rival };
            }
        }
    }

    fn turn_to(&mut self, page: u32) {
        let controls = &self.gump.controls;
        let is_shown = |index: &usize| [0, page].contains(&controls[*index].page);
        let mut shown = Vec::from_iter((0..controls.len()).filter(is_shown));
        shown.sort_by_key(|index| controls[*index].y);
        self.rows.clear();
        for index in shown {
            match self.rows.last_mut() {
                Some(row) if controls[row[0]].y.abs_diff(controls[index].y) < LINE_HEIGHT => {
                    row.push(index)
                }
                _ => self.rows.push(vec![index]),
            }
        }
        self.rows.iter_mut().for_each(|row| row.sort_by_key(|index| controls[*index].x));
        let can_be_worked = |index: &usize| !matches!(controls[*index].kind, ControlKind::Text(_));
        self.choices = self.rows.iter().flatten().copied().filter(can_be_worked).collect();
        (self.chosen, self.page) = Default::default();
        self.write_lines();
    }

    fn write_lines(&mut self) {
        let chosen = self.choices.get(self.chosen);
        let rows = self.rows.iter().map(|row| {
            let shown =
                row.iter().map(|index| show(&self.gump.controls[*index], Some(index) == chosen));
            Vec::from_iter(shown).join("  ")
        });
        self.page.lines =
            rows.flat_map(|row| Vec::from_iter(row.lines().map(String::from))).collect();
        if self.gump.is_truncated {
            self.page.lines.push("(The rest is damaged, or too large to show.)".into());
        }
    }
}

fn show(control: &Control, is_chosen: bool) -> String {
    let shown = match &control.kind {
        ControlKind::Text(text) => return Vec::from_iter(text.lines().map(printable)).join("\n"),
        ControlKind::Button(id) => format!("[{id}]"),
        ControlKind::PageButton(page) => format!("[page {page}]"),
        ControlKind::Switch { is_on, group: None, .. } => if *is_on { "[x]" } else { "[ ]" }.into(),
        ControlKind::Switch { is_on, .. } => if *is_on { "(o)" } else { "( )" }.into(),
        ControlKind::Field { text, .. } => format!("[{:_<8}]", printable(text)),
        _ => String::new(),
    };
    format!("{}{shown}", if is_chosen { CHOSEN } else { ' ' })
}
