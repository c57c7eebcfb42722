//! Answering the target cursor and gumps.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use runewire_core::packet::gump::{GumpId, GumpReply, GumpText};
use runewire_core::packet::target::{TargetKind, TargetReply, TargetRequest};
use runewire_core::wire::{Graphic, Point, Serial};

use super::job::{Context, Job, Next, request};
use super::{Failure, Target};
use crate::actor::Actor;
use crate::world::{ControlKind, Gump, Place, World};

/// Longer than any spell takes to cast.
const CURSOR_WAIT: Duration = Duration::from_secs(5);
/// Servers hang up on a longer entry.
const LONGEST_ENTRY: usize = 239;

/// An answer to a gump, from [`Gump::press`]. Fields and switches that it does not set are sent as
/// the gump had them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Answer {
    serial: Serial,
    id: GumpId,
    button: u32,
    fields: BTreeMap<u16, String>,
    switches: Vec<(u32, bool)>,
}

impl Gump {
    /// An answer that presses this button. Button 0 closes the gump.
    pub fn press(&self, button: u32) -> Answer {
        let (fields, switches) = Default::default();
        Answer { serial: self.serial, id: self.id, button, fields, switches }
    }
}

impl Answer {
    /// Types this into a field, in place of what it held.
    pub fn field(mut self, id: u16, text: impl Into<String>) -> Self {
        self.fields.insert(id, text.into());
        self
    }

    /// Sets a check box or a radio button. One radio button turns the others of its group off.
    pub fn switch(mut self, id: u32, is_on: bool) -> Self {
        self.switches.push((id, is_on));
        self
    }

    fn switches_on(&self, gump: &Gump) -> Result<Vec<u32>, Failure> {
        let groups = gump.controls.iter().filter_map(|control| match control.kind {
            ControlKind::Switch { id, group, .. } => Some((id, group.map(|it| (control.page, it)))),
            _ => None,
        });
        let groups = BTreeMap::from_iter(groups);
        let mut on = BTreeSet::from_iter(gump.switches().filter(|it| it.1).map(|it| it.0));
        for &(id, is_on) in &self.switches {
            let group = groups.get(&id).ok_or(Failure::Invalid("the gump has no such switch"))?;
            on.retain(|other| {
                *other != id && !(is_on && group.is_some() && groups[other] == *group)
            });
            on.extend(is_on.then_some(id));
        }
        Ok(on.into_iter().collect())
    }

    fn entries(&self, gump: &Gump) -> Result<BTreeMap<u16, String>, Failure> {
        let mut entries =
            BTreeMap::from_iter(gump.fields().map(|(id, text)| (id, text.to_owned())));
        for (id, text) in &self.fields {
            let entry =
                entries.get_mut(id).ok_or(Failure::Invalid("the gump has no such field"))?;
            if text.encode_utf16().count() > LONGEST_ENTRY {
                return Err(Failure::Invalid("a field holds at most 239 characters"));
            }
            entry.clone_from(text);
        }
        Ok(entries)
    }

    /// Checks the answer first, since servers hang up on one that no real client could give.
    fn send(&self, actor: &mut Actor) -> Result<(), Failure> {
        let Self { serial, id, button, .. } = *self;
        let gump = actor.world.gumps().iter().find(|gump| (gump.serial, gump.id) == (serial, id));
        let gump = gump.ok_or(Failure::Invalid("that gump is not open"))?;
        if button != 0 && !gump.is_truncated && !gump.buttons().any(|other| other == button) {
            return Err(Failure::Invalid("the gump has no such button"));
        }
        let (switches, entries) = (self.switches_on(gump)?, self.entries(gump)?);
        let entries = entries.iter().map(|(&id, text)| GumpText { id, text: text.as_str().into() });
        let entries = Vec::from_iter(entries);
        let (switches, entries) = (switches[..].into(), entries[..].into());
        let sent = actor.try_send(GumpReply { serial, gump: id, button, switches, entries }.into());
        sent.map_err(|_| Failure::Invalid("the answer is too long for a packet"))
    }
}

pub(super) fn answer(answer: Answer) -> Box<dyn Job> {
    request(move |actor| answer.send(actor), |_| Ok(Next::Done))
}

pub(super) fn point_at(target: Target) -> Box<dyn Job> {
    let mut limit = None;
    Box::new(move |cx: &mut Context<'_>| {
        let limit = *limit.get_or_insert(cx.actor.now + CURSOR_WAIT);
        match cx.actor.world.cursor() {
            _ if cx.answers > 0 => cx.done_unless_refused(),
            Some(cursor) => {
                cx.actor.send(reply(&cx.actor.world, cursor, target)?);
                Ok(Next::Answered)
            }
            None if target == Target::Cancel => Ok(Next::Done),
            None if cx.actor.now < limit => Ok(Next::InputOr(limit)),
            None => Err(Failure::NoCursor),
        }
    })
}

pub(super) fn reply(
    world: &World,
    request: TargetRequest,
    target: Target,
) -> Result<TargetReply, Failure> {
    let TargetRequest { cursor, purpose, .. } = request;
    let (kind, serial, (at, graphic)) = match target {
        Target::Object(serial) => {
            (TargetKind::OBJECT, serial, look(world, serial).ok_or(Failure::Unknown(serial))?)
        }
        Target::Land(at) => (TargetKind::GROUND, Serial::NONE, (at, Graphic(0))),
        Target::Static(at, graphic) => (TargetKind::GROUND, Serial::NONE, (at, graphic)),
        Target::Cancel => return Ok(TargetReply::cancel(cursor)),
    };
    Ok(TargetReply { kind, cursor, purpose, serial, at, graphic })
}

/// Where a real client says that an object is, and its art.
fn look(world: &World, serial: Serial) -> Option<(Point, Graphic)> {
    let Some(item) = world.item(serial) else {
        return world.mobile(serial).map(|mobile| (mobile.position(), Graphic(mobile.body().0)));
    };
    match item.place() {
        Place::Inside { x, y, .. } => Some((Point::new(x, y, 0), item.graphic())),
        _ => Some((world.locate(serial)?, item.graphic())),
    }
}
