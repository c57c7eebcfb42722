//! Tooltips. Their revisions are announced wherever a thing is shown.

use runewire_core::intent::ShowTooltips;
use runewire_core::packet::tooltip::{Property, Tooltip};
use runewire_core::wire::{Cliloc, Serial};

use crate::text::cliloc_argument;
use crate::{Item, Order::Normal, Player, Rules, view};

/// Several times what a client asks for at once.
const MOST_PER_REQUEST: usize = 256;

const ANY_TEXT: Cliloc = Cliloc(1_042_971);
/// A client shows each cliloc once, so a second line of free text needs another.
const MORE_TEXT: Cliloc = Cliloc(1_070_722);
const PREFIX_NAME_SUFFIX: Cliloc = Cliloc(1_050_045);
const WEIGHS_ONE_STONE: Cliloc = Cliloc(1_072_788);
const WEIGHS_STONES: Cliloc = Cliloc(1_072_789);
const STRENGTH_BONUS: Cliloc = Cliloc(1_060_485);
const DEXTERITY_BONUS: Cliloc = Cliloc(1_060_409);
const INTELLIGENCE_BONUS: Cliloc = Cliloc(1_060_432);

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<ShowTooltips>(Normal, |player, request| {
        if request.serials().nth(MOST_PER_REQUEST).is_some() {
            return player.note_refusal("too many tooltips in one request");
        }
        request.serials().for_each(|serial| send_tooltip(player, serial));
    });
}

fn send_tooltip(player: &mut Player<'_>, serial: Serial) {
    let (revision, lines) = match (player.see_mobile(serial), player.see_item(serial)) {
        (Some(mobile), _) => (
            view::mobile_revision(mobile),
            vec![(PREFIX_NAME_SUFFIX, format!(" \t{}\t ", cliloc_argument(&mobile.name)))],
        ),
        (None, Some(item)) => (view::item_revision(item), describe(item)),
        (None, None) => return,
    };
    let properties: Vec<_> = lines
        .iter()
        .map(|(cliloc, text)| Property { cliloc: *cliloc, arguments: text.as_str().into() })
        .collect();
    player.send(Tooltip { serial, revision, properties: properties[..].into() });
}

fn describe(item: &Item) -> Vec<(Cliloc, String)> {
    let mut lines = vec![(ANY_TEXT, cliloc_argument(&item.label()))];
    if let Some(book) = item.book.as_ref().filter(|book| !book.author.is_empty()) {
        lines.push((MORE_TEXT, format!("by {}", cliloc_argument(&book.author))));
    }
    match item.kind.weight.times(item.amount).stones() {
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
