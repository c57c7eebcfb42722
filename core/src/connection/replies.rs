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
    dyes: Vec<Serial, { Connection::OPEN_DYE_WINDOWS }>,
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

/// Makes `window` the newest of those that are open, forgetting the oldest if need be.
fn open<T: PartialEq, const N: usize>(windows: &mut Vec<T, N>, window: T) {
    close(windows, &window);
    if let Err(window) = windows.push(window) {
        windows.rotate_left(1);
        windows[N - 1] = window;
    }
}

/// Whether `window` was open.
fn close<T: PartialEq, const N: usize>(windows: &mut Vec<T, N>, window: &T) -> bool {
    windows.iter().position(|other| other == window).map(|index| windows.remove(index)).is_some()
}

impl Expected {
    pub(super) fn ask(&mut self, question: Question) {
        match question {
            Question::Cursor(cursor) => self.cursor = cursor,
            Question::Gump(serial, id) => open(&mut self.gumps, (serial, id)),
            Question::GumpClosed(id) => self.gumps.retain(|(_, open)| *open != id),
            Question::Dye(serial) => open(&mut self.dyes, serial),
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
        if !close(&mut self.gumps, &(serial, gump)) {
            // ClassicUO reports closing any window, even a menu, as if it were a gump.
            return if button == 0 { Ok(None) } else { Err(Refusal::Unasked(GumpReply::OPCODE)) };
        }
        if entries
            .iter()
            .any(|entry| entry.text.chars().map(char::len_utf16).sum::<usize>() > LONGEST_ENTRY)
        {
            return Err(Refusal::TooLong(GumpReply::OPCODE));
        }
        accept(AnswerGump { serial, gump, button, switches, entries })
    }

    pub(super) fn dye<'b>(&mut self, reply: DyeReply) -> Verdict<'b> {
        match close(&mut self.dyes, &reply.serial) {
            true => accept(ChooseHue { serial: reply.serial, hue: reply.hue.clamped_to_dyes() }),
            false => Err(Refusal::Unasked(DyeReply::OPCODE)),
        }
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
