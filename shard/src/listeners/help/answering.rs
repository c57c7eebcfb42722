//! The staff's side of the queue.

use runewire_core::wire::Serial;

use super::queue::{Answers, Page, Queue};
use crate::event::{Entered, RankChanged};
use crate::gump::{Button, Gump, Html, Rect};
use crate::{Command, Context, Misfit, Misuse, Order, Outcome, Player, Position, Rules};

const ANSWER: u16 = 1;
const VISIT: u16 = 2;
const CLOSE: u16 = 3;
const MESSAGE: u16 = 1;

pub(super) fn register(rules: &mut Rules) {
    rules.on_command(Command::new("pages", "Shows the queue of pages.").for_staff(), list);
    let summary = "Answers a page, and takes it off the queue.";
    rules.on_command(Command::new("answer NUMBER TEXT", summary).for_staff(), |player, line| {
        let (number, text) = line.split_once(' ').ok_or(Misuse)?;
        settle(player, number.parse().map_err(|_| Misuse)?, Some(text.trim()))
    });
    rules.on_event::<Entered>(Order::Normal, |cx, entered| remind(cx, entered.mobile));
    rules.on_event::<RankChanged>(Order::Normal, |cx, changed| remind(cx, changed.mobile));
}

fn remind(cx: &mut Context<'_>, character: Serial) {
    let waiting = Queue::pages(cx).len();
    if let Some(mut staff) = cx.player(character).filter(|it| it.is_staff() && waiting > 0) {
        staff.tell(&format!("Pages waiting: {waiting}. Say .pages to answer."));
    }
}

fn list(player: &mut Player<'_>, _: &str) -> Outcome {
    let (numbers, rows): (Vec<_>, Vec<_>) =
        Queue::pages(player).iter().map(|page| (page.number, page.summary())).unzip();
    if rows.is_empty() {
        return Err("No pages are waiting.".into());
    }
    Ok(player.show_gump(&Gump::list("Pages", &rows), move |player, answer| {
        answer.button().map_or(Ok(()), |row| show(player, numbers[usize::from(row) - 1]))
    })?)
}

fn show(player: &mut Player<'_>, number: u64) -> Outcome {
    let page = Queue::find(player, number)?;
    let choice = |gump: Gump, x, id, text| {
        let text = Html::new().text(text);
        gump.button(x, 214, Button::NEXT, id).html(Rect::new(x + 36, 214, 100, 22), &text)
    };
    let gump = Gump::titled(&format!("Page {number}"), 440, 254)
        .scrolling_html(Rect::new(20, 44, 400, 126), &contents(player, &page))
        .text_box(Rect::new(20, 180, 400, 22), MESSAGE, "");
    let gump = choice(gump, 20, ANSWER, "Answer");
    let gump = choice(gump, 156, VISIT, "Go there");
    let gump = choice(gump, 292, CLOSE, "Close page");
    Ok(player.show_gump(&gump, move |player, answer| {
        match (answer.button(), answer.text(MESSAGE).trim()) {
            (Some(ANSWER), "") => player.tell("Write an answer in the box first."),
            (Some(ANSWER), text) => return settle(player, number, Some(text)),
            (Some(VISIT), _) => visit(player, &page)?,
            (Some(CLOSE), _) => return settle(player, number, None),
            _ => return Ok(()),
        }
        show(player, number)
    })?)
}

fn contents(cx: &Context<'_>, page: &Page) -> Html {
    let minutes = cx.date().duration_since(page.sent).unwrap_or_default().as_secs() / 60;
    let state = if cx.is_online(page.character) { "online" } else { "offline" };
    let sender = format!("{} ({}, {state}), {minutes} min ago", page.name, page.character);
    Html::new().markup("<b>").text(&sender).markup("</b><br>").text(&page.text)
}

fn visit(player: &mut Player<'_>, page: &Page) -> Outcome {
    let sender = player.world().mobile(page.character).ok_or("That character has been deleted.")?;
    let Position { facet, at, .. } = sender.position;
    if !player.free_spot_near(facet, at).is_some_and(|spot| player.teleport(facet, spot)) {
        return Err(Misfit::NoFooting.into());
    }
    player.log_staff_action(&format!("went to {}, for page {}", page.name, page.number));
    Ok(())
}

/// Takes a page off the queue, with an answer or without.
fn settle(player: &mut Player<'_>, number: u64, answer: Option<&str>) -> Outcome {
    let Page { account, name, .. } = Queue::find(player, number)?;
    Queue::remove(player, number);
    let (message, action) = match answer {
        Some(text) => (
            format!("{} of the staff answers your page: {text}", player.mobile().name),
            format!("answered page {number} from {name}: {text}"),
        ),
        None => {
            ("Staff have closed your page.".into(), format!("closed page {number} from {name}"))
        }
    };
    player.log_staff_action(&action);
    let is_told = Answers::send(player, account, message);
    player.tell(&match is_told {
        true => format!("Page {number} is off the queue, and {name} has been told."),
        false => format!("Page {number} is off the queue. {name} will be told at the next login."),
    });
    Ok(())
}
