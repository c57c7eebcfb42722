//! How mobiles and items look on the wire. Nothing here allocates, since a step may call it.

use runewire_core::packet::ServerPacket;
use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::item::{ItemFlags, WorldItem, WorldItemOld, WornItem};
use runewire_core::packet::mobile::{MobileFlags, MobileMoving, Notoriety, PlayerUpdate};
use runewire_core::wire::{Graphic, Hue};
use runewire_core::{Capabilities, Capability};

use crate::terrain::Terrain;
use crate::world::{Item, Mobile, Place, Position, Post};

/// The colour of system messages and of items' names.
pub(crate) const GREY: Hue = Hue(0x3B2);

/// Older clients have no art from here on, and their packet for the ground has no room for it.
const END_OF_OLD_ART: Graphic = Graphic(0x4000);
/// What they are shown in place of such an item that stops a step: a stone post.
const OLD_OBSTACLE: Graphic = Graphic(0x0080);
const POST: Graphic = Graphic(0x0EB0);

fn flags(mobile: &Mobile, caps: Capabilities) -> MobileFlags {
    // From the version that has health bars, this bit means flying.
    let is_green = mobile.health_bar.is_green && !caps.has(Capability::HEALTH_BARS);
    MobileFlags::NONE
        .with(MobileFlags::FEMALE, mobile.is_female())
        .with(MobileFlags::WAR_MODE, mobile.is_at_war)
        .with(MobileFlags::FROZEN, mobile.is_frozen)
        .with(MobileFlags::HIDDEN, mobile.is_hidden)
        .with(MobileFlags::POISONED, is_green)
        .with(MobileFlags::INVULNERABLE, mobile.health_bar.is_yellow)
        // Or the client itself would refuse to walk through other players.
        .with(MobileFlags::IGNORES_MOBILES, true)
}

pub(super) fn moving(mobile: &Mobile, caps: Capabilities) -> MobileMoving {
    let Mobile { serial, body, hue, position: Position { at, direction, .. }, .. } = *mobile;
    MobileMoving {
        serial,
        body,
        at,
        direction,
        hue,
        flags: flags(mobile, caps),
        notoriety: mobile.notoriety,
    }
}

pub(super) fn player_update(mobile: &Mobile, caps: Capabilities) -> PlayerUpdate {
    let MobileMoving { serial, body, at, direction, hue, flags, .. } = moving(mobile, caps);
    PlayerUpdate { serial, body, hue, flags, at, direction, ..PlayerUpdate::default() }
}

/// An item where it is. One on a cursor has no packet.
pub(super) fn item(
    item: &Item,
    terrain: &dyn Terrain,
    caps: Capabilities,
) -> Option<ServerPacket<'static>> {
    let Item { serial, graphic, hue, amount, .. } = *item;
    match item.place {
        Place::Ground { at, .. } => {
            let flags = ItemFlags::NONE.with(ItemFlags::MOVABLE, item.is_movable);
            let lying =
                WorldItem { serial, graphic, amount, at, hue, flags, ..WorldItem::default() };
            if caps.has(Capability::NEW_WORLD_ITEMS) {
                return Some(lying.into());
            }
            let graphic = old_art(item, terrain)?;
            Some(WorldItemOld::from(WorldItem { graphic, ..lying }).into())
        }
        Place::Inside { .. } => contained(item).map(Into::into),
        Place::Worn { mobile, layer } => {
            Some(WornItem { serial, graphic, layer, mobile, hue, ..WornItem::default() }.into())
        }
        Place::Held { .. } => None,
    }
}

fn old_art(item: &Item, terrain: &dyn Terrain) -> Option<Graphic> {
    if item.graphic < END_OF_OLD_ART {
        return Some(item.graphic);
    }
    let is_impassable = terrain.tile(item.graphic).is_some_and(|tile| tile.impassable);
    (is_impassable || item.kind.is_solid).then_some(OLD_OBSTACLE)
}

pub(super) fn contained(item: &Item) -> Option<ContainerItem> {
    let Item { serial, graphic, hue, amount, place: Place::Inside { container, x, y }, .. } = *item
    else {
        return None;
    };
    Some(ContainerItem {
        serial,
        graphic,
        amount,
        x,
        y,
        container,
        hue,
        ..ContainerItem::default()
    })
}

/// Clients take posts for items in the board, and then ask for the summary of each.
pub(crate) fn post_as_item(post: &Post) -> ContainerItem {
    ContainerItem {
        serial: post.serial,
        graphic: POST,
        amount: 1,
        container: post.board,
        ..ContainerItem::default()
    }
}

/// The colour in which a mobile's name is shown.
pub(crate) fn name_hue(notoriety: Notoriety) -> Hue {
    match notoriety {
        Notoriety::INNOCENT => Hue(0x59),
        Notoriety::ALLY => Hue(0x3F),
        Notoriety::ENEMY => Hue(0x90),
        Notoriety::MURDERER => Hue(0x22),
        Notoriety::INVULNERABLE => Hue(0x35),
        _ => GREY,
    }
}
