use super::intents;
use crate::packet::gump::{GumpId, GumpText};
use crate::packet::menu::MenuId;
use crate::packet::prompt::PromptId;
use crate::packet::target::CursorId;
use crate::wire::{Graphic, Hue, List, Point, Serial, Text};

intents! {
    /// Answers the open target cursor.
    pub struct Target {
        /// The cursor.
        pub cursor: CursorId,
        /// What was clicked. Check its range and access.
        pub picked: Picked,
    }

    /// Answers an open gump. Check the button, switches and entries against its layout.
    pub struct AnswerGump<'a> {
        /// The serial that it was sent with.
        pub serial: Serial,
        /// The id that it was sent with.
        pub gump: GumpId,
        /// The button pressed, or 0 if it was just closed.
        pub button: u32,
        /// The check boxes and radio buttons that are on.
        pub switches: List<'a, u32>,
        /// What was typed, each entry at most 239 UTF-16 units.
        pub entries: List<'a, GumpText<'a>>,
    }

    /// Answers the open dye window.
    pub struct ChooseHue {
        /// The serial that it was sent with.
        pub serial: Serial,
        /// A hue that dyes can make.
        pub hue: Hue,
    }

    /// Answers the open item or question menu.
    pub struct ChooseFromMenu {
        /// The menu.
        pub menu: MenuId,
        /// One of its entries, counted from 0, or `None` if it was cancelled.
        pub entry: Option<usize>,
    }

    /// Answers the last context menu. Check that the entry was in it, and enabled.
    pub struct ChooseFromContextMenu {
        /// Whose menu it was.
        pub serial: Serial,
        /// The index that the entry was sent with.
        pub index: u16,
    }

    /// Answers the last text prompt, in either of its forms.
    pub struct AnswerPrompt<'a> {
        /// The serial that it was sent with.
        pub serial: Serial,
        /// The id that it was sent with.
        pub prompt: PromptId,
        /// At most 128 UTF-16 units, or `None` if the player pressed Escape.
        pub text: Option<Text<'a>>,
    }

    /// Answers the last dialog with one text field. Check the text against its style and limit.
    pub struct AnswerTextEntry<'a> {
        /// The serial that it was sent with.
        pub serial: Serial,
        /// The parent that it was sent with.
        pub parent: u8,
        /// The button that it was sent with.
        pub button: u8,
        /// At most 255 characters, or `None` if it was cancelled.
        pub text: Option<Text<'a>>,
    }
}

/// What a target cursor was used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picked {
    /// Nothing: it was cancelled.
    Nothing,
    /// An item or a mobile.
    Object(Serial),
    /// A tile.
    Ground {
        /// Where.
        at: Point,
        /// The static that was clicked, or 0 for bare land.
        graphic: Graphic,
    },
}
