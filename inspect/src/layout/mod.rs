//! How a type of packet is laid out for one version of the client.
//!
//! Nothing here knows a layout. It writes samples of the packet, and watches the parser read them.

mod sample;

use std::fmt;

use runewire_core::packet::{Descriptor, reflect};
use runewire_core::{Capabilities, ClientVersion};
use serde::Serialize;

use crate::description::Description;
use crate::frame::Frame;
use crate::secrets::Secrets;
use crate::spans::spans;
use sample::{Choice, Fill, SamplePacket};

/// What is on the wire in one type of packet, in order. It displays as a table.
///
/// ```
/// use runewire_core::{ClientVersion, packet::movement::MoveAck};
///
/// let layout = runewire_inspect::Layout::of(MoveAck::DESCRIPTOR, ClientVersion::MODERN);
/// let notoriety = &layout.forms[0].fields[2];
/// assert_eq!((notoriety.name.as_str(), notoriety.offset), ("notoriety", Some(2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// One for each sub-command, or just one if the packet has none.
    pub forms: Vec<Form>,
}

/// The layout of a whole packet that carries a certain sub-command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Form {
    /// Such as `0x06 Party, 0x01 Invite`; empty if the packet has no sub-commands.
    pub subcommand: String,
    /// What the sub-command does.
    pub description: String,
    /// From the opcode on. A list is followed by the fields of its first element.
    pub fields: Vec<Field>,
}

/// A row of a [`Form`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// How far into the packet it lies, if that is always the same.
    pub offset: Option<usize>,
    /// Its bytes, if that is always the same. For a list, those before the first element.
    pub size: Option<usize>,
    /// Its path in the packet's JSON, such as `items[].hue`. What is no field is in parentheses.
    pub name: String,
    /// Its type and layout, as they are declared.
    #[serde(rename = "type")]
    pub kind: String,
    /// Whether some packets leave it out.
    pub optional: bool,
    /// What it means.
    pub description: String,
}

impl Layout {
    /// The layout of `packet` for a client of this version.
    pub fn of(packet: &Descriptor, version: ClientVersion) -> Self {
        let (mut forms, mut wanted) = (Vec::new(), Some(Vec::new()));
        while let Some(choices) = wanted {
            let samples = [Fill::Full, Fill::Resized, Fill::Sparse, Fill::Empty]
                .map(|fill| SamplePacket::new(packet, version.into(), fill, &choices));
            forms.push(Form::of(packet, version.into(), &samples));
            wanted = next_choices(&samples[0].choices);
        }
        Self { forms }
    }

    /// The versions at which any layout may change, oldest first.
    pub fn landmarks() -> Vec<ClientVersion> {
        let mut versions = Vec::from_iter(reflect::landmarks());
        versions.dedup();
        versions
    }
}

/// The next way through nested sub-commands, depth first.
fn next_choices(choices: &[Choice]) -> Option<Vec<usize>> {
    let depth = choices.iter().rposition(|(index, commands)| index + 1 < commands.len())?;
    let mut next = Vec::from_iter(choices[..=depth].iter().map(|(index, _)| *index));
    next[depth] += 1;
    Some(next)
}

impl Form {
    fn of(packet: &Descriptor, caps: Capabilities, samples: &[SamplePacket; 4]) -> Self {
        let [full, resized, sparse, empty] = samples.each_ref().map(|it| rows(packet, caps, it));
        let (mut fields, mut is_placed) = (full.unwrap_or_default(), true);
        for (field, twin) in fields.iter_mut().zip(resized.iter().flatten()) {
            field.size = field.size.filter(|_| field.size == twin.size);
            field.offset = field.offset.filter(|_| field.offset == twin.offset);
        }
        for field in &mut fields {
            let is_element = field.name.contains("[]") || field.name.starts_with('(');
            let others = sparse.iter().chain(empty.iter().filter(|_| !is_element));
            others.for_each(|other| field.compare(other));
            is_placed &= field.offset.is_some();
            field.offset = field.offset.filter(|_| is_placed);
            is_placed &= field.size.is_some();
        }
        let mut commands = samples[0].choices.iter().map(|(index, commands)| commands[*index]);
        let names = commands.clone().map(|it| format!("0x{:02X} {}", it.code, it.name));
        let description = commands.next_back().map(|last| prose(last.about)).unwrap_or_default();
        Self { subcommand: Vec::from_iter(names).join(", "), description, fields }
    }
}

/// What one sample shows, with each list cut down to its first element.
fn rows(packet: &Descriptor, caps: Capabilities, sample: &SamplePacket) -> Option<Vec<Field>> {
    let frame = Frame { from: packet.side(), bytes: sample.bytes.as_ref()?, caps };
    let description = Description::as_declared(frame, Secrets::Revealed).ok()?;
    let spans = spans(frame, Some(description.fields())).into_iter();
    let first = spans.filter(|span| !span.path.replace("[0]", "").contains('['));
    let rows = first.map(|span| {
        // The members of a point have no documentation of their own.
        let outer = span.path.rsplit_once('.').filter(|(_, last)| last.len() == 1);
        let about = [Some(&*span.path), outer.map(|(outer, _)| outer)]
            .into_iter()
            .flatten()
            .find_map(|path| sample.about.get(path).filter(|about| !about.is_empty()));
        Field {
            offset: Some(span.bytes.start),
            size: Some(span.bytes.len()).filter(|_| !span.kind.contains("Decimal")),
            name: span.path.replace("[0]", "[]").replace("(unread)", "(padding)"),
            kind: span.kind,
            optional: false,
            description: prose(about.unwrap_or(&"")),
        }
    });
    Some(rows.collect())
}

/// Documentation without the brackets of its links.
fn prose(about: &str) -> String {
    about.trim().replace("[`", "`").replace("`]", "`")
}

impl Field {
    /// Keeps of this row what holds in an emptier sample too.
    fn compare(&mut self, other: &[Self]) {
        let is_filler = self.name.starts_with('(');
        let twin = other.iter().find(|it| it.name == self.name).filter(|_| !is_filler);
        let Some(twin) = twin else { return self.optional |= !is_filler };
        // An empty list's row takes in its end too, so says nothing of its size.
        let has_length = ["Text", "Bytes", "List"].iter().any(|kind| self.kind.contains(kind));
        if twin.size == Some(0) && self.size != Some(0) && !has_length {
            self.optional = true;
        } else if twin.size != self.size && !self.kind.contains("List<") {
            self.size = None;
        }
        if twin.offset != self.offset {
            self.offset = None;
        }
        if !self.kind.contains(&twin.kind) {
            self.kind = format!("{}, or {}", self.kind, twin.kind);
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "offset  size  field")?;
        for Form { subcommand, description, fields } in &self.forms {
            if !subcommand.is_empty() {
                write!(f, "\n\n{subcommand}: {description}")?;
            }
            let widest = |text: fn(&Field) -> &str| fields.iter().map(|it| text(it).len()).max();
            let [names, kinds] =
                [widest(|it| &it.name), widest(|it| &it.kind)].map(|it| it.unwrap_or(0));
            for Field { offset, size, name, kind, optional, description } in fields {
                let [offset, size] =
                    [offset, size].map(|it| it.map_or("-".into(), |it| it.to_string()));
                let optional = if *optional { "Optional. " } else { "" };
                let row = format!(
                    "{offset:>6}  {size:>4}  {name:names$}  {kind:kinds$}  {optional}{description}"
                );
                write!(f, "\n{}", row.trim_end())?;
            }
        }
        Ok(())
    }
}
