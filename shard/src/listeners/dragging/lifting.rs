//! What may be lifted.

use runewire_core::intent::Lift;
use runewire_core::packet::item::LiftRefusal;
use runewire_core::wire::Layer;

use super::{animate, is_fixed};
use crate::{Item, Place, Player, Weight};

/// Why a lift is refused: the client's own message, and perhaps one of ours.
pub(super) struct NoLift(pub(super) LiftRefusal, pub(super) Option<&'static str>);

impl<T: Into<LiftRefusal>> From<T> for NoLift {
    fn from(reason: T) -> Self {
        Self(reason.into(), None)
    }
}

pub(super) fn try_lift(
    player: &mut Player<'_>,
    &Lift { item: serial, amount, .. }: &Lift,
) -> Result<(), NoLift> {
    // Another listener may have stopped the drop that would have ended the last drag.
    player.put_back();
    let item = player.reach(serial)?;
    player.reach_place(item.place)?;
    if !item.is_movable || matches!(item.place, Place::Worn { layer, .. } if is_fixed(layer)) {
        return Err(LiftRefusal::CANNOT_LIFT.into());
    }
    let (amount, origin) = (amount.max(1).min(item.amount), item.place);
    check_room_and_strength(player, item, amount)?;
    player.lift(serial, amount).map_err(|_| LiftRefusal::CANNOT_LIFT)?;
    animate(player, serial, origin, Place::Held { mobile: player.serial() });
    Ok(())
}

/// Others can fill the place that an item came from, so only the backpack is a sure way back.
fn check_room_and_strength(player: &Player<'_>, item: &Item, amount: u16) -> Result<(), NoLift> {
    let (world, me) = (player.world(), player.serial());
    let is_own = |is_apart: fn(&Item) -> bool| {
        world.owner(item.place) == Some(me) && !world.containers_around(item.place).any(is_apart)
    };
    let room = world.worn(me, Layer::BACKPACK).map_or(0, |pack| world.room_in(pack.serial));
    if room == 0 && !is_own(|outer| outer.kind.is_concealed) {
        return Err(NoLift(LiftRefusal::SILENT, Some("Your backpack is full.")));
    }
    let weight = item.kind.weight.times(amount) + world.weight_within(item.serial);
    if !world.can_carry(me, weight, Weight::default()) && !is_own(|outer| outer.kind.is_storage) {
        return Err(NoLift(LiftRefusal::SILENT, Some("That is too heavy for you to carry.")));
    }
    Ok(())
}
