//! The actions that are one request.

use runewire_core::packet::action::{Action, ActionRequest, Spell};
use runewire_core::packet::combat::{AttackRequest, WarModeRequest};
use runewire_core::packet::item::DoubleClick;
use runewire_core::packet::mobile::MobileFlags;
use runewire_core::packet::speech::{Font, Keyword, SpeechKind, UnicodeSpeech};
use runewire_core::packet::status::Skill;
use runewire_core::wire::{Hue, Serial};

use super::Failure;
use super::job::{Job, Next, paced_request, request};
use crate::actor::Actor;
use crate::world::World;

/// Servers drop longer speech, and speech with more keywords.
const LONGEST_SPEECH: usize = 128;
const MOST_KEYWORDS: usize = 50;
const SPEECH_HUE: Hue = Hue(0x34);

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
    check_speech(text)?;
    let (text, keywords) = (text.into(), keywords[..keywords.len().min(MOST_KEYWORDS)].into());
    let (hue, font) = (SPEECH_HUE, Font::NORMAL);
    let speech = UnicodeSpeech { kind, hue, font, keywords, text, ..Default::default() };
    actor.try_send(speech.into()).map_err(|_| Failure::Invalid("that is no kind of speech"))
}

pub(super) fn check_speech(text: &str) -> Result<(), Failure> {
    let fits = text.encode_utf16().count() <= LONGEST_SPEECH;
    let is_valid = fits && !text.trim().is_empty() && !text.contains('\0');
    is_valid.then_some(()).ok_or(Failure::Invalid("speech must be 1 to 128 characters"))
}

pub(super) fn double_click(serial: Serial, must_open: bool) -> Box<dyn Job> {
    let send = move |actor: &mut Actor| {
        actor.world.locate(serial).ok_or(Failure::Unknown(serial))?;
        actor.send(DoubleClick { serial });
        Ok(())
    };
    paced_request(send, move |cx| match must_open {
        true => cx.done_if(cx.actor.world.has_opened_since_use(serial)),
        false => cx.done_unless_refused(),
    })
}

pub(super) fn war_mode(war_mode: bool) -> Box<dyn Job> {
    let send = move |actor: &mut Actor| {
        actor.send(WarModeRequest { war_mode, ..Default::default() });
        Ok(())
    };
    paced_request(send, move |cx| cx.done_if(is_at_war(&cx.actor.world) == war_mode))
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
    paced_request(send, move |cx| {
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
