use runewire_core::packet::status::{Lock, Skill};

/// A mobile's skills. Values are in tenths of a point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skills {
    /// In order, and without those at zero that are set to rise.
    rows: Vec<SkillRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SkillRow {
    pub(crate) skill: Skill,
    pub(crate) tenths: u16,
    pub(crate) lock: Lock,
}

impl Skills {
    /// How many skills clients know. A skill past these is always at zero.
    pub const COUNT: u16 = 58;

    /// The value of a skill.
    pub fn get(&self, skill: Skill) -> u16 {
        self.row(skill).tenths
    }

    /// Sets the value of a skill.
    pub fn set(&mut self, skill: Skill, tenths: u16) {
        self.put(SkillRow { tenths, ..self.row(skill) });
    }

    /// Which way the player lets a skill change.
    pub fn lock(&self, skill: Skill) -> Lock {
        self.row(skill).lock
    }

    /// Sets which way a skill may change.
    pub fn set_lock(&mut self, skill: Skill, lock: Lock) {
        self.put(SkillRow { lock, ..self.row(skill) });
    }

    /// A row for every skill.
    pub(crate) fn table(&self) -> impl Iterator<Item = SkillRow> {
        (0..Self::COUNT).map(|id| self.row(Skill(id)))
    }

    /// The rows that differ from a beginner's.
    pub(crate) fn rows(&self) -> &[SkillRow] {
        &self.rows
    }

    pub(crate) fn put(&mut self, row: SkillRow) {
        self.rows.retain(|other| other.skill != row.skill);
        if row.skill.0 < Self::COUNT && (row.tenths, row.lock) != (0, Lock::UP) {
            self.rows.insert(self.rows.partition_point(|other| other.skill < row.skill), row);
        }
    }

    fn row(&self, skill: Skill) -> SkillRow {
        let found = self.rows.iter().find(|row| row.skill == skill);
        found.copied().unwrap_or(SkillRow { skill, tenths: 0, lock: Lock::UP })
    }
}
