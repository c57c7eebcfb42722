//! The one place that decides who sees what.
//!
//! - A mobile is seen from within view range, unless it is hidden. Staff see those too.
//! - An item on the ground is seen from within view range, and a worn one with its wearer.
//! - What is in a container is seen by its owner, and by those who opened it and still see it.
//! - A concealed item is seen only by those to whom it is lent, or on the ground by staff.
//! - A container that is *lent* to a player is seen by that player, wherever it is.

use runewire_core::service::ConnectionId;
use runewire_core::wire::{Facet, Point, Serial};
use runewire_hub::{Recipient, Urgency};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::LocalSky;
use crate::area::Area;
use crate::world::{Grid, Item, Mobile, Place, Position, World};

/// The furthest that a player can ask to see.
pub(crate) const FURTHEST_VIEW: u8 = 24;
/// How far a player sees until it asks.
const USUAL_VIEW: u8 = 18;
/// A step further away than this can be shown a little late.
const NEAR: u16 = 8;
/// More open containers and boards than this, and the oldest stops getting updates.
const MOST_OPENED: usize = 64;

/// What a player may do with a container that it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Access {
    /// It can take and add things only if the container is its own or within its reach anyway.
    Usual,
    /// It can take, add and use things, wherever the container is, until that is closed.
    Full,
}

/// A player in the grid, with all that a broadcast needs, so that it looks nothing up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewer {
    pub(crate) id: ConnectionId,
    pub(crate) serial: Serial,
    pub(crate) range: u8,
    pub(crate) is_staff: bool,
}

impl PartialEq for Viewer {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Viewer {
    pub(crate) fn new(id: ConnectionId, serial: Serial, is_staff: bool) -> Self {
        Self { id, serial, range: USUAL_VIEW, is_staff }
    }

    /// What it has in view from a position.
    #[inline]
    pub(crate) fn field(self, from: Position) -> Area {
        Area::around(from.facet, from.at, self.range.into())
    }

    /// Whether it sees a mobile that is in its field.
    #[inline]
    pub(super) fn notices(self, mobile: &Mobile) -> bool {
        !mobile.is_hidden || self.is_staff || mobile.serial == self.serial
    }

    /// Whether it sees an item that lies in its field.
    #[inline]
    pub(super) fn notices_lying(self, item: &Item) -> bool {
        !item.kind.is_concealed || self.is_staff
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Opened {
    pub(super) container: Serial,
    pub(super) access: Access,
    pub(super) is_lent: bool,
}

/// What a player is being shown, besides its surroundings.
#[derive(Debug)]
struct Screen {
    viewer: Viewer,
    opened: Vec<Opened>,
    sky: LocalSky,
}

/// Who sees a step, other than the mobile that takes it.
#[derive(Debug, Default)]
pub(super) struct Onlookers {
    pub(super) still: Vec<Recipient>,
    pub(super) gained: Vec<Recipient>,
    pub(super) lost: Vec<Recipient>,
}

/// Every player, and what it has open.
#[derive(Debug, Default)]
pub(crate) struct Sight {
    screens: FxHashMap<Serial, Screen>,
    grid: Grid<Viewer>,
    /// The players who have each container open.
    openers: FxHashMap<Serial, SmallVec<[Serial; 2]>>,
    /// The longest range that anyone has had, which is how far a search must look.
    furthest: u8,
}

impl Sight {
    /// `None` unless the character is being played.
    #[inline]
    pub(crate) fn viewer(&self, player: Serial) -> Option<Viewer> {
        self.screens.get(&player).map(|screen| screen.viewer)
    }

    pub(crate) fn viewers(&self) -> impl ExactSizeIterator<Item = Viewer> {
        self.screens.values().map(|screen| screen.viewer)
    }

    /// Adds a player, or changes its range or rank.
    pub(crate) fn set_viewer(&mut self, viewer: Viewer, Position { facet, at, .. }: Position) {
        let new = Screen { viewer, opened: Vec::new(), sky: LocalSky::default() };
        self.screens.entry(viewer.serial).or_insert(new).viewer = viewer;
        self.grid.remove(facet, at, viewer);
        self.grid.insert(facet, at, viewer);
        self.furthest = self.furthest.max(viewer.range);
    }

    pub(crate) fn remove_viewer(&mut self, player: Serial, Position { facet, at, .. }: Position) {
        let Some(Screen { viewer, opened, .. }) = self.screens.remove(&player) else { return };
        self.grid.remove(facet, at, viewer);
        opened.iter().for_each(|opened| self.unlist(player, opened.container));
    }

    #[inline]
    pub(super) fn move_viewer(&mut self, viewer: Viewer, from: Position, to: Position) {
        self.grid.shift((from.facet, from.at), (to.facet, to.at), viewer);
    }

    pub(crate) fn local_sky(&self, viewer: Viewer) -> LocalSky {
        self.screens.get(&viewer.serial).map(|screen| screen.sky).unwrap_or_default()
    }

    pub(super) fn set_local_sky(&mut self, viewer: Viewer, sky: LocalSky) {
        self.screens.entry(viewer.serial).and_modify(|screen| screen.sky = sky);
    }

    /// The players within `range` of a spot, however far they see.
    pub(crate) fn near(&self, facet: Facet, at: Point, range: u8) -> impl Iterator<Item = Viewer> {
        self.grid.within(Area::around(facet, at, range.into())).map(|(_, viewer)| viewer)
    }

    /// The players who have a spot in view.
    pub(crate) fn watching(&self, facet: Facet, at: Point) -> impl Iterator<Item = Viewer> {
        (self.grid.within(Area::around(facet, at, self.furthest.into())))
            .filter(move |(from, viewer)| from.distance(at) <= viewer.range.into())
            .map(|(_, viewer)| viewer)
    }

    /// The players who see a mobile, its own included.
    pub(crate) fn seeing(&self, mobile: &Mobile) -> impl Iterator<Item = Viewer> {
        self.seeing_at(mobile, mobile.position)
    }

    /// The players who would see a mobile if it stood there.
    pub(super) fn seeing_at(
        &self,
        mobile: &Mobile,
        there: Position,
    ) -> impl Iterator<Item = Viewer> {
        self.watching(there.facet, there.at).filter(|viewer| viewer.notices(mobile))
    }

    /// Sorts those who saw a mobile before a step from `from`, or see it now.
    #[inline]
    pub(super) fn find_onlookers(&self, mobile: &Mobile, from: Point, into: &mut Onlookers) {
        let Position { facet, at: to, .. } = mobile.position;
        let around = Area::around(facet, to, u16::from(self.furthest) + 1);
        let Onlookers { still, gained, lost } = into;
        // A crowd makes this loop run millions of times a second. So these are read once, and it has
        // no closure, which the compiler may leave as a call for each viewer.
        let (mover, is_hidden) = (mobile.serial, mobile.is_hidden);
        for sector in self.grid.sectors_over(around) {
            for &(at, viewer) in sector {
                if viewer.serial == mover || is_hidden && !viewer.notices(mobile) {
                    continue;
                }
                let (range, distance) = (viewer.range.into(), at.distance(to));
                let urgency = if distance <= NEAR { Urgency::Near } else { Urgency::Far };
                let recipient = Recipient::new(viewer.id, urgency);
                if distance < range {
                    still.push(recipient);
                    continue;
                }
                match (at.distance(from) <= range, distance <= range) {
                    (true, true) => still.push(recipient),
                    (false, true) => gained.push(recipient),
                    (true, false) => lost.push(recipient),
                    (false, false) => {}
                }
            }
        }
    }

    /// The players who are shown an item at `place`, other than by having it lent.
    pub(super) fn audience(&self, world: &World, item: &Item, place: Place) -> Vec<Viewer> {
        match place {
            Place::Ground { facet, at } if world.is_covered(item.serial, facet, at) => Vec::new(),
            Place::Ground { facet, at } => {
                self.watching(facet, at).filter(|viewer| viewer.notices_lying(item)).collect()
            }
            _ if item.kind.is_concealed => Vec::new(),
            Place::Inside { container, .. } => self.looking_into(world, container),
            Place::Worn { mobile, .. } => {
                let wearer = world.mobile(mobile).filter(|wearer| wearer.is_present());
                wearer.into_iter().flat_map(|wearer| self.seeing(wearer)).collect()
            }
            Place::Held { .. } => Vec::new(),
        }
    }

    /// The players who are shown what is in a container.
    pub(super) fn looking_into(&self, world: &World, container: Serial) -> Vec<Viewer> {
        let Some(container) = world.item(container) else { return Vec::new() };
        let owner = world.owner(container.place);
        let openers = self.openers(container.serial).iter().filter(|other| Some(**other) != owner);
        let viewers = owner.iter().chain(openers).filter_map(|player| self.viewer(*player));
        viewers.filter(|viewer| self.sees_into(world, *viewer, container)).collect()
    }

    pub(crate) fn sees_spot(&self, world: &World, viewer: Viewer, facet: Facet, at: Point) -> bool {
        viewer.field(world.played(viewer.serial).position).contains(facet, at)
    }

    pub(crate) fn sees_mobile(&self, world: &World, viewer: Viewer, mobile: &Mobile) -> bool {
        let Position { facet, at, .. } = mobile.position;
        let is_there = mobile.is_present() || mobile.serial == viewer.serial;
        is_there && viewer.notices(mobile) && self.sees_spot(world, viewer, facet, at)
    }

    pub(crate) fn sees_item(&self, world: &World, viewer: Viewer, item: &Item) -> bool {
        self.is_lent(viewer.serial, item.serial) || self.sees_in_place(world, viewer, item)
    }

    pub(super) fn sees_in_place(&self, world: &World, viewer: Viewer, item: &Item) -> bool {
        match item.place {
            Place::Ground { facet, at } => {
                viewer.notices_lying(item)
                    && self.sees_spot(world, viewer, facet, at)
                    && !world.is_covered(item.serial, facet, at)
            }
            _ if item.kind.is_concealed => false,
            Place::Inside { container, .. } => {
                world.item(container).is_some_and(|outer| self.sees_into(world, viewer, outer))
            }
            Place::Worn { mobile, .. } => {
                world.mobile(mobile).is_some_and(|wearer| self.sees_mobile(world, viewer, wearer))
            }
            Place::Held { mobile } => mobile == viewer.serial,
        }
    }

    fn sees_into(&self, world: &World, viewer: Viewer, container: &Item) -> bool {
        let is_own = world.owner(container.place) == Some(viewer.serial);
        (is_own || self.opened(viewer.serial, container.serial).is_some())
            && self.sees_item(world, viewer, container)
    }

    /// What a player may do with a container, if it has that open.
    pub(crate) fn access(&self, player: Serial, container: Serial) -> Option<Access> {
        self.opened(player, container).map(|opened| opened.access)
    }

    pub(super) fn is_lent(&self, player: Serial, container: Serial) -> bool {
        self.opened(player, container).is_some_and(|opened| opened.is_lent)
    }

    pub(super) fn all_opened(&self, player: Serial) -> &[Opened] {
        self.screens.get(&player).map_or(&[], |screen| &screen.opened)
    }

    pub(super) fn openers(&self, container: Serial) -> &[Serial] {
        self.openers.get(&container).map_or(&[], SmallVec::as_slice)
    }

    /// Opening again takes no right away. It gives the container that must be closed to make room.
    pub(super) fn open(&mut self, player: Serial, mut new: Opened) -> Option<Serial> {
        if let Some(old) = self.close(player, new.container) {
            (new.access, new.is_lent) = (new.access.max(old.access), new.is_lent || old.is_lent);
        }
        let all = &mut self.screens.get_mut(&player)?.opened;
        all.push(new);
        self.openers.entry(new.container).or_default().push(player);
        // A player who opens many bags must not thereby close a trade.
        let older = all.get(..MOST_OPENED).filter(|_| all.len() > MOST_OPENED)?;
        older.iter().min_by_key(|old| (old.is_lent, old.access)).map(|old| old.container)
    }

    pub(super) fn close(&mut self, player: Serial, container: Serial) -> Option<Opened> {
        let all = &mut self.screens.get_mut(&player)?.opened;
        let closed = all.remove(all.iter().position(|opened| opened.container == container)?);
        self.unlist(player, container);
        Some(closed)
    }

    fn opened(&self, player: Serial, container: Serial) -> Option<&Opened> {
        self.all_opened(player).iter().find(|opened| opened.container == container)
    }

    fn unlist(&mut self, player: Serial, container: Serial) {
        let Some(openers) = self.openers.get_mut(&container) else { return };
        openers.retain(|other| *other != player);
        if openers.is_empty() {
            self.openers.remove(&container);
        }
    }
}

/// The connections of some players.
pub(super) fn ids(viewers: impl IntoIterator<Item = Viewer>) -> Vec<ConnectionId> {
    viewers.into_iter().map(|viewer| viewer.id).collect()
}

/// The same, for what none of them should wait for.
pub(super) fn recipients(viewers: impl IntoIterator<Item = Viewer>) -> Vec<Recipient> {
    viewers.into_iter().map(|viewer| viewer.id.into()).collect()
}
