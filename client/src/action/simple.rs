//! The actions that are one request.

use runewire_core::packet::action::{Action, ActionRequest, Spell};
use runewire_core::packet::combat::{AttackRequest, WarModeRequest};
use runewire_core::packet::item::DoubleClick;
use runewire_core::packet::mobile::MobileFlags;
use runewire_core::packet::speech::{Font, Keyword, SpeechKind, UnicodeSpeech};
use runewire_core::packet::status::Skill;
use runewire_core::wire::{Hue, Serial};

use super::Failure;
use super::job::{Context, Job, Next, request};
use crate::actor::Actor;
use crate::world::{Item, World};

/// Servers drop longer speech, and speech with more keywords.
const LONGEST_SPEECH: usize = 128;
const MOST_KEYWORDS: usize = 50;
const SPEECH_HUE: Hue = Hue(0x34);
/// How often a lift or a use is tried while the server finds it too soon.
pub(super) const MOST_TRIES: u8 = 3;

pub(super) fn speak(kind: SpeechKind, text: String) -> Box<dyn Job> {
    request(
        move |actor| say(actor, kind, &text, &actor.world.files().keywords(&text)),
        |_| Ok(Next::Done),
    )
}

pub(super) fn say(
    actor: &mut Actor,
    kind: SpeechKind,
    text: &str,
    keywords: &[Keyword],
) -> Result<(), Failure> {
    if text.trim().is_empty() || text.encode_utf16().count() > LONGEST_SPEECH || text.contains('\0')
    {
        return Err(Failure::Invalid("speech must be 1 to 128 characters"));
    }
    let (text, keywords) = (text.into(), keywords[..keywords.len().min(MOST_KEYWORDS)].into());
    let (hue, font) = (SPEECH_HUE, Font::NORMAL);
    let speech = UnicodeSpeech { kind, hue, font, keywords, text, ..Default::default() };
    actor.try_send(speech.into()).map_err(|_| Failure::Invalid("that is no kind of speech"))
}

pub(super) fn double_click(serial: Serial, must_open: bool) -> Box<dyn Job> {
    let (mut is_sent, mut openings) = (false, 0);
    Box::new(move |cx: &mut Context<'_>| {
        if std::mem::take(&mut is_sent) && !(cx.was_too_soon() && cx.answers < MOST_TRIES) {
            let world = &cx.actor.world;
            let has_opened =
                world.opening_count() > openings && world.item(serial).is_some_and(Item::is_open);
            return if must_open { cx.done_if(has_opened) } else { cx.done_unless_refused() };
        }
        if let Some(delay) = cx.use_delay() {
            return Ok(delay);
        }
        cx.actor.world.locate(serial).ok_or(Failure::Unknown(serial))?;
        (is_sent, openings) = (true, cx.actor.world.opening_count());
        cx.actor.send(DoubleClick { serial });
        Ok(Next::Answered)
    })
}

pub(super) fn war_mode(war_mode: bool) -> Box<dyn Job> {
    let send = move |actor: &mut Actor| {
        actor.send(WarModeRequest { war_mode, ..Default::default() });
        Ok(())
    };
    request(send, move |cx| cx.done_if(is_at_war(&cx.actor.world) == war_mode))
}

pub(super) fn attack(target: Serial) -> Box<dyn Job> {
    let send = move |actor: &mut Actor| {
        actor.world.mobile(target).ok_or(Failure::Unknown(target))?;
        if !is_at_war(&actor.world) {
            actor.send(WarModeRequest { war_mode: true, ..Default::default() });
        }
        actor.send(AttackRequest { target });
        Ok(())
    };
    // The first blow may have killed it.
    request(send, move |cx| {
        let world = &cx.actor.world;
        cx.done_if(world.opponent() == Some(target) || world.mobile(target).is_none())
    })
}

pub(super) fn use_skill(skill: Skill) -> Box<dyn Job> {
    ask_for(Action::UseSkill { skill })
}

pub(super) fn cast(spell: Spell) -> Box<dyn Job> {
    ask_for(Action::CastSpell { spell })
}

fn ask_for(action: Action<'static>) -> Box<dyn Job> {
    let send = move |actor: &mut Actor| {
        actor.send(ActionRequest { action });
        Ok(())
    };
    request(send, |cx| cx.done_unless_refused())
}

fn is_at_war(world: &World) -> bool {
    world.player().flags().contains(MobileFlags::WAR_MODE)
}
