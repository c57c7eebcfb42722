//! The one way by which a change reaches the store, the clients and the listeners.

use runewire_core::wire::Serial;

use super::Context;
use super::areas::Areas;
use super::calls::Calls;
use super::state::State;
use crate::event;
use crate::view::Presenter;
use crate::world::{Change, End, Gait, Position, World};

impl Context<'_> {
    /// Changes the world, and publishes what that changed.
    #[inline]
    pub(crate) fn change<R>(&mut self, edit: impl FnOnce(&mut World) -> R) -> R {
        let result = edit(&mut self.shard.world);
        self.publish();
        result
    }

    fn publish(&mut self) {
        let State { world, view, terrain, saver, timers, calls, areas, .. } = self.shard;
        world.drain_changes(|world, change| {
            saver.note(&change);
            Presenter { view, world, terrain: &**terrain, network: self.network }.show(&change);
            if let Some(gone) = departed(&change) {
                timers.end_those_of(gone);
            }
            tell_listeners(calls, areas, world, change);
        });
    }

    pub(crate) fn presenter(&mut self) -> Presenter<'_> {
        let State { world, view, terrain, .. } = self.shard;
        Presenter { view, world, terrain: &**terrain, network: self.network }
    }
}

fn departed(change: &Change) -> Option<Serial> {
    match change {
        Change::MobileVanished(serial) => Some(*serial),
        Change::MobileRemoved(mobile) => Some(mobile.serial),
        Change::ItemRemoved { item, .. } => Some(item.serial),
        _ => None,
    }
}

fn tell_listeners(calls: &mut Calls, areas: &Areas, world: &World, change: Change) {
    let position_of = |mobile| world.mobile(mobile).map(|mobile| mobile.position);
    match change {
        Change::MobileMoved { mobile, from, gait } => {
            moved(calls, areas, world, mobile, from, gait)
        }
        Change::MobileAppeared(mobile) => {
            match world.mobile(mobile).and_then(|mobile| mobile.kind()) {
                Some(_) => calls.emit(event::CreatureMade { mobile }),
                None => calls.emit(event::Entered { mobile }),
            }
            areas.tell_crossings(calls, mobile, None, position_of(mobile));
        }
        Change::MobileVanished(mobile) => {
            areas.tell_crossings(calls, mobile, position_of(mobile), None)
        }
        Change::MobileEdited { before } => {
            calls.emit(event::MobileChanged { mobile: before.serial, before })
        }
        Change::MobileRemoved(mobile) => {
            let from = mobile.is_present().then_some(mobile.position);
            areas.tell_crossings(calls, mobile.serial, from, None);
            calls.emit(event::MobileRemoved { mobile });
        }
        Change::ItemMade { item, split_from } => calls.emit(event::ItemMade { item, split_from }),
        Change::ItemMoved { item, from } => {
            let to = world.item(item).map_or(from, |item| item.place);
            calls.emit(event::ItemMoved { item, from, to });
        }
        Change::ItemEdited(item) => calls.emit(event::ItemChanged { item }),
        Change::ItemRemoved { item, end: End::MergedInto(into) } => {
            calls.emit(event::ItemMerged { item, into })
        }
        Change::ItemRemoved { item, .. } => calls.emit(event::ItemRemoved { item }),
        Change::MobileMade(_)
        | Change::ItemUncovered(_)
        | Change::PostAdded { .. }
        | Change::PostRemoved { .. }
        | Change::DataEdited(..) => {}
    }
}

#[inline]
fn moved(
    calls: &mut Calls,
    areas: &Areas,
    world: &World,
    mobile: Serial,
    from: Position,
    gait: Gait,
) {
    let Some(mover) = world.mobile(mobile).filter(|mover| mover.is_present()) else { return };
    let (to, is_step) = (mover.position, gait != Gait::Teleport);
    if is_step && from.at == to.at {
        return;
    }
    match mover.kind() {
        None => calls.emit(event::Moved { mobile, from, to, is_step }),
        Some(_) => calls.emit(event::CreatureMoved { mobile, from, to, is_step }),
    }
    areas.tell_crossings(calls, mobile, Some(from), Some(to));
}
