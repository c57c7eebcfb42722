//! Tooltips. Their revisions are announced wherever a thing is shown.

use std::hash::{BuildHasher, Hash};

use runewire_core::Capability;
use runewire_core::packet::tooltip::{Property, Tooltip, TooltipRevision};
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Cliloc, Serial};
use runewire_hub::Recipient;
use rustc_hash::FxBuildHasher;

use super::Presenter;
use crate::text::{cliloc_argument, cut_to};
use crate::world::{Item, Mobile};

/// Set in an announced revision and clear in the tooltip's own, as clients expect.
const ANNOUNCED: u32 = 0x4000_0000;
/// Far more than a client shows, and far less than a packet holds.
const LONGEST_TEXT: usize = 4000;

const ANY_TEXT: Cliloc = Cliloc(1_042_971);
/// A client shows each cliloc once, so all further free text goes in one other.
const MORE_TEXT: Cliloc = Cliloc(1_070_722);
const PREFIX_NAME_SUFFIX: Cliloc = Cliloc(1_050_045);
const WEIGHS_ONE_STONE: Cliloc = Cliloc(1_072_788);
const WEIGHS_STONES: Cliloc = Cliloc(1_072_789);
const STRENGTH_BONUS: Cliloc = Cliloc(1_060_485);
const DEXTERITY_BONUS: Cliloc = Cliloc(1_060_409);
const INTELLIGENCE_BONUS: Cliloc = Cliloc(1_060_432);

impl Presenter<'_> {
    /// Sends the tooltip of a mobile or an item.
    pub(crate) fn send_tooltip(&mut self, to: ConnectionId, serial: Serial) {
        let (revision, lines) = match (self.world.mobile(serial), self.world.item(serial)) {
            (Some(mobile), _) => (
                mobile_revision(mobile),
                vec![(PREFIX_NAME_SUFFIX, format!(" \t{}\t ", cliloc_argument(&mobile.name)))],
            ),
            (None, Some(item)) => (item_revision(item), describe(item)),
            (None, None) => return,
        };
        let properties: Vec<_> = (lines.iter())
            .map(|(cliloc, text)| Property {
                cliloc: *cliloc,
                arguments: cut_to(text, LONGEST_TEXT),
            })
            .collect();
        self.network.send(to, Tooltip { serial, revision, properties: properties[..].into() });
    }

    pub(super) fn announce_item(&mut self, to: &[Recipient], item: &Item) {
        self.announce(to, item.serial, item_revision(item));
    }

    pub(super) fn announce_mobile(&mut self, to: &[Recipient], mobile: &Mobile) {
        self.announce(to, mobile.serial, mobile_revision(mobile));
    }

    fn announce(&mut self, to: &[Recipient], serial: Serial, revision: u32) {
        let packet = TooltipRevision { serial, revision: revision | ANNOUNCED };
        self.network.broadcast_to(to, |caps| {
            caps.has(Capability::TOOLTIP_REVISIONS).then_some(packet.into())
        });
    }
}

/// A hash of all that the tooltip shows, so that it changes with it and needs no storing.
fn item_revision(item: &Item) -> u32 {
    let (kind, cover) = (&item.kind, item.book().map(|book| (&book.title, &book.author)));
    revision((&kind.name, kind.weight, kind.bonus, item.amount, cover, item.name(), item.tooltip()))
}

fn mobile_revision(mobile: &Mobile) -> u32 {
    revision(&mobile.name)
}

fn revision(shown: impl Hash) -> u32 {
    FxBuildHasher.hash_one(shown) as u32 % ANNOUNCED
}

fn describe(item: &Item) -> Vec<(Cliloc, String)> {
    let mut lines = vec![(ANY_TEXT, cliloc_argument(&item.label()))];
    let author = item.book().filter(|book| !book.author.is_empty());
    let author = author.map(|book| format!("by {}", book.author));
    let more: Vec<_> =
        author.iter().chain(item.tooltip()).map(|line| cliloc_argument(line)).collect();
    if !more.is_empty() {
        lines.push((MORE_TEXT, more.join("\n")));
    }
    match item.weight().stones() {
        0 => {}
        1 => lines.push((WEIGHS_ONE_STONE, "1".into())),
        stones => lines.push((WEIGHS_STONES, stones.to_string())),
    }
    let bonus = item.kind.bonus;
    let bonuses = [
        (STRENGTH_BONUS, bonus.strength),
        (DEXTERITY_BONUS, bonus.dexterity),
        (INTELLIGENCE_BONUS, bonus.intelligence),
    ];
    lines.extend(
        bonuses
            .into_iter()
            .filter(|(_, points)| *points != 0)
            .map(|(cliloc, points)| (cliloc, points.to_string())),
    );
    lines
}
