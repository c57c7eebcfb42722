/// Hit points, mana or stamina. The most that it holds follows from the mobile's stats, with the
/// bonuses of what it wears, until [`set_max`](Self::set_max) fixes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gauge {
    max: u16,
    /// Kept in place of the level, so that a full gauge stays full when its mobile gets stronger.
    lost: u16,
    is_fixed: bool,
    /// The level that the change under way has set, which may also be changing the maximum.
    wanted: Option<u16>,
}

impl Gauge {
    /// How much is left.
    pub fn current(self) -> u16 {
        self.max - self.lost
    }

    /// The most that it holds.
    pub fn max(self) -> u16 {
        self.max
    }

    /// How much is left out of 100, which is all that other players are shown. It is rounded up, so
    /// that only an empty gauge looks empty.
    pub fn percent(self) -> u16 {
        (u32::from(self.current()) * 100).div_ceil(u32::from(self.max).max(1)) as u16
    }

    /// Whether nothing is left.
    pub fn is_empty(self) -> bool {
        self.lost == self.max
    }

    /// Whether nothing is missing.
    pub fn is_full(self) -> bool {
        self.lost == 0
    }

    /// Sets the level, to at most the maximum that it has when the change is over.
    pub fn set(&mut self, level: u16) {
        (self.lost, self.wanted) = (self.max.saturating_sub(level), Some(level));
    }

    /// Takes some away, down to nothing.
    pub fn lower(&mut self, amount: u16) {
        (self.lost, self.wanted) = (self.lost.saturating_add(amount).min(self.max), None);
    }

    /// Adds some, up to the maximum.
    pub fn raise(&mut self, amount: u16) {
        (self.lost, self.wanted) = (self.lost.saturating_sub(amount), None);
    }

    /// Fills it.
    pub fn fill(&mut self) {
        self.set(u16::MAX);
    }

    /// Fixes the maximum, or with `None` lets it follow the stats again. As much is missing as
    /// before, but that alone never empties the gauge or revives an empty one.
    pub fn set_max(&mut self, max: impl Into<Option<u16>>) {
        let max = max.into();
        self.is_fixed = max.is_some();
        self.resize(max.unwrap_or(self.max));
    }

    /// It holds `fixed_max`, or else nothing yet, until [`start_at`](Self::start_at).
    pub(crate) fn from_parts(lost: u16, fixed_max: Option<u16>) -> Self {
        let max = fixed_max.unwrap_or(u16::MAX);
        Self { max, lost: lost.min(max), is_fixed: fixed_max.is_some(), wanted: None }
    }

    pub(crate) fn parts(self) -> (u16, Option<u16>) {
        (self.lost, self.is_fixed.then_some(self.max))
    }

    /// Gives a new or loaded gauge the maximum that the stats call for.
    pub(super) fn start_at(&mut self, natural_max: u16) {
        if !self.is_fixed {
            (self.max, self.lost) = (natural_max, self.lost.min(natural_max));
        }
    }

    /// Ends a change.
    pub(super) fn follow(&mut self, natural_max: u16) {
        if !self.is_fixed {
            self.resize(natural_max);
        }
        if let Some(level) = self.wanted.take() {
            self.lost = self.max.saturating_sub(level);
        }
    }

    fn resize(&mut self, max: u16) {
        let was_emptied = self.is_empty() && self.max > 0;
        self.lost = if was_emptied { max } else { self.lost.min(max.saturating_sub(1)) };
        self.max = max;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_maximum_neither_kills_nor_revives() {
        let mut hits = Gauge::from_parts(0, Some(50));
        hits.lower(45);
        hits.set_max(60);
        assert_eq!(hits.current(), 15);
        hits.set_max(20);
        assert_eq!(hits.current(), 1);
        hits.lower(u16::MAX);
        hits.set_max(90);
        assert!(hits.is_empty());
        hits.raise(u16::MAX);
        assert_eq!((hits.current(), hits.is_full()), (90, true));
    }
}
