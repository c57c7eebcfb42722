use core::iter;
use core::ops::DerefMut;

use super::ConnectionId;

/// A value for each connection, found by its [`slot`](ConnectionId::slot) with no hashing. The id
/// of an earlier connection in the same slot finds nothing.
///
/// Core has no allocator, so the user names the storage:
///
/// ```
/// use runewire_core::service::{ConnectionId, Slot, Slots};
///
/// let mut names = Slots::<Vec<Slot<&str>>>::default();
/// let (old, new) = (ConnectionId::new(3, 1), ConnectionId::new(3, 2));
/// names.insert(old, "Ada");
/// assert_eq!(names.insert(new, "Bram"), Some("Ada"));
/// assert_eq!(names.get(old), None);
/// assert_eq!(names.remove(old), None);
/// assert_eq!((names.get(new), names.len()), (Some(&"Bram"), 1));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Slots<S> {
    storage: S,
    len: usize,
}

/// An element of the storage of [`Slots`].
#[derive(Clone, Debug)]
pub struct Slot<T>(Option<(ConnectionId, T)>);

impl<T, S: DerefMut<Target = [Slot<T>]> + Extend<Slot<T>>> Slots<S> {
    /// The connection's value.
    #[inline]
    pub fn get(&self, id: ConnectionId) -> Option<&T> {
        let (owner, value) = self.storage.get(id.slot())?.0.as_ref()?;
        (*owner == id).then_some(value)
    }

    /// The same, to change.
    #[inline]
    pub fn get_mut(&mut self, id: ConnectionId) -> Option<&mut T> {
        let (owner, value) = self.storage.get_mut(id.slot())?.0.as_mut()?;
        (*owner == id).then_some(value)
    }

    /// Gives the connection a value, and returns whatever was in its slot.
    pub fn insert(&mut self, id: ConnectionId, value: T) -> Option<T> {
        let missing = (id.slot() + 1).saturating_sub(self.storage.len());
        self.storage.extend(iter::repeat_with(|| Slot(None)).take(missing));
        let replaced = self.storage[id.slot()].0.replace((id, value));
        self.len += usize::from(replaced.is_none());
        replaced.map(|(_, value)| value)
    }

    /// The connection's value, which is made first if it has none.
    pub fn get_or_insert_with(&mut self, id: ConnectionId, make: impl FnOnce() -> T) -> &mut T {
        if self.get(id).is_none() {
            self.insert(id, make());
        }
        self.get_mut(id).expect("it has just been inserted")
    }

    /// Takes the connection's value out.
    pub fn remove(&mut self, id: ConnectionId) -> Option<T> {
        let (_, value) = self.storage.get_mut(id.slot())?.0.take_if(|(owner, _)| *owner == id)?;
        self.len -= 1;
        Some(value)
    }

    /// How many connections have a value.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each connection and its value, in the order of their slots.
    pub fn iter<'a>(&'a self) -> impl Iterator<Item = (ConnectionId, &'a T)>
    where
        T: 'a,
    {
        self.storage.iter().flat_map(|slot| &slot.0).map(|(id, value)| (*id, value))
    }

    /// The same, to change.
    pub fn iter_mut<'a>(&'a mut self) -> impl Iterator<Item = (ConnectionId, &'a mut T)>
    where
        T: 'a,
    {
        self.storage.iter_mut().flat_map(|slot| &mut slot.0).map(|(id, value)| (*id, value))
    }

    /// Empties the table at once, and yields what it held.
    pub fn take_all(&mut self) -> impl Iterator<Item = (ConnectionId, T)> + use<T, S>
    where
        S: Default + IntoIterator<Item = Slot<T>>,
    {
        core::mem::take(self).storage.into_iter().filter_map(|slot| slot.0)
    }
}
