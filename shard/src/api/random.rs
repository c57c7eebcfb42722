use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use runewire_core::wire::{Direction, Point};

use crate::area::Area;

/// The shard's source of chance. From one seed it gives the same answers. It is not for secrets.
#[derive(Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number in a range, or its start if it is empty.
    pub fn between(&mut self, range: RangeInclusive<u16>) -> u16 {
        if range.is_empty() { *range.start() } else { self.0.random_range(range) }
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random::<f64>() < probability
    }

    /// One of some choices, if there are any.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.choose(&mut self.0)
    }

    /// A compass point.
    pub fn direction(&mut self) -> Direction {
        Direction(self.0.random()).facing()
    }

    /// A tile of an area, at height 0.
    pub fn tile(&mut self, area: Area) -> Point {
        let (first, last) = area.corners();
        Point::new(self.between(first.x..=last.x), self.between(first.y..=last.y), 0)
    }

    /// 64 random bits, with which to seed a generator of your own.
    pub fn bits(&mut self) -> u64 {
        self.0.random()
    }
}
