//! The questions that a client may answer, each once.

use super::windows::Windows;
use super::{Connection, Refusal, Verdict, accept, is_longer};
use crate::intent::{
    AnswerGump, ChooseFromContextMenu, ChooseFromMenu, ChooseHue, Picked, ShowVirtues, Target,
};
use crate::packet::extended::ClientExtended;
use crate::packet::gump::{GumpId, GumpReply};
use crate::packet::menu::{MenuId, MenuReply};
use crate::packet::target::{CursorId, DyeReply, TargetReply};
use crate::wire::{Opcode, Serial};

const LONGEST_ENTRY: usize = 239;

/// The paperdoll's virtue button poses as a reply to this gump.
const VIRTUES: GumpId = GumpId(0x1CD);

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
    gumps: Windows<(Serial, GumpId), { Connection::OPEN_GUMPS }>,
    dyes: Windows<Serial, { Connection::OPEN_DYE_WINDOWS }>,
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

fn unasked_gump(GumpReply { serial, gump, button, switches, .. }: GumpReply<'_>) -> Verdict<'_> {
    match (gump, button) {
        // ClassicUO reports closing any window, even a menu, as if it were a gump.
        (_, 0) => Ok(None),
        (VIRTUES, 1) => {
            accept(ShowVirtues { mobile: switches.iter().next().map_or(serial, Serial) })
        }
        // An icon in the virtue window, which stays open after its first reply.
        (VIRTUES, _) => Ok(None),
        _ => Err(Refusal::Unasked(GumpReply::OPCODE)),
    }
}

impl Expected {
    pub(super) fn ask(&mut self, question: Question) {
        match question {
            Question::Cursor(cursor) => self.cursor = cursor,
            Question::Gump(serial, id) => self.gumps.open((serial, id)),
            Question::GumpClosed(id) => self.gumps.close_where(|(_, open)| *open == id),
            Question::Dye(serial) => self.dyes.open(serial),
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
        if !self.gumps.close(&(serial, gump)) {
            return unasked_gump(reply);
        }
        if entries.iter().any(|entry| is_longer(entry.text, LONGEST_ENTRY)) {
            return Err(Refusal::TooLong(GumpReply::OPCODE));
        }
        accept(AnswerGump { serial, gump, button, switches, entries })
    }

    pub(super) fn dye<'b>(&mut self, reply: DyeReply) -> Verdict<'b> {
        match self.dyes.close(&reply.serial) {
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
