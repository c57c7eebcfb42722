//! The questions that a client may answer, each once.

use heapless::Vec;

use super::{Connection, Refusal, Verdict, accept};
use crate::intent::{AnswerGump, ChooseFromContextMenu, ChooseFromMenu, ChooseHue, Picked, Target};
use crate::packet::extended::ClientExtended;
use crate::packet::gump::{GumpId, GumpReply};
use crate::packet::menu::{MenuId, MenuReply};
use crate::packet::target::{CursorId, DyeReply, TargetReply};
use crate::wire::{Opcode, Serial};

const LONGEST_ENTRY: usize = 239;

/// A sent packet's effect on the replies that are expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Cursor(Option<CursorId>),
    Gump(Serial, GumpId),
    GumpClosed(GumpId),
    Dye(Serial),
    Menu(OpenMenu),
    ContextMenu(Serial),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OpenMenu {
    pub(super) serial: Serial,
    pub(super) id: MenuId,
    pub(super) entries: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Expected {
    cursor: Option<CursorId>,
    gumps: Vec<(Serial, GumpId), { Connection::OPEN_GUMPS }>,
    dye: Option<Serial>,
    menu: Option<OpenMenu>,
    context_menu: Option<Serial>,
}

fn claim<T>(
    open: &mut Option<T>,
    opcode: Opcode,
    matches: impl FnOnce(&mut T) -> bool,
) -> Result<T, Refusal> {
    open.take_if(matches).ok_or(Refusal::Unasked(opcode))
}

impl Expected {
    pub(super) fn ask(&mut self, question: Question) {
        match question {
            Question::Cursor(cursor) => self.cursor = cursor,
            Question::Gump(serial, id) => {
                self.gumps.retain(|open| *open != (serial, id));
                if let Err(gump) = self.gumps.push((serial, id)) {
                    self.gumps.rotate_left(1);
                    self.gumps[Connection::OPEN_GUMPS - 1] = gump;
                }
            }
            Question::GumpClosed(id) => self.gumps.retain(|(_, open)| *open != id),
            Question::Dye(serial) => self.dye = Some(serial),
            Question::Menu(menu) => self.menu = Some(menu),
            Question::ContextMenu(serial) => self.context_menu = Some(serial),
        }
    }

    pub(super) fn target<'b>(&mut self, reply: TargetReply) -> Verdict<'b> {
        let cursor = claim(&mut self.cursor, TargetReply::OPCODE, |open| *open == reply.cursor)?;
        let picked = match reply.serial {
            _ if reply.is_cancelled() => Picked::Nothing,
            Serial::NONE => Picked::Ground { at: reply.at, graphic: reply.graphic },
            serial => Picked::Object(serial),
        };
        accept(Target { cursor, picked })
    }

    pub(super) fn gump<'b>(&mut self, reply: GumpReply<'b>) -> Verdict<'b> {
        let GumpReply { serial, gump, button, switches, entries } = reply;
        let index = self.gumps.iter().position(|open| *open == (serial, gump));
        self.gumps.remove(index.ok_or(Refusal::Unasked(GumpReply::OPCODE))?);
        if entries
            .iter()
            .any(|entry| entry.text.chars().map(char::len_utf16).sum::<usize>() > LONGEST_ENTRY)
        {
            return Err(Refusal::TooLong(GumpReply::OPCODE));
        }
        accept(AnswerGump { serial, gump, button, switches, entries })
    }

    pub(super) fn dye<'b>(&mut self, reply: DyeReply) -> Verdict<'b> {
        let serial = claim(&mut self.dye, DyeReply::OPCODE, |open| *open == reply.serial)?;
        accept(ChooseHue { serial, hue: reply.hue.clamped_to_dyes() })
    }

    pub(super) fn menu<'b>(&mut self, reply: MenuReply) -> Verdict<'b> {
        let open = claim(&mut self.menu, MenuReply::OPCODE, |open| {
            (open.serial, open.id) == (reply.serial, reply.menu)
        })?;
        let entry =
            usize::from(reply.index).checked_sub(1).filter(|entry| *entry < open.entries.into());
        accept(ChooseFromMenu { menu: open.id, entry })
    }

    pub(super) fn context_menu<'b>(&mut self, serial: Serial, index: u16) -> Verdict<'b> {
        claim(&mut self.context_menu, ClientExtended::OPCODE, |open| *open == serial)?;
        accept(ChooseFromContextMenu { serial, index })
    }
}
