//! Windows that the server lays out. Show one with [`Player::show_gump`](crate::Player::show_gump).
//!
//! A layout holds nothing but numbers, and text goes in a table beside it, so no text can add a
//! control. Only [`Html::markup`] is read as markup.
//!
//! ```
//! use runewire_shard::gump::{Button, Gump, Html, Rect};
//!
//! let name = "<b>Ada"; // typed by a player
//! let gump = Gump::at(50, 50)
//!     .background(Rect::new(0, 0, 220, 110))
//!     .html(Rect::new(20, 20, 180, 40), &Html::new().markup("<b>Hail</b>, ").text(name))
//!     .button(20, 70, Button::OKAY, 1);
//! ```

mod answer;
mod list;
mod pack;

use std::fmt::Write;

pub use answer::Answer;
pub(crate) use answer::Controls;
pub use pack::TooLarge;
use runewire_core::packet::gump::GumpArt;
use runewire_core::wire::{Graphic, Hue};

use crate::text;

/// A window, built one control at a time. Later controls are drawn over earlier ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Gump {
    x: i32,
    y: i32,
    layout: String,
    lines: Vec<String>,
    controls: Controls,
}

/// Part of a gump, in pixels from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    x: i16,
    y: i16,
    width: u16,
    height: u16,
}

impl Rect {
    /// The rectangle with this corner and size.
    pub const fn new(x: i16, y: i16, width: u16, height: u16) -> Self {
        Self { x, y, width, height }
    }
}

impl std::fmt::Display for Rect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} {} {}", self.x, self.y, self.width, self.height)
    }
}

/// The two pictures of a button or a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    /// At rest, or off.
    pub up: GumpArt,
    /// Pressed, or on.
    pub down: GumpArt,
}

impl Button {
    /// "Okay".
    pub const OKAY: Self = Self::new(247, 248);
    /// "Cancel".
    pub const CANCEL: Self = Self::new(242, 241);
    /// An arrow to the right.
    pub const NEXT: Self = Self::new(4005, 4007);
    /// An arrow to the left.
    pub const BACK: Self = Self::new(4014, 4016);
    const CHECK_BOX: Self = Self::new(210, 211);
    const RADIO: Self = Self::new(208, 209);

    const fn new(up: u16, down: u16) -> Self {
        Self { up: GumpArt(up), down: GumpArt(down) }
    }
}

/// Text with markup, in which the two cannot be confused.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Html(String);

impl Html {
    /// Nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds tags of your own. Being `'static`, they cannot be a player's.
    pub fn markup(mut self, markup: &'static str) -> Self {
        self.0.push_str(markup);
        self
    }

    /// Adds text, which shows as text whatever it holds.
    pub fn text(mut self, text: &str) -> Self {
        self.0.push_str(&text::without_markup(&text::one_line(text.into())));
        self
    }
}

impl Gump {
    const STONE: GumpArt = GumpArt(9200);
    const PAPER: GumpArt = GumpArt(3000);
    /// ClassicUO outlines labels and entries in black, which smudges dark letters.
    const WHITE: Hue = Hue(0x480);

    /// An empty gump, this many pixels from the top left of the screen.
    pub fn at(x: i32, y: i32) -> Self {
        Self { x, y, layout: "{ page 0 }".into(), lines: Vec::new(), controls: Controls::default() }
    }

    /// Puts the controls that follow on a page. Page 0 is always shown, and page 1 at first.
    pub fn page(self, page: u16) -> Self {
        self.with(format_args!("page {page}"))
    }

    /// Keeps a right click from closing it.
    pub fn without_close(self) -> Self {
        self.with(format_args!("noclose"))
    }

    /// A plain stone panel.
    pub fn background(self, area: Rect) -> Self {
        self.panel(area, Self::STONE)
    }

    /// A panel made of the nine pictures that start at `art`.
    pub fn panel(self, Rect { x, y, width, height }: Rect, art: GumpArt) -> Self {
        self.with(format_args!("resizepic {x} {y} {} {width} {height}", art.0))
    }

    /// A picture.
    pub fn image(self, x: i16, y: i16, art: GumpArt) -> Self {
        self.with(format_args!("gumppic {x} {y} {}", art.0))
    }

    /// An item's picture.
    pub fn item(self, x: i16, y: i16, graphic: Graphic, hue: Hue) -> Self {
        self.with(format_args!("tilepichue {x} {y} {} {}", graphic.0, hue.0))
    }

    /// One line of text.
    pub fn label(mut self, x: i16, y: i16, hue: Hue, text: &str) -> Self {
        let line = self.add_line(text::one_line(text.into()));
        self.with(format_args!("text {x} {y} {} {line}", hue.0))
    }

    /// Wrapped text.
    pub fn html(mut self, area: Rect, html: &Html) -> Self {
        let line = self.add_line(html.0.clone());
        self.with(format_args!("htmlgump {area} {line} 0 0"))
    }

    /// Wrapped text on paper, with a scroll bar.
    pub fn scrolling_html(mut self, area: Rect, html: &Html) -> Self {
        let line = self.add_line(html.0.clone());
        self.with(format_args!("htmlgump {area} {line} 1 1"))
    }

    /// A button that closes the gump and answers with `id`. Id 0 is the same as closing it.
    pub fn button(mut self, x: i16, y: i16, art: Button, id: u16) -> Self {
        self.controls.buttons.insert(id);
        self.with(format_args!("button {x} {y} {} {} 1 0 {id}", art.up.0, art.down.0))
    }

    /// A button that turns to a page, without the server.
    pub fn page_button(self, x: i16, y: i16, art: Button, page: u16) -> Self {
        self.with(format_args!("button {x} {y} {} {} 0 {page} 0", art.up.0, art.down.0))
    }

    /// A check box.
    pub fn check_box(self, x: i16, y: i16, id: u16, is_on: bool) -> Self {
        self.switch("checkbox", (x, y), Button::CHECK_BOX, id, is_on)
    }

    /// A radio button. Nothing stops a modified client from turning several on.
    pub fn radio(self, x: i16, y: i16, id: u16, is_on: bool) -> Self {
        self.switch("radio", (x, y), Button::RADIO, id, is_on)
    }

    /// Starts a new set of radio buttons.
    pub fn group(self, group: u16) -> Self {
        self.with(format_args!("group {group}"))
    }

    /// A box to type in.
    pub fn text_entry(mut self, area: Rect, hue: Hue, id: u16, initial: &str) -> Self {
        self.controls.entries.insert(id);
        let line = self.add_line(text::one_line(initial.into()));
        self.with(format_args!("textentry {area} {} {id} {line}", hue.0))
    }

    /// The same, on a strip of paper that shows where it is.
    pub fn text_box(self, area: Rect, id: u16, initial: &str) -> Self {
        let inside = Rect { x: area.x + 4, width: area.width.saturating_sub(8), ..area };
        self.panel(area, Self::PAPER).text_entry(inside, Self::WHITE, id, initial)
    }

    pub(crate) fn controls(&self) -> &Controls {
        &self.controls
    }

    fn switch(mut self, sort: &str, (x, y): (i16, i16), art: Button, id: u16, is_on: bool) -> Self {
        self.controls.switches.insert(id);
        self.with(format_args!(
            "{sort} {x} {y} {} {} {} {id}",
            art.up.0,
            art.down.0,
            u8::from(is_on)
        ))
    }

    fn add_line(&mut self, line: String) -> usize {
        self.lines.push(line);
        self.lines.len() - 1
    }

    fn with(mut self, control: std::fmt::Arguments<'_>) -> Self {
        // Writing to a String cannot fail.
        let _ = write!(self.layout, "{{ {control} }}");
        self
    }
}
