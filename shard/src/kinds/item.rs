use runewire_core::packet::gump::GumpArt;
use runewire_core::wire::{Graphic, Layer};

use super::{Book, KindData, Stats, Weight};
use crate::terrain::TileInfo;

/// What all items of one sort have in common.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Kind {
    /// What saved items and commands call it, in lower case.
    pub key: String,
    /// What players see it called.
    pub name: String,
    /// What players see several called.
    pub plural: String,
    /// The art of a new item.
    pub graphic: Graphic,
    /// The weight of one.
    pub weight: Weight,
    /// Where it is worn, if it can be.
    pub layer: Option<Layer>,
    /// Whether several make one pile.
    pub stacks: bool,
    /// Whether players can lift a new one.
    pub is_movable: bool,
    /// Whether a dye tub colours it.
    pub is_dyeable: bool,
    /// Whether it stops a step onto its tile, even on open ground.
    pub is_solid: bool,
    /// Whether it is kept from sight and reach, with all that it holds, but for a player who has
    /// been given it to [watch](crate::Player::watch_container). Staff see one on the ground.
    pub is_concealed: bool,
    /// Whether it is left out of what its wearer carries, with all that it holds, as a bank box is.
    pub is_storage: bool,
    /// The art of its window, if it is a container.
    pub container_gump: Option<GumpArt>,
    /// What wearing it adds.
    pub bonus: Stats,
    /// Which of [`Rules::on_use`](crate::Rules::on_use)'s behaviours a double click runs.
    pub behaviour: String,
    /// Its `data` table.
    pub data: KindData,
    /// What a new item holds, if it is a book.
    pub(crate) book: Option<Book>,
}

impl Kind {
    pub(super) const CONTAINER: &str = "container";

    /// The weight of so many, in however many piles.
    pub fn weight_of(&self, amount: u32) -> Weight {
        self.weight.times_many(amount)
    }

    /// A kind with nothing but a graphic.
    pub(super) fn plain(key: &str, graphic: Graphic) -> Self {
        let name = key.replace('_', " ");
        Self {
            key: key.into(),
            plural: name.clone(),
            name,
            graphic,
            weight: Weight::default(),
            layer: None,
            stacks: false,
            is_movable: true,
            is_dyeable: true,
            is_solid: false,
            is_concealed: false,
            is_storage: false,
            container_gump: None,
            bonus: Stats::default(),
            behaviour: key.into(),
            data: KindData::default(),
            book: None,
        }
    }

    pub(super) fn from_tile(key: &str, graphic: Graphic, tile: TileInfo) -> Self {
        /// The game's files do not say which window goes with which container.
        const BACKPACK_WINDOW: GumpArt = GumpArt(0x3C);

        let name = if tile.name.is_empty() { key.into() } else { tile.name };
        let opens = tile.container && !tile.stacks;
        Self {
            plural: name.clone(),
            name,
            weight: Weight::of_stones(tile.weight.unwrap_or(0).into()),
            is_movable: tile.weight.is_some(),
            layer: tile.layer,
            stacks: tile.stacks,
            container_gump: opens.then_some(BACKPACK_WINDOW),
            behaviour: if opens { Self::CONTAINER } else { key }.into(),
            ..Self::plain(key, graphic)
        }
    }
}
