//! The numbers that kinds, items and mobiles share.

use std::{iter, ops};

use serde::Deserialize;

/// A weight, to a hundredth of a stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weight(u64);

impl Weight {
    const PER_STONE: u16 = 100;

    /// So many whole stones.
    pub fn of_stones(stones: u16) -> Self {
        Self(Self::PER_STONE.into()).times(stones)
    }

    /// In whole stones, rounded up as the client shows it.
    pub fn stones(self) -> u16 {
        self.0.div_ceil(Self::PER_STONE.into()).try_into().unwrap_or(u16::MAX)
    }

    /// The weight of `amount` such things.
    pub fn times(self, amount: u16) -> Self {
        self.times_many(amount.into())
    }

    pub(super) fn times_many(self, amount: u32) -> Self {
        Self(self.0.saturating_mul(amount.into()))
    }

    pub(super) fn nearest_to(stones: f64) -> Self {
        Self((stones * f64::from(Self::PER_STONE)).round() as u64)
    }
}

impl ops::Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl iter::Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::default(), ops::Add::add)
    }
}

/// Strength, dexterity and intelligence, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stats {
    /// Sets hit points and what can be carried.
    pub strength: i16,
    /// Sets stamina.
    pub dexterity: i16,
    /// Sets mana.
    pub intelligence: i16,
}

impl ops::Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            strength: self.strength.saturating_add(other.strength),
            dexterity: self.dexterity.saturating_add(other.dexterity),
            intelligence: self.intelligence.saturating_add(other.intelligence),
        }
    }
}
