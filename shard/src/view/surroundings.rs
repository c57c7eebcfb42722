//! What one player is sent of where it is.

use runewire_core::packet::extended::{MapPatch, ServerCommand};
use runewire_core::packet::world::{MapArea, RemoveEntity};
use runewire_core::wire::{Facet, Layer, Point};

use super::{Presenter, Viewer, packets};
use crate::area::Area;

impl Presenter<'_> {
    /// Shows a player itself and everything in its view.
    pub(crate) fn show_surroundings(&mut self, viewer: Viewer) {
        let me = self.world.played(viewer.serial);
        self.introduce(&[viewer.id.into()], me);
        self.show_all_in(viewer, viewer.field(me.position), |_| true);
        self.lend_again(viewer);
    }

    /// Gives a player another view range, or makes it staff or not.
    pub(crate) fn change_viewer(&mut self, new: Viewer) {
        let Some(old) = self.view.sight.viewer(new.serial) else { return };
        let position = self.world.played(new.serial).position;
        let (before, after) = (old.field(position), new.field(position));
        let is_same_rank = old.is_staff == new.is_staff;
        self.forget_all_in(old, before, |at| !is_same_rank || !after.contains(position.facet, at));
        self.view.sight.set_viewer(new, position);
        self.show_all_in(new, after, |at| !is_same_rank || !before.contains(position.facet, at));
    }

    /// Shows a player what it sees in an area, on the tiles that `is_wanted` picks.
    #[inline]
    pub(super) fn show_all_in(
        &mut self,
        viewer: Viewer,
        area: Area,
        is_wanted: impl Fn(Point) -> bool,
    ) {
        let world = self.world;
        world.mobiles_in(area).for_each(|other| {
            if other.serial != viewer.serial
                && viewer.notices(other)
                && is_wanted(other.position.at)
            {
                self.introduce(&[viewer.id.into()], other);
            }
        });
        world.lying_in(area).for_each(|(at, item)| {
            if viewer.notices_lying(item) && is_wanted(at) {
                self.draw_item(&[viewer.id.into()], item);
            }
        });
    }

    /// Clients drop the items that a step leaves behind, and keep a mobile's health bar unless told.
    #[inline]
    pub(super) fn forget_mobiles_in(
        &mut self,
        viewer: Viewer,
        area: Area,
        is_lost: impl Fn(Point) -> bool,
    ) {
        self.world.mobiles_in(area).for_each(|other| {
            if other.serial != viewer.serial && viewer.notices(other) && is_lost(other.position.at)
            {
                self.network.send(viewer.id, RemoveEntity { serial: other.serial });
            }
        });
    }

    pub(super) fn forget_all_in(
        &mut self,
        viewer: Viewer,
        area: Area,
        is_lost: impl Fn(Point) -> bool,
    ) {
        self.forget_mobiles_in(viewer, area, &is_lost);
        for (at, item) in self.world.lying_in(area) {
            if viewer.notices_lying(item) && is_lost(at) {
                self.network.send(viewer.id, RemoveEntity { serial: item.serial });
            }
        }
    }

    /// Tells the client where it is, which also restarts its step numbers.
    pub(crate) fn send_position(&mut self, viewer: Viewer) {
        let me = self.world.played(viewer.serial);
        self.network
            .broadcast_with([viewer.id], |caps| Some(packets::player_update(me, caps).into()));
    }

    pub(crate) fn send_facet(&mut self, viewer: Viewer) {
        let facet = self.world.played(viewer.serial).position.facet;
        self.network.send(viewer.id, ServerCommand::MapChange { facet });
        self.send_patches(viewer);
        self.send_season(viewer);
    }

    /// A client applies the `dif` files only as far as it is told to, and the terrain has them all.
    fn send_patches(&mut self, viewer: Viewer) {
        /// Every client expects so many.
        const FEWEST_MAPS: usize = 4;

        let maps = [0, 1, 2, 3, 4, 5].map(|facet| {
            let counts = self.terrain.patches(Facet(facet));
            // ClassicUO takes the first number for the land, whatever servers call it.
            MapPatch { static_blocks: counts.land, land_blocks: counts.statics }
        });
        let patched = maps.iter().rposition(|map| *map != MapPatch::default());
        let maps = &maps[..patched.map_or(0, |last| last + 1).max(FEWEST_MAPS)];
        self.network.send(viewer.id, ServerCommand::MapPatches { maps: maps.into() });
    }

    /// A rider's client steps twice as fast, which its connection must allow.
    pub(crate) fn set_pace(&mut self, viewer: Viewer) {
        let is_mounted = self.world.worn(viewer.serial, Layer::MOUNT).is_some();
        if let Some(connection) = self.network.connection_mut(viewer.id) {
            connection.set_mounted(is_mounted);
        }
    }

    pub(crate) fn map_area(&self, facet: Facet) -> MapArea {
        let whole = |width, height| MapArea { x: 0, y: 0, width, height };
        self.terrain
            .size(facet)
            .map_or_else(MapArea::default, |size| whole(size.width, size.height))
    }
}
