//! The help button, and the queue of pages between players and staff.

mod answering;
mod queue;

use runewire_core::intent::AskForHelp;

use self::queue::{Answers, Queue, staff_online};
use crate::event::Entered;
use crate::gump::{Button, Gump, Html, Rect};
use crate::{Command, Misuse, Order, Outcome, Player, Rules};

const STUCK: u16 = 1;
const COMMANDS: u16 = 2;
const PAGE: u16 = 3;
const MESSAGE: u16 = 1;

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<AskForHelp>(Order::Normal, |player, _| {
        let outcome = offer_help(player);
        player.report(outcome);
    });
    rules.on_command(Command::new("page TEXT", "Asks staff for help."), page);
    rules.on_event::<Entered>(Order::Normal, |cx, entered| {
        if let Some(mut player) = cx.player(entered.mobile) {
            Answers::deliver(&mut player);
        }
    });
    answering::register(rules);
}

fn offer_help(player: &mut Player<'_>) -> Outcome {
    let choice = |gump: Gump, y, id, text| {
        gump.button(20, y, Button::NEXT, id)
            .html(Rect::new(58, y, 360, 22), &Html::new().text(text))
    };
    let gump = Gump::titled("Help", 440, 182);
    let gump = choice(gump, 44, STUCK, "I am stuck: take me to a city (.stuck)");
    let gump = choice(gump, 74, COMMANDS, "List the commands (.help)");
    let gump = choice(gump, 104, PAGE, "Page staff with the message below (.page)");
    let gump = gump.text_box(Rect::new(58, 134, 360, 22), MESSAGE, "");
    Ok(player.show_gump(&gump, |player, answer| {
        match (answer.button(), answer.text(MESSAGE).trim()) {
            (Some(STUCK), _) => _ = player.run_command(".stuck"),
            (Some(COMMANDS), _) => _ = player.run_command(".help"),
            (Some(PAGE), "") => {
                player.tell("Write what you need in the box first.");
                offer_help(player)?;
            }
            (Some(PAGE), message) => page(player, message)?,
            _ => {}
        }
        Ok(())
    })?)
}

fn page(player: &mut Player<'_>, message: &str) -> Outcome {
    if message.is_empty() {
        return Err(Misuse.into());
    }
    let page = Queue::add(player, message)?;
    tracing::info!(number = page.number, character = ?page.name, text = ?page.text, "paged staff");
    let notice = format!("{} (Say .pages to answer.)", page.summary());
    for staff in staff_online(player) {
        player.player(staff).into_iter().for_each(|mut staff| staff.tell(&notice));
    }
    // Whether any are online is not said, as they may be hidden.
    player.tell("Your page is in the queue. The answer will reach you even if you log out.");
    Ok(())
}
