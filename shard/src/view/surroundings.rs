//! What one player is sent of where it is.

use runewire_core::packet::extended::{MapPatch, ServerCommand};
use runewire_core::packet::world::{MapArea, RemoveEntity};
use runewire_core::wire::{Facet, Layer, Point};

use super::{Eye, Presenter, packets};
use crate::area::Area;

impl Presenter<'_> {
    /// Shows a player itself and everything in its view.
    pub(crate) fn show_surroundings(&mut self, eye: Eye) {
        let me = self.world.played(eye.serial);
        self.introduce(&[eye.id.into()], me);
        self.show_all_in(eye, eye.field(me.position), |_| true);
        self.lend_again(eye);
    }

    /// Gives a player another view range, or makes it staff or not.
    pub(crate) fn change_eye(&mut self, new: Eye) {
        let Some(old) = self.view.sight.eye(new.serial) else { return };
        let position = self.world.played(new.serial).position;
        let (before, after) = (old.field(position), new.field(position));
        let is_same_rank = old.is_staff == new.is_staff;
        self.forget_all_in(old, before, |at| !is_same_rank || !after.contains(position.facet, at));
        self.view.sight.set_eye(new, position);
        self.show_all_in(new, after, |at| !is_same_rank || !before.contains(position.facet, at));
    }

    /// Shows a player what it sees in an area, on the tiles that `is_wanted` picks.
    #[inline]
    pub(super) fn show_all_in(&mut self, eye: Eye, area: Area, is_wanted: impl Fn(Point) -> bool) {
        let world = self.world;
        world.mobiles_in(area).for_each(|other| {
            if other.serial != eye.serial && eye.notices(other) && is_wanted(other.position.at) {
                self.introduce(&[eye.id.into()], other);
            }
        });
        world.lying_in(area).for_each(|(at, item)| {
            if eye.notices_lying(item) && is_wanted(at) {
                self.draw_item(&[eye.id.into()], item);
            }
        });
    }

    /// Clients drop the items that a step leaves behind, and keep a mobile's health bar unless told.
    #[inline]
    pub(super) fn forget_mobiles_in(
        &mut self,
        eye: Eye,
        area: Area,
        is_lost: impl Fn(Point) -> bool,
    ) {
        self.world.mobiles_in(area).for_each(|other| {
            if other.serial != eye.serial && eye.notices(other) && is_lost(other.position.at) {
                self.network.send(eye.id, RemoveEntity { serial: other.serial });
            }
        });
    }

    pub(super) fn forget_all_in(&mut self, eye: Eye, area: Area, is_lost: impl Fn(Point) -> bool) {
        self.forget_mobiles_in(eye, area, &is_lost);
        for (at, item) in self.world.lying_in(area) {
            if eye.notices_lying(item) && is_lost(at) {
                self.network.send(eye.id, RemoveEntity { serial: item.serial });
            }
        }
    }

    /// Tells the client where it is, which also restarts its step numbers.
    pub(crate) fn send_position(&mut self, eye: Eye) {
        let me = self.world.played(eye.serial);
        self.network.broadcast_with([eye.id], |caps| Some(packets::player_update(me, caps).into()));
    }

    pub(crate) fn send_facet(&mut self, eye: Eye) {
        let facet = self.world.played(eye.serial).position.facet;
        self.network.send(eye.id, ServerCommand::MapChange { facet });
        self.send_patches(eye);
        self.send_season(eye);
    }

    /// A client applies the `dif` files only as far as it is told to, and the terrain has them all.
    fn send_patches(&mut self, eye: Eye) {
        /// Every client expects so many.
        const FEWEST_MAPS: usize = 4;

        let maps = [0, 1, 2, 3, 4, 5].map(|facet| {
            let counts = self.terrain.patches(Facet(facet));
            // ClassicUO takes the first number for the land, whatever servers call it.
            MapPatch { static_blocks: counts.land, land_blocks: counts.statics }
        });
        let patched = maps.iter().rposition(|map| *map != MapPatch::default());
        let maps = &maps[..patched.map_or(0, |last| last + 1).max(FEWEST_MAPS)];
        self.network.send(eye.id, ServerCommand::MapPatches { maps: maps.into() });
    }

    /// A rider's client steps twice as fast, which its connection must allow.
    pub(crate) fn set_pace(&mut self, eye: Eye) {
        let is_mounted = self.world.worn(eye.serial, Layer::MOUNT).is_some();
        if let Some(connection) = self.network.connection_mut(eye.id) {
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
