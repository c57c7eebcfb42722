//! Single and double clicks, paperdolls, containers and context menus.

use runewire_core::intent::{Look, ShowContextMenu, ShowPaperdoll, Use};
use runewire_core::packet::container::{ContainerContents, OpenContainer};
use runewire_core::packet::mobile::{Paperdoll, PaperdollFlags};
use runewire_core::packet::speech::{SpeechKind, UnicodeMessage};
use runewire_core::wire::{Cliloc, Hue, Layer, Serial};

use crate::hooks::Call;
use crate::{Context, Misfit, Order::Normal, Outcome, Player, Rules, view};

const OPEN_PAPERDOLL: Cliloc = Cliloc(3_006_123);
const OPEN_BACKPACK: Cliloc = Cliloc(3_006_145);
const USE: Cliloc = Cliloc(3_006_132);

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Look>(Normal, |player, look| show_name(player, look.serial));
    rules.on_intent::<ShowPaperdoll>(Normal, |player, request| {
        show_paperdoll(player, request.mobile)
    });
    rules.on_intent::<Use>(Normal, |player, click| {
        let outcome = double_click(player, click.serial);
        player.report(outcome);
    });
    rules.on_intent::<ShowContextMenu>(Normal, |player, request| {
        show_context_menu(player, request.serial)
    });
    rules.on_use("container", open_container);
}

fn show_name(player: &mut Player<'_>, serial: Serial) {
    const INNOCENT_BLUE: Hue = Hue(0x59);

    let (label, name, hue) = match (player.see_mobile(serial), player.see_item(serial)) {
        (Some(mobile), _) => (mobile.name.clone(), mobile.name.clone(), INNOCENT_BLUE),
        (None, Some(item)) => (item.label(), String::new(), view::GREY),
        (None, None) => return,
    };
    let (name, text) = (name.as_str().into(), label.as_str().into());
    player.send(UnicodeMessage {
        serial,
        kind: SpeechKind::LABEL,
        hue,
        name,
        text,
        ..UnicodeMessage::default()
    });
}

fn double_click(player: &mut Player<'_>, serial: Serial) -> Outcome {
    if serial.is_mobile() {
        show_paperdoll(player, serial);
    } else {
        let call = Call::Use { item: player.reach(serial)?.serial, player: player.serial() };
        player.defer(call);
    }
    Ok(())
}

fn show_paperdoll(player: &mut Player<'_>, serial: Serial) {
    let Some(mobile) = player.see_mobile(serial) else { return };
    let flags = PaperdollFlags::NONE
        .with(PaperdollFlags::WAR_MODE, mobile.is_at_war)
        .with(PaperdollFlags::CAN_LIFT, serial == player.serial());
    let title = mobile.name.clone();
    player.send(Paperdoll { serial, title: title.as_str().into(), flags });
}

fn open_container(player: &mut Player<'_>, serial: Serial) -> Outcome {
    let gump = player.reach(serial)?.kind.container_gump.ok_or(Misfit::NotAContainer)?;
    player.session().note_opened(serial);
    // In this order, as opening empties the client's copy.
    player.send(OpenContainer { serial, gump, ..OpenContainer::default() });
    let items: Vec<_> = player.world().contents(serial).filter_map(view::contained).collect();
    player.send(ContainerContents { items: items[..].into() });
    let id = player.id();
    let Context { shard, network } = &mut ***player;
    shard.world.contents(serial).for_each(|item| view::announce_item(network, &[id], item));
    Ok(())
}

fn show_context_menu(player: &mut Player<'_>, serial: Serial) {
    let backpack = player.world().worn(serial, Layer::BACKPACK).map(|backpack| backpack.serial);
    // Each entry is a double click on something.
    let entries = match backpack {
        _ if !player.can_see(serial) => return,
        Some(backpack) if serial == player.serial() => {
            vec![(OPEN_PAPERDOLL, serial), (OPEN_BACKPACK, backpack)]
        }
        _ if serial.is_mobile() => vec![(OPEN_PAPERDOLL, serial)],
        _ => vec![(USE, serial)],
    };
    let (labels, targets): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    player.show_context_menu(serial, &labels, move |player, index| {
        double_click(player, targets[index])
    });
}
