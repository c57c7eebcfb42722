//! Moving an item. The lift and the drop leave together, so stopping never leaves one in the hand.

use runewire_core::packet::ClientPacket;
use runewire_core::packet::item::{DropItem, LiftRefusal, PickUpItem, WearItem};
use runewire_core::wire::{Layer, Point, Serial};
use runewire_terrain::Scene;

use super::job::{Context, Job, MOST_TRIES, Next};
use super::{Destination, Failure};
use crate::world::{Item, Place, World};

/// As a spot in a container, this leaves the choice to the server.
const ANYWHERE: Point = Point::new(u16::MAX, u16::MAX, 0);

struct Drag {
    lift: PickUpItem,
    to: Destination,
    /// The tiles that have refused the item.
    tried: Vec<Point>,
    too_soon: u8,
    sent: Option<Attempt>,
}

/// How things stood before a drag. A server says nothing of success, and a pile that is merged
/// loses its serial, so the outcome is read from what has changed.
struct Attempt {
    item: Item,
    release: ClientPacket<'static>,
    at_origin: u32,
    in_target: u16,
}

pub(super) fn drag(item: Serial, amount: u16, to: Destination) -> Box<dyn Job> {
    let lift = PickUpItem { item, amount };
    Box::new(Drag { lift, to, tried: Vec::new(), too_soon: 0, sent: None })
}

impl Job for Drag {
    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Next, Failure> {
        if let Some(attempt) = self.sent.take() {
            let refusal = cx.actor.world.lift_refusal();
            if refusal.is_some() && cx.was_too_soon() && self.too_soon + 1 < MOST_TRIES {
                self.too_soon += 1;
            } else if let Some(reason) = refusal.filter(|reason| *reason < LiftRefusal::SILENT) {
                return Err(Failure::NotLifted(reason));
            } else if refusal.is_none() && attempt.has_worked(&cx.actor.world, self.to) {
                return Ok(Next::Done);
            } else if let (Destination::Nearby, ClientPacket::DropItem(drop)) =
                (self.to, attempt.release)
                && cx.actor.world.item(self.lift.item).is_some()
            {
                self.tried.push(drop.at);
            } else {
                return Err(cx.refusal());
            }
        }
        cx.use_delay().map_or_else(|| self.send(cx), Ok)
    }
}

impl Drag {
    fn send(&mut self, cx: &mut Context<'_>) -> Result<Next, Failure> {
        let world = &cx.actor.world;
        let item = world.item(self.lift.item).ok_or(Failure::Unknown(self.lift.item))?.clone();
        if self.lift.amount == 0 || self.to == Destination::Onto(item.serial()) {
            return Err(Failure::Invalid("that would move nothing"));
        }
        let release = self.release(cx, &item)?;
        let (at_origin, in_target) = (amount_beside(world, &item), amount_in(world, &release));
        cx.actor.send(PickUpItem { amount: self.lift.amount.min(item.amount()), ..self.lift });
        cx.actor.send(release);
        self.sent = Some(Attempt { item, release, at_origin, in_target });
        Ok(Next::Answered)
    }

    fn release(&self, cx: &Context<'_>, lifted: &Item) -> Result<ClientPacket<'static>, Failure> {
        let (world, item) = (&cx.actor.world, lifted.serial());
        let known = |serial| world.locate(serial).map(|_| serial).ok_or(Failure::Unknown(serial));
        let (at, into) = match self.to {
            Destination::Backpack => {
                let backpack = world.backpack().ok_or(Failure::Invalid("there is no backpack"))?;
                (ANYWHERE, backpack.serial())
            }
            Destination::Onto(target) => (ANYWHERE, known(target)?),
            Destination::Trade(partner) => match world.trade_with(partner) {
                Some(trade) => (ANYWHERE, trade.mine.container),
                None => (ANYWHERE, known(partner)?),
            },
            Destination::Ground(at) => (at, Serial::WORLD),
            Destination::Nearby => {
                (self.next_tile(world).ok_or_else(|| cx.refusal())?, Serial::WORLD)
            }
            Destination::Worn => {
                // Without the game's files the layer is a guess, and most servers use their own.
                let tile = world.terrain().and_then(|it| it.tile(lifted.graphic()));
                let layer = tile.and_then(|tile| tile.layer).unwrap_or(Layer::ONE_HANDED);
                return Ok(WearItem { item, layer, mobile: world.player().serial() }.into());
            }
        };
        Ok(DropItem { item, at, into, slot: 0 }.into())
    }

    /// The tiles round the player that may take an item, the one ahead first, and last its own.
    fn next_tile(&self, world: &World) -> Option<Point> {
        let (here, facing, ground) =
            (world.position(), world.player().facing(), world.ground_within(2));
        let land = |at| match world.terrain() {
            Some(terrain) => terrain.land(Scene::new(world.facet(), &ground), here, at),
            None => Some(at),
        };
        let is_free =
            |at: &Point| world.mobiles().all(|mobile| mobile.position().distance(*at) > 0);
        let around = [0, 4, 2, -2, 1, -1, 3, -3].map(|eighths| here.step(facing.turned(eighths)));
        around
            .into_iter()
            .flatten()
            .filter(is_free)
            .chain([here])
            .filter_map(land)
            .find(|at| !self.tried.contains(at))
    }
}

impl Attempt {
    fn has_worked(&self, world: &World, to: Destination) -> bool {
        let me = world.player().serial();
        let place = world.item(self.item.serial()).map(Item::place);
        let ClientPacket::DropItem(drop) = self.release else {
            return matches!(place, Some(Place::Worn { mobile, .. }) if mobile == me);
        };
        match (place, to) {
            (_, Destination::Trade(partner)) if world.trade_with(partner).is_none() => false,
            (Some(Place::Ground(at)), _) => drop.into == Serial::WORLD && at.distance(drop.at) == 0,
            (Some(Place::Inside { container, .. }), _) => {
                let opened = world.trade_with(drop.into).map(|trade| trade.mine.container);
                let own = world.backpack().map(Item::serial).filter(|_| drop.into == me);
                [Some(drop.into), opened, own].contains(&Some(container))
            }
            (Some(_), _) => false,
            // It has joined a pile, or gone where the player cannot see.
            (None, _) => {
                drop.into == self.item.place().parent() && drop.into != Serial::WORLD
                    || amount_in(world, &self.release) > self.in_target
                    || amount_beside(world, &self.item) < self.at_origin
            }
        }
    }
}

/// How many of its kind are where `item` was.
fn amount_beside(world: &World, item: &Item) -> u32 {
    let kind = |it: &Item| (it.graphic(), it.hue(), it.position().map(|at| (at.x, at.y)));
    let alike = world.contents(item.place().parent()).filter(|other| kind(other) == kind(item));
    alike.map(|other| u32::from(other.amount())).sum()
}

/// The size of the pile that a drop names.
fn amount_in(world: &World, release: &ClientPacket<'_>) -> u16 {
    let ClientPacket::DropItem(drop) = release else { return 0 };
    world.item(drop.into).map_or(0, Item::amount)
}
