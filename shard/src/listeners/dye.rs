//! Dyes and dye tubs. Reach is checked again at every answer, as the player may have walked off.

use runewire_core::intent::Picked;
use runewire_core::packet::target::TargetKind;
use runewire_core::wire::{Hue, Serial};

use crate::{Outcome, Player, Rules};

const TUB: &str = "dye_tub";

pub(super) fn register(rules: &mut Rules) {
    rules.on_use("dyes", |player, dyes| {
        pick_item(player, "Use the dyes on which tub?", move |player, tub| {
            match player.reach(tub)?.kind.behaviour == TUB {
                true => ask_hue(player, dyes, tub),
                false => Err("Use dyes on a dye tub.".into()),
            }
        })
    });
    rules.on_use(TUB, |player, tub| {
        pick_item(player, "Dye what?", move |player, item| match player.reach(tub)?.hue {
            Hue(0) => ask_hue(player, tub, item),
            hue => colour(player, tub, item, hue),
        })
    });
}

fn pick_item(
    player: &mut Player<'_>,
    question: &str,
    then: impl FnOnce(&mut Player<'_>, Serial) -> Outcome + Send + 'static,
) -> Outcome {
    player.tell(question);
    player.target(TargetKind::OBJECT, |player, picked| match picked {
        Picked::Nothing => Ok(()),
        Picked::Object(item) if item.is_item() => then(player, item),
        _ => Err(CANNOT_DYE.into()),
    });
    Ok(())
}

const CANNOT_DYE: &str = "That cannot be dyed.";

fn check(player: &Player<'_>, tool: Serial, item: Serial) -> Outcome {
    player.reach(tool)?;
    let item = player.reach(item)?;
    if item.is_movable && item.kind.is_dyeable || item.kind.behaviour == TUB {
        Ok(())
    } else {
        Err(CANNOT_DYE.into())
    }
}

fn ask_hue(player: &mut Player<'_>, tool: Serial, item: Serial) -> Outcome {
    check(player, tool, item)?;
    let graphic = player.reach(item)?.graphic;
    player.pick_hue(item, graphic, move |player, hue| colour(player, tool, item, hue));
    Ok(())
}

fn colour(player: &mut Player<'_>, tool: Serial, item: Serial, hue: Hue) -> Outcome {
    check(player, tool, item)?;
    player.set_hue(item, hue);
    Ok(())
}
