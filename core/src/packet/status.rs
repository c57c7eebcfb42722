//! A mobile's numbers.

codes! {
    /// A skill, counted from 0.
    pub struct Skill(u16) {}
}
