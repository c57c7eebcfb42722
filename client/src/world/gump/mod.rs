//! Gumps, as their texts, buttons and fields.

mod inflate;
mod layout;

use runewire_core::packet::gump::{self as wire, CompressedGump, GumpId};
use runewire_core::wire::Serial;

use super::{Cap, Event, World};
use crate::game_files::GameFiles;

const MOST_GUMPS: usize = 16;

/// A window that the server has laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gump {
    /// What an answer must repeat.
    pub serial: Serial,
    /// Its kind.
    pub id: GumpId,
    /// What can be read or worked, in the server's order. Pictures are left out.
    pub controls: Vec<Control>,
    /// Whether some of it is missing, because it is damaged or too large. A gump may have 4,096
    /// controls and 256 KiB of text, and its blocks may inflate to 1 MiB each.
    pub is_truncated: bool,
}

/// A part of a [`Gump`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Control {
    /// What it is.
    pub kind: ControlKind,
    /// The page that it is on, or 0 for all of them.
    pub page: u32,
    /// Pixels from the gump's left edge.
    pub x: i32,
    /// Pixels from its top.
    pub y: i32,
}

/// What a [`Control`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ControlKind {
    /// Text, translated and without markup.
    Text(String),
    /// A button that answers the gump with this number.
    Button(u32),
    /// A button that turns to this page. The server never hears of it.
    PageButton(u32),
    /// A check box or a radio button.
    Switch {
        /// What an answer lists if it is on.
        id: u32,
        /// Whether it starts on.
        is_on: bool,
        /// Its group, if it is a radio button.
        group: Option<u32>,
    },
    /// A place to type.
    Field {
        /// What an answer calls it.
        id: u16,
        /// What it starts with.
        text: String,
    },
}

impl Gump {
    /// Its texts, in the server's order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.controls.iter().filter_map(Control::text)
    }

    /// The numbers of the buttons that answer it.
    pub fn buttons(&self) -> impl Iterator<Item = u32> {
        self.controls.iter().filter_map(Control::button)
    }

    /// The id of each field, and the text that it starts with.
    pub fn fields(&self) -> impl Iterator<Item = (u16, &str)> {
        self.controls.iter().filter_map(|control| match &control.kind {
            ControlKind::Field { id, text } => Some((*id, text.as_str())),
            _ => None,
        })
    }

    /// The id of each switch, and whether it starts on.
    pub fn switches(&self) -> impl Iterator<Item = (u32, bool)> {
        self.controls.iter().filter_map(|control| match control.kind {
            ControlKind::Switch { id, is_on, .. } => Some((id, is_on)),
            _ => None,
        })
    }

    /// The button nearest to the text that is `label`, or else to the first that contains it.
    /// Letter case does not count.
    pub fn button_beside(&self, label: &str) -> Option<u32> {
        let label = label.to_lowercase();
        let find = |fits: &dyn Fn(&str) -> bool| {
            let fits = |text: &str| fits(text.to_lowercase().trim());
            self.controls.iter().find(|control| control.text().is_some_and(fits))
        };
        let text = find(&|text| text == label).or_else(|| find(&|text| text.contains(&label)))?;
        let buttons = self.controls.iter().filter(|control| control.button().is_some());
        let shown = buttons.filter(|it| it.page == text.page || it.page == 0 || text.page == 0);
        // Rows are much closer together than columns.
        let distance =
            |it: &&Control| u64::from(it.x.abs_diff(text.x)) + 8 * u64::from(it.y.abs_diff(text.y));
        shown.min_by_key(distance)?.button()
    }

    pub(super) fn plain(gump: &wire::Gump<'_>, files: &GameFiles) -> Self {
        let lines = Vec::from_iter(gump.lines.iter().map(|line| line.to_string()));
        let (controls, is_whole) = layout::parse(&gump.layout.to_string(), &lines, files);
        Self { serial: gump.serial, id: gump.gump, controls, is_truncated: !is_whole }
    }

    pub(super) fn compressed(gump: &CompressedGump<'_>, files: &GameFiles) -> Self {
        let (text, lines) = (inflate::layout(gump), inflate::lines(gump));
        let is_intact = text.is_some() && lines.is_some();
        let (controls, is_whole) =
            layout::parse(&text.unwrap_or_default(), &lines.unwrap_or_default(), files);
        Self { serial: gump.serial, id: gump.gump, controls, is_truncated: !is_whole || !is_intact }
    }
}

impl Control {
    fn text(&self) -> Option<&str> {
        if let ControlKind::Text(text) = &self.kind { Some(text) } else { None }
    }

    fn button(&self) -> Option<u32> {
        if let ControlKind::Button(id) = self.kind { Some(id) } else { None }
    }
}

impl World {
    pub(super) fn open_gump(&mut self, gump: Gump) {
        self.close_gump(gump.serial, gump.id);
        if self.gumps.len() == MOST_GUMPS {
            self.gumps.remove(0);
            self.emit(Event::Capped(Cap::Gumps));
        }
        self.emit(Event::GumpOpened(gump.id));
        self.gumps.push(gump);
    }

    pub(super) fn close_gump(&mut self, serial: Serial, id: GumpId) {
        self.gumps.retain(|open| (open.serial, open.id) != (serial, id));
    }
}
