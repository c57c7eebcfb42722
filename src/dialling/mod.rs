//! What `play`, `doctor` and `swarm` share on top of `runewire-client`: their arguments, and what
//! they advise when a login fails.

mod advice;
mod dialler;
mod options;
mod printable;

pub(crate) use advice::{advised, fix};
pub(crate) use dialler::{Dialler, describe_queue};
pub(crate) use options::{ClientKind, Target, seconds};
pub(crate) use printable::listed;
#[cfg(feature = "play")]
pub(crate) use printable::printable;

/// `stem` and random syllables, which make a name that nobody is likely to have.
pub(crate) fn invent_name(stem: &str, syllables: usize) -> String {
    let letters = ["bdfghklmnprstvz", "aeiou"].into_iter().cycle().take(2 * syllables);
    stem.chars()
        .chain(letters.filter_map(|set| fastrand::choice(set.bytes()).map(char::from)))
        .collect()
}
