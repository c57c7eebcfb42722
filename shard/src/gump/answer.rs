use std::collections::{BTreeMap, BTreeSet};

use runewire_core::intent::AnswerGump;

use crate::text;

/// The ids that a gump's reply may name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Controls {
    pub(super) buttons: BTreeSet<u16>,
    pub(super) switches: BTreeSet<u16>,
    pub(super) entries: BTreeSet<u16>,
}

/// How a player closed a gump. It names only controls that the gump had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    button: Option<u16>,
    switches: BTreeSet<u16>,
    entries: BTreeMap<u16, String>,
}

impl Answer {
    /// The button pressed, or `None` if the gump was just closed.
    pub fn button(&self) -> Option<u16> {
        self.button
    }

    /// Whether a check box or a radio button is on.
    pub fn is_on(&self, switch: u16) -> bool {
        self.switches.contains(&switch)
    }

    /// What was typed in a text entry, on one line.
    pub fn text(&self, entry: u16) -> &str {
        self.entries.get(&entry).map_or("", String::as_str)
    }
}

impl Controls {
    pub(crate) fn check(&self, reply: &AnswerGump<'_>) -> Option<Answer> {
        if reply.switches.len() > self.switches.len() || reply.entries.len() > self.entries.len() {
            return None;
        }
        let known =
            |ids: &BTreeSet<u16>, id: u32| u16::try_from(id).ok().filter(|id| ids.contains(id));
        let entries = reply.entries.iter().map(|entry| {
            Some((known(&self.entries, entry.id.into())?, text::one_line(entry.text)))
        });
        Some(Answer {
            button: if reply.button == 0 {
                None
            } else {
                Some(known(&self.buttons, reply.button)?)
            },
            switches: reply
                .switches
                .iter()
                .map(|id| known(&self.switches, id))
                .collect::<Option<_>>()?,
            entries: entries.collect::<Option<_>>()?,
        })
    }
}
