//! Keeps what a muted player writes from every other listener. Speech is not among it, as it also
//! carries commands: [`Player::speak`] sees to that.

use runewire_core::intent::{Chat, TellParty, UseBoard, WriteProfile};
use runewire_core::packet::board::BoardCommand;
use runewire_core::packet::chat::ChatAction;

use crate::{Order::First, Player, Rules};

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<TellParty>(First, |player, _| stop_if_muted(player));
    rules.on_intent::<WriteProfile>(First, |player, _| stop_if_muted(player));
    rules.on_intent::<UseBoard>(First, |player, request| {
        if let BoardCommand::Post { .. } = request.command {
            stop_if_muted(player);
        }
    });
    rules.on_intent::<Chat>(First, |player, chat| {
        use ChatAction::{Create, Emote, Private, Rename, Say};
        // Everyone is shown the name of a channel.
        if let Say { .. } | Emote { .. } | Private { .. } | Create { .. } | Rename { .. } =
            chat.action
        {
            stop_if_muted(player);
        }
    });
}

fn stop_if_muted(player: &mut Player<'_>) {
    if let Err(muted) = player.check_not_muted() {
        player.tell(&muted.to_string());
        player.stop();
    }
}
