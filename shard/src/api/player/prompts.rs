//! Asking a player something, and calling back with the answer.
//!
//! The connection lets through only a reply that matches a question, once. A callback is dropped
//! unrun if its player leaves.

use std::collections::VecDeque;

use runewire_core::connection::Connection;
use runewire_core::intent::{
    AnswerGump, ChooseFromContextMenu, ChooseFromMenu, ChooseHue, Picked, Target,
};
use runewire_core::packet::extended::ServerCommand;
use runewire_core::packet::gump::GumpId;
use runewire_core::packet::menu::{
    ContextMenu, ContextMenuEntry, ContextMenuFormat, Menu, MenuEntry, MenuId,
};
use runewire_core::packet::target::{
    CursorId, CursorPurpose, DyeWindow, TargetKind, TargetRequest,
};
use runewire_core::wire::{Cliloc, Graphic, Hue, Serial};
use runewire_hub::Order;

use crate::api::{OutOfReach, Outcome, Player, Rules};
use crate::gump::{Answer, Controls, Gump, TooLarge};

type Callback<T> = Box<dyn FnOnce(&mut Player<'_>, T) -> Outcome + Send>;

#[derive(Default)]
pub(crate) struct Prompts {
    /// Numbers each question, so that a late answer cannot pass for the next one's.
    asked: u32,
    target: Option<(CursorId, Callback<Picked>)>,
    gumps: Windows<GumpId, (Controls, Callback<Answer>), { Connection::OPEN_GUMPS }>,
    hues: Windows<Serial, Callback<Hue>, { Connection::OPEN_DYE_WINDOWS }>,
    menu: Option<(MenuId, Callback<Option<usize>>)>,
    context_menu: Option<(usize, Callback<usize>)>,
}

/// The newest `MOST` open windows of one sort, which are those that the connection remembers.
struct Windows<K, T, const MOST: usize>(VecDeque<(K, T)>);

impl<K, T, const MOST: usize> Default for Windows<K, T, MOST> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<K: Copy + PartialEq, T, const MOST: usize> Windows<K, T, MOST> {
    fn open(&mut self, key: K, window: T) {
        if self.close(key).is_none() && self.0.len() == MOST {
            self.0.pop_front();
        }
        self.0.push_back((key, window));
    }

    fn close(&mut self, key: K) -> Option<(K, T)> {
        self.0.remove(self.0.iter().position(|(other, _)| *other == key)?)
    }
}

impl Prompts {
    pub(crate) fn register(rules: &mut Rules) {
        rules.on_intent::<Target>(Order::Normal, answer_target);
        rules.on_intent::<AnswerGump>(Order::Normal, answer_gump);
        rules.on_intent::<ChooseHue>(Order::Normal, |player, choice| {
            let open = player.session().prompts.hues.close(choice.serial);
            player.call_back(open, choice.hue);
        });
        rules.on_intent::<ChooseFromMenu>(Order::Normal, |player, choice| {
            let open = player.session().prompts.menu.take_if(|(menu, _)| *menu == choice.menu);
            player.call_back(open, choice.entry);
        });
        rules.on_intent::<ChooseFromContextMenu>(Order::Normal, |player, choice| {
            let (index, is_in_view) = (usize::from(choice.index), player.can_see(choice.serial));
            let open = player.session().prompts.context_menu.take();
            player.call_back(open.filter(|(entries, _)| is_in_view && index < *entries), index);
        });
    }

    pub(super) fn withdraw_all(&mut self) {
        *self = Self { asked: self.asked, ..Self::default() };
    }

    fn next_id(&mut self) -> u32 {
        self.asked = self.asked.wrapping_add(1);
        self.asked
    }
}

impl Player<'_> {
    /// Gives the player a target cursor, cancelling any that it has. What it picks is in its view.
    pub fn target(
        &mut self,
        kind: TargetKind,
        then: impl FnOnce(&mut Player<'_>, Picked) -> Outcome + Send + 'static,
    ) {
        let replaced = self.session().prompts.target.take();
        self.call_back(replaced, Picked::Nothing);
        let cursor = CursorId(self.session().prompts.next_id());
        self.session().prompts.target = Some((cursor, Box::new(then)));
        self.send(TargetRequest { kind, cursor, purpose: CursorPurpose::NEUTRAL });
    }

    /// Takes the target cursor away. Its callback gets [`Picked::Nothing`].
    pub fn cancel_target(&mut self) {
        let open = self.session().prompts.target.take();
        if open.is_some() {
            self.send(TargetRequest { purpose: CursorPurpose::CANCEL, ..TargetRequest::default() });
        }
        self.call_back(open, Picked::Nothing);
    }

    /// Shows a gump. `then` runs only for an answer that its controls could have given.
    pub fn show_gump(
        &mut self,
        gump: &Gump,
        then: impl FnOnce(&mut Player<'_>, Answer) -> Outcome + Send + 'static,
    ) -> Result<(), TooLarge> {
        // Clear of the low ids, some of which clients treat specially.
        let id = GumpId(0x1000_0000 | self.session().prompts.next_id());
        let (serial, caps, limit) =
            (self.serial, self.capabilities(), self.config().world.gump_bytes);
        if let Err(error) = gump.pack(serial, id, caps, limit, |packet| self.send(packet)) {
            self.note_refusal("gump too large");
            return Err(error);
        }
        self.session().prompts.gumps.open(id, (gump.controls().clone(), Box::new(then)));
        Ok(())
    }

    /// Opens the colour picker, showing `graphic`. A cancelled picker gives no answer.
    pub fn pick_hue(
        &mut self,
        item: Serial,
        graphic: Graphic,
        then: impl FnOnce(&mut Player<'_>, Hue) -> Outcome + Send + 'static,
    ) {
        self.session().prompts.hues.open(item, Box::new(then));
        self.send(DyeWindow { serial: item, graphic, ..DyeWindow::default() });
    }

    /// Shows the old menu, of up to 255 entries: pictures, or lines of text if the first graphic is
    /// 0. `then` gets the index of the one chosen.
    pub fn show_menu(
        &mut self,
        question: &str,
        entries: &[MenuEntry<'_>],
        then: impl FnOnce(&mut Player<'_>, Option<usize>) -> Outcome + Send + 'static,
    ) {
        let menu = MenuId(self.session().prompts.next_id() as u16);
        self.session().prompts.menu = Some((menu, Box::new(then)));
        self.send(Menu {
            serial: self.serial,
            menu,
            question: question.into(),
            entries: entries.into(),
        });
    }

    /// Shows a context menu for an item or a mobile. `then` gets the index of the entry chosen.
    pub fn show_context_menu(
        &mut self,
        serial: Serial,
        entries: &[Cliloc],
        then: impl FnOnce(&mut Player<'_>, usize) -> Outcome + Send + 'static,
    ) {
        let entry =
            |(index, &cliloc)| ContextMenuEntry { cliloc, index, ..ContextMenuEntry::default() };
        let entries: Vec<_> = (0..).zip(entries).map(entry).collect();
        self.session().prompts.context_menu = Some((entries.len(), Box::new(then)));
        let format = ContextMenuFormat::best(self.capabilities());
        self.send(ServerCommand::ContextMenu {
            menu: ContextMenu { format, serial, entries: entries[..].into() },
        });
    }

    fn call_back<K, T>(&mut self, open: Option<(K, Callback<T>)>, answer: T) {
        if let Some((_, callback)) = open {
            let outcome = callback(self, answer);
            self.report(outcome);
        }
    }
}

fn answer_target(player: &mut Player<'_>, target: &Target) {
    let Some(open) =
        player.session().prompts.target.take_if(|(cursor, _)| *cursor == target.cursor)
    else {
        return;
    };
    let is_in_view = match target.picked {
        Picked::Object(serial) => player.can_see(serial),
        Picked::Ground { at, .. } => player.sees_spot(at),
        _ => true,
    };
    if !is_in_view {
        player.report(Err(OutOfReach::OutOfSight.into()));
    }
    player.call_back(Some(open), if is_in_view { target.picked } else { Picked::Nothing });
}

fn answer_gump(player: &mut Player<'_>, reply: &AnswerGump<'_>) {
    let Some((id, (controls, callback))) = player.session().prompts.gumps.close(reply.gump) else {
        return;
    };
    match controls.check(reply) {
        Some(answer) => player.call_back(Some((id, callback)), answer),
        None => player.note_refusal("gump reply does not match its gump"),
    }
}
