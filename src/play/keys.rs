//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use runewire_core::packet::item::PickUpItem;
use runewire_core::packet::speech::{Font, UnicodeSpeech};
use runewire_core::packet::target::TargetReply;
use runewire_core::wire::{Direction, Graphic, Hue};

use super::game::{Action, Focus, Game};
use super::world::{Kind, Place};
use crate::dialling::Outbox;

/// Servers drop longer speech, which they count in UTF-16 units.
const LONGEST_SPEECH: usize = 128;
const SPEECH_HUE: Hue = Hue(0x34);

pub(super) fn is_quit(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd' | 'q'))
}

/// The keys that do something just now.
pub(super) fn help(game: &Game) -> &'static str {
    match game.focus {
        _ if game.page.is_some() => "Up/Down scroll · Esc close · Ctrl-C quit",
        Focus::Map if game.cursor.is_some() => "Choose a target: Tab to a list · Esc cancel",
        _ if game.cursor.is_some() => {
            "Choose a target: Up/Down · Enter target · Tab other list · Esc cancel"
        }
        Focus::Map => {
            "Arrows, Home/End/PgUp/PgDn walk · type to speak · Tab backpack · Ctrl-C quit"
        }
        Focus::Backpack => {
            "Up/Down choose · Enter use · d drop · Tab nearby · Esc back · Ctrl-C quit"
        }
        Focus::Nearby => "Up/Down choose · Enter use · p pick up · Esc back · Ctrl-C quit",
    }
}

pub(super) fn press(key: KeyEvent, game: &mut Game, out: &mut Outbox) {
    match (key.code, &mut game.page, game.focus) {
        (KeyCode::Up, Some(page), _) => page.scroll = page.scroll.saturating_sub(1),
        (KeyCode::Down, Some(page), _) => page.scroll += 1,
        (KeyCode::Esc, Some(_), _) => game.turn_to(None, out),
        (KeyCode::Esc, None, _) => match game.cursor.take() {
            Some(request) => out.send(TargetReply::cancel(request.cursor)),
            None if game.focus == Focus::Map => game.draft.clear(),
            None => game.focus = Focus::Map,
        },
        (KeyCode::Tab, _, focus) => {
            game.selected = 0;
            game.focus = match focus {
                Focus::Map => Focus::Backpack,
                Focus::Backpack => Focus::Nearby,
                Focus::Nearby => Focus::Map,
            };
        }
        // Control and Alt together are how Windows reports AltGr, which types letters.
        _ if key.modifiers == KeyModifiers::CONTROL => {}
        (code, _, Focus::Map) => press_on_map(code, game, out),
        (code, ..) => press_in_list(code, game, out),
    }
}

fn press_on_map(code: KeyCode, game: &mut Game, out: &mut Outbox) {
    match code {
        KeyCode::Up => game.legs.want(Direction::NORTH),
        KeyCode::PageUp => game.legs.want(Direction::NORTH_EAST),
        KeyCode::Right => game.legs.want(Direction::EAST),
        KeyCode::PageDown => game.legs.want(Direction::SOUTH_EAST),
        KeyCode::Down => game.legs.want(Direction::SOUTH),
        KeyCode::End => game.legs.want(Direction::SOUTH_WEST),
        KeyCode::Left => game.legs.want(Direction::WEST),
        KeyCode::Home => game.legs.want(Direction::NORTH_WEST),
        KeyCode::Char(letter) => {
            let length = game.draft.encode_utf16().count() + letter.len_utf16();
            if length <= LONGEST_SPEECH && !letter.is_control() {
                game.draft.push(letter);
            }
        }
        KeyCode::Backspace => drop(game.draft.pop()),
        KeyCode::Enter if !game.draft.trim().is_empty() => {
            let text = game.draft.trim().into();
            out.send(UnicodeSpeech {
                text,
                hue: SPEECH_HUE,
                font: Font::NORMAL,
                ..Default::default()
            });
            game.draft.clear();
        }
        _ => {}
    }
}

fn press_in_list(code: KeyCode, game: &mut Game, out: &mut Outbox) {
    let rows = game.rows(game.focus);
    let Some(last) = rows.len().checked_sub(1) else { return };
    let selected = game.selected.min(last);
    let (thing, _) = rows[selected];
    let (serial, kind, place) = (thing.serial, thing.kind, thing.place);
    let (graphic, amount) = match kind {
        Kind::Item { graphic, amount } => (graphic, amount.max(1)),
        Kind::Mobile(_) => (Graphic(0), 1),
    };
    let lift = PickUpItem { item: serial, amount };
    match code {
        KeyCode::Up => game.selected = selected.saturating_sub(1),
        KeyCode::Down => game.selected = (selected + 1).min(last),
        KeyCode::Enter | KeyCode::Char('u') => match game.cursor.take() {
            Some(request) => {
                let at = if let Place::Ground(at) = place { at } else { game.world.position };
                let (cursor, purpose) = (request.cursor, request.purpose);
                out.send(TargetReply {
                    cursor,
                    purpose,
                    serial,
                    at,
                    graphic,
                    ..Default::default()
                });
            }
            None => game.want(Action::Use(serial)),
        },
        KeyCode::Char('d') if serial.is_item() => game.want(Action::Drop(lift)),
        KeyCode::Char('p') if serial.is_item() => game.want(Action::Take(lift)),
        _ => {}
    }
}
