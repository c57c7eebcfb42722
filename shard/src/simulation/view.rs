//! Compares what a client knows with the world, using none of the shard's rules of who sees what.

use runewire_client::world::{self as client, Item as ShownItem, Mobile as ShownMobile};
use runewire_core::packet::mobile::MobileFlags;
use runewire_core::wire::{Facet, Layer, Point, Serial};

use super::banking::Purse;
use super::fault::{Checked, ensure};
use super::holdings::is_sample;
use crate::{Item, Mobile, Place, Position, World};

pub(super) struct Viewer<'a> {
    pub(super) known: &'a client::World,
    pub(super) range: u16,
    pub(super) is_staff: bool,
    /// The bulletin board that it has open.
    pub(super) board: Option<Serial>,
}

impl Viewer<'_> {
    pub(super) fn check(&self, world: &World) -> Checked {
        let (known, me) = (self.known, self.me());
        let Position { facet, at, .. } = world.played(me).position;
        let believed = (known.facet(), known.position());
        ensure!(View, believed == (facet, at), "{me} is at {at:?} of {facet:?}, not {believed:?}");
        self.check_mobiles(world)?;
        self.check_nothing_lacks(world)?;
        known.items().try_for_each(|shown| self.check_item(world, shown))?;
        self.check_belongings(world)
    }

    fn me(&self) -> Serial {
        self.known.player().serial()
    }

    fn is_near(&self, facet: Facet, at: Point) -> bool {
        facet == self.known.facet() && self.known.position().distance(at) <= self.range
    }

    fn check_mobiles(&self, world: &World) -> Checked {
        let (me, mut count) = (self.me(), 0);
        let is_seen = |it: &&Mobile| {
            let is_noticed = !it.is_hidden || self.is_staff || it.serial == me;
            it.is_present() && is_noticed && self.is_near(it.position.facet, it.position.at)
        };
        for real in world.mobiles().chain(world.creatures()).filter(is_seen) {
            count += usize::from(real.serial != me);
            let shown = self.known.mobile(real.serial);
            let is_true = shown.is_some_and(|shown| looks_like(shown, real));
            ensure!(View, is_true, "{me} sees {shown:?}, and not {real:?}");
        }
        let mobiles = self.known.mobiles();
        ensure!(View, mobiles.clone().count() == count, "{me} sees a ghost in {mobiles:?}");
        Ok(())
    }

    fn check_nothing_lacks(&self, world: &World) -> Checked {
        let (known, me) = (self.known, self.me());
        for &Item { serial, place, .. } in world.items().filter(|item| !item.kind.is_concealed) {
            let is_owed = match place {
                Place::Ground { facet, at } => self.is_near(facet, at),
                Place::Worn { mobile, .. } => known.mobile(mobile).is_some(),
                Place::Inside { container, .. } => {
                    known.item(container).is_some_and(ShownItem::is_open)
                }
                Place::Held { .. } => false,
            };
            ensure!(
                View,
                !is_owed || known.item(serial).is_some(),
                "{me} lacks {serial}, {place:?}"
            );
        }
        for post in self.board.into_iter().flat_map(|board| world.posts(board)) {
            ensure!(View, known.item(post.serial).is_some(), "{me} lacks post {}", post.serial);
        }
        Ok(())
    }

    fn check_item(&self, world: &World, shown: &ShownItem) -> Checked {
        let (real, parent) = (world.item(shown.serial()), shown.place().parent());
        let is_true = match real {
            None => world.post(parent, shown.serial()).is_some(),
            // One whose wearer is out of view is shown on the viewer.
            Some(real) if real.kind.is_concealed && parent == self.me() => true,
            // These are shown wherever clients need them, and a sample as the whole stock.
            Some(real) if real.kind.is_concealed || is_sample(world, real) => {
                real.place.parent() == Some(parent)
            }
            Some(real) => {
                let place = match real.place {
                    Place::Ground { facet, at } if facet == self.known.facet() => {
                        Some(client::Place::Ground(at))
                    }
                    Place::Inside { container, x, y } => {
                        Some(client::Place::Inside { container, x, y })
                    }
                    Place::Worn { mobile, layer } => Some(client::Place::Worn { mobile, layer }),
                    _ => None,
                };
                (Some(shown.place()), shown.graphic(), shown.hue(), shown.amount())
                    == (place, real.graphic, real.hue, real.amount)
            }
        };
        ensure!(View, is_true, "{} sees {shown:?}, and not {real:?}", self.me());
        Ok(())
    }

    fn check_belongings(&self, world: &World) -> Checked {
        let (known, me) = (self.known, self.me());
        let held = world.contents(me).find(|item| item.place == Place::Held { mobile: me });
        let (held, hand) = (held.map(|item| item.serial), known.held().map(ShownItem::serial));
        ensure!(View, hand == held, "{me} holds {held:?}, not {hand:?}");

        let (gold, shown) = (Purse::of(world, me).carried, known.stats().gold);
        ensure!(View, gold == shown.into(), "{me} has {gold} gold, not {shown}");

        let real = world.worn(me, Layer::SECURE_TRADE).map(|container| container.serial);
        let windows = known.trades().iter().map(|trade| trade.mine.container);
        ensure!(View, windows.eq(real), "{me} trades in {real:?}, not {:?}", known.trades());
        Ok(())
    }
}

fn looks_like(shown: &ShownMobile, real: &Mobile) -> bool {
    let has = |flag| shown.flags().contains(flag);
    let is_health_true = shown.health().is_none_or(|bar| {
        let scaled = u32::from(real.hits.current()) * u32::from(bar.max);
        scaled.div_ceil(real.hits.max().into()) == u32::from(bar.current)
    });
    (shown.position(), shown.facing()) == (real.position.at, real.position.direction.facing())
        && (shown.body(), shown.hue(), shown.notoriety()) == (real.body, real.hue, real.notoriety)
        && (has(MobileFlags::WAR_MODE), has(MobileFlags::HIDDEN))
            == (real.is_at_war, real.is_hidden)
        && is_health_true
}
