//! Parties. A player who logs out leaves its party.

mod bars;
mod roster;

use roster::Roster;
use runewire_core::intent::{
    AnswerInvitation, InviteToParty, Picked, RemoveFromParty, SetPartyLoot, TellParty,
};
use runewire_core::packet::extended::ServerCommand;
use runewire_core::packet::party::{Departure, PartyUpdate};
use runewire_core::packet::target::TargetKind;
use runewire_core::wire::{Serial, Text};

use crate::event::Left;
use crate::{Context, Order, Outcome, Player, Rules, text};

const NOT_A_MEMBER: &str = "They are not in your party.";

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<InviteToParty>(Order::Normal, |player, request| {
        with_mobile(player, request.mobile, "Invite whom to your party?", invite)
    });
    rules.on_intent::<RemoveFromParty>(Order::Normal, |player, request| {
        with_mobile(player, request.member, "Remove whom from your party?", remove)
    });
    rules.on_intent::<AnswerInvitation>(Order::Normal, |player, answer| {
        let outcome = answer_invitation(player, answer);
        player.report(outcome);
    });
    rules.on_intent::<TellParty>(Order::Normal, |player, message| {
        let outcome = speak(player, message);
        player.report(outcome);
    });
    rules.on_intent::<SetPartyLoot>(Order::Last, |player, _| {
        player.tell("There are no corpses to loot here.")
    });
    rules.on_event::<Left>(Order::First, |cx, left| {
        cx.shared_mut::<Roster>().forget_invitation(left.mobile);
        leave(cx, left.mobile);
    });
    bars::register(rules);
}

fn party_of(cx: &Context<'_>, player: Serial) -> Vec<Serial> {
    cx.shared::<Roster>().map(|roster| roster.party_of(player).to_vec()).unwrap_or_default()
}

/// Acts on the mobile that the client named, or else on one that the player points at.
fn with_mobile(
    player: &mut Player<'_>,
    named: Option<Serial>,
    question: &str,
    act: fn(&mut Player<'_>, Serial) -> Outcome,
) {
    if let Some(mobile) = named {
        let outcome = act(player, mobile);
        return player.report(outcome);
    }
    player.tell(question);
    player.target(TargetKind::OBJECT, move |player, picked| match picked {
        Picked::Nothing => Ok(()),
        Picked::Object(mobile) => act(player, mobile),
        _ => act(player, Serial::NONE),
    });
}

fn invite(player: &mut Player<'_>, guest: Serial) -> Outcome {
    let (leader, now) = (player.serial(), player.now());
    // A client crashes on an invitation from someone whom it does not see.
    let is_near = player.see_mobile(guest).is_some()
        && player.player(guest).is_some_and(|guest| guest.can_see(leader));
    if guest == leader || !is_near {
        return Err("You can invite only another player who is in sight.".into());
    }
    player.shared_mut::<Roster>().invite(now, leader, guest)?;
    let (name, guest_name) = (name_of(player, leader), name_of(player, guest));
    send(player, guest, PartyUpdate::Invited { leader });
    tell(player, guest, &format!("{name} invites you to a party. Say /accept or /decline."));
    player.tell(&format!("You have invited {guest_name}."));
    Ok(())
}

fn answer_invitation(player: &mut Player<'_>, answer: &AnswerInvitation) -> Outcome {
    let (me, leader, now) = (player.serial(), answer.leader, player.now());
    if !player.shared_mut::<Roster>().take_invitation(now, leader, me) || !player.is_online(leader)
    {
        return Err("That invitation no longer stands.".into());
    }
    let name = name_of(player, me);
    if !answer.is_accepted {
        tell(player, leader, &format!("{name} declines your invitation."));
        player.tell("You decline the invitation.");
        return Ok(());
    }
    player.shared_mut::<Roster>().join(leader, me)?;
    let party = party_of(player, me);
    for &member in &party {
        send(player, member, PartyUpdate::Members { members: party[..].into() });
        tell(player, member, &format!("{name} has joined the party."));
        bars::show(player, member, me);
    }
    party.iter().for_each(|member| bars::show(player, me, *member));
    Ok(())
}

fn remove(player: &mut Player<'_>, member: Serial) -> Outcome {
    let me = player.serial();
    let party = party_of(player, me);
    if !party.contains(&member) {
        return Err(if party.is_empty() { "You are not in a party." } else { NOT_A_MEMBER }.into());
    }
    if member != me && party[0] != me {
        return Err("Only a party's leader can remove others.".into());
    }
    leave(player, member);
    Ok(())
}

fn leave(cx: &mut Context<'_>, leaver: Serial) {
    let (before, name) = (party_of(cx, leaver), name_of(cx, leaver));
    cx.shared_mut::<Roster>().remove(leaver);
    for member in before {
        let rest = party_of(cx, member);
        let (removed, news) = match rest.is_empty() {
            true if member == leaver => (member, "You are no longer in the party.".into()),
            true => (member, format!("{name} has left, which ends the party.")),
            false => (leaver, format!("{name} has left the party.")),
        };
        let departure = Departure { removed, members: rest[..].into() };
        send(cx, member, PartyUpdate::Removed { departure });
        tell(cx, member, &news);
    }
}

fn speak(player: &mut Player<'_>, &TellParty { to, text, .. }: &TellParty<'_>) -> Outcome {
    let (serial, line) = (player.serial(), text::one_line(text));
    let (party, text) = (party_of(player, serial), Text::new(line.trim()));
    match to {
        _ if party.is_empty() => return Err("You are not in a party.".into()),
        Some(to) if !party.contains(&to) => return Err(NOT_A_MEMBER.into()),
        Some(to) => send(player, to, PartyUpdate::Told { serial, text }),
        None => party.iter().for_each(|to| send(player, *to, PartyUpdate::Said { serial, text })),
    }
    Ok(())
}

fn name_of(cx: &Context<'_>, mobile: Serial) -> String {
    cx.world().mobile(mobile).map(|mobile| mobile.name.clone()).unwrap_or_default()
}

fn send(cx: &mut Context<'_>, member: Serial, update: PartyUpdate<'_>) {
    if let Some(mut player) = cx.player(member) {
        player.send(ServerCommand::Party { update });
    }
}

fn tell(cx: &mut Context<'_>, member: Serial, message: &str) {
    if let Some(mut player) = cx.player(member) {
        player.tell(message);
    }
}
