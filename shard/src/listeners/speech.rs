//! Speech, heard by those in range.

use runewire_core::connection::Refusal;
use runewire_core::intent::Speak;
use runewire_core::packet::speech::{Font, SpeechKind, UnicodeMessage};

use super::commands;
use crate::event::Spoke;
use crate::{Context, Order::Normal, Player, Position, Rules, text};

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<Speak>(Normal, speak);
    rules.on_refusal(Normal, |player, refusal| {
        if let Refusal::TooLong(_) = refusal {
            player.tell("That text is too long.");
        }
    });
}

fn speak(player: &mut Player<'_>, &Speak { kind, hue, font, language, text, .. }: &Speak<'_>) {
    /// Clients have no more fonts than this.
    const LAST_FONT: Font = Font(9);

    let text = text::one_line(text).trim().to_owned();
    if text.is_empty() || commands::try_run(player, &text) {
        return;
    }
    let range = match kind {
        SpeechKind::GUILD | SpeechKind::ALLIANCE => return player.tell("You are not in a guild."),
        SpeechKind::WHISPER => 1,
        SpeechKind::YELL => 18,
        _ => 15,
    };
    let (serial, Position { facet, at, .. }) = (player.serial(), player.position());
    let Context { shard, network } = &mut ***player;
    let speaker = shard.world.played(serial);
    let message = UnicodeMessage {
        serial,
        body: speaker.body,
        kind,
        hue,
        font: if font <= LAST_FONT { font } else { Font::NORMAL },
        language,
        name: speaker.name.as_str().into(),
        text: text.as_str().into(),
    };
    network.broadcast(shard.sessions.near(facet, at, range).map(|(_, hearer)| hearer.id), message);
    player.emit(Spoke { mobile: serial, kind, text });
}
