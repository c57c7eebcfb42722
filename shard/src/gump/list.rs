use super::{Button, Gump, Html, Rect};

const ROWS_A_PAGE: usize = 10;
const ROW_HEIGHT: i16 = 26;
const WIDTH: u16 = 520;
/// About as many letters as fit beside a row's button.
const LONGEST_ROW: usize = 64;

impl Gump {
    /// The most rows that a [`list`](Self::list) shows, which any client can be sent.
    pub const MOST_ROWS: usize = 100;

    /// A stone panel with a heading, below which there is room from 44 pixels down.
    pub fn titled(title: &str, width: u16, height: u16) -> Self {
        let heading = Html::new().markup("<center>").text(title).markup("</center>");
        Self::at(60, 60)
            .background(Rect::new(0, 0, width, height))
            .html(Rect::new(20, 14, width.saturating_sub(40), 22), &heading)
    }

    /// Lines of text to choose from, ten to a page. The first has button 1. Long ones are cut.
    pub fn list(title: &str, rows: &[String]) -> Self {
        let rows = &rows[..rows.len().min(Self::MOST_ROWS)];
        let top_of = |row: usize| 44 + row as i16 * ROW_HEIGHT;
        let (foot, last) = (top_of(rows.len().min(ROWS_A_PAGE)), rows.len().div_ceil(ROWS_A_PAGE));
        let mut gump = Self::titled(title, WIDTH, foot as u16 + if last > 1 { 44 } else { 14 });
        let mut buttons = 1..;
        for (page, rows) in (1..).zip(rows.chunks(ROWS_A_PAGE)) {
            gump = gump.page(page);
            for ((row, text), id) in rows.iter().enumerate().zip(&mut buttons) {
                let y = top_of(row);
                gump = gump.button(20, y, Button::NEXT, id).label(
                    58,
                    y,
                    Self::WHITE,
                    &shortened(text),
                );
            }
            if page > 1 {
                gump = gump.page_button(430, foot + 6, Button::BACK, page - 1);
            }
            if usize::from(page) < last {
                gump = gump.page_button(470, foot + 6, Button::NEXT, page + 1);
            }
        }
        gump
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_ROW) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
