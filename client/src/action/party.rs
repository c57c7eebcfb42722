//! Forming a party, talking in it and leaving it.

use runewire_core::packet::extended::ClientCommand;
use runewire_core::packet::party::PartyRequest;
use runewire_core::wire::Serial;

use super::job::{Context, Job, Next, request};
use super::simple::check_speech;
use super::{Failure, Target, answering};
use crate::actor::Actor;
use crate::world::{Channel, World};

const NO_PARTY: Failure = Failure::Invalid("the player is in no party");

/// Most servers ignore a guest who is named in the request, and answer with a target cursor.
pub(super) fn invite(guest: Serial) -> Box<dyn Job> {
    Box::new(move |cx: &mut Context<'_>| {
        let world = &cx.actor.world;
        match (cx.answers, world.cursor()) {
            (0, _) => {
                world.mobile(guest).ok_or(Failure::Unknown(guest))?;
                send(cx.actor, PartyRequest::Invite { serial: Serial::NONE });
            }
            (1, Some(cursor)) => {
                cx.actor.send(answering::reply(world, cursor, Target::Object(guest))?);
            }
            (1, None) => return Err(cx.refusal()),
            _ => return cx.done_unless_refused(),
        }
        Ok(Next::Answered)
    })
}

pub(super) fn join() -> Box<dyn Job> {
    let accept = |actor: &mut Actor| {
        let leader = actor.world.party().invited_by;
        let leader = leader.ok_or(Failure::Invalid("nobody has invited the player"))?;
        send(actor, PartyRequest::Accept { leader });
        Ok(())
    };
    request(accept, |cx| cx.done_if(is_in_party(&cx.actor.world)))
}

pub(super) fn leave() -> Box<dyn Job> {
    let leave = |actor: &mut Actor| {
        is_in_party(&actor.world).then_some(()).ok_or(NO_PARTY)?;
        send(actor, PartyRequest::Remove { serial: actor.world.player().serial() });
        Ok(())
    };
    request(leave, |cx| cx.done_if(!is_in_party(&cx.actor.world)))
}

pub(super) fn tell(text: String) -> Box<dyn Job> {
    let tell = move |actor: &mut Actor| {
        is_in_party(&actor.world).then_some(()).ok_or(NO_PARTY)?;
        check_speech(&text)?;
        send(actor, PartyRequest::Say { text: text.as_str().into() });
        Ok(())
    };
    request(tell, |cx| {
        let (world, me) = (&cx.actor.world, Some(cx.actor.world.player().serial()));
        let mut heard = world.heard_since(cx.heard);
        cx.done_if(heard.any(|it| it.channel == Channel::Party && it.speaker == me))
    })
}

fn send(actor: &mut Actor, request: PartyRequest<'_>) {
    actor.send(ClientCommand::Party { request });
}

fn is_in_party(world: &World) -> bool {
    !world.party().members.is_empty()
}
