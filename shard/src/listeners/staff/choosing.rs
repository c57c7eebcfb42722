//! Which character a command is about.

use runewire_core::wire::Serial;

use super::arguments::{number, written};
use super::picking::pick_thing;
use crate::gump::Gump;
use crate::{Context, Mobile, Outcome, Player};

const NO_SUCH_CHARACTER: &str = "There is no character of that name.";

/// The characters with a name or a serial, those online first. Spelling need not be exact unless
/// some character has just that name.
pub(super) fn named(cx: &Context<'_>, name: &str) -> Vec<Serial> {
    let (world, lowercase) = (cx.world(), name.to_lowercase());
    let by_serial = number(name).ok().and_then(|serial| world.mobile(Serial(serial)));
    if let Some(character) = by_serial.filter(|mobile| mobile.account().is_some()) {
        return vec![character.serial];
    }
    let (exact, alike): (Vec<&Mobile>, _) =
        world.characters_named_like(name).partition(|it| it.name.to_lowercase() == lowercase);
    let mut found = if exact.is_empty() { alike } else { exact };
    found.sort_by_key(|character| !character.is_present());
    found.iter().map(|character| character.serial).collect()
}

/// Runs `then` with the character that is named, or for no name with the one that is pointed at.
pub(super) fn with_character(
    player: &mut Player<'_>,
    name: &str,
    then: impl FnOnce(&mut Player<'_>, Mobile) -> Outcome + Send + 'static,
) -> Outcome {
    match name {
        "" => pick_thing(player, "Whom?", |player, serial| go_on(player, serial, then)),
        _ => with_one_of(player, named(player, name), then),
    }
}

/// Runs `then` with the only one of these characters, or with the one that is chosen.
pub(super) fn with_one_of(
    player: &mut Player<'_>,
    mut characters: Vec<Serial>,
    then: impl FnOnce(&mut Player<'_>, Mobile) -> Outcome + Send + 'static,
) -> Outcome {
    let count = match characters[..] {
        [] => return Err(NO_SUCH_CHARACTER.into()),
        [only] => return go_on(player, only, then),
        _ => characters.len(),
    };
    characters.truncate(Gump::MOST_ROWS);
    let rows: Vec<_> = characters.iter().filter_map(|serial| row(player, *serial)).collect();
    let serials: Vec<_> = characters.iter().map(Serial::to_string).collect();
    player.tell(&format!("Several have that name. Choose, or name one of: {}", serials.join(" ")));
    let list = Gump::list(&format!("{count} characters have that name"), &rows);
    Ok(player.show_gump(&list, move |player, answer| match answer.button() {
        Some(row) => go_on(player, characters[usize::from(row) - 1], then),
        None => Ok(()),
    })?)
}

fn row(cx: &mut Context<'_>, serial: Serial) -> Option<String> {
    let account = cx.player(serial).and_then(|online| Some(online.account()?.name.clone()));
    let state = account.map_or("offline".into(), |account| format!("account {account}"));
    let Mobile { name, position, .. } = cx.world().mobile(serial)?;
    Some(format!("{serial} {name}, {state}, at {}", written(position.facet, position.at)))
}

/// A character can be deleted while staff are choosing.
fn go_on(
    player: &mut Player<'_>,
    serial: Serial,
    then: impl FnOnce(&mut Player<'_>, Mobile) -> Outcome,
) -> Outcome {
    let character = player.world().mobile(serial).filter(|mobile| mobile.account().is_some());
    then(player, character.ok_or("That is not a character.")?.clone())
}
