//! What players write about their characters.

use runewire_core::intent::{ReadProfile, WriteProfile};
use runewire_core::packet::help::Profile;
use runewire_core::wire::Text;
use serde::{Deserialize, Serialize};

use crate::{Order::Normal, Player, Rules, Saved};

#[derive(Serialize, Deserialize)]
struct Biography(String);

impl Saved for Biography {
    const KEY: &str = "runewire.profile";
}

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<ReadProfile>(Normal, read);
    rules.on_intent::<WriteProfile>(Normal, write);
}

fn read(player: &mut Player<'_>, &ReadProfile { mobile: serial, .. }: &ReadProfile) {
    let Some(name) = player.see_mobile(serial).map(|mobile| mobile.name.clone()) else { return };
    let body = player.saved(serial).map(|Biography(text)| text.clone()).unwrap_or_default();
    let (header, body) = (Text::new(&name), Text::new(&body));
    player.send(Profile { serial, header, footer: Text::default(), body });
}

fn write(player: &mut Player<'_>, edit: &WriteProfile<'_>) {
    let is_text = |c: &char| !c.is_control() || matches!(c, '\r' | '\n');
    let (me, text) = (player.serial(), edit.text.chars().filter(is_text).collect::<String>());
    match text.is_empty() {
        true => drop(player.remove_saved::<Biography>(me)),
        false => player.set_saved(me, Biography(text)),
    }
}
