use std::sync::Arc;

use runewire_core::packet::creation::Race;
use runewire_core::packet::mobile::Notoriety;
use runewire_core::packet::status::Lock;
use runewire_core::wire::{Body, Direction, Facet, Hue, Point, Serial};

use super::{Gauge, Skills};
use crate::ids::AccountId;
use crate::kinds::{MobileKind, Stats};

/// A character, which an account owns, or a creature, which none does. Change one with
/// [`change_mobile`](crate::Context::change_mobile).
#[derive(Clone, Debug, PartialEq)]
pub struct Mobile {
    /// Its serial.
    pub serial: Serial,
    /// Its name, which others may share. A character's is cut to 29 printable characters, and
    /// cannot be made blank.
    pub name: String,
    /// Its shape, which tells its race and sex.
    pub body: Body,
    /// The colour of its skin.
    pub hue: Hue,
    /// Where it stands.
    pub position: Position,
    /// Its stats before worn bonuses.
    pub stats: Stats,
    /// Its hit points. Nothing happens when they run out: that is for your game.
    pub hits: Gauge,
    /// Its mana.
    pub mana: Gauge,
    /// Its stamina.
    pub stamina: Gauge,
    /// Its skills.
    pub skills: Skills,
    /// The colour of its name.
    pub notoriety: Notoriety,
    /// Whether it is in war mode, in which a creature does not wander.
    pub is_at_war: bool,
    /// Whether only staff see it.
    pub is_hidden: bool,
    /// Whether it cannot step.
    pub is_frozen: bool,
    /// The colour of its health bar.
    pub health_bar: HealthBar,
    pub(crate) stat_locks: [Lock; 3],
    pub(crate) identity: Identity,
    pub(super) is_present: bool,
    /// What it wears or holds.
    pub(super) carried: Vec<Serial>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Identity {
    Character { account: AccountId, slot: u8 },
    Creature(Arc<MobileKind>),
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

impl Mobile {
    /// Whether its body is a woman's.
    pub fn is_female(&self) -> bool {
        matches!(self.body, Body::HUMAN_FEMALE | Body::ELF_FEMALE | Body::GARGOYLE_FEMALE)
    }

    /// Whether its body is a human's, an elf's or a gargoyle's, which shows what it wears.
    pub fn is_person(&self) -> bool {
        self.is_female()
            || matches!(self.body, Body::HUMAN_MALE | Body::ELF_MALE | Body::GARGOYLE_MALE)
    }

    /// Its race, by its body.
    pub fn race(&self) -> Race {
        match self.body {
            Body::ELF_MALE | Body::ELF_FEMALE => Race::ELF,
            Body::GARGOYLE_MALE | Body::GARGOYLE_FEMALE => Race::GARGOYLE,
            _ => Race::HUMAN,
        }
    }

    /// The account that owns it, if it is a character.
    pub fn account(&self) -> Option<AccountId> {
        self.seat().map(|(account, _)| account)
    }

    /// Its kind, if it is a creature.
    pub fn kind(&self) -> Option<&Arc<MobileKind>> {
        match &self.identity {
            Identity::Creature(kind) => Some(kind),
            Identity::Character { .. } => None,
        }
    }

    /// Whether it is on the map, as a creature always is and a character is while it is played.
    pub fn is_present(&self) -> bool {
        self.is_present
    }

    /// Its account, and its slot in that account's list.
    pub(crate) fn seat(&self) -> Option<(AccountId, u8)> {
        match self.identity {
            Identity::Character { account, slot } => Some((account, slot)),
            Identity::Creature(_) => None,
        }
    }

    /// A mobile with no looks, stats or skills yet.
    pub(crate) fn new(
        serial: Serial,
        identity: Identity,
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
            hits: Gauge::default(),
            mana: Gauge::default(),
            stamina: Gauge::default(),
            skills: Skills::default(),
            notoriety: Notoriety::INNOCENT,
            is_at_war: false,
            is_hidden: false,
            is_frozen: false,
            health_bar: HealthBar::default(),
            stat_locks: Default::default(),
            identity,
            is_present: false,
            carried: Vec::new(),
        }
    }

    pub(crate) fn of_kind(serial: Serial, kind: &Arc<MobileKind>, position: Position) -> Self {
        Self {
            body: kind.body,
            hue: kind.hue,
            stats: kind.stats,
            hits: Gauge::from_parts(0, kind.hits),
            mana: Gauge::from_parts(0, kind.mana),
            stamina: Gauge::from_parts(0, kind.stamina),
            notoriety: kind.notoriety,
            ..Self::new(serial, Identity::Creature(kind.clone()), kind.name.clone(), position)
        }
    }

    /// Each gauge, with the maximum that these effective stats give it.
    pub(super) fn gauges_for(&mut self, stats: Stats) -> [(&mut Gauge, u16); 3] {
        [
            (&mut self.hits, 50 + stats.strength.unsigned_abs() / 2),
            (&mut self.mana, stats.intelligence.unsigned_abs()),
            (&mut self.stamina, stats.dexterity.unsigned_abs()),
        ]
    }
}
