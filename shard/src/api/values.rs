//! The game's own values: those that are saved, and those that listeners only share.

use std::any::{Any, TypeId};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use rustc_hash::FxHashMap;

use super::Context;
use crate::world::{Owner, Saved};

/// One value of each type.
#[derive(Default)]
pub(super) struct SharedValues(FxHashMap<TypeId, Box<dyn Any + Send>>);

impl SharedValues {
    pub(super) fn set<T: Send + 'static>(&mut self, value: T) {
        self.0.insert(TypeId::of::<T>(), Box::new(value));
    }
}

impl Context<'_> {
    /// The value of this type that an owner has. See [`World::saved`](crate::World::saved).
    pub fn saved<T: Saved>(&self, owner: impl Into<Owner>) -> Option<&T> {
        self.world().saved(owner)
    }

    /// The same to change, made by default if need be. It is saved in one transaction with whatever
    /// else the listener changes, and goes when its owner does.
    ///
    /// A stored value that no longer parses is first moved to the key `KEY.unreadable.1`. For an
    /// owner that does not exist, the value is thrown away.
    pub fn saved_mut<T: Saved + Default>(&mut self, owner: impl Into<Owner>) -> &mut T {
        let owner = owner.into();
        self.change(|world| world.touch_saved::<T>(owner));
        self.shard.world.touched(owner)
    }

    /// Gives an owner this value, in place of any that it has of the type.
    pub fn set_saved<T: Saved>(&mut self, owner: impl Into<Owner>, value: T) {
        self.change(|world| world.set_saved(owner.into(), value));
    }

    /// Takes the value of this type from an owner.
    pub fn remove_saved<T: Saved>(&mut self, owner: impl Into<Owner>) -> Option<T> {
        self.change(|world| world.remove_saved(owner.into()))
    }

    /// The one value of this type that all listeners share, if there is one yet. It is not saved.
    pub fn shared<T: Send + 'static>(&self) -> Option<&T> {
        self.shard.shared.0.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The same to change, made by default if need be.
    pub fn shared_mut<T: Default + Send + 'static>(&mut self) -> &mut T {
        let entry = self.shard.shared.0.entry(TypeId::of::<T>());
        let value = entry.or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("values are filed under their own type")
    }

    /// Replaces the shared value of this type.
    pub fn set_shared<T: Send + 'static>(&mut self, value: T) {
        self.shard.shared.set(value);
    }

    /// Lends `work` a shared value together with the context, which meanwhile has a default in its
    /// place. The value is put back even if `work` panics.
    pub fn with_shared<T: Default + Send + 'static, R>(
        &mut self,
        work: impl FnOnce(&mut Context<'_>, &mut T) -> R,
    ) -> R {
        let mut value = std::mem::take(self.shared_mut::<T>());
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self, &mut value)));
        *self.shared_mut() = value;
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
