//! The standard shard, with a command, a usable item and a gump of your own.
//!
//! Run it with `cargo run --example custom_shard -- serve`, log in, say `.lamp` and double-click
//! the lamp.

use runewire::core::wire::Serial;
use runewire::shard::event::Entered;
use runewire::shard::gump::{Button, Gump, Html, Rect};
use runewire::shard::{Command, Order, Outcome, Player, Rules};

const KINDS: &str = r#"
[lamp]
name = "wishing lamp"
graphic = 0x0A25
weight = 2
"#;

const WISH_FOR_GOLD: u16 = 1;
const WISH_FOR_A_RING: u16 = 2;

pub(crate) fn rules() -> Rules {
    let mut rules = Rules::standard();
    rules.add_item_kinds(KINDS);
    rules.on_command(Command::new("lamp", "Gives you a wishing lamp."), |player, _| {
        player.give("lamp", 1)?;
        Ok(())
    });
    rules.on_use("lamp", rub);
    rules.on_event::<Entered>(Order::Normal, |cx, entered| {
        if let Some(mut player) = cx.player(entered.mobile) {
            player.tell("Say .lamp to find a lamp.");
        }
    });
    rules
}

fn rub(player: &mut Player<'_>, lamp: Serial) -> Outcome {
    let question =
        Html::new().markup("What is your wish, <b>").text(&player.mobile().name).markup("</b>?");
    let gump = Gump::at(100, 100)
        .background(Rect::new(0, 0, 260, 140))
        .html(Rect::new(20, 20, 220, 40), &question)
        .button(20, 65, Button::NEXT, WISH_FOR_GOLD)
        .html(Rect::new(60, 67, 180, 20), &Html::new().text("Gold"))
        .button(20, 95, Button::NEXT, WISH_FOR_A_RING)
        .html(Rect::new(60, 97, 180, 20), &Html::new().text("A ring of strength"));

    player.show_gump(&gump, move |player, answer| {
        let Some(wish) = answer.button() else { return Ok(()) };
        // The lamp may have been given away, or spent in another window, since this one opened.
        player.reach(lamp)?;
        match wish {
            WISH_FOR_GOLD => player.give("gold", 500)?,
            _ => player.give("ring", 1)?,
        };
        player.remove_item(lamp);
        player.tell("The lamp crumbles to dust.");
        Ok(())
    })?;
    Ok(())
}

fn main() -> std::process::ExitCode {
    runewire::main(rules())
}
