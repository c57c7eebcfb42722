//! The form of an item file.

use std::collections::BTreeMap;

use runewire_core::packet::gump::GumpArt;
use runewire_core::wire::{Graphic, Layer};
use serde::Deserialize;

use super::{Kind, Stats, Weight};
use crate::world::Book;

pub(super) fn parse(text: &str) -> Result<impl Iterator<Item = Kind>, toml::de::Error> {
    let entries: BTreeMap<String, Checked> = toml::from_str(text)?;
    Ok(entries.into_iter().map(|(key, Checked(entry))| entry.into_kind(&key.to_lowercase())))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Option<String>,
    plural: Option<String>,
    graphic: u16,
    #[serde(default)]
    weight: f64,
    layer: Option<LayerName>,
    #[serde(default)]
    stacks: bool,
    movable: Option<bool>,
    container_gump: Option<u16>,
    #[serde(default)]
    bonus: Stats,
    behaviour: Option<String>,
    book: Option<BookEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BookEntry {
    pages: u8,
    writable: Option<bool>,
    #[serde(default)]
    title: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    text: Vec<String>,
}

/// Checked while deserializing, so that a fault is reported with its line.
#[derive(Deserialize)]
#[serde(try_from = "Entry")]
struct Checked(Entry);

impl TryFrom<Entry> for Checked {
    type Error = String;

    fn try_from(entry: Entry) -> Result<Self, String> {
        if !(0.0..=f64::from(u16::MAX)).contains(&entry.weight) {
            return Err("weight must be 0 to 65535 stones".into());
        }
        if entry.stacks && (entry.container_gump.is_some() || entry.book.is_some()) {
            return Err("a container or a book cannot stack".into());
        }
        if let Some(book) = &entry.book {
            if book.text.len() > book.pages.into() {
                return Err("the book has more text than pages".into());
            }
            let pages_fit = book.text.iter().all(|page| Book::fits_page(page.lines()));
            if !pages_fit || !Book::fits_cover(&book.title, &book.author) {
                return Err(Book::LIMITS.into());
            }
        }
        Ok(Self(entry))
    }
}

impl Entry {
    fn into_kind(self, key: &str) -> Kind {
        let plain = Kind::plain(key, Graphic(self.graphic));
        let name = self.name.unwrap_or(plain.name);
        let usual_behaviour = match (&self.container_gump, &self.book) {
            (Some(_), _) => "container",
            (None, Some(_)) => "book",
            (None, None) => key,
        };
        Kind {
            plural: self.plural.unwrap_or_else(|| name.clone()),
            name,
            weight: Weight((self.weight * f64::from(Weight::PER_STONE)).round() as u64),
            layer: self.layer.map(|LayerName(layer)| layer),
            stacks: self.stacks,
            is_movable: self.movable.unwrap_or(true),
            container_gump: self.container_gump.map(GumpArt),
            bonus: self.bonus,
            behaviour: self.behaviour.unwrap_or_else(|| usual_behaviour.into()),
            book: self.book.map(BookEntry::into_book),
            ..plain
        }
    }
}

impl BookEntry {
    fn into_book(self) -> Book {
        let lines = |page: &String| page.lines().map(String::from).collect();
        let mut pages: Vec<_> = self.text.iter().map(lines).collect();
        pages.resize(self.pages.into(), Vec::new());
        Book {
            title: self.title,
            author: self.author,
            is_writable: self.writable.unwrap_or(true),
            pages,
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct LayerName(Layer);

/// In the order of their numbers on the wire, from 1.
const LAYER_NAMES: [&str; 24] = [
    "one_handed",
    "two_handed",
    "shoes",
    "pants",
    "shirt",
    "helm",
    "gloves",
    "ring",
    "talisman",
    "neck",
    "hair",
    "waist",
    "chest",
    "bracelet",
    "face",
    "beard",
    "tunic",
    "earrings",
    "arms",
    "cloak",
    "backpack",
    "robe",
    "skirt",
    "legs",
];

impl TryFrom<String> for LayerName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = (1..).zip(LAYER_NAMES).find(|(_, known)| known.eq_ignore_ascii_case(&name));
        found.map(|(number, _)| Self(Layer(number))).ok_or_else(|| {
            format!("no layer is called {name:?}; there are {}", LAYER_NAMES.join(", "))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(text: &str) -> String {
        parse(text).err().expect("the file should be refused").to_string()
    }

    #[test]
    fn a_file_saved_on_windows_reads_like_any_other() {
        let text =
            "\u{feff}[Cloak]\r\n\r\ngraphic = 0x1515\r\nweight = 1.5\r\nlayer = \"Cloak\"\r\n";
        let cloak = parse(text).unwrap().next().unwrap();
        assert_eq!((cloak.key.as_str(), cloak.layer), ("cloak", Some(Layer::CLOAK)));
        assert_eq!(cloak.weight.times(2).stones(), 3);
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        let unknown_layer = fault("[hat]\ngraphic = 1\nlayer = \"top\"");
        assert!(unknown_layer.contains("line 3") && unknown_layer.contains("helm"));
        assert!(fault("[hat]\ngraphic = 1\nwieght = 2").contains("line 3"));
        assert!(fault("[hat]\ngraphic = 1\nweight = -1").contains("weight must be"));
        assert!(fault("[box]\ngraphic = 1\nstacks = true\ncontainer_gump = 60").contains("stack"));
    }
}
