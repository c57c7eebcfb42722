//! Laying out the screen.

use std::borrow::Cow;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, List, ListState, Padding, Paragraph};

use super::game::{Focus, Game};
use super::journal::{Journal, Speaker};
use super::keys;
use super::map::{Map, symbol};
use super::naming;
use super::page::{CHOSEN, Page};
use crate::dialling::printable;

const LIST_WIDTH: u16 = 28;

pub(super) fn draw(frame: &mut Frame<'_>, game: &mut Game) {
    let [panels, draft, help] =
        Layout::vertical([Fill(1), Length(1), Length(1)]).areas(frame.area());
    let [left, right] = Layout::horizontal([Fill(1), Length(LIST_WIDTH)]).areas(panels);
    let [view, journal] = Layout::vertical([Fill(2), Fill(1)]).areas(left);
    let [backpack, nearby] = Layout::vertical([Fill(1), Fill(1)]).areas(right);

    match game.book.as_mut().or(game.form.as_mut().map(|form| &mut form.page)) {
        Some(page) => draw_page(frame, view, page, game.focus == Focus::Map),
        None => draw_map(frame, view, game),
    }
    draw_journal(frame, journal, &game.journal);
    draw_list(frame, backpack, "Backpack", Focus::Backpack, game);
    draw_list(frame, nearby, "Nearby", Focus::Nearby, game);
    draw_draft(frame, draft, game);
    frame.render_widget(Line::from(format!(" {}", keys::help(game))).reversed(), help);
}

/// Draws a titled border, and gives the room inside it.
fn panel(frame: &mut Frame<'_>, area: Rect, title: &str, has_focus: bool) -> Rect {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(if has_focus { Color::Yellow } else { Color::DarkGray })
        .title(format!(" {title} ").fg(Color::Reset).bold())
        .padding(Padding::horizontal(1));
    frame.render_widget(&block, area);
    block.inner(area)
}

fn draw_map(frame: &mut Frame<'_>, area: Rect, game: &Game) {
    let at = game.world().position();
    let title = format!("{} at {}, {}", game.name, at.x, at.y);
    let inside = panel(frame, area, &title, game.focus == Focus::Map);
    frame.render_widget(Map(game.world(), &game.files), inside);
}

fn draw_page(frame: &mut Frame<'_>, area: Rect, page: &mut Page, has_focus: bool) {
    let inside = panel(frame, area, "Esc closes this", has_focus);
    let lines = Vec::from_iter(page.lines.iter().flat_map(|line| wrapped(line, inside)));
    let height = usize::from(inside.height).max(1);
    if std::mem::take(&mut page.seeks_chosen)
        && let Some(chosen) = lines.iter().position(|line| line.contains(CHOSEN))
    {
        page.scroll = page.scroll.clamp((chosen + 1).saturating_sub(height), chosen);
    }
    page.scroll = page.scroll.min(lines.len().saturating_sub(height));
    let shown =
        lines.iter().skip(page.scroll).take(height).map(|line| match line.split_once(CHOSEN) {
            Some((before, after)) => {
                Line::from_iter([before.into(), "▶".light_yellow().bold(), after.into()])
            }
            None => Line::raw(&**line),
        });
    frame.render_widget(Text::from_iter(shown), inside);
}

fn draw_journal(frame: &mut Frame<'_>, area: Rect, journal: &Journal) {
    let inside = panel(frame, area, "Journal", false);
    let lines = journal.newest_first().flat_map(|(speaker, text)| {
        let colour = match speaker {
            Speaker::Own => Color::LightYellow,
            Speaker::Other => Color::LightCyan,
            Speaker::Server => Color::Reset,
            Speaker::Client => Color::DarkGray,
        };
        wrapped(text, inside).rev().map(move |line| Line::raw(line).fg(colour))
    });
    let lines = Vec::from_iter(lines.take(inside.height.into()));
    frame.render_widget(Text::from_iter(lines.into_iter().rev()), inside);
}

fn wrapped(text: &str, area: Rect) -> impl DoubleEndedIterator<Item = Cow<'_, str>> {
    textwrap::wrap(text, usize::from(area.width).max(1)).into_iter()
}

fn draw_list(frame: &mut Frame<'_>, area: Rect, title: &str, list: Focus, game: &Game) {
    let has_focus = game.focus == list;
    let inside = panel(frame, area, title, has_focus);
    let rows = game.rows(list).into_iter().map(|(thing, depth)| {
        let name = naming::name(thing, &game.files);
        Line::from_iter(["  ".repeat(depth).into(), symbol(thing), " ".into(), name.into()])
    });
    let mut state = ListState::default().with_selected(has_focus.then_some(game.selected));
    let list = List::new(rows).highlight_style(Modifier::REVERSED);
    frame.render_stateful_widget(list, inside, &mut state);
}

fn draw_draft(frame: &mut Frame<'_>, area: Rect, game: &Game) {
    let mut line = Line::from_iter([" Say: ".bold(), printable(&game.draft).into()]);
    let width = line.width() as u16;
    let hidden = (width + 1).saturating_sub(area.width);
    if game.draft.is_empty() {
        line.push_span("(Enter sends; try .help)".dark_gray());
    }
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
    if game.focus == Focus::Map {
        frame.set_cursor_position((area.x + width - hidden, area.y));
    }
}
