//! Names and tooltips.

use runewire_core::packet::tooltip::{Tooltip, TooltipRevision};
use runewire_core::wire::Serial;

use super::World;
use super::words::{clipped, without_markup};

/// The most that is kept of one tooltip, in bytes.
const LONGEST_TOOLTIP: usize = 2048;
const MOST_LINES: usize = 64;
/// Servers may add this to a revision when they announce it.
const ANNOUNCED: u32 = 0x4000_0000;

/// What a mobile or an item is called. Most are never named, so this is one pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Description(Option<Box<Lines>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Lines {
    text: Box<str>,
    /// `None` for a bare name.
    revision: Option<u32>,
}

impl Description {
    pub(super) fn name(&self) -> &str {
        self.lines().next().unwrap_or_default()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|lines| lines.text.lines())
    }

    fn revision(&self) -> Option<u32> {
        self.0.as_ref()?.revision
    }

    fn set(&mut self, text: &str, revision: Option<u32>) {
        self.0 = Some(Box::new(Lines { text: clipped(text, LONGEST_TOOLTIP).into(), revision }));
    }
}

impl World {
    pub(crate) fn has_unnamed(&self) -> bool {
        !self.store.unnamed.is_empty()
    }

    pub(crate) fn take_unnamed(&mut self) -> Option<Serial> {
        self.store.unnamed.pop_first()
    }

    /// A click's answer. A mobile's may be several labels, of which the name is the last.
    pub(super) fn label(&mut self, serial: Serial, name: &str) {
        let description = self.store.description_mut(serial);
        if let Some(description) = description.filter(|known| known.revision().is_none()) {
            description.set(&tidied(name), None);
        }
    }

    /// A name without its title, which is better than none.
    pub(super) fn name_if_unnamed(&mut self, serial: Serial, name: &str) {
        if self.store.description_mut(serial).is_some_and(|known| known.name().is_empty()) {
            self.label(serial, name);
        }
    }

    pub(super) fn show_tooltip(&mut self, tooltip: &Tooltip<'_>) {
        let Some(description) = self.store.description_mut(tooltip.serial) else { return };
        let lines = tooltip.properties.iter().take(MOST_LINES).map(|line| {
            without_markup(&self.files.translate(line.cliloc, &line.arguments.to_string()))
        });
        let text = Vec::from_iter(lines).join("\n");
        let lines = text.lines().map(tidied).filter(|line| !line.is_empty());
        description.set(&Vec::from_iter(lines).join("\n"), Some(tooltip.revision));
        self.store.unnamed.remove(&tooltip.serial);
    }

    pub(super) fn revise_tooltip(&mut self, news: TooltipRevision) {
        let known = self.store.description_mut(news.serial).and_then(|known| known.revision());
        if known.is_some_and(|known| known | ANNOUNCED != news.revision | ANNOUNCED) {
            self.store.unnamed.insert(news.serial);
        }
    }
}

fn tidied(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
