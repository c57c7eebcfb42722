//! Where each field of a packet lies, as the parser itself tells it.

use std::cell::RefCell;
use std::ops::Range;

use runewire_core::packet::reflect::{self, Mark};
use runewire_core::packet::{Length, Opcode, descriptor_of};
use serde_json::Value;

use crate::frame::Frame;

/// A run of a packet's bytes with one meaning.
pub(crate) struct Span<'v> {
    /// As in the packet's JSON, such as `items[2].hue`. What is no field is in parentheses.
    pub(crate) path: String,
    /// Of a list, only the bytes before its first element.
    pub(crate) bytes: Range<usize>,
    /// Its type and layout, as they are declared.
    pub(crate) kind: String,
    pub(crate) value: Option<&'v Value>,
    pub(crate) has_elements: bool,
}

/// The spans of `frame` in order, which cover it. `fields` gives them their values.
pub(crate) fn spans<'v>(frame: Frame<'_>, fields: Option<&'v Value>) -> Vec<Span<'v>> {
    let (parts, read) = Part::tree(frame);
    let length = frame.bytes.len();
    let opcode = Opcode(frame.bytes.first().copied().unwrap_or_default());
    let is_variable = descriptor_of(frame.from, opcode)
        .is_some_and(|it| it.length(frame.caps) == Length::Variable)
        && parts.first().is_none_or(|first| first.bytes.start > 1);
    let mut out = Spans::default();
    out.fill("(opcode)", length.min(1));
    out.fill("(length)", length.min(if is_variable { 3 } else { 1 }));
    out.add(&parts, "", fields);
    out.fill("(padding)", read.unwrap_or_default());
    out.fill("(unread)", length);
    out.spans
}

/// A field or an element, with those inside it.
#[derive(Default)]
struct Part {
    name: &'static str,
    kind: &'static str,
    layout: &'static str,
    bytes: Range<usize>,
    inner: Vec<Part>,
}

impl Part {
    /// The parts that were read, and how many bytes the packet took if it parsed.
    fn tree(Frame { from, bytes, caps }: Frame<'_>) -> (Vec<Self>, Option<usize>) {
        let open = RefCell::new(vec![Self::default()]);
        let close = |open: &mut Vec<Self>, end: Option<usize>| {
            let Some((mut part, outer)) = open.pop().zip(open.last_mut()) else { return };
            // One that an error cut short is kept for what was read inside it.
            if let Some(end) = end.or(part.inner.last().map(|last| last.bytes.end)) {
                part.bytes.end = end;
                outer.inner.push(part);
            }
        };
        let read = reflect::trace(from, bytes, caps, &|mark| match mark {
            Mark::Begin { offset, name, kind, layout } => {
                let bytes = offset..offset;
                open.borrow_mut().push(Self { name, kind, layout, bytes, inner: Vec::new() });
            }
            Mark::End { offset } => close(&mut open.borrow_mut(), Some(offset)),
        });
        let mut open = open.into_inner();
        while open.len() > 1 {
            close(&mut open, None);
        }
        (open.remove(0).inner, read.ok())
    }

    /// Such as `Text as Padded<Narrow, 30>`.
    fn declared_kind(&self) -> String {
        match short(self.layout).as_str() {
            "Plain" => short(self.kind),
            layout => format!("{} as {layout}", short(self.kind)),
        }
    }

    /// An array of numbers is shown whole.
    fn is_leaf(&self) -> bool {
        let is_number = |part: &Self| part.name.is_empty() && part.inner.is_empty();
        self.inner.is_empty() || !self.kind.contains("List<") && self.inner.iter().all(is_number)
    }
}

/// A type's name as a declaration spells it.
fn short(path: &str) -> String {
    let words = path.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let name: String = words.filter_map(|word| word.rsplit("::").next()).collect();
    let spellings = [
        ("<'_>", ""),
        ("'_, ", ""),
        ("Utf16<true>", "Wide"),
        ("Utf16<false>", "WideLe"),
        ("<Plain>", ""),
        (", Plain>", ">"),
    ];
    spellings.iter().fold(name, |name, (long, short)| name.replace(long, short))
}

#[derive(Default)]
struct Spans<'v> {
    spans: Vec<Span<'v>>,
    covered: usize,
}

impl<'v> Spans<'v> {
    /// Gives a name to any bytes before `end` that no field has claimed.
    fn fill(&mut self, path: &str, end: usize) {
        if self.covered < end {
            let (path, bytes) = (path.to_owned(), self.covered..end);
            self.push(Span { path, bytes, kind: String::new(), value: None, has_elements: false });
        }
    }

    fn push(&mut self, span: Span<'v>) {
        self.covered = span.bytes.end;
        self.spans.push(span);
    }

    fn add(&mut self, parts: &[Part], outer: &str, fields: Option<&'v Value>) {
        for (index, part) in parts.iter().enumerate().filter(|(_, it)| !it.name.starts_with('_')) {
            self.fill("(padding)", part.bytes.start);
            let (path, value) = match part.name {
                "" => (format!("{outer}[{index}]"), fields.and_then(|list| list.get(index))),
                name => {
                    let (name, value) = fields.and_then(|it| find(it, name)).unzip();
                    (join(outer, name.as_deref().unwrap_or(part.name)), value)
                }
            };
            let elements = part.inner.first().filter(|it| it.name.is_empty() && !part.is_leaf());
            if part.is_leaf() || elements.is_some() {
                let bytes = part.bytes.start..elements.map_or(part.bytes.end, |it| it.bytes.start);
                let (path, kind, has_elements) =
                    (path.clone(), part.declared_kind(), elements.is_some());
                self.push(Span { path, bytes, kind, value, has_elements });
            }
            if !part.is_leaf() {
                self.add(&part.inner, &path, value);
                self.fill(if elements.is_some() { "(end)" } else { "(padding)" }, part.bytes.end);
            }
        }
    }
}

/// The member `name`, and its path. A layout that is written by hand may read a member of a member.
fn find<'v>(fields: &'v Value, name: &str) -> Option<(String, &'v Value)> {
    let nested = || {
        let mut members = fields.as_object()?.iter();
        members.find_map(|(outer, inner)| Some((join(outer, name), inner.get(name)?)))
    };
    fields.get(name).map(|value| (name.to_owned(), value)).or_else(nested)
}

pub(crate) fn join(outer: &str, name: &str) -> String {
    if outer.is_empty() { name.to_owned() } else { format!("{outer}.{name}") }
}
