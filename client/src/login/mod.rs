//! Logging in: what to log in as, and the sequence that does it.

mod lobby;
mod opening;
mod sequence;

use std::time::Duration;

use runewire_core::wire::{Secret, Text};
use runewire_core::{Capability, ClientVersion};

pub use lobby::{City, Lobby};
pub(crate) use sequence::Sequence;
pub use sequence::{Progress, Shard};

use crate::address::Redirects;
use crate::game_files::GameFiles;

/// The size of the login packets' text fields.
const LONGEST_FIELD: usize = 30;

/// Who logs in, as what kind of client, and what it chooses on the way.
///
/// Left as it is, it poses as a current client without encryption, takes the first shard, and plays
/// the account's first character. If there is none, it creates one named after the account.
///
/// ```
/// use runewire_client::{Login, Redirects};
///
/// let login = Login::new("ada", "secret").character("Lovelace").redirects(Redirects::Ignore);
/// assert_eq!(login.check(), Ok(()));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Login {
    account: String,
    password: Secret<String>,
    version: ClientVersion,
    is_encrypted: bool,
    redirects: Redirects,
    shard: Choice,
    character: Choice,
    city: usize,
    pub(crate) timeout: Duration,
    pub(crate) model: Model,
    pub(crate) files: GameFiles,
}

#[derive(Clone, Debug)]
enum Choice {
    First,
    Named(String),
    ByHand,
}

/// How much a session learns of the [`World`](crate::World).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// Nothing. The world stays empty, and no packet costs an allocation.
    Off,
    /// What the server shows unasked.
    Passive,
    /// That, and what it asks for as a real client would: names and tooltips, the player's status
    /// and skills, and what is in the backpack.
    #[default]
    Active,
}

impl Login {
    /// A login to this account.
    pub fn new(account: impl Into<String>, password: impl Into<String>) -> Self {
        Self {
            account: account.into(),
            password: Secret::new(password.into()),
            version: ClientVersion::MODERN,
            is_encrypted: false,
            redirects: Redirects::default(),
            shard: Choice::First,
            character: Choice::First,
            city: 0,
            timeout: Duration::from_secs(30),
            model: Model::default(),
            files: GameFiles::default(),
        }
    }

    /// Poses as this version of the client.
    pub fn version(self, version: ClientVersion) -> Self {
        Self { version, ..self }
    }

    /// Whether to encrypt, as a stock client does.
    pub fn encrypted(self, is_encrypted: bool) -> Self {
        Self { is_encrypted, ..self }
    }

    /// What to do with the address in the redirect.
    pub fn redirects(self, redirects: Redirects) -> Self {
        Self { redirects, ..self }
    }

    /// Takes the shard of this name, in any letter case.
    pub fn shard(self, name: impl Into<String>) -> Self {
        Self { shard: Choice::Named(name.into()), ..self }
    }

    /// Stops at the list of shards, until [`Session::choose_shard`](crate::Session::choose_shard).
    pub fn stop_at_shards(self) -> Self {
        Self { shard: Choice::ByHand, ..self }
    }

    /// Plays the character of this name, in any letter case, creating it if there is none.
    pub fn character(self, name: impl Into<String>) -> Self {
        Self { character: Choice::Named(name.into()), ..self }
    }

    /// Stops at the list of characters, until [`Session::play`](crate::Session::play) or
    /// [`Session::create`](crate::Session::create).
    pub fn stop_at_characters(self) -> Self {
        Self { character: Choice::ByHand, ..self }
    }

    /// Starts a new character in this city of the list, counting from 0 and round again.
    pub fn city(self, city: usize) -> Self {
        Self { city, ..self }
    }

    /// How long the server may take over each stage of the login, and over an answer in the world.
    /// It is 30 seconds unless set.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// How much to learn of the world.
    pub fn model(self, model: Model) -> Self {
        Self { model, ..self }
    }

    /// Walks by the game's maps, reads translated messages and speaks with keywords.
    pub fn files(self, files: GameFiles) -> Self {
        Self { files, ..self }
    }

    /// Says what the login packets could not carry unchanged, if anything.
    pub fn check(&self) -> Result<(), &'static str> {
        if !fits(&self.account) {
            Err("an account name must be 1 to 30 printable Windows-1252 characters")
        } else if !fits(self.password.as_ref().expose()) {
            Err("a password must be 1 to 30 printable Windows-1252 characters")
        } else if self.is_encrypted && !self.version.capabilities().has(Capability::TWOFISH) {
            Err("clients before 2.0.4 encrypt with Blowfish, which is not supported")
        } else if let Choice::Named(name) = &self.character {
            check_name(name)
        } else {
            Ok(())
        }
    }
}

fn check_name(name: &str) -> Result<(), &'static str> {
    let advice = "a character's name must be 1 to 30 printable Windows-1252 characters";
    fits(name).then_some(()).ok_or(advice)
}

fn fits(text: &str) -> bool {
    (1..=LONGEST_FIELD).contains(&text.chars().count())
        && Text::new(text).is_narrow()
        && !text.contains(char::is_control)
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}
