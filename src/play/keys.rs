//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use runewire_client::{Action, Destination, Direction, Target};
use runewire_core::packet::speech::SpeechKind;

use super::form::Form;
use super::game::{Focus, Game};
use super::typing;

/// Servers drop longer speech.
const LONGEST_SPEECH: usize = 128;
const LINES_PER_PAGE: isize = 10;

pub(super) fn is_quit(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd' | 'q'))
}

/// The keys that do something just now.
pub(super) fn help(game: &Game) -> &'static str {
    let is_targeting = game.world().cursor().is_some();
    match game.focus {
        Focus::Map if game.book.is_none() && game.form.as_ref().is_some_and(Form::has_choices) => {
            "Up/Down choose · Enter press · PgUp/PgDn scroll · Esc close · Ctrl-C quit"
        }
        Focus::Map if game.book.is_some() || game.form.is_some() => {
            "Up/Down scroll · Esc close · Ctrl-C quit"
        }
        Focus::Map if is_targeting => "Choose a target: Tab to a list · Esc cancel",
        _ if is_targeting => {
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

pub(super) fn press(key: KeyEvent, game: &mut Game) {
    let action = match (key.code, game.focus) {
        // Control and Alt together are how Windows reports AltGr, which types letters.
        _ if key.modifiers == KeyModifiers::CONTROL => None,
        (KeyCode::Esc, _) => escape(game),
        (KeyCode::Tab, focus) => {
            game.selected = 0;
            game.focus = match focus {
                Focus::Map => Focus::Backpack,
                Focus::Backpack => Focus::Nearby,
                Focus::Nearby => Focus::Map,
            };
            None
        }
        (code, Focus::Map) => press_on_page(code, game).unwrap_or_else(|| press_on_map(code, game)),
        (code, _) => press_in_list(code, game),
    };
    action.into_iter().for_each(|action| game.actions.want(action));
}

fn escape(game: &mut Game) -> Option<Action> {
    if game.book.take().is_some() {
        None
    } else if let Some(form) = &game.form {
        Some(Action::Answer(form.answer(0)))
    } else if game.world().cursor().is_some() {
        Some(Action::Target(Target::Cancel))
    } else {
        if game.focus == Focus::Map {
            game.draft.clear();
        }
        game.focus = Focus::Map;
        None
    }
}

/// `None` unless a book or a gump is open and has a use for this key.
fn press_on_page(code: KeyCode, game: &mut Game) -> Option<Option<Action>> {
    let lines = match code {
        KeyCode::Up => -1,
        KeyCode::Down => 1,
        KeyCode::PageUp => -LINES_PER_PAGE,
        KeyCode::PageDown => LINES_PER_PAGE,
        _ => 0,
    };
    if let Some(book) = &mut game.book {
        book.scroll_by(lines);
        return (lines != 0).then_some(None);
    }
    let form = game.form.as_mut()?;
    match code {
        KeyCode::Up | KeyCode::Down => form.choose(lines),
        KeyCode::PageUp | KeyCode::PageDown => form.page.scroll_by(lines),
        // A gump that opens in mid-sentence does not take the rest of it.
        _ if !game.draft.is_empty() => return None,
        KeyCode::Enter => return Some(form.press().map(Action::Answer)),
        KeyCode::Char(_) | KeyCode::Backspace if form.edit(code.as_char()) => {}
        _ => return None,
    }
    Some(None)
}

fn press_on_map(code: KeyCode, game: &mut Game) -> Option<Action> {
    Some(Action::Step(match code {
        KeyCode::Up => Direction::NORTH,
        KeyCode::PageUp => Direction::NORTH_EAST,
        KeyCode::Right => Direction::EAST,
        KeyCode::PageDown => Direction::SOUTH_EAST,
        KeyCode::Down => Direction::SOUTH,
        KeyCode::End => Direction::SOUTH_WEST,
        KeyCode::Left => Direction::WEST,
        KeyCode::Home => Direction::NORTH_WEST,
        KeyCode::Char(_) | KeyCode::Backspace => {
            typing::edit(&mut game.draft, code.as_char(), LONGEST_SPEECH);
            return None;
        }
        KeyCode::Enter => {
            let text = std::mem::take(&mut game.draft).trim().to_owned();
            return (!text.is_empty()).then_some(Action::Speak(SpeechKind::SAY, text));
        }
        _ => return None,
    }))
}

fn press_in_list(code: KeyCode, game: &mut Game) -> Option<Action> {
    let rows = game.rows(game.focus);
    let last = rows.len().checked_sub(1)?;
    let selected = game.selected.min(last);
    let serial = rows[selected].0.serial();
    let move_all = |to| serial.is_item().then_some(Action::Move(serial, u16::MAX, to));
    match code {
        KeyCode::Up => game.selected = selected.saturating_sub(1),
        KeyCode::Down => game.selected = (selected + 1).min(last),
        KeyCode::Enter | KeyCode::Char('u') if game.world().cursor().is_some() => {
            return Some(Action::Target(serial.into()));
        }
        KeyCode::Enter | KeyCode::Char('u') => return Some(Action::Use(serial)),
        KeyCode::Char('d') => return move_all(Destination::Nearby),
        KeyCode::Char('p') => return move_all(Destination::Backpack),
        _ => {}
    }
    None
}
