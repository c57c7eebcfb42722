//! Made-up packets, whose bytes show how a type is laid out.

use std::cell::RefCell;
use std::collections::HashMap;
use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;

use bumpalo::Bump;
use runewire_core::Capabilities;
use runewire_core::packet::Descriptor;
use runewire_core::packet::menu::{ContextMenuFormat, EntryFlags};
use runewire_core::packet::reflect::{self, Command};
use runewire_core::packet::status::StatusKind;

use crate::frame::written_either;
use crate::spans::join;

/// How much a sample holds. What differs between them is optional, or varies in size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fill {
    /// Some of everything.
    Full,
    /// The same fields, with texts and lists of other lengths.
    Resized,
    /// An element in each list, and as little else as can be.
    Sparse,
    /// No elements either.
    Empty,
}

/// A sub-command that a sample took: which, out of these.
pub(super) type Choice = (usize, &'static [Command]);

pub(super) struct SamplePacket {
    /// `None` if the packet cannot hold so little.
    pub(super) bytes: Option<Vec<u8>>,
    pub(super) choices: Vec<Choice>,
    /// The documentation of each field, by its path.
    pub(super) about: HashMap<String, &'static str>,
}

impl SamplePacket {
    /// It takes the sub-commands in `wanted`, outermost first, and the first of any beyond those.
    pub(super) fn new(
        packet: &Descriptor,
        caps: Capabilities,
        fill: Fill,
        wanted: &[usize],
    ) -> Self {
        let (arena, notes) = (Bump::new(), RefCell::default());
        let root = Node { path: String::new(), caps, fill, wanted, arena: &arena, notes: &notes };
        let Ok(built) = reflect::build(packet, &root);
        let bytes = written_either(built, caps).ok();
        let (choices, about) = notes.take();
        Self { bytes, choices, about }
    }
}

#[derive(Clone)]
struct Node<'a> {
    path: String,
    caps: Capabilities,
    fill: Fill,
    wanted: &'a [usize],
    arena: &'a Bump,
    notes: &'a RefCell<(Vec<Choice>, HashMap<String, &'static str>)>,
}

impl Node<'_> {
    /// The few numbers that choose between layouts, at the value that suits this client.
    fn telling_number(&self) -> Option<i128> {
        let is_status = self.notes.borrow().1.contains_key("can_rename");
        match self.path.as_str() {
            "kind" if is_status => Some(StatusKind::fullest(self.caps).0.into()),
            // The older creation has no room for a fourth skill with any points.
            "character.skills[0].value" => Some(0),
            "command.menu.format" => Some(ContextMenuFormat::best(self.caps).0.into()),
            "command.menu.entries[0].cliloc" => Some(3_000_000),
            "command.menu.entries[0].flags" if self.is_full() => Some(EntryFlags::COLORED.0.into()),
            _ => None,
        }
    }

    /// The few lists that have one length, though their type does not say so.
    fn only_length(&self) -> Option<usize> {
        match self.path.as_str() {
            "tiles" => Some(64),
            "provider" => Some(3),
            _ => None,
        }
    }

    fn is_full(&self) -> bool {
        matches!(self.fill, Fill::Full | Fill::Resized)
    }
}

impl<'a> reflect::Value<'a> for Node<'a> {
    type Error = Infallible;

    fn record(&self, _members: &[&'static str]) -> Result<(), Infallible> {
        Ok(())
    }

    fn choice(&self, commands: &'static [Command]) -> Result<Option<usize>, Infallible> {
        let choices = &mut self.notes.borrow_mut().0;
        let index = self.wanted.get(choices.len()).copied().unwrap_or(0);
        choices.push((index, commands));
        Ok(Some(index))
    }

    fn member(&self, name: &'static str, about: &'static str) -> Self {
        let path = join(&self.path, name);
        self.notes.borrow_mut().1.insert(path.clone(), about);
        Self { path, ..self.clone() }
    }

    /// A declared default is a value that the layout is known to take.
    fn is_absent(&self) -> bool {
        self.telling_number().is_none() && self.only_length().is_none()
    }

    fn is_none(&self) -> bool {
        !self.is_full()
    }

    fn secret(&self) -> Result<(), Infallible> {
        Ok(())
    }

    /// A serial or a cliloc of 0 would end its list.
    fn number(&self, range: RangeInclusive<i128>) -> Result<i128, Infallible> {
        let is_set = self.is_full() || *range.end() == u32::MAX.into();
        Ok(self.telling_number().unwrap_or(is_set.into()))
    }

    fn flag(&self) -> Result<bool, Infallible> {
        Ok(self.is_full())
    }

    fn address(&self) -> Result<Ipv4Addr, Infallible> {
        Ok(Ipv4Addr::LOCALHOST)
    }

    fn text(&self) -> Result<&'a str, Infallible> {
        Ok(match self.fill {
            Fill::Full => "abc",
            Fill::Resized => "ab",
            Fill::Sparse | Fill::Empty => "",
        })
    }

    fn bytes(&self) -> Result<&'a [u8], Infallible> {
        self.text().map(str::as_bytes)
    }

    fn list<T: Copy + 'a>(
        &self,
        length: Option<usize>,
        item: fn(&Self) -> Result<T, Infallible>,
    ) -> Result<&'a [T], Infallible> {
        let first = item(&Self { path: format!("{}[0]", self.path), ..self.clone() })?;
        let length = length.or(self.only_length()).unwrap_or(match self.fill {
            Fill::Empty => 0,
            Fill::Full | Fill::Sparse => 1,
            Fill::Resized => 2,
        });
        Ok(self.arena.alloc_slice_fill_copy(length, first))
    }
}
