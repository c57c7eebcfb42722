//! The view from above, with north at the top and the player in the middle.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use ratatui::prelude::*;
use runewire_client::{GameFiles, Point, World};
use runewire_core::packet::mobile::Notoriety;

use super::ground::{Ground, Surroundings};
use super::lists::{self, Thing};
use super::naming;

/// A character cell is about twice as tall as it is wide.
const COLUMNS_PER_TILE: i32 = 2;
/// With more people in view than this, their names would hide the map.
const MOST_NAMED: usize = 12;

pub(super) struct Map<'a>(pub(super) &'a World, pub(super) &'a GameFiles);

impl Widget for Map<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (Self(world, files), here) = (&self, self.0.position());
        let locate = |at: Point| {
            let east = i32::from(at.x) - i32::from(here.x);
            let south = i32::from(at.y) - i32::from(here.y);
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
        let (across, down) = (area.width / 4, area.height / 2);
        let surroundings = (files.terrain())
            .filter(|terrain| terrain.size(world.facet()).is_some())
            .map(|terrain| Surroundings::explore(terrain, world.facet(), here, across.max(down)));
        for y in around(here.y, down) {
            for x in around(here.x, across) {
                let at = Point { x, y, ..here };
                put(at, 0, tile(at, surroundings.as_ref().map_or(Ground::Open, |it| it.at(at))));
            }
        }
        if world.mobiles().count() <= MOST_NAMED {
            for mobile in world.mobiles() {
                let person = Thing::Mobile(mobile);
                let name = naming::name(person, files) + " ";
                put(mobile.position(), 2, Span::styled(name, symbol(person).style.not_bold()));
            }
        }
        // Backwards, so that mobiles are drawn over items.
        lists::on_ground(world).into_iter().rev().for_each(|(thing, at)| put(at, 0, symbol(thing)));
        put(here, 0, "@".light_yellow().bold());
    }
}

fn tile(Point { x, y, .. }: Point, ground: Ground) -> Span<'static> {
    match ground {
        Ground::Wall => "██".gray(),
        Ground::Impassable => "░░".blue(),
        // Scattered grass shows movement.
        Ground::Open => match BuildHasherDefault::<DefaultHasher>::new().hash_one((x, y)) % 20 {
            0 => "\"".green(),
            1 => ",".green(),
            _ => "·".dark_gray(),
        },
    }
}

pub(super) fn symbol(thing: Thing<'_>) -> Span<'static> {
    match thing {
        Thing::Item(item) => naming::look(item.graphic()).0.to_string().light_magenta().bold(),
        Thing::Mobile(mobile) => "@".bold().fg(match mobile.notoriety() {
            Notoriety::INNOCENT => Color::LightCyan,
            Notoriety::ALLY => Color::LightGreen,
            Notoriety::ENEMY | Notoriety::MURDERER => Color::LightRed,
            Notoriety::INVULNERABLE => Color::Yellow,
            _ => Color::Gray,
        }),
    }
}
