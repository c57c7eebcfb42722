//! Setting, listing and removing spawn points.

use runewire_core::wire::Point;

use super::arguments::{number, words};
use crate::{Area, Misfit, Misuse, Outcome, Player, Position, SpawnPoint};

/// How far from the centre several creatures appear, unless a range is given.
const USUAL_RANGE: u16 = 3;
/// How far away a spawn point is still listed.
const NEARBY: u16 = 24;
const MOST_LISTED: usize = 20;

pub(super) fn spawn(player: &mut Player<'_>, arguments: &str) -> Outcome {
    let [Some(kind), count, range, seconds] = words(arguments)? else { return list(player) };
    let count = count.map_or(Ok(1), number).and_then(at_least_one)?;
    let range = range.map_or(Ok(if count == 1 { 0 } else { USUAL_RANGE }), number)?;
    let Position { facet, at, .. } = player.position();
    let size = player.terrain().size(facet).ok_or(Misfit::OffTheMap)?;
    let (first, last) = Area::around(facet, at, range).corners();
    let last = Point::new(last.x.min(size.width - 1), last.y.min(size.height - 1), 0);

    let mut point = SpawnPoint::new(&kind.to_lowercase(), Area::new(facet, first, last));
    (point.count, point.z, point.wanders) = (count, at.z, range > 0);
    point.delay_seconds = seconds.map_or(Ok(point.delay_seconds), number)?;
    // By its place, so that it keeps clear of the names in a file from another world.
    let stem = format!("{}-{}-{}-{}", point.kind, at.x, at.y, facet.0);
    let mut names = [stem.clone()].into_iter().chain((2u32..).map(|nth| format!("{stem}-{nth}")));
    let name = names.find(|name| player.spawn_point(name).is_none()).unwrap_or_default();
    player.set_spawn_point(&name, point)?;
    player.log_staff_action(&format!("added the spawn point {name}"));
    player.tell(&format!("Added the spawn point {name}."));
    Ok(())
}

fn at_least_one(count: u16) -> Result<u16, Misuse> {
    if count > 0 { Ok(count) } else { Err(Misuse) }
}

fn list(player: &mut Player<'_>) -> Outcome {
    let Position { facet, at, .. } = player.position();
    let distance = |point: &SpawnPoint| {
        let (first, last) = point.area.corners();
        at.distance(Point::new(at.x.clamp(first.x, last.x), at.y.clamp(first.y, last.y), 0))
    };
    let mut near: Vec<_> = (player.spawn_points())
        .filter(|(_, point)| point.area.facet() == facet && distance(point) <= NEARBY)
        .map(|(name, point)| (distance(point), format!("{name}: {} {}", point.count, point.kind)))
        .collect();
    near.sort_unstable();
    player.tell(&format!("Spawn points nearby: {}.", near.len()));
    near.iter().take(MOST_LISTED).for_each(|(_, line)| player.tell(line));
    Ok(())
}

pub(super) fn unspawn(player: &mut Player<'_>, name: &str) -> Outcome {
    if name.is_empty() {
        return Err(Misuse.into());
    }
    match (player.remove_spawn_point(name), player.spawn_point(&name.to_lowercase())) {
        (Some(_), _) => player.tell("It is removed."),
        (None, Some(_)) => return Err("That spawn point is in a file. Remove it there.".into()),
        (None, None) => return Err("There is no such spawn point. Say .spawn for a list.".into()),
    }
    Ok(())
}
