//! Making items and creatures.

use runewire_core::packet::menu::MenuEntry;
use runewire_core::wire::{Facet, Point, Serial};

use super::arguments::{number, words, written};
use super::picking::{described_area, pick_area, pick_spot};
use crate::{Context, Misfit, Misuse, Outcome, Place, Player, Position};

/// So many creatures can be made at once.
const MOST_CREATURES: usize = 100;

/// What is to be made at each spot.
struct Wanted {
    kind: String,
    is_creature: bool,
    /// The size of a pile, or the number of creatures.
    amount: u16,
    name: Option<String>,
}

pub(super) fn add(player: &mut Player<'_>, arguments: &str) -> Outcome {
    if arguments.is_empty() {
        return offer_menu(player);
    }
    let (arguments, name) = match arguments.split('"').collect::<Vec<_>>()[..] {
        [all] => (all.to_lowercase(), None),
        [before, name, after] => (format!("{before} {after}").to_lowercase(), Some(name.into())),
        _ => return Err(Misuse.into()),
    };
    let (kind, amount, mode) = match words(&arguments)? {
        [Some(kind), mode @ Some("at" | "area"), None] => (kind, None, mode),
        [Some(kind), amount, mode @ (None | Some("at" | "area"))] => (kind, amount, mode),
        _ => return Err(Misuse.into()),
    };
    let wanted = Wanted { name, ..Wanted::of(player, kind, amount.map_or(Ok(1), number)?)? };
    match mode {
        None => make_here(player, &wanted),
        Some("at") => pick_spot(player, "Add it where?", move |player, facet, at, _| {
            make_at(player, &wanted, facet, &[at])?;
            player.log_staff_action(&format!("added {} at {}", wanted.kind, written(facet, at)));
            Ok(())
        }),
        Some(_) => pick_area(player, move |player, area, z| {
            let spots: Vec<_> = area.tiles().map(|tile| Point { z, ..tile }).collect();
            make_at(player, &wanted, area.facet(), &spots)?;
            let area = described_area(area);
            player.log_staff_action(&format!("added {} over {area}", wanted.kind));
            Ok(())
        }),
    }
}

fn offer_menu(player: &mut Player<'_>) -> Outcome {
    let shown = player.item_kinds().filter(|kind| !kind.is_concealed);
    let kinds: Vec<_> = shown.take(u8::MAX.into()).cloned().collect();
    let keys: Vec<_> = kinds.iter().map(|kind| kind.key.clone()).collect();
    let entries: Vec<_> = kinds
        .iter()
        .map(|kind| MenuEntry {
            graphic: kind.graphic,
            text: kind.key.as_str().into(),
            ..MenuEntry::default()
        })
        .collect();
    player.show_menu("Add what?", &entries, move |player, chosen| {
        let Some(key) = chosen.and_then(|index| keys.get(index)) else { return Ok(()) };
        let wanted = Wanted::of(player, key, 1)?;
        make_here(player, &wanted)?;
        player.log_staff_action(&format!("added {key}"));
        Ok(())
    });
    Ok(())
}

/// What cannot be lifted would be stuck in a backpack, so it goes on the ground.
fn make_here(player: &mut Player<'_>, wanted: &Wanted) -> Outcome {
    let Position { facet, at, .. } = player.position();
    if !player.item_kind(&wanted.kind).is_some_and(|kind| kind.is_movable) {
        return make_at(player, wanted, facet, &[at]);
    }
    let item = match wanted.name {
        None => player.give(&wanted.kind, wanted.amount)?,
        Some(_) => {
            let place = player.world().spot_in_backpack(player.serial()).ok_or(Misfit::Missing)?;
            wanted.make_item(player, place)?
        }
    };
    tell_added(player, &[item]);
    Ok(())
}

/// At every spot, or if one cannot take it, at none.
fn make_at(player: &mut Player<'_>, wanted: &Wanted, facet: Facet, spots: &[Point]) -> Outcome {
    let each = if wanted.is_creature { wanted.amount.into() } else { 1 };
    if wanted.is_creature && !(1..=MOST_CREATURES).contains(&(spots.len() * each)) {
        return Err(format!("You can make 1 to {MOST_CREATURES} creatures at once.").into());
    }
    let mut made = Vec::new();
    for at in spots.iter().flat_map(|at| std::iter::repeat_n(*at, each)) {
        let outcome = match wanted.is_creature {
            true => wanted.make_creature(player, facet, at),
            false => wanted.make_item(player, Place::Ground { facet, at }),
        };
        made.push(outcome.inspect_err(|_| take_back(player, &made))?);
    }
    tell_added(player, &made);
    Ok(())
}

fn take_back(cx: &mut Context<'_>, made: &[Serial]) {
    for serial in made {
        if !cx.remove_mobile(*serial) {
            cx.remove_item(*serial);
        }
    }
}

fn tell_added(player: &mut Player<'_>, made: &[Serial]) {
    let (world, first) = (player.world(), made[0]);
    let name = world.mobile(first).map(|creature| creature.name.clone());
    let name = name.or_else(|| world.item(first).map(|item| item.label())).unwrap_or_default();
    player.tell(&match made.len() {
        1 => format!("Added {name}."),
        count => format!("Added {name}, {count} times."),
    });
}

impl Wanted {
    fn of(cx: &mut Context<'_>, kind: &str, amount: u16) -> Result<Self, &'static str> {
        let is_creature = cx.item_kind(kind).is_none();
        if is_creature && cx.mobile_kind(kind).is_none() {
            return Err("There is no such kind. Say .add for a menu.");
        }
        Ok(Self { kind: kind.into(), is_creature, amount, name: None })
    }

    fn make_item(&self, cx: &mut Context<'_>, place: Place) -> Result<Serial, Misfit> {
        cx.create_item_with(&self.kind, place, |item| {
            item.amount = self.amount;
            item.set_name(self.name.as_deref().unwrap_or_default());
        })
    }

    fn make_creature(
        &self,
        cx: &mut Context<'_>,
        facet: Facet,
        at: Point,
    ) -> Result<Serial, Misfit> {
        let creature = cx.create_mobile(&self.kind, facet, at)?;
        if let Some(name) = self.name.clone().filter(|name| !name.trim().is_empty()) {
            cx.change_mobile(creature, |creature| creature.name = name)?;
        }
        Ok(creature)
    }
}
