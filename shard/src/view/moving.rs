//! Steps and teleports, as the mobile's own player and everyone else sees them.

use runewire_core::packet::world::{RemoveEntity, ServerChange};
use runewire_core::wire::Serial;

use super::sight::{Onlookers, ids};
use super::{Presenter, Viewer};
use crate::world::{Gait, Mobile, Position};

impl Presenter<'_> {
    #[inline]
    pub(super) fn mobile_moved(&mut self, serial: Serial, from: Position, gait: Gait) {
        let Some(mobile) = self.world.mobile(serial).filter(|mobile| mobile.is_present()) else {
            return;
        };
        let own = self.view.sight.viewer(serial);
        if let Some(viewer) = own {
            self.view.sight.move_viewer(viewer, from, mobile.position);
        }
        match gait {
            Gait::Teleport => self.teleported(mobile, own, from),
            Gait::OwnStep | Gait::ForcedStep => self.stepped(mobile, own, from, gait),
        }
    }

    /// It allocates nothing.
    fn stepped(&mut self, mobile: &Mobile, own: Option<Viewer>, from: Position, gait: Gait) {
        let mut onlookers = std::mem::take(&mut self.view.onlookers);
        self.view.sight.find_onlookers(mobile, from.at, &mut onlookers);
        let Onlookers { still, gained, lost } = &mut onlookers;
        self.redraw(still, mobile);
        self.network.broadcast_to(lost, |_| Some(RemoveEntity { serial: mobile.serial }.into()));
        self.introduce(gained, mobile);
        [still, gained, lost].into_iter().for_each(Vec::clear);
        self.view.onlookers = onlookers;

        let Some(viewer) = own else { return };
        if gait == Gait::ForcedStep {
            self.send_position(viewer);
        }
        let (old, new) = (viewer.field(from), viewer.field(mobile.position));
        for area in old.beyond(new).into_iter().flatten() {
            self.forget_mobiles_in(viewer, area, |_| true);
        }
        for area in new.beyond(old).into_iter().flatten() {
            self.show_all_in(viewer, area, |_| true);
        }
    }

    fn teleported(&mut self, mobile: &Mobile, own: Option<Viewer>, from: Position) {
        let (serial, to) = (mobile.serial, mobile.position);
        let left_behind =
            self.view.sight.seeing_at(mobile, from).filter(|viewer| viewer.serial != serial);
        self.network.broadcast(ids(left_behind), RemoveEntity { serial });
        if let Some(viewer) = own {
            let (old, new) = (viewer.field(from), viewer.field(to));
            self.close_concealed(viewer);
            self.forget_all_in(viewer, old, |at| !new.contains(from.facet, at));
            if to.facet != from.facet {
                self.send_facet(viewer);
            }
            self.send_position(viewer);
            if to.facet != from.facet {
                self.network
                    .send(viewer.id, ServerChange { at: to.at, area: self.map_area(to.facet) });
                self.send_light(viewer);
            }
            self.show_surroundings(viewer);
        }
        self.mobile_appeared(serial);
    }
}
