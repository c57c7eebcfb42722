//! Client versions, and what each one understands.

use core::{fmt, str::FromStr};

/// The version of a game client, such as `7.0.102.3` or `5.0.2b`.
///
/// ```
/// use runewire_core::{Capability, ClientVersion};
///
/// let version: ClientVersion = "5.0.2b".parse()?;
/// assert_eq!(version, ClientVersion::new(5, 0, 2, 2));
/// assert!(!version.capabilities().has(Capability::GRID_SLOTS));
/// # Ok::<(), runewire_core::ParseVersionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ClientVersion {
    major: u32,
    minor: u32,
    revision: u32,
    patch: u32,
}

impl ClientVersion {
    /// A current classic client.
    pub const MODERN: Self = Self::new(7, 0, 102, 3);

    /// From here on the patch is a number, not a letter.
    const FIRST_UNLETTERED: Self = Self::new(5, 0, 7, 0);

    /// The version with these parts. A patch letter counts from `a` = 1.
    pub const fn new(major: u32, minor: u32, revision: u32, patch: u32) -> Self {
        Self { major, minor, revision, patch }
    }

    /// The first part; 67 and up is the Enhanced Client.
    pub const fn major(self) -> u32 {
        self.major
    }

    /// The second part.
    pub const fn minor(self) -> u32 {
        self.minor
    }

    /// The third part.
    pub const fn revision(self) -> u32 {
        self.revision
    }

    /// The fourth part, or the letter counted from `a` = 1.
    pub const fn patch(self) -> u32 {
        self.patch
    }

    /// Everything that a client of this version understands.
    pub const fn capabilities(self) -> Capabilities {
        let (mut bits, mut index) = (0, 0);
        while index < INTRODUCED.len() {
            let (capability, since) = INTRODUCED[index];
            if self.rank() >= since.rank() {
                bits |= capability.0;
            }
            index += 1;
        }
        Capabilities(bits)
    }

    pub(crate) fn landmarks() -> impl DoubleEndedIterator<Item = Self> {
        INTRODUCED.iter().map(|&(_, since)| since)
    }

    /// The same order as `Ord`, which a `const fn` cannot call.
    const fn rank(self) -> u128 {
        (self.major as u128) << 96
            | (self.minor as u128) << 64
            | (self.revision as u128) << 32
            | self.patch as u128
    }
}

impl Default for ClientVersion {
    fn default() -> Self {
        Self::MODERN
    }
}

impl fmt::Display for ClientVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.revision)?;
        match (*self < Self::FIRST_UNLETTERED, self.patch) {
            (true, 0) => Ok(()),
            (true, letter @ 1..=26) => write!(f, "{}", char::from(b'a' + letter as u8 - 1)),
            (_, patch) => write!(f, ".{patch}"),
        }
    }
}

/// The text is not a client version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a client version such as 7.0.102.3 or 5.0.2b")]
#[non_exhaustive]
pub struct ParseVersionError;

impl FromStr for ClientVersion {
    type Err = ParseVersionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (numbers, letter) = match text.bytes().last().map(|last| last.to_ascii_lowercase()) {
            Some(letter @ b'a'..=b'z') => (&text[..text.len() - 1], Some(letter - b'a' + 1)),
            _ => (text, None),
        };
        let mut parts = numbers.split('.').map(|part| part.parse().map_err(|_| ParseVersionError));
        let mut required = || parts.next().ok_or(ParseVersionError)?;
        let (major, minor, revision) = (required()?, required()?, required()?);
        let patch = match letter {
            Some(letter) => letter.into(),
            None => parts.next().unwrap_or(Ok(0))?,
        };
        match parts.next() {
            None => Ok(Self::new(major, minor, revision, patch)),
            Some(_) => Err(ParseVersionError),
        }
    }
}

/// One thing that clients understand from some version on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Capability(u32);

/// What a client understands; it selects the layout of every packet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Capabilities(u32);

impl Capabilities {
    /// Those of the oldest clients.
    pub const NONE: Self = Self(0);

    /// Those of [`ClientVersion::MODERN`].
    pub const MODERN: Self = ClientVersion::MODERN.capabilities();

    /// Whether the client has this capability.
    #[inline]
    pub const fn has(self, capability: Capability) -> bool {
        self.0 & capability.0 != 0
    }

    /// How many sets there can be: clients gain capabilities in one order, and lose none.
    pub(crate) const ERAS: usize = {
        let mut next = 1;
        while next < INTRODUCED.len() {
            assert!(INTRODUCED[next - 1].1.rank() <= INTRODUCED[next].1.rank(), "out of order");
            next += 1;
        }
        INTRODUCED.len() + 1
    };

    /// Its place among those sets, oldest first.
    #[inline]
    pub(crate) const fn era(self) -> usize {
        self.0.trailing_ones() as usize
    }

    pub(crate) const fn of_era(era: usize) -> Self {
        Self((1 << era) - 1)
    }
}

impl From<ClientVersion> for Capabilities {
    fn from(version: ClientVersion) -> Self {
        version.capabilities()
    }
}

impl fmt::Debug for Capability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[self.0.trailing_zeros() as usize])
    }
}

impl fmt::Debug for Capabilities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = INTRODUCED.iter().map(|&(capability, _)| capability);
        f.debug_set().entries(all.filter(|&capability| self.has(capability))).finish()
    }
}

macro_rules! capabilities {
    ($($(#[$doc:meta])* $name:ident since $version:tt,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name,)* }

        impl Capability {
            $($(#[$doc])* pub const $name: Self = Self(1 << Bit::$name as u32);)*
        }

        const NAMES: &[&str] = &[$(stringify!($name),)*];
        const INTRODUCED: &[(Capability, ClientVersion)] =
            &[$((Capability::$name, ClientVersion::new $version),)*];
    };
}

capabilities! {
    /// An encrypted game connection uses Twofish and MD5, with no Blowfish.
    TWOFISH since (2, 0, 4, 0),
    /// The status window has a stat cap (type 2).
    STATUS_STAT_CAP since (3, 0, 8, 4),
    /// The status window has followers (type 3).
    STATUS_FOLLOWERS since (3, 0, 8, 10),
    /// The server list has its addresses in reverse order.
    REVERSED_ADDRESSES since (4, 0, 0, 0),
    /// The status window has resistances, luck and damage (type 4).
    STATUS_RESISTANCES since (4, 0, 0, 1),
    /// Skill lists can carry a cap for each skill.
    SKILL_CAPS since (4, 0, 0, 1),
    /// Tooltips (0xD6) can be shown.
    TOOLTIPS since (4, 0, 0, 1),
    /// A changed tooltip can be announced by its revision alone (0xDC).
    TOOLTIP_REVISIONS since (4, 0, 5, 1),
    /// Damage is shown by 0x0B, not by a 0xBF sub-command.
    DAMAGE_PACKET since (4, 0, 7, 1),
    /// The status window has race and weight limit (type 5).
    STATUS_RACE since (5, 0, 0, 1),
    /// Gumps can be compressed (0xDD).
    COMPRESSED_GUMPS since (5, 0, 0, 1),
    /// Books open with 0xD4, not 0x93.
    NEW_BOOK_HEADER since (5, 0, 0, 1),
    /// 0x16 and 0x31 carry a length and a body.
    LONG_16_AND_31 since (5, 0, 0, 1),
    /// Buff icons (0xDF) can be shown.
    BUFF_ICONS since (5, 0, 2, 2),
    /// Context menus can use format 2, which takes any cliloc.
    WIDE_CONTEXT_MENUS since (6, 0, 0, 0),
    /// Items in containers have a grid slot.
    GRID_SLOTS since (6, 0, 1, 7),
    /// The login connection opens with 0xEF, not with a bare seed.
    SEED_PACKET since (6, 0, 5, 0),
    /// Feature flags (0xB9) are 32 bits wide.
    WIDE_FEATURES since (6, 0, 14, 2),
    /// Items on the ground are shown by 0xF3, not 0x1A.
    NEW_WORLD_ITEMS since (7, 0, 0, 0),
    /// Poison is shown by 0x17, and its mobile flag means flying.
    HEALTH_BARS since (7, 0, 0, 0),
    /// Character creation counts races from 1, not 0.
    RACES_FROM_ONE since (7, 0, 0, 0),
    /// Mobiles can be animated by kind of action (0xE2).
    NEW_ANIMATIONS since (7, 0, 0, 0),
    /// 0x24, 0x99, 0xBA and 0xF3 have their longer layouts, and boats move smoothly.
    HIGH_SEAS since (7, 0, 9, 0),
    /// Start cities have a position and a description.
    CITY_POSITIONS since (7, 0, 13, 0),
    /// Characters are created by 0xF8, with four skills.
    FOUR_STARTING_SKILLS since (7, 0, 16, 0),
    /// A new character's stats add up to 90, not 80.
    NINETY_STAT_POINTS since (7, 0, 16, 0),
    /// The status window has combat and casting bonuses (type 6).
    STATUS_BONUSES since (7, 0, 30, 0),
    /// Every item that a mobile arrives wearing has a hue.
    EQUIPMENT_HUES since (7, 0, 33, 1),
    /// The trade window has fields for gold and platinum.
    TRADE_MONEY since (7, 0, 45, 65),
    /// The client is the Enhanced Client.
    ENHANCED since (67, 0, 0, 0),
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;
    use std::string::ToString;

    #[test]
    fn versions_print_as_they_are_written() {
        for text in ["2.0.7", "3.0.8j", "5.0.6e", "5.0.9.1", "7.0.0.0", "7.0.102.3", "67.0.59.0"] {
            assert_eq!(text.parse::<ClientVersion>().unwrap().to_string(), text);
        }
        assert_eq!(" 5.0.2B\r\n".parse(), Ok(ClientVersion::new(5, 0, 2, 2)));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "7", "7.0", "7.0.x", "7.0.1.2.3", "7.0.1.2b", "7..1", "7.0.é", "7.0.-1"] {
            assert_eq!(text.parse::<ClientVersion>(), Err(ParseVersionError), "{text}");
        }
    }

    #[test]
    fn a_capability_begins_exactly_at_its_version() {
        let grid = |patch| ClientVersion::new(6, 0, 1, patch).capabilities();
        assert!(!grid(6).has(Capability::GRID_SLOTS));
        assert!(grid(7).has(Capability::GRID_SLOTS));
        assert!(!Capabilities::MODERN.has(Capability::ENHANCED));
    }
}
