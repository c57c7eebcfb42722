//! The phrases that servers know by number, from `speech.mul`.

use std::fmt;
use std::path::Path;

use runewire_core::packet::speech::Keyword;

use super::file::{self, FileError};

/// Patterns such as `*bank*`, each with the number that a client sends along with the words.
/// Most servers act on the number alone. The default has none.
#[derive(Clone, Default)]
pub struct Keywords(Vec<(Keyword, String)>);

impl Keywords {
    /// Reads `speech.mul`, named in any letter case. If it is missing there are no keywords.
    ///
    /// # Errors
    ///
    /// If the folder or the file cannot be read.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, FileError> {
        let mut keywords = Self::default();
        if let Some((path, bytes)) = file::read(dir.as_ref(), "speech.mul")?
            && keywords.add_all(&bytes).is_none()
        {
            file::warn_of_truncation(&path);
        }
        Ok(keywords)
    }

    /// The keywords that ClassicUO would send with `text`, in rising order and each once.
    ///
    /// ```
    /// use runewire_client::files::Keywords;
    /// use runewire_core::packet::speech::Keyword;
    ///
    /// let keywords = Keywords::from_iter([(Keyword(2), "*bank*")]);
    /// assert_eq!(keywords.in_text("Open my BANK!"), [Keyword(2)]);
    /// assert_eq!(keywords.in_text("Hail, banker"), []);
    /// ```
    pub fn in_text(&self, text: &str) -> Vec<Keyword> {
        let text = text.trim_matches(' ').to_lowercase();
        let matching = self.0.iter().filter(|(_, pattern)| matches(pattern, &text));
        let mut found: Vec<Keyword> = matching.map(|&(keyword, _)| keyword).collect();
        found.sort_by_key(|keyword| keyword.0);
        found.dedup();
        found
    }

    /// `None` if the file ends within an entry.
    fn add_all(&mut self, mut rest: &[u8]) -> Option<()> {
        let number = |rest: &mut &[u8]| Some(u16::from_be_bytes(*rest.split_off(..2)?.as_array()?));
        while !rest.is_empty() {
            let (keyword, length) = (Keyword(number(&mut rest)?), number(&mut rest)?);
            let pattern = String::from_utf8_lossy(rest.split_off(..usize::from(length))?);
            self.0.push((keyword, pattern.to_lowercase()));
        }
        Some(())
    }
}

impl<T: AsRef<str>> FromIterator<(Keyword, T)> for Keywords {
    fn from_iter<I: IntoIterator<Item = (Keyword, T)>>(patterns: I) -> Self {
        Self(patterns.into_iter().map(|(id, text)| (id, text.as_ref().to_lowercase())).collect())
    }
}

impl fmt::Debug for Keywords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keywords").field("count", &self.0.len()).finish()
    }
}

/// Any one phrase between the stars is enough. It must be at an end of the text that has no star.
fn matches(pattern: &str, text: &str) -> bool {
    pattern.split('*').any(|phrase| {
        !phrase.is_empty()
            && (pattern.starts_with('*') || text.starts_with(phrase))
            && (pattern.ends_with('*') || text.ends_with(phrase))
            && has_as_words(text, phrase)
    })
}

fn has_as_words(text: &str, phrase: &str) -> bool {
    text.char_indices().any(|(start, _)| {
        let (before, rest) = text.split_at(start);
        rest.strip_prefix(phrase).is_some_and(|after| {
            !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic)
        })
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_pattern_matches_whole_words_where_its_stars_allow() {
        for (pattern, said, unmatched) in [
            ("*bank*", "a banker's BANK2", "embank banker"),
            ("i resign", "  I resign ", "i resign now"),
            ("withdraw*", "withdraw 50", "please withdraw"),
            ("*guards", "help, guards", "guards!"),
            ("*buy*sell*", "sell", "trade"),
            ("*Банк*", "мой бАНК", "банкир"),
            ("*a a*", "ba a a", "ba a"),
        ] {
            let keywords = Keywords::from_iter([(Keyword(7), pattern), (Keyword(8), "**")]);
            assert_eq!(keywords.in_text(said), [Keyword(7)], "{said}");
            assert_eq!(keywords.in_text(unmatched), [], "{unmatched}");
        }
    }

    #[test]
    fn a_file_cut_anywhere_keeps_its_whole_entries() {
        let dir = tempfile::tempdir().unwrap();
        let heard = || Keywords::open(dir.path()).unwrap().in_text("vendor buy");
        assert_eq!(heard(), []);
        let file = b"\x01\x71\0\x05*buy*\0\x09\0\0\x01\x71\0\x04*BUY\0\x3C\0\x0C*vendor buy*";
        for length in 0..=file.len() {
            fs::write(dir.path().join("Speech.MUL"), &file[..length]).unwrap();
            let whole = usize::from(length >= 9) + usize::from(length == file.len());
            assert_eq!(heard(), [Keyword(0x3C), Keyword(0x171)][2 - whole..]);
        }
    }
}
