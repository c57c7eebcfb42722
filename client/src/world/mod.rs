//! What a player knows: the [`World`], the things in it and the windows over it.
//!
//! Text is as the server sent it, control characters included. Whatever a server can repeat has a
//! [`Cap`].

mod event;
mod ground;
mod gump;
mod items;
mod journal;
mod lists;
mod mobiles;
mod names;
mod party;
mod receiving;
mod shop;
mod store;
mod things;
mod trade;
mod words;

use std::collections::VecDeque;
use std::sync::Arc;

use runewire_core::packet::skill::SkillValue;
use runewire_core::packet::status::{Skill, Stats};
use runewire_core::packet::target::TargetRequest;
use runewire_core::wire::{Facet, Layer, Point, Serial};
use runewire_terrain::Terrain;

pub use event::{Cap, Event};
pub use gump::{Control, ControlKind, Gump};
pub use journal::{Channel, Message};
pub use lists::{Items, Journal, Mobiles};
pub use party::Party;
pub use shop::{Shop, Ware};
pub use things::{Health, Item, Mobile, Place};
pub use trade::{Money, Trade, TradeSide};

use store::Store;

use crate::game_files::GameFiles;

pub(crate) const USUAL_VIEW_RANGE: u8 = 18;

/// What one player has been shown, less what has gone out of range.
///
/// Mobiles and items come in the order of their serials.
#[derive(Debug, Default)]
pub struct World {
    store: Store,
    facet: Facet,
    view_range: u8,
    stats: Stats,
    skills: Vec<SkillValue>,
    opponent: Option<Serial>,
    hand: items::Hand,
    /// What was last double-clicked, and whether it has opened since.
    used: (Serial, bool),
    journal: VecDeque<Arc<Message>>,
    gumps: Vec<Gump>,
    cursor: Option<TargetRequest>,
    shops: shop::Shops,
    trades: Vec<Trade>,
    party: Party,
    events: VecDeque<Event>,
    files: GameFiles,
    counts: Counts,
}

/// How often some things have happened, by which an action tells what came after its request.
#[derive(Debug, Default)]
struct Counts {
    events: u64,
    messages: u64,
    refused_steps: u64,
}

impl World {
    pub(crate) fn new(files: GameFiles) -> Self {
        Self { view_range: USUAL_VIEW_RANGE, files, ..Self::default() }
    }

    pub(crate) fn files(&self) -> &GameFiles {
        &self.files
    }

    pub(crate) fn has_opened_since_use(&self, container: Serial) -> bool {
        self.used == (container, true)
    }

    /// The terrain, if the game's files have the map that the player is on.
    pub(crate) fn terrain(&self) -> Option<&(dyn Terrain + Sync)> {
        self.files.terrain().filter(|terrain| terrain.size(self.facet).is_some())
    }

    pub(crate) fn refused_steps(&self) -> u64 {
        self.counts.refused_steps
    }

    /// The player's own character. Before it enters the world, its serial is [`Serial::NONE`].
    pub fn player(&self) -> &Mobile {
        &self.store.player
    }

    /// Where the player stands, after the steps that the server has accepted. Steps do not tell a
    /// client its height: without the game's files, that is the last one which the server stated.
    pub fn position(&self) -> Point {
        self.player().position()
    }

    /// The map that the player is on.
    pub fn facet(&self) -> Facet {
        self.facet
    }

    /// The numbers of the player's status window. Health is on the [`player`](Self::player).
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The player's skills.
    pub fn skills(&self) -> &[SkillValue] {
        &self.skills
    }

    /// One of them.
    pub fn skill(&self, skill: Skill) -> Option<&SkillValue> {
        self.skills.iter().find(|value| value.skill == skill)
    }

    /// Whom the player is fighting.
    pub fn opponent(&self) -> Option<Serial> {
        self.opponent
    }

    /// The mobiles in view, without the player.
    pub fn mobiles(&self) -> Mobiles<'_> {
        Mobiles(self.store.mobiles.values())
    }

    /// A mobile in view, or the player.
    pub fn mobile(&self, serial: Serial) -> Option<&Mobile> {
        self.store.mobile(serial)
    }

    /// Every item that is known, wherever it is.
    pub fn items(&self) -> Items<'_> {
        self.store.items()
    }

    /// An item, wherever it is.
    pub fn item(&self, serial: Serial) -> Option<&Item> {
        self.store.item(serial)
    }

    /// The items that lie on the ground.
    pub fn ground(&self) -> Items<'_> {
        self.store.children(Serial::WORLD)
    }

    /// What is directly inside a container, or on a mobile. A container is empty until it is opened.
    pub fn contents(&self, parent: Serial) -> Items<'_> {
        self.store.children(parent)
    }

    /// What a mobile wears on a layer.
    pub fn worn(&self, mobile: Serial, layer: Layer) -> Option<&Item> {
        self.contents(mobile).find(|item| item.place() == Place::Worn { mobile, layer })
    }

    /// The player's backpack.
    pub fn backpack(&self) -> Option<&Item> {
        self.worn(self.player().serial(), Layer::BACKPACK)
    }

    /// What is in the backpack, and in the opened containers inside it.
    pub fn carried(&self) -> Items<'_> {
        self.store.descendants(self.backpack().map_or(Serial::NONE, Item::serial))
    }

    /// The item that the player has lifted and not yet put down. It is among no other items.
    pub fn held(&self) -> Option<&Item> {
        self.hand.held.as_ref()
    }

    /// The tile of a mobile or an item, or of whatever holds the item.
    pub fn locate(&self, mut serial: Serial) -> Option<Point> {
        while let Some(item) = self.item(serial) {
            match item.place() {
                Place::Ground(at) => return Some(at),
                place => serial = place.parent(),
            }
        }
        self.mobile(serial).map(Mobile::position)
    }

    /// The last 100 messages, oldest first.
    pub fn journal(&self) -> Journal<'_> {
        Journal(self.journal.iter())
    }

    /// The open gumps, oldest first.
    pub fn gumps(&self) -> &[Gump] {
        &self.gumps
    }

    /// The server's request to point at something, until it is answered or taken back.
    pub fn cursor(&self) -> Option<TargetRequest> {
        self.cursor
    }

    /// What a vendor has for sale, while that list is open.
    pub fn buy_list(&self) -> Option<&Shop> {
        self.shops.buying.as_ref()
    }

    /// What a vendor would buy from the player, while that list is open.
    pub fn sell_list(&self) -> Option<&Shop> {
        self.shops.selling.as_ref()
    }

    /// The open trades, oldest first.
    pub fn trades(&self) -> &[Trade] {
        &self.trades
    }

    /// The open trade with this player.
    pub fn trade_with(&self, partner: Serial) -> Option<&Trade> {
        self.trades.iter().find(|trade| trade.partner == partner)
    }

    /// The player's party, which has no members if there is none.
    pub fn party(&self) -> &Party {
        &self.party
    }
}
