//! Finding characters by name.

use std::collections::BTreeSet;

use runewire_core::wire::Serial;
use unicode_normalization::UnicodeNormalization;

use super::{Mobile, World};

/// Every character, under the letters of its name.
#[derive(Debug, Default)]
pub(super) struct Names(BTreeSet<(String, Serial)>);

impl Names {
    pub(super) fn of(mobiles: &[Mobile]) -> Self {
        Self(mobiles.iter().filter_map(entry).collect())
    }

    pub(super) fn add(&mut self, mobile: &Mobile) {
        self.0.extend(entry(mobile));
    }

    pub(super) fn remove(&mut self, mobile: &Mobile) {
        if let Some(entry) = entry(mobile) {
            self.0.remove(&entry);
        }
    }
}

fn entry(mobile: &Mobile) -> Option<(String, Serial)> {
    mobile.account().map(|_| (letters(&mobile.name), mobile.serial))
}

/// Decomposing parts each accent from its letter, and an accent is not alphanumeric.
fn letters(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl World {
    /// The characters, online or not, that have this name but for letter case, accents, spacing and
    /// punctuation. They come in the order of their serials.
    pub fn characters_named_like(&self, name: &str) -> impl Iterator<Item = &Mobile> + use<'_> {
        let letters = letters(name);
        let alike = self.names.0.range((letters.clone(), Serial(0))..=(letters, Serial(u32::MAX)));
        alike.filter_map(|(_, serial)| self.mobile(*serial))
    }
}
