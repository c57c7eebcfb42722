use runewire_core::packet::creation::Race;
use runewire_core::packet::status::Lock;
use runewire_core::wire::{Body, Direction, Facet, Hue, Point, Serial};

use crate::Stats;
use crate::accounts::AccountId;

/// A player's character.
#[derive(Clone, Debug, PartialEq)]
pub struct Mobile {
    /// Its serial.
    pub serial: Serial,
    /// Its name, which others may share.
    pub name: String,
    /// Its shape, which tells its race and sex.
    pub body: Body,
    /// The colour of its skin.
    pub hue: Hue,
    /// Where it stands.
    pub position: Position,
    /// Its stats before worn bonuses.
    pub stats: Stats,
    /// Whether it is in war mode.
    pub is_at_war: bool,
    /// The colour of its health bar.
    pub health_bar: HealthBar,
    pub(crate) account: AccountId,
    pub(crate) slot: u8,
    pub(crate) stat_locks: [Lock; 3],
    pub(crate) skills: Box<[SkillRow; SkillRow::COUNT]>,
    /// What it wears or holds.
    pub(super) carried: Vec<Serial>,
}

/// Where a mobile stands, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Its facet.
    pub facet: Facet,
    /// Its tile and height.
    pub at: Point,
    /// Its facing, with the running bit of its last step.
    pub direction: Direction,
}

/// The colours of a health bar. With neither, it is blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HealthBar {
    /// Green, which usually means poisoned.
    pub is_green: bool,
    /// Yellow, which usually means invulnerable.
    pub is_yellow: bool,
}

/// One row of a character's skill table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SkillRow {
    pub(crate) tenths: u16,
    pub(crate) lock: Lock,
}

impl SkillRow {
    pub(crate) const COUNT: usize = 58;
}

impl Mobile {
    /// Whether its body is a woman's.
    pub fn is_female(&self) -> bool {
        matches!(self.body, Body::HUMAN_FEMALE | Body::ELF_FEMALE | Body::GARGOYLE_FEMALE)
    }

    /// Its race, by its body.
    pub fn race(&self) -> Race {
        match self.body {
            Body::ELF_MALE | Body::ELF_FEMALE => Race::ELF,
            Body::GARGOYLE_MALE | Body::GARGOYLE_FEMALE => Race::GARGOYLE,
            _ => Race::HUMAN,
        }
    }

    /// A character with no looks, stats or skills yet.
    pub(crate) fn new(
        serial: Serial,
        account: AccountId,
        slot: u8,
        name: String,
        position: Position,
    ) -> Self {
        Self {
            serial,
            name,
            body: Body::default(),
            hue: Hue::default(),
            position,
            stats: Stats::default(),
            is_at_war: false,
            health_bar: HealthBar::default(),
            account,
            slot,
            stat_locks: Default::default(),
            skills: Box::new([SkillRow::default(); SkillRow::COUNT]),
            carried: Vec::new(),
        }
    }
}
