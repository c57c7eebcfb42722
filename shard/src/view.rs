//! How mobiles and items look on the wire. Nothing here allocates, since a step may call it.

use std::hash::{BuildHasher, Hash};

use runewire_core::packet::ServerPacket;
use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::item::{ItemFlags, WorldItem, WorldItemOld, WornItem};
use runewire_core::packet::mobile::{
    self, Equipment, HealthBarKind, HealthBars, HealthBarsEnhanced, MobileFlags, MobileIncoming,
    MobileMoving, Notoriety, PlayerUpdate,
};
use runewire_core::packet::tooltip::TooltipRevision;
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Graphic, Hue, Serial};
use runewire_core::{Capabilities, Capability};
use runewire_hub::Network;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Item, Mobile, Place, Position, World};

pub(crate) const NOTORIETY: Notoriety = Notoriety::INNOCENT;
/// The colour of system messages and of items' names.
pub(crate) const GREY: Hue = Hue(0x3B2);

/// Set in an announced revision and clear in the tooltip's own, as clients expect.
const ANNOUNCED: u32 = 0x4000_0000;
/// Older clients have no art from here on, and their packet for the ground has no room for it.
const END_OF_OLD_ART: Graphic = Graphic(0x4000);

fn flags(mobile: &Mobile, caps: Capabilities) -> MobileFlags {
    // From the version that has health bars, this bit means flying.
    let is_green = mobile.health_bar.is_green && !caps.has(Capability::HEALTH_BARS);
    MobileFlags::NONE
        .with(MobileFlags::FEMALE, mobile.is_female())
        .with(MobileFlags::WAR_MODE, mobile.is_at_war)
        .with(MobileFlags::POISONED, is_green)
        .with(MobileFlags::INVULNERABLE, mobile.health_bar.is_yellow)
        // Or the client itself would refuse to walk through other players.
        .with(MobileFlags::IGNORES_MOBILES, true)
}

pub(crate) fn moving(mobile: &Mobile, caps: Capabilities) -> MobileMoving {
    let Mobile { serial, body, hue, position: Position { at, direction, .. }, .. } = *mobile;
    MobileMoving {
        serial,
        body,
        at,
        direction,
        hue,
        flags: flags(mobile, caps),
        notoriety: NOTORIETY,
    }
}

pub(crate) fn player_update(mobile: &Mobile, caps: Capabilities) -> PlayerUpdate {
    let MobileMoving { serial, body, at, direction, hue, flags, .. } = moving(mobile, caps);
    PlayerUpdate { serial, body, hue, flags, at, direction, ..PlayerUpdate::default() }
}

/// Shows a mobile, with what it wears, to clients that did not have it in view.
pub(crate) fn show_mobile(
    network: &mut Network,
    to: &[ConnectionId],
    world: &World,
    mobile: &Mobile,
) {
    if to.is_empty() {
        return;
    }
    let equipment: SmallVec<[_; 32]> = world
        .equipment(mobile.serial)
        .map(|(layer, item)| Equipment {
            serial: item.serial,
            graphic: item.graphic,
            layer,
            hue: item.hue,
        })
        .collect();
    network.broadcast_with(to.iter().copied(), |caps| {
        Some(
            MobileIncoming { mobile: moving(mobile, caps), equipment: equipment[..].into() }.into(),
        )
    });
    show_health_bar(network, to, mobile);
    announce(network, to, mobile.serial, mobile_revision(mobile));
}

pub(crate) fn show_health_bar(network: &mut Network, to: &[ConnectionId], mobile: &Mobile) {
    let bars = [
        mobile::HealthBar {
            kind: HealthBarKind::POISONED,
            level: mobile.health_bar.is_green.into(),
        },
        mobile::HealthBar {
            kind: HealthBarKind::INVULNERABLE,
            level: mobile.health_bar.is_yellow.into(),
        },
    ];
    let (serial, bars) = (mobile.serial, bars[..].into());
    network.broadcast_with(to.iter().copied(), |caps| match caps.has(Capability::ENHANCED) {
        true => Some(HealthBarsEnhanced { serial, bars }.into()),
        false => caps.has(Capability::HEALTH_BARS).then_some(HealthBars { serial, bars }.into()),
    });
}

/// Shows an item where it is. One on a cursor is shown to nobody.
pub(crate) fn show_item(network: &mut Network, to: &[ConnectionId], item: &Item) {
    network.broadcast_with(to.iter().copied(), |caps| item_packet(item, caps));
    announce_item(network, to, item);
}

fn item_packet(item: &Item, caps: Capabilities) -> Option<ServerPacket<'static>> {
    let Item { serial, graphic, hue, amount, .. } = *item;
    match item.place {
        Place::Ground { at, .. } => {
            let flags = ItemFlags::NONE.with(ItemFlags::MOVABLE, item.kind.is_movable);
            let lying =
                WorldItem { serial, graphic, amount, at, hue, flags, ..WorldItem::default() };
            match caps.has(Capability::NEW_WORLD_ITEMS) {
                true => Some(lying.into()),
                false => (graphic < END_OF_OLD_ART).then(|| WorldItemOld::from(lying).into()),
            }
        }
        Place::Inside { .. } => contained(item).map(Into::into),
        Place::Worn { mobile, layer } => {
            Some(WornItem { serial, graphic, layer, mobile, hue, ..WornItem::default() }.into())
        }
        Place::Held { .. } => None,
    }
}

pub(crate) fn contained(item: &Item) -> Option<ContainerItem> {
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

pub(crate) fn announce_item(network: &mut Network, to: &[ConnectionId], item: &Item) {
    announce(network, to, item.serial, item_revision(item));
}

fn announce(network: &mut Network, to: &[ConnectionId], serial: Serial, revision: u32) {
    let packet = TooltipRevision { serial, revision: revision | ANNOUNCED };
    network.broadcast_with(to.iter().copied(), |caps| {
        caps.has(Capability::TOOLTIP_REVISIONS).then_some(packet.into())
    });
}

/// A hash of all that the tooltip shows, so that it changes with it and needs no storing.
pub(crate) fn item_revision(item: &Item) -> u32 {
    let cover = item.book.as_ref().map(|book| (&book.title, &book.author));
    revision((&item.kind.name, item.kind.weight, item.kind.bonus, item.amount, cover))
}

pub(crate) fn mobile_revision(mobile: &Mobile) -> u32 {
    revision(&mobile.name)
}

fn revision(shown: impl Hash) -> u32 {
    FxBuildHasher.hash_one(shown) as u32 % ANNOUNCED
}
