//! The form of an item file.

use runewire_core::packet::gump::GumpArt;
use runewire_core::wire::Graphic;
use serde::Deserialize;

use super::names::LayerName;
use super::{Book, Kind, KindData, Stats, Weight};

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
    dyeable: Option<bool>,
    #[serde(default)]
    solid: bool,
    #[serde(default)]
    concealed: bool,
    #[serde(default)]
    storage: bool,
    container_gump: Option<u16>,
    #[serde(default)]
    bonus: Stats,
    behaviour: Option<String>,
    book: Option<BookEntry>,
    #[serde(default)]
    data: KindData,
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
pub(super) struct ItemEntry(Entry);

impl TryFrom<Entry> for ItemEntry {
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

impl ItemEntry {
    /// The behaviour that the file names, as opposed to the one that follows from the key.
    pub(super) fn named_behaviour(&self) -> Option<&str> {
        self.0.behaviour.as_deref()
    }

    pub(super) fn into_kind(self, key: &str) -> Kind {
        self.0.into_kind(key)
    }
}

impl Entry {
    fn into_kind(self, key: &str) -> Kind {
        let plain = Kind::plain(key, Graphic(self.graphic));
        let name = self.name.unwrap_or(plain.name);
        let usual_behaviour = match (&self.container_gump, &self.book) {
            (Some(_), _) => Kind::CONTAINER,
            (None, Some(_)) => "book",
            (None, None) => key,
        };
        Kind {
            plural: self.plural.unwrap_or_else(|| name.clone()),
            name,
            weight: Weight::nearest_to(self.weight),
            layer: self.layer.map(|LayerName(layer)| layer),
            stacks: self.stacks,
            is_movable: self.movable.unwrap_or(true),
            is_dyeable: self.dyeable.unwrap_or(true),
            is_solid: self.solid,
            is_concealed: self.concealed,
            is_storage: self.storage,
            data: self.data,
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

#[cfg(test)]
mod tests {
    use runewire_core::wire::Layer;

    use super::super::source::Source;
    use super::*;

    fn parse(text: &str) -> Result<impl Iterator<Item = Kind>, crate::error::Error> {
        let tables = Source::Rules(text).tables::<ItemEntry>("item kinds")?;
        Ok(tables.into_iter().map(|table| table.entry.into_kind(&table.key)))
    }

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
