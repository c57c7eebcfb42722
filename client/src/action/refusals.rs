//! The messages by which servers say no. The protocol has no other way, for most requests.

use runewire_core::packet::item::LiftRefusal;

use crate::world::Message;

const TOO_SOON: u32 = 500_119;
const REFUSALS: [u32; 22] = [
    500_014,   // the skill cannot be used directly
    500_015,   // the spell is in no book
    500_118,   // too soon for another skill
    TOO_SOON,  // too soon for another action
    500_237,   // the target cannot be seen
    500_295,   // too far away to do that
    500_312,   // out of reach
    500_446,   // too far away
    500_447,   // not accessible
    500_949,   // not while dead
    501_747,   // the container is locked
    502_503,   // the door is locked
    502_625,   // too little mana
    502_630,   // too few reagents
    502_632,   // the spell fizzles
    502_642,   // already casting
    502_643,   // no casting while frozen
    502_644,   // not recovered from casting
    502_800,   // out of sight
    1_019_045, // out of reach
    1_019_048, // not while dead
    1_042_001, // it must be in the backpack
];
/// Servers that translate nothing still use the game's English.
const PHRASES: [&str; 6] =
    ["too far", "That is locked", "out of sight", "cannot see", "can't reach", "cannot reach"];

pub(super) fn is_too_soon(message: &Message) -> bool {
    message.cliloc.map_or_else(|| is_notice(message, "must wait"), |cliloc| cliloc.0 == TOO_SOON)
}

pub(super) fn is_refusal(message: &Message) -> bool {
    match message.cliloc {
        Some(cliloc) => REFUSALS.contains(&cliloc.0),
        None => is_too_soon(message) || PHRASES.iter().any(|phrase| is_notice(message, phrase)),
    }
}

fn is_notice(message: &Message, phrase: &str) -> bool {
    message.speaker.is_none() && message.text.contains(phrase)
}

pub(super) fn describe_lift(reason: LiftRefusal) -> &'static str {
    match reason {
        LiftRefusal::TOO_FAR => "it is too far away",
        LiftRefusal::OUT_OF_SIGHT => "it is out of sight",
        LiftRefusal::NOT_YOURS => "it belongs to someone else",
        LiftRefusal::ALREADY_HOLDING => "something is held already",
        _ => "it cannot be picked up",
    }
}
