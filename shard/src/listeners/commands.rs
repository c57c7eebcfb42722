//! Commands in speech, and those that everyone has.

use runewire_core::packet::help::HelpRequest;

use crate::gump::{Button, Gump, Html, Rect};
use crate::hooks::Call;
use crate::{Command, Order, Outcome, Player, Position, Rules};

const PREFIX: char = '.';

pub(super) fn register(rules: &mut Rules) {
    rules.on_command(Command::new("help", "Shows this list."), help);
    rules.on_command(Command::new("where", "Tells you where you are."), |player, _| {
        let Position { facet, at, .. } = player.position();
        player.tell(&format!("You are at {} {} {} on facet {}.", at.x, at.y, at.z, facet.0));
        Ok(())
    });
    rules.on_command(Command::new("who", "Lists who is online."), who);
    rules.on_command(Command::new("stuck", "Takes you to the nearest start city."), stuck);
    rules.on_packet::<HelpRequest>(Order::Normal, |client, _| {
        if let Some(mut player) = client.as_player() {
            try_run(&mut player, ".help");
        }
    });
}

/// Whether the text was a command. A dot with no letter after it, as in "...", is only speech.
pub(super) fn try_run(player: &mut Player<'_>, text: &str) -> bool {
    let Some(line) = text.strip_prefix(PREFIX).filter(|line| line.starts_with(char::is_alphabetic))
    else {
        return false;
    };
    let (name, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let name = name.to_lowercase();
    if player.shard.commands.get(&name).is_some_and(|command| may_use(player, command)) {
        let call =
            Call::Command { player: player.serial(), name, arguments: arguments.trim().into() };
        player.defer(call);
    } else {
        player.tell("There is no such command. Say .help for a list.");
    }
    true
}

fn may_use(player: &Player<'_>, command: &Command) -> bool {
    !command.is_for_staff || player.is_staff()
}

fn help(player: &mut Player<'_>, _: &str) -> Outcome {
    let usable = player.shard.commands.values().filter(|command| may_use(player, command));
    let list = usable.fold(Html::new(), |list, Command { usage, summary, .. }| {
        list.markup("<b>.").text(usage).markup("</b><br>").text(summary).markup("<br><br>")
    });
    let gump = Gump::at(60, 60)
        .background(Rect::new(0, 0, 420, 360))
        .html(Rect::new(20, 14, 380, 22), &Html::new().markup("<center>Commands</center>"))
        .scrolling_html(Rect::new(20, 40, 380, 272), &list)
        .button(335, 324, Button::OKAY, 1);
    Ok(player.show_gump(&gump, |_, _| Ok(()))?)
}

/// On open ground the shard knows no heights, so a login can leave a player inside a hill.
fn stuck(player: &mut Player<'_>, _: &str) -> Outcome {
    let here = player.position();
    let cities = player.config().cities.iter().map(|city| (city.facet, city.at));
    let nearest = cities.min_by_key(|(facet, at)| (*facet != here.facet, at.distance(here.at)));
    match nearest.is_some_and(|(facet, at)| player.teleport(facet, at)) {
        true => Ok(()),
        false => Err("There is nowhere to stand in the nearest city.".into()),
    }
}

fn who(player: &mut Player<'_>, _: &str) -> Outcome {
    const MOST_LISTED: usize = 50;

    let count = player.online().len();
    let listed = player.online().take(MOST_LISTED);
    let mut names: Vec<_> =
        listed.map(|serial| player.world().played(serial).name.as_str()).collect();
    names.sort_unstable();
    let more = if count > MOST_LISTED { ", and more" } else { "" };
    let message = format!("{count} online: {}{more}", names.join(", "));
    player.tell(&message);
    Ok(())
}
