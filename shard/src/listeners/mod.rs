//! The built-in flows, a module each. They register exactly as a user's listeners do.

mod actions;
mod boards;
mod books;
mod characters;
mod chat;
mod clicks;
mod commands;
mod creation;
mod dragging;
mod dye;
mod entering;
mod login;
mod movement;
mod speech;
mod staff;
mod tooltips;
mod windows;

pub(crate) use chat::Conference;
pub(crate) use dragging::Drag;

use crate::Rules;
use crate::player::Prompts;

pub(crate) fn register(rules: &mut Rules) {
    login::register(rules);
    characters::register(rules);
    creation::register(rules);
    entering::register(rules);
    movement::register(rules);
    speech::register(rules);
    commands::register(rules);
    staff::register(rules);
    chat::register(rules);
    dragging::register(rules);
    clicks::register(rules);
    windows::register(rules);
    tooltips::register(rules);
    books::register(rules);
    boards::register(rules);
    dye::register(rules);
    actions::register(rules);
    Prompts::register(rules);
}
