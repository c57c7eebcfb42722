//! Going unseen.

use runewire_core::wire::Serial;
use serde::{Deserialize, Serialize};

use super::arguments::yes_or_no;
use crate::event::{Entered, RankChanged};
use crate::{Context, Order, Outcome, Player, Rules, Saved};

/// Tells hiding by this command, which ends with the rank, from that of a game's own skill.
#[derive(Serialize, Deserialize)]
struct HiddenAsStaff;

impl Saved for HiddenAsStaff {
    const KEY: &str = "runewire.hidden_as_staff";
}

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<Entered>(Order::Normal, |cx, entered| reveal_if_demoted(cx, entered.mobile));
    rules.on_event::<RankChanged>(Order::Normal, |cx, rank| reveal_if_demoted(cx, rank.mobile));
}

pub(super) fn hide(player: &mut Player<'_>, wish: &str) -> Outcome {
    let is_hidden = if wish.is_empty() { !player.mobile().is_hidden } else { yes_or_no(wish)? };
    set_hidden(player, is_hidden);
    Ok(())
}

fn reveal_if_demoted(cx: &mut Context<'_>, character: Serial) {
    if cx.saved::<HiddenAsStaff>(character).is_some()
        && let Some(mut player) = cx.player(character).filter(|player| !player.is_staff())
    {
        set_hidden(&mut player, false);
    }
}

fn set_hidden(player: &mut Player<'_>, is_hidden: bool) {
    let serial = player.serial();
    player.change_character(|character| character.is_hidden = is_hidden);
    match is_hidden {
        true => player.set_saved(serial, HiddenAsStaff),
        false => _ = player.remove_saved::<HiddenAsStaff>(serial),
    }
    player.tell(if is_hidden { "Only staff can see you now." } else { "All can see you now." });
}
