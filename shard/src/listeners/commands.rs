//! The commands that everyone has.

use crate::gump::{Button, Gump, Html, Rect};
use crate::{Command, Mobile, Outcome, Player, Position, Rules};

pub(super) fn register(rules: &mut Rules) {
    rules.on_command(Command::new("help", "Shows this list."), help);
    rules.on_command(Command::new("where", "Tells you where you are."), |player, _| {
        let Position { facet, at, .. } = player.position();
        player.tell(&format!("You are at {} {} {} on facet {}.", at.x, at.y, at.z, facet.0));
        Ok(())
    });
    rules.on_command(Command::new("who", "Lists who is online."), who);
    rules.on_command(Command::new("stuck", "Takes you to the nearest start city."), stuck);
}

fn help(player: &mut Player<'_>, _: &str) -> Outcome {
    let list = player.commands().fold(Html::new(), |list, command| {
        let usage = list.markup("<b>.").text(command.usage()).markup("</b><br>");
        usage.text(command.summary()).markup("<br><br>")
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
    let spot = nearest.and_then(|(facet, at)| Some((facet, player.free_spot_near(facet, at)?)));
    match spot.is_some_and(|(facet, at)| player.teleport(facet, at)) {
        true => Ok(()),
        false => Err("There is nowhere to stand in the nearest city.".into()),
    }
}

fn who(player: &mut Player<'_>, _: &str) -> Outcome {
    const MOST_LISTED: usize = 50;

    let online = player.online().filter_map(|serial| player.world().mobile(serial));
    let is_shown =
        |other: &&Mobile| !other.is_hidden || player.is_staff() || other.serial == player.serial();
    let mut names: Vec<_> = online.filter(is_shown).map(|other| other.name.as_str()).collect();
    let count = names.len();
    names.truncate(MOST_LISTED);
    names.sort_unstable();
    let more = if count > MOST_LISTED { ", and more" } else { "" };
    let message = format!("{count} online: {}{more}", names.join(", "));
    player.tell(&message);
    Ok(())
}
