//! The game's own values, which are saved with what they belong to.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

use runewire_core::wire::Serial;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Change, World};
use crate::ids::AccountId;

/// A type of yours that the shard saves. See [`saved_mut`](crate::Context::saved_mut).
///
/// Values are stored as [RON](https://docs.rs/ron) text. Give a field that you add later
/// `#[serde(default)]`, so that what is stored still parses.
pub trait Saved: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What it is stored under. No two types may share one. Those that begin with `runewire.` are
    /// the shard's.
    const KEY: &str;

    /// Whether two piles must have equal values, or none, in order to merge.
    const KEEPS_PILES_APART: bool = true;
}

/// What saved data or a timer belongs to, and goes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Owner {
    /// The whole world.
    World,
    /// An account.
    Account(AccountId),
    /// A mobile or an item.
    Object(Serial),
}

impl From<Serial> for Owner {
    fn from(serial: Serial) -> Self {
        Self::Object(serial)
    }
}

impl From<AccountId> for Owner {
    fn from(account: AccountId) -> Self {
        Self::Account(account)
    }
}

pub(crate) type DataKey = Cow<'static, str>;

trait Value: Any + Send + Sync {
    fn write(&self) -> ron::Result<String>;
    fn copy(&self) -> Option<Box<dyn Value>>;
    fn keeps_piles_apart(&self) -> bool;
}

impl<T: Saved> Value for T {
    fn write(&self) -> ron::Result<String> {
        ron::to_string(self)
    }

    fn copy(&self) -> Option<Box<dyn Value>> {
        Some(Box::new(ron::from_str::<T>(&self.write().ok()?).ok()?))
    }

    fn keeps_piles_apart(&self) -> bool {
        T::KEEPS_PILES_APART
    }
}

/// Loaded text is parsed when its type is first named, so types need no registering.
struct Entry {
    key: DataKey,
    /// What was loaded. It is dropped once the value may have changed.
    stored: Option<Box<str>>,
    /// `None` inside if the text does not parse.
    value: OnceLock<Option<Box<dyn Value>>>,
}

impl Entry {
    fn of<T: Saved>(value: T) -> Self {
        let value: Box<dyn Value> = Box::new(value);
        Self { key: T::KEY.into(), stored: None, value: Some(value).into() }
    }

    fn read<T: Saved>(&self, owner: Owner) -> Option<&T> {
        let parse = || match ron::from_str::<T>(self.stored.as_deref()?) {
            Ok(value) => Some(Box::new(value) as Box<dyn Value>),
            Err(error) => {
                tracing::error!(?owner, key = T::KEY, %error, "saved data does not parse; it is kept");
                None
            }
        };
        let value: &dyn Any = self.value.get_or_init(parse).as_deref()?;
        value.downcast_ref()
    }

    fn parsed(&self) -> Option<&dyn Value> {
        self.value.get()?.as_deref()
    }

    fn text(&self) -> Option<Cow<'_, str>> {
        if let Some(stored) = &self.stored {
            return Some(Cow::Borrowed(stored));
        }
        let report =
            |error: &_| tracing::error!(key = &*self.key, %error, "cannot write saved data");
        self.parsed()?.write().inspect_err(report).ok().map(Cow::Owned)
    }
}

#[derive(Default)]
pub(super) struct Data {
    by_owner: FxHashMap<Owner, Vec<Entry>>,
    /// Where a value goes whose owner does not exist.
    discarded: Option<Entry>,
}

// A value that a panic left half changed is still a value of its type.
impl UnwindSafe for Data {}
impl RefUnwindSafe for Data {}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Data").field("owners", &self.by_owner.len()).finish_non_exhaustive()
    }
}

impl Data {
    pub(super) fn load(&mut self, owner: Owner, key: String, text: String) {
        self.push(
            owner,
            Entry { key: key.into(), stored: Some(text.into()), value: OnceLock::new() },
        );
    }

    fn of(&self, owner: Owner) -> &[Entry] {
        self.by_owner.get(&owner).map_or(&[], Vec::as_slice)
    }

    fn find(&self, owner: Owner, key: &str) -> Option<&Entry> {
        self.of(owner).iter().find(|entry| entry.key == key)
    }

    fn push(&mut self, owner: Owner, entry: Entry) {
        let entries = self.by_owner.entry(owner).or_default();
        // Most owners have one or two, and there may be a great many owners.
        entries.reserve_exact(1);
        entries.push(entry);
    }

    fn pull(&mut self, owner: Owner, key: &str) -> Option<Entry> {
        let entries = self.by_owner.get_mut(&owner)?;
        let entry = entries.swap_remove(entries.iter().position(|entry| entry.key == key)?);
        if entries.is_empty() {
            self.by_owner.remove(&owner);
        }
        Some(entry)
    }
}

impl World {
    /// The value of this type that an owner has. One that no longer parses is logged and kept, and
    /// counts as none.
    pub fn saved<T: Saved>(&self, owner: impl Into<Owner>) -> Option<&T> {
        let owner = owner.into();
        self.data.find(owner, T::KEY)?.read(owner)
    }

    /// Every value of this type, in no set order. This costs by all the saved data that there is.
    pub fn all_saved<T: Saved>(&self) -> impl Iterator<Item = (Owner, &T)> {
        self.data.by_owner.keys().filter_map(|owner| Some((*owner, self.saved(*owner)?)))
    }

    pub(crate) fn exists(&self, owner: Owner) -> bool {
        match owner {
            Owner::Object(serial) => self.item(serial).is_some() || self.mobile(serial).is_some(),
            _ => true,
        }
    }

    /// Makes sure that there is a value, and records that it is about to change.
    pub(crate) fn touch_saved<T: Saved + Default>(&mut self, owner: Owner) {
        match self.saved::<T>(owner) {
            Some(_) => self.changes.push(Change::DataEdited(owner, T::KEY.into())),
            None => self.set_saved(owner, T::default()),
        }
    }

    /// The value that [`touch_saved`](Self::touch_saved) has just seen to.
    pub(crate) fn touched<T: Saved>(&mut self, owner: Owner) -> &mut T {
        let entries = self.data.by_owner.get_mut(&owner).into_iter().flatten();
        let entry = entries.chain(&mut self.data.discarded).find(|entry| entry.key == T::KEY);
        let value = entry.and_then(|entry| {
            entry.stored = None;
            let value: &mut dyn Any = entry.value.get_mut()?.as_deref_mut()?;
            value.downcast_mut()
        });
        value.expect("a value of this type has just been read or set")
    }

    pub(crate) fn set_saved<T: Saved>(&mut self, owner: Owner, value: T) {
        if !self.exists(owner) {
            self.data.discarded = Some(Entry::of(value));
            return;
        }
        self.remove_saved::<T>(owner);
        self.data.push(owner, Entry::of(value));
        self.changes.push(Change::DataEdited(owner, T::KEY.into()));
    }

    pub(crate) fn remove_saved<T: Saved>(&mut self, owner: Owner) -> Option<T> {
        let entry = self.data.pull(owner, T::KEY)?;
        self.changes.push(Change::DataEdited(owner, T::KEY.into()));
        if entry.read::<T>(owner).is_none() {
            self.set_aside(owner, entry);
            return None;
        }
        let value: Box<dyn Any> = entry.value.into_inner()??;
        value.downcast().ok().map(|value| *value)
    }

    /// Keeps unreadable data under another key, where an operator can still mend it.
    fn set_aside(&mut self, owner: Owner, entry: Entry) {
        let mut keys = (1..).map(|number: u64| format!("{}.unreadable.{number}", entry.key));
        let key = keys.find(|key| self.data.find(owner, key).is_none()).unwrap_or_default();
        tracing::error!(?owner, key, "saved data that does not parse was moved to this key");
        self.changes.push(Change::DataEdited(owner, key.clone().into()));
        self.data.push(owner, Entry { key: key.into(), ..entry });
    }

    /// What the store should hold: `Some(None)` for nothing, and `None` if it cannot be written.
    pub(crate) fn saved_text(&self, owner: Owner, key: &str) -> Option<Option<String>> {
        self.data.find(owner, key).map_or(Some(None), |entry| Some(Some(entry.text()?.into())))
    }

    #[cfg(test)]
    pub(super) fn data_owners(&self) -> impl Iterator<Item = Owner> {
        self.data.by_owner.keys().copied()
    }

    #[cfg(test)]
    pub(super) fn saved_texts(&self) -> impl Iterator<Item = (Owner, &str, String)> {
        self.data.by_owner.iter().flat_map(|(owner, entries)| {
            entries.iter().map(|entry| (*owner, &*entry.key, entry.text().unwrap().into()))
        })
    }

    pub(super) fn remove_data_of(&mut self, serial: Serial) {
        for entry in self.data.by_owner.remove(&serial.into()).into_iter().flatten() {
            self.changes.push(Change::DataEdited(serial.into(), entry.key));
        }
    }

    pub(super) fn copy_data(&mut self, from: Serial, to: Serial) {
        let copy = |entry: &Entry| match entry.parsed().and_then(Value::copy) {
            Some(value) => {
                Entry { key: entry.key.clone(), stored: None, value: Some(value).into() }
            }
            None => Entry {
                key: entry.key.clone(),
                stored: entry.text().map(Into::into),
                value: OnceLock::new(),
            },
        };
        for entry in self.data.of(from.into()).iter().map(copy).collect::<Vec<_>>() {
            self.changes.push(Change::DataEdited(to.into(), entry.key.clone()));
            self.data.push(to.into(), entry);
        }
    }

    /// `None` stands for a pile that is yet to be made, and has no data.
    pub(super) fn has_same_data(&self, pile: Serial, other: Option<Serial>) -> bool {
        let telling = |pile: Option<Serial>| {
            let entries = pile.into_iter().flat_map(|pile| self.data.of(pile.into()));
            let telling = entries.filter(|e| e.parsed().is_none_or(Value::keeps_piles_apart));
            let mut texts: Vec<_> = telling.map(|entry| (&entry.key, entry.text())).collect();
            texts.sort();
            texts
        };
        telling(Some(pile)) == telling(other)
    }
}
