//! Commands for staff.
//!
//! Each is logged as it is said. One that goes on to ask for a target or a choice also logs what
//! came of that.

mod adding;
mod arguments;
mod arranging;
mod choosing;
mod hiding;
mod linking;
mod picking;
mod policing;
mod properties;
mod spawning;
mod staging;
mod travel;

use runewire_core::intent::Chat;

use crate::{Command, Order, Outcome, Player, Rules};

type Run = fn(&mut Player<'_>, &str) -> Outcome;

const COMMANDS: &[(&str, &str, Run)] = &[
    (
        "add [KIND|0xGRAPHIC [AMOUNT]] [\"NAME\"] [at|area]",
        "Makes an item or a creature: with you, at a spot or over an area. Alone, offers a menu.",
        adding::add,
    ),
    ("remove [area]", "Deletes the item or creature that you pick.", arranging::remove),
    ("move", "Moves what you pick to the spot that you pick.", arranging::shift),
    ("lock [area]", "Fixes an item in place, where it does not decay.", arranging::lock),
    ("unlock [area]", "Lets players lift an item again.", arranging::unlock),
    ("set PROPERTY VALUE", "Changes the item or mobile that you pick.", properties::set),
    ("props", "Shows the properties of an item or a mobile, to change.", properties::show),
    ("link [X Y [Z [FACET]]]", "Links a teleporter to another or to a spot.", linking::link),
    (
        "spawn [KIND [COUNT [RANGE [SECONDS]]]]",
        "Keeps creatures where you stand. Alone, lists the spawn points nearby.",
        spawning::spawn,
    ),
    ("unspawn NAME", "Removes a spawn point, with its creatures.", spawning::unspawn),
    ("account [NAME]", "Tells whose character that is, and their others.", policing::account),
    ("kick NAME", "Disconnects a player.", policing::kick),
    ("ban [NAME]", "Bans an account, and disconnects it.", policing::ban),
    ("unban NAME", "Lifts a ban.", policing::unban),
    ("mute [NAME]", "Keeps an account from being heard.", policing::mute),
    ("unmute [NAME]", "Lifts a mute.", policing::unmute),
    ("hide [on|off]", "Hides you from all but staff, or shows you again.", hiding::hide),
    ("go [X Y [Z [FACET]]|CITY]", "Takes you there. With no place, offers a menu.", travel::go),
    ("goto NAME", "Takes you to a character.", travel::go_to),
    ("summon [NAME]", "Brings a character to you.", travel::summon),
    ("weather rain|storm|snow|clear [DENSITY]", "Sets the weather for everyone.", staging::weather),
    ("sound NUMBER", "Plays a sound where you stand.", staging::sound),
    ("effect GRAPHIC [HUE [PARTICLES]]", "Plays an effect on you.", staging::effect),
    ("bar blue|green|yellow", "Colours your health bar.", staging::bar),
    ("broadcast TEXT", "Tells everyone online.", staging::broadcast),
];

pub(super) fn register(rules: &mut Rules) {
    for (usage, summary, run) in COMMANDS {
        rules.on_command(Command::new(usage, summary).for_staff(), *run);
    }
    rules.on_intent::<Chat>(Order::First, policing::log_moderation);
    hiding::register(rules);
}
