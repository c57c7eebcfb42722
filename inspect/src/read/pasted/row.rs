//! One row of a hex dump: an offset, bytes, and perhaps the same bytes as text.

/// A row that has lost its spacing is taken to hold no more than this.
const USUAL_WIDTH: usize = 16;

/// Far wider than any dump, so that a long line costs no more than its length.
const LONGEST_ROW: usize = 1024;

const MOST_PREFIX_GAPS: usize = 32;

pub(super) struct Row {
    pub(super) offset: usize,
    pub(super) bytes: Vec<u8>,
    /// Whether it looks as those of Wireshark's "Follow TCP Stream" do.
    pub(super) is_like_stream: bool,
}

impl Row {
    /// `expected` is the offset at which a dump under way would go on.
    pub(super) fn parse(line: &str, expected: Option<usize>) -> Option<Self> {
        let (first, rest) =
            line.split_once(char::is_whitespace).filter(|_| line.len() < LONGEST_ROW)?;
        let digits = first.trim_end_matches(':').trim_start_matches("0x");
        let offset = offset(digits)?;
        let has_colon = first.ends_with(':');
        // Bare hex may be in groups too, but of all packets only 0x00 begins with zeros.
        let is_offset = has_colon
            || expected == Some(offset)
            || digits.starts_with("00") && !digits[2..].to_ascii_lowercase().starts_with("ed")
            || digits.starts_with('0') && digits.ends_with('0') && rest.starts_with("  ");
        // `hexdump` with no flags prints little-endian words, after an offset of seven digits.
        let is_swapped = digits.len() == 7;
        let mut bytes = bytes(rest, has_colon || is_swapped).filter(|_| is_offset)?;
        if is_swapped && rest.split_whitespace().all(|word| word.len() == 4) {
            bytes.chunks_exact_mut(2).for_each(<[u8]>::reverse);
        }
        let is_like_stream = digits.len() == 8 && !has_colon && !line.ends_with('|');
        Some(Self { offset, bytes, is_like_stream })
    }

    /// The row at `offset`, behind whatever a logger puts before every line.
    pub(super) fn behind_prefix(line: &str, offset: usize) -> Option<Self> {
        let gaps = line.match_indices([' ', '\t', ':', '|', ']']).map(|(at, _)| at + 1);
        let rows = gaps.take(MOST_PREFIX_GAPS).map(|at| Self::parse(&line[at..], Some(offset)));
        rows.flatten().find(|row| row.offset == offset)
    }
}

/// Whether it numbers the columns of a dump.
pub(super) fn is_ruler(line: &str) -> bool {
    let wide = "00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F".split(' ');
    let words = || line.split_whitespace().skip_while(|word| word.starts_with("Offset"));
    words().take(4).eq(["0", "1", "2", "3"]) || words().take(16).eq(wide)
}

pub(super) fn offset(digits: &str) -> Option<usize> {
    let is_hex = (4..=8).contains(&digits.len()) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    usize::from_str_radix(digits, 16).ok().filter(|_| is_hex)
}

/// The bytes before the text column, which may itself look like hex.
fn bytes(mut rest: &str, may_be_grouped: bool) -> Option<Vec<u8>> {
    // After each group: how many bytes there are so far, and what follows.
    let (mut bytes, mut ends) = (Vec::new(), Vec::new());
    loop {
        let text = rest.trim_start();
        let gap = rest[..rest.len() - text.len()].chars().count();
        let is_middle = bytes.len() == USUAL_WIDTH / 2 && gap == 2 && !is_text_of(&bytes, text);
        if gap >= 2 && !bytes.is_empty() && !is_middle {
            return Some(bytes);
        }
        let word = text.split(char::is_whitespace).next().unwrap_or_default();
        let group =
            hex::decode(word).ok().filter(|it| it.len() == 1 || may_be_grouped && it.len() > 1);
        let Some(group) = group else { break };
        bytes.extend(group);
        rest = &text[word.len()..];
        ends.push((bytes.len(), rest));
    }
    if !rest.is_empty() || !may_be_grouped && bytes.len() > USUAL_WIDTH {
        // A forum has made every gap a single space.
        let end = ends.iter().rfind(|(count, text)| is_text_of(&bytes[..*count], text));
        let is_wide = rest.is_empty() && bytes.len() > 2 * USUAL_WIDTH - 1;
        bytes.truncate(end.map_or(if is_wide { usize::MAX } else { USUAL_WIDTH }, |end| end.0));
    }
    (!bytes.is_empty()).then_some(bytes)
}

/// Whether `text` shows `bytes`. POL fills it up with dots, and `hexdump` puts bars around it.
fn is_text_of(bytes: &[u8], text: &str) -> bool {
    let text = text.trim();
    let text = text.strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(text);
    let mut shown = text.chars().filter(|c| !c.is_whitespace());
    let is_shown =
        |byte: &u8| shown.next().is_some_and(|c| !byte.is_ascii_graphic() || c == *byte as char);
    !text.is_empty()
        && bytes.iter().filter(|byte| **byte != b' ').all(is_shown)
        && shown.all(|c| c == '.')
}
