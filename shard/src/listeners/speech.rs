//! Speech, heard by those in range.

use runewire_core::connection::Refusal;
use runewire_core::intent::{OverlongText, Speak};
use runewire_core::packet::speech::SpeechKind;

use crate::{Order::Normal, Player, Rules, text};

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Speak>(Normal, speak);
    rules.on_intent::<OverlongText>(Normal, |player, OverlongText { limit, .. }| {
        player.tell(&format!("That text is too long. The most is {limit} characters."))
    });
    rules.on_refusal(Normal, |player, refusal| {
        if let Refusal::TooLong(_) = refusal {
            player.tell("That text is too long.");
        }
    });
}

fn speak(player: &mut Player<'_>, speech: &Speak<'_>) {
    let line = text::one_line(speech.text);
    if line.trim().is_empty() || player.run_command(line.trim()) {
        return;
    }
    match speech.kind {
        SpeechKind::GUILD | SpeechKind::ALLIANCE => player.tell("You are not in a guild."),
        _ => player.speak(speech),
    }
}
