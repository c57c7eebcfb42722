//! Locks and their keys.

use runewire_core::intent::Picked;
use runewire_core::packet::target::TargetKind;
use runewire_core::wire::Serial;

use super::Door;
use crate::fixtures::{Key, Lock};
use crate::{Outcome, Player, Rules};

const KEY: &str = "key";
const NO_FIT: &str = "The key does not fit that.";

pub(super) fn register(rules: &mut Rules) {
    rules.on_use(KEY, |player, key| {
        player.tell("Use the key on what?");
        player.target(TargetKind::OBJECT, move |player, picked| match picked {
            Picked::Nothing => Ok(()),
            Picked::Object(item) if item.is_item() => use_on(player, key, item),
            _ => Err(NO_FIT.into()),
        });
        Ok(())
    });
}

/// Whoever carries the key opens a locked door, which stays locked behind them.
pub(super) fn may_open(player: &Player<'_>, door: Serial) -> bool {
    player.saved::<Lock>(door).filter(|lock| lock.is_locked).is_none_or(|lock| {
        let mut carried = player.world().carried(player.serial());
        carried.any(|item| player.saved(item.serial) == Some(&lock.key))
    })
}

fn use_on(player: &mut Player<'_>, key: Serial, target: Serial) -> Outcome {
    player.reach(key)?;
    let item = player.reach(target)?;
    let is_blank = item.kind.behaviour == KEY && player.saved::<Key>(target).is_none();
    match (player.saved::<Key>(key).copied(), Door::of(item)) {
        (Some(cut), Some(door)) => turn(player, cut, door)?,
        (Some(cut), None) if is_blank => {
            player.set_saved(target, cut);
            player.tell("You copy the key.");
        }
        (Some(_), None) => return Err(NO_FIT.into()),
        (None, Some(door)) if player.is_staff() => cut_for(player, key, door),
        (None, _) => return Err("This key is blank.".into()),
    }
    Ok(())
}

fn lock_of(player: &Player<'_>, door: Door) -> Option<Lock> {
    door.leaves(player).into_iter().find_map(|leaf| player.saved(leaf.serial).copied())
}

fn set_lock(player: &mut Player<'_>, door: Door, lock: Lock) {
    door.leaves(player).into_iter().for_each(|leaf| player.set_saved(leaf.serial, lock));
}

fn turn(player: &mut Player<'_>, key: Key, door: Door) -> Outcome {
    let is_locked = !lock_of(player, door).filter(|lock| lock.key == key).ok_or(NO_FIT)?.is_locked;
    set_lock(player, door, Lock { key, is_locked });
    player.tell(if is_locked { "You lock it." } else { "You unlock it." });
    Ok(())
}

/// A door without a lock gets one, locked.
fn cut_for(player: &mut Player<'_>, blank: Serial, door: Door) {
    let new = Lock { key: Key(player.random().bits() as u32), is_locked: true };
    let lock = lock_of(player, door).unwrap_or(new);
    set_lock(player, door, lock);
    player.set_saved(blank, lock.key);
    player.log_staff_action(&format!("cut a key for door {}", door.serial));
    let state = if lock.is_locked { "locked" } else { "unlocked" };
    player.tell(&format!("The key now fits that door, which is {state}."));
}
