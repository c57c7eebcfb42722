//! The messages that servers send by number, from `Cliloc.*`.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use runewire_core::wire::Cliloc;

use super::compressed::{decompress, is_compressed};
use super::file::{self, FileError};

const ENGLISH: &str = "enu";
const HEADER: usize = 6;

/// The game's translated messages. The default has none.
///
/// ```no_run
/// use runewire_client::files::Messages;
/// use runewire_core::wire::Cliloc;
///
/// let messages = Messages::open("Ultima Online Classic", "enu")?;
/// println!("{:?}", messages.translate(Cliloc(1050039), "5\t#1023821"));
/// # Ok::<(), runewire_client::files::FileError>(())
/// ```
#[derive(Clone, Default)]
pub struct Messages(HashMap<Cliloc, Box<str>>);

impl Messages {
    /// The most bytes that [`translate`](Self::translate) returns. It cuts off the rest.
    pub const LONGEST: usize = 32 * 1024;

    /// Reads `Cliloc.enu`, and over it the file of `language`, such as `"deu"`. Either may be
    /// plain or compressed, and named in any letter case. One that is missing adds no messages.
    ///
    /// # Errors
    ///
    /// If the folder or a file cannot be read, or a compressed file is damaged.
    pub fn open(dir: impl AsRef<Path>, language: &str) -> Result<Self, FileError> {
        let mut messages = Self::default();
        let other = Some(language).filter(|it| !it.eq_ignore_ascii_case(ENGLISH));
        for language in [ENGLISH].into_iter().chain(other) {
            let name = format!("Cliloc.{language}");
            let Some((path, mut bytes)) = file::read(dir.as_ref(), &name)? else { continue };
            if is_compressed(&bytes) {
                bytes = decompress(&bytes).ok_or_else(|| FileError::Damaged(path.clone()))?;
            }
            if messages.add_all(&bytes).is_none() {
                file::warn_of_truncation(&path);
            }
        }
        Ok(messages)
    }

    /// A message as the file has it, with its `~1_NAME~` marks.
    pub fn get(&self, cliloc: Cliloc) -> Option<&str> {
        self.0.get(&cliloc).map(AsRef::as_ref)
    }

    /// A message with its marks filled from `arguments`, which are separated by tabs.
    ///
    /// As in ClassicUO, an argument `#123` stands for message 123, and so does a bare `123` among
    /// several arguments. A mark with no argument is dropped. Marks in an argument stay as they are.
    pub fn translate(&self, cliloc: Cliloc, arguments: &str) -> Option<String> {
        let mut rest = self.get(cliloc)?;
        let arguments = arguments.trim_start_matches('\t');
        let several = arguments.contains('\t');
        let arguments: Vec<&str> =
            arguments.split('\t').map(|it| self.resolve(it, several)).collect();
        let mut text = String::new();
        let mut add = |piece: &str| {
            text.push_str(&piece[..piece.floor_char_boundary(Self::LONGEST - text.len())]);
        };
        while let Some((before, number, after)) = next_mark(rest) {
            add(before);
            add(number.checked_sub(1).and_then(|index| arguments.get(index)).unwrap_or(&""));
            rest = after;
        }
        add(rest);
        Some(text)
    }

    fn resolve<'a>(&'a self, argument: &'a str, is_one_of_several: bool) -> &'a str {
        let numbered = |number: &str| self.get(Cliloc(number.trim().parse().ok()?));
        let message = match argument.strip_prefix('#') {
            Some(number) => numbered(number),
            None if is_one_of_several && argument.len() > 1 => {
                numbered(argument).filter(|text| !text.is_empty())
            }
            None => None,
        };
        message.unwrap_or(argument)
    }

    /// `None` if the file ends within an entry.
    fn add_all(&mut self, file: &[u8]) -> Option<()> {
        let mut rest = file.get(HEADER..)?;
        while !rest.is_empty() {
            let (&[number @ .., _origin, low, high], tail) = rest.split_first_chunk::<7>()?;
            let text;
            (text, rest) = tail.split_at_checked(u16::from_le_bytes([low, high]).into())?;
            self.0.insert(Cliloc(u32::from_le_bytes(number)), String::from_utf8_lossy(text).into());
        }
        Some(())
    }
}

impl<T: Into<Box<str>>> FromIterator<(Cliloc, T)> for Messages {
    fn from_iter<I: IntoIterator<Item = (Cliloc, T)>>(messages: I) -> Self {
        Self(messages.into_iter().map(|(cliloc, text)| (cliloc, text.into())).collect())
    }
}

impl fmt::Debug for Messages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Messages").field("count", &self.0.len()).finish()
    }
}

/// Splits `text` at its first `~number_NAME~`. A tilde with no number is only a tilde.
fn next_mark(text: &str) -> Option<(&str, usize, &str)> {
    text.match_indices('~').find_map(|(start, _)| {
        let (mark, after) = text[start + 1..].split_once('~')?;
        let number = mark.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()?;
        Some((&text[..start], number, after))
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::super::compressed::tests::compress;
    use super::*;

    fn plain(messages: &[(u32, &str)]) -> Vec<u8> {
        let entry = |&(number, text): &(u32, &str)| {
            let length = (text.len() as u16).to_le_bytes();
            [&number.to_le_bytes()[..], &[0], &length, text.as_bytes()].concat()
        };
        [2, 0, 0, 0, 1, 0].into_iter().chain(messages.iter().flat_map(entry)).collect()
    }

    fn open(files: &[(&str, &[u8])], language: &str) -> Result<Messages, FileError> {
        let dir = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(dir.path().join(name), bytes).unwrap());
        Messages::open(dir.path(), language)
    }

    #[test]
    fn a_language_lies_over_english_in_either_format_and_any_letter_case() {
        let (english, german) =
            (plain(&[(1, "door"), (2, "gold")]), compress(&plain(&[(1, "Tür")])));
        let files = [("CLILOC.ENU", &english[..]), ("cliloc.deu", &german)];
        for (language, door) in [("DEU", "Tür"), ("enu", "door"), ("fra", "door")] {
            let messages = open(&files, language).unwrap();
            assert_eq!(
                [1, 2, 3].map(|it| messages.get(Cliloc(it))),
                [Some(door), Some("gold"), None]
            );
        }
    }

    #[test]
    fn a_plain_file_cut_anywhere_keeps_its_whole_entries() {
        let (first, whole) = (plain(&[(1, "door")]).len(), plain(&[(1, "door"), (2, "gold")]));
        for length in 0..whole.len() {
            let messages = open(&[("Cliloc.enu", &whole[..length])], "enu").unwrap();
            assert_eq!(messages.get(Cliloc(1)), (length >= first).then_some("door"));
            assert_eq!(messages.get(Cliloc(2)), None);
        }
    }

    #[test]
    fn a_damaged_compressed_file_and_a_missing_folder_are_named() {
        let cut = &compress(&plain(&[(1, "door")]))[..1030];
        let message = open(&[("Cliloc.enu", cut)], "enu").unwrap_err().to_string();
        assert!(message.contains("Cliloc.enu: is truncated or damaged"), "{message}");
        let message = Messages::open("no such folder", "enu").unwrap_err().to_string();
        assert!(message.starts_with("no such folder: cannot be read"), "{message}");
    }

    #[test]
    fn arguments_fill_the_marks() {
        for (template, arguments, text) in [
            ("~2_WHAT~ for ~1_WHO~, ~2~", "Ada\tale", "ale for Ada, ale"),
            ("~1_a~|~2_b~|~3_c~", "\tx\t\tz", "x||z"),
            ("~1_a~|~2_b~|~0_c~", "x", "x||"),
            ("~1_a~ ~2_b~", "5\t#77", "5 gold"),
            ("~1_a~ ~2_b~", "77\t78", "gold 78"),
            ("~1_a~", "77", "77"),
            ("~1_a~ ~2_b~", "#78\t#x", "#78 #x"),
            ("~1_a~ ~2_b~", "~2_b~\t~1_a~", "~2_b~ ~1_a~"),
            ("~ é ~1_a~ ~", "x", "~ é x ~"),
        ] {
            let messages = Messages::from_iter([(Cliloc(1), template), (Cliloc(77), "gold")]);
            assert_eq!(messages.translate(Cliloc(1), arguments).unwrap(), text);
            assert_eq!(messages.translate(Cliloc(2), arguments), None);
        }
    }

    #[test]
    fn a_translation_is_bounded() {
        let messages = Messages::from_iter([(Cliloc(1), "~1~".repeat(10_000))]);
        let text = messages.translate(Cliloc(1), &"€".repeat(20_000)).unwrap();
        assert_eq!(text.len(), Messages::LONGEST / 3 * 3);
    }
}
