//! Looking into accounts, and kicking, banning and muting them.

use runewire_core::intent::Chat;
use runewire_core::packet::chat::ChatAction;
use runewire_core::wire::Serial;

use super::choosing::{named, with_character, with_one_of};
use super::picking::described;
use crate::WhichAccount;
use crate::{Account, AccountId, Context, Error, Misfit, Misuse, Mobile, Outcome, Player};

/// Staff moderate every chat channel, which they do by its window and not by a command.
pub(super) fn log_moderation(player: &mut Player<'_>, chat: &Chat<'_>) {
    let (action, subject) = match chat.action {
        _ if !player.is_staff() => return,
        ChatAction::Kick { name } => ("kick", name),
        ChatAction::GiveVoice { name }
        | ChatAction::TakeVoice { name }
        | ChatAction::ToggleVoice { name } => ("change the voice of", name),
        ChatAction::MakeModerator { name }
        | ChatAction::UnmakeModerator { name }
        | ChatAction::ToggleModerator { name } => ("change the rank of", name),
        ChatAction::Rename { channel } => ("rename the channel to", channel),
        ChatAction::SetPassword { .. } => ("change", "the password".into()),
        ChatAction::AllMaySpeak | ChatAction::OnlyModeratorsSpeak | ChatAction::ToggleSpeaking => {
            ("change", "who may speak".into())
        }
        _ => return,
    };
    player.log_staff_action(&format!("asked chat to {action} {subject}"));
}

pub(super) fn account(player: &mut Player<'_>, name: &str) -> Outcome {
    with_account(player, name, |player, account| {
        let describe = |character: &Mobile| {
            let state = if character.is_present() { ", online" } else { "" };
            format!("{} ({}{state})", character.name, character.serial)
        };
        let characters: Vec<_> = player.world().characters(account.id).map(describe).collect();
        let marks = [
            (account.is_staff, ", staff"),
            (account.is_banned, ", banned"),
            (player.is_muted(account.id), ", muted"),
        ];
        let marks: String = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
        let characters = if characters.is_empty() { "none".into() } else { characters.join(", ") };
        player.log_staff_action(&format!("looked up the account {}", account.name));
        player.tell(&format!("Account {}{marks}. Characters: {characters}.", account.name));
        Ok(())
    })
}

pub(super) fn kick(player: &mut Player<'_>, name: &str) -> Outcome {
    const NOBODY: &str = "Nobody of that name is online.";

    if name.is_empty() {
        return Err(Misuse.into());
    }
    let mut online = named(player, name);
    online.retain(|character| player.is_online(*character));
    if online.is_empty() {
        return Err(NOBODY.into());
    }
    with_one_of(player, online, |player, character| {
        let mut kicked = player.player(character.serial).ok_or(NOBODY)?;
        kicked.tell("You have been disconnected by staff.");
        kicked.disconnect();
        player.log_staff_action(&format!("kicked {}", described(player.world(), character.serial)));
        player.tell("Kicked.");
        Ok(())
    })
}

pub(super) fn ban(player: &mut Player<'_>, name: &str) -> Outcome {
    with_account(player, name, |player, account| {
        if player.mobile().account() == Some(account.id) {
            return Err("You cannot ban your own account.".into());
        }
        set_banned(player, &account, true)
    })
}

pub(super) fn unban(player: &mut Player<'_>, name: &str) -> Outcome {
    if name.is_empty() {
        return Err(Misuse.into());
    }
    with_account(player, name, |player, account| set_banned(player, &account, false))
}

fn set_banned(player: &mut Player<'_>, account: &Account, is_banned: bool) -> Outcome {
    let done = if is_banned { "banned" } else { "unbanned" };
    // Now, as the ban goes ahead even if this player has left by the time that it is saved.
    player.log_staff_action(&format!("{done} the account {}", account.name));
    let report = back_to(player.serial(), move |player, account| {
        player.tell(&format!("The account {} is {done}.", account.name));
        Ok(())
    });
    Ok(player.set_banned(account.id, is_banned, report)?)
}

pub(super) fn mute(player: &mut Player<'_>, name: &str) -> Outcome {
    with_account(player, name, |player, account| set_muted(player, &account, true))
}

pub(super) fn unmute(player: &mut Player<'_>, name: &str) -> Outcome {
    with_account(player, name, |player, account| set_muted(player, &account, false))
}

fn set_muted(player: &mut Player<'_>, account: &Account, is_muted: bool) -> Outcome {
    let done = if is_muted { "muted" } else { "unmuted" };
    player.set_muted(account.id, is_muted);
    player.log_staff_action(&format!("{done} the account {}", account.name));
    tell_account(player, account.id, &format!("You have been {done} by staff."));
    player.tell(&format!("The account {} is {done}.", account.name));
    Ok(())
}

fn tell_account(cx: &mut Context<'_>, account: AccountId, message: &str) {
    let online = cx.world().characters(account).find(|character| character.is_present());
    if let Some(mut player) = online.map(|character| character.serial).and_then(|it| cx.player(it))
    {
        player.tell(message);
    }
}

/// Runs `then` with the account of a character, or if none has the name, with the account that has.
fn with_account(
    player: &mut Player<'_>,
    name: &str,
    then: impl FnOnce(&mut Player<'_>, Account) -> Outcome + Send + 'static,
) -> Outcome {
    let look_up = |player: &mut Player<'_>, which: WhichAccount| {
        let then = back_to(player.serial(), then);
        Ok(player.look_up_account(which, then)?)
    };
    if !name.is_empty() && named(player, name).is_empty() {
        return look_up(player, name.into());
    }
    with_character(player, name, |player, character| {
        look_up(player, character.account().ok_or(Misfit::Missing)?.into())
    })
}

/// Hands what the accounts answered to the one who asked, if that is still here and still staff.
fn back_to(
    staff: Serial,
    then: impl FnOnce(&mut Player<'_>, Account) -> Outcome + Send + 'static,
) -> impl FnOnce(&mut Context<'_>, Result<Option<Account>, Error>) + Send + 'static {
    move |cx, found| {
        let found = found.inspect_err(|error| tracing::error!(%error, "a staff command failed"));
        let Some(mut player) = cx.player(staff).filter(|player| player.is_staff()) else { return };
        let outcome = match found {
            Ok(Some(account)) => then(&mut player, account),
            Ok(None) => Err("There is no character or account of that name.".into()),
            Err(_) => Err("The accounts cannot be reached, so nothing was done.".into()),
        };
        player.report(outcome);
    }
}
