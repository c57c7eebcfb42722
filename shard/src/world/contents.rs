//! Finding items, and what has them.

use runewire_core::wire::{Facet, Graphic, Layer, Point, Serial};

use super::{Item, Mobile, Place, World};
use crate::area::Area;
use crate::kinds::{DoorArt, Weight};
use crate::terrain::{GroundItems, Scene};

impl World {
    /// The item with this serial.
    #[inline]
    pub fn item(&self, serial: Serial) -> Option<&Item> {
        self.items.get(&serial)
    }

    /// Every item, in no set order.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &Item> {
        self.items.values()
    }

    /// What is directly in a container, or what a mobile wears and holds.
    pub fn contents(&self, parent: Serial) -> impl Iterator<Item = &Item> {
        self.children(parent).iter().filter_map(|serial| self.item(*serial))
    }

    /// Everything in a container or on a mobile, however deep.
    pub fn all_within(&self, parent: Serial) -> impl Iterator<Item = &Item> {
        self.descend(parent, |_| true)
    }

    /// The same, without [storage](crate::Kind::is_storage) such as a bank box.
    pub fn carried(&self, parent: Serial) -> impl Iterator<Item = &Item> {
        self.descend(parent, |item| !item.kind.is_storage)
    }

    /// What a mobile weighs, with all that it carries.
    pub fn load(&self, mobile: Serial) -> Weight {
        const BODY_STONES: u16 = 11;
        Weight::of_stones(BODY_STONES) + self.carried(mobile).map(Item::weight).sum()
    }

    /// The [`load`](Self::load) past which a player can pick up no more.
    pub fn most_load(&self, mobile: &Mobile) -> Weight {
        let strength = self.effective_stats(mobile).strength.unsigned_abs();
        Weight::of_stones((strength.saturating_mul(7) / 2).saturating_add(40))
    }

    /// Whether a mobile can take on one weight as it parts with another: it ends up within its
    /// [`most_load`](Self::most_load), or no heavier.
    pub fn can_carry(&self, mobile: Serial, gained: Weight, lost: Weight) -> bool {
        let fits = |carrier| self.load(mobile) + gained <= self.most_load(carrier) + lost;
        gained <= lost || self.mobile(mobile).is_some_and(fits)
    }

    /// The weight of all that is in a container.
    pub fn weight_within(&self, container: Serial) -> Weight {
        self.all_within(container).map(Item::weight).sum()
    }

    /// The items on the ground within `range` tiles.
    pub fn items_near(&self, facet: Facet, at: Point, range: u16) -> impl Iterator<Item = &Item> {
        self.items_in(Area::around(facet, at, range))
    }

    /// The items on the ground in an area.
    #[inline]
    pub fn items_in(&self, area: Area) -> impl Iterator<Item = &Item> {
        self.lying_in(area).map(|(_, item)| item)
    }

    #[inline]
    pub(crate) fn lying_in(&self, area: Area) -> impl Iterator<Item = (Point, &Item)> {
        self.ground.within(area).filter_map(|(at, serial)| Some((at, self.item(serial)?)))
    }

    /// What a mobile wears, with the layer of each.
    pub fn equipment(&self, mobile: Serial) -> impl Iterator<Item = (Layer, &Item)> {
        self.contents(mobile).filter_map(|item| match item.place {
            Place::Worn { layer, .. } => Some((layer, item)),
            _ => None,
        })
    }

    /// What a mobile wears on one layer.
    pub fn worn(&self, mobile: Serial, layer: Layer) -> Option<&Item> {
        self.equipment(mobile).find_map(|(other, item)| (other == layer).then_some(item))
    }

    /// Whether whatever is at `place` is in this container, however deep.
    pub fn is_within(&self, place: Place, container: Serial) -> bool {
        self.containers_around(place).any(|outer| outer.serial == container)
    }

    /// The containers around a place, outwards.
    pub fn containers_around(&self, place: Place) -> impl Iterator<Item = &Item> {
        self.outwards(place).filter_map(|place| self.item(place.parent()?))
    }

    /// A place, then the place of each container around it, outwards.
    pub(crate) fn outwards(&self, place: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(place), |place| match place {
            Place::Inside { container, .. } => self.item(*container).map(|outer| outer.place),
            _ => None,
        })
    }

    /// The place of the outermost container, or `place` itself if it is not inside one.
    pub(crate) fn outermost(&self, place: Place) -> Place {
        self.outwards(place).last().unwrap_or(place)
    }

    /// The mobile that has whatever is at `place`, however deep in its pack.
    pub fn owner(&self, place: Place) -> Option<Serial> {
        self.outermost(place).parent()
    }

    /// Where in the open `place` is.
    pub fn locate(&self, place: Place) -> Option<(Facet, Point)> {
        match self.outermost(place) {
            Place::Ground { facet, at } => Some((facet, at)),
            carried => self
                .mobile(carried.parent()?)
                .map(|owner| (owner.position.facet, owner.position.at)),
        }
    }

    /// One facet with what lies on it, for a question to the terrain.
    pub fn scene(&self, facet: Facet) -> Scene<'_> {
        Scene::new(facet, self)
    }

    /// Whether a [solid](crate::Kind::is_solid) item is in the way of someone at this spot.
    #[inline]
    pub(crate) fn is_obstructed(&self, facet: Facet, at: Point) -> bool {
        /// What is this much above or below is on another storey.
        const STOREY: u8 = 16;
        let lets_by = |item| {
            let art = self.item(item).and_then(|item| DoorArt::of(item.graphic));
            art.is_some_and(DoorArt::is_open_in_its_doorway)
        };
        !self.solids.is_empty()
            && (self.solids.within(Area::around(facet, at, 0)))
                .any(|(solid, item)| solid.z.abs_diff(at.z) < STOREY && !lets_by(item))
    }

    fn descend(&self, parent: Serial, enters: fn(&&Item) -> bool) -> impl Iterator<Item = &Item> {
        let mut waiting: Vec<_> = self.contents(parent).filter(enters).collect();
        std::iter::from_fn(move || {
            let item = waiting.pop()?;
            waiting.extend(self.contents(item.serial).filter(enters));
            Some(item)
        })
    }

    pub(super) fn children(&self, parent: Serial) -> &[Serial] {
        let children = match parent.is_item() {
            true => self.item(parent).map(|container| &container.contents),
            false => self.mobile(parent).map(|mobile| &mobile.carried),
        };
        children.map_or(&[], Vec::as_slice)
    }
}

impl GroundItems for World {
    fn each_at(&self, facet: Facet, x: u16, y: u16, visit: &mut dyn FnMut(Graphic, i8)) {
        for (at, serial) in self.ground.within(Area::around(facet, Point::new(x, y, 0), 0)) {
            if let Some(item) = self.item(serial) {
                visit(item.graphic, at.z);
            }
        }
    }
}
