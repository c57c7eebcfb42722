//! Single and double clicks, paperdolls, containers and context menus.

use runewire_core::intent::{Look, ShowContextMenu, ShowPaperdoll, Use};
use runewire_core::wire::{Cliloc, Layer, Serial};

use crate::event::MobileUsed;
use crate::{Access, MenuOffer, Misfit, Order, OutOfReach, Outcome, Player, Rules};

const OPEN_PAPERDOLL: Cliloc = Cliloc(3_006_123);
const OPEN_BACKPACK: Cliloc = Cliloc(3_006_145);
const USE: Cliloc = Cliloc(3_006_132);

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Look>(Order::Normal, |player, look| player.show_label(look.serial));
    rules.on_intent::<ShowPaperdoll>(Order::Normal, |player, request| {
        player.show_paperdoll(request.mobile)
    });
    rules.on_intent::<Use>(Order::Normal, |player, click| {
        let outcome = double_click(player, click.serial);
        player.report(outcome);
    });
    rules.on_event::<MobileUsed>(Order::Last, |cx, used| {
        if let Some(mut player) = cx.player(used.player).filter(|p| has_paperdoll(p, used.mobile)) {
            player.show_paperdoll(used.mobile);
        }
    });
    rules.on_use("container", open_container);

    rules.on_intent::<ShowContextMenu>(Order::Normal, |player, request| {
        player.offer_menu(request.serial)
    });
    rules.add_menu_offer(MenuOffer::new(OPEN_PAPERDOLL, has_paperdoll, |player, mobile| {
        player.show_paperdoll(mobile);
        Ok(())
    }));
    rules.add_menu_offer(MenuOffer::new(
        OPEN_BACKPACK,
        |player, serial| serial == player.serial() && backpack(player).is_some(),
        |player, _| double_click(player, backpack(player).ok_or(Misfit::Missing)?),
    ));
    rules.add_menu_offer(MenuOffer::new(USE, |_, serial| serial.is_item(), double_click));
}

fn double_click(player: &mut Player<'_>, serial: Serial) -> Outcome {
    Ok(player.double_click(serial)?)
}

fn has_paperdoll(player: &Player<'_>, serial: Serial) -> bool {
    player.see_mobile(serial).is_some_and(|mobile| mobile.kind().is_none() || mobile.is_person())
}

fn backpack(player: &Player<'_>) -> Option<Serial> {
    player.world().worn(player.serial(), Layer::BACKPACK).map(|backpack| backpack.serial)
}

fn open_container(player: &mut Player<'_>, serial: Serial) -> Outcome {
    // A client that names a bag in a chest which it never opened must not be lent that bag.
    player.see_item(serial).ok_or(OutOfReach::Missing)?;
    Ok(player.open_container(serial, Access::Usual)?)
}
