//! The view from above, with north at the top and the player in the middle.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use ratatui::prelude::*;
use runewire_core::packet::mobile::Notoriety;
use runewire_core::wire::Point;

use super::naming;
use super::world::{Kind, Thing, World};

/// A character cell is about twice as tall as it is wide.
const COLUMNS_PER_TILE: i32 = 2;
/// With more people in view than this, their names would hide the map.
const MOST_NAMED: usize = 12;

pub(super) struct Map<'a>(pub(super) &'a World);

impl Widget for Map<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(world) = self;
        let locate = |at: Point| {
            let east = i32::from(at.x) - i32::from(world.position.x);
            let south = i32::from(at.y) - i32::from(world.position.y);
            let column = i32::from(area.x + area.width / 2) + east * COLUMNS_PER_TILE;
            let row = i32::from(area.y + area.height / 2) + south;
            Some(Position::new(column.try_into().ok()?, row.try_into().ok()?))
        };
        let mut put = |at: Point, shift: u16, text: Span<'_>| {
            let spot = locate(at).map(|it| Position::new(it.x.saturating_add(shift), it.y));
            if let Some(spot) = spot.filter(|spot| area.contains(*spot)) {
                buffer.set_span(spot.x, spot.y, &text, area.right() - spot.x);
            }
        };

        let around =
            |middle: u16, reach| middle.saturating_sub(reach)..=middle.saturating_add(reach);
        for y in around(world.position.y, area.height / 2) {
            for x in around(world.position.x, area.width / 4) {
                put(Point::new(x, y, 0), 0, ground(x, y));
            }
        }
        let people = Vec::from_iter(world.on_ground().filter(|(it, _)| it.serial.is_mobile()));
        if people.len() <= MOST_NAMED {
            for (person, at) in people {
                put(at, 2, Span::styled(person.name() + " ", symbol(person).style.not_bold()));
            }
        }
        // Mobiles have the lowest serials, so this draws them over items.
        world.on_ground().rev().for_each(|(thing, at)| put(at, 0, symbol(thing)));
        put(world.position, 0, "@".light_yellow().bold());
    }
}

/// There is no map to draw, but scattered grass shows movement.
fn ground(x: u16, y: u16) -> Span<'static> {
    let scatter = BuildHasherDefault::<DefaultHasher>::new().hash_one((x, y));
    match scatter % 20 {
        0 => "\"".green(),
        1 => ",".green(),
        _ => "·".dark_gray(),
    }
}

pub(super) fn symbol(thing: &Thing) -> Span<'static> {
    match thing.kind {
        Kind::Item { graphic, .. } => naming::look(graphic).0.to_string().light_magenta().bold(),
        Kind::Mobile(notoriety) => "@".bold().fg(match notoriety {
            Notoriety::INNOCENT => Color::LightCyan,
            Notoriety::ALLY => Color::LightGreen,
            Notoriety::ENEMY | Notoriety::MURDERER => Color::LightRed,
            Notoriety::INVULNERABLE => Color::Yellow,
            _ => Color::Gray,
        }),
    }
}
