//! Reading and writing books.

use std::error::Error;

use runewire_core::Capability;
use runewire_core::intent::{TitleBook, TurnPages};
use runewire_core::packet::book::{BookHeader, BookHeaderOld, BookPages, Page};
use runewire_core::wire::{List, Serial, Text};

use crate::kinds::Book;
use crate::text::{cut_to, one_line};
use crate::{Order::Normal, Outcome, Player, Rules};

/// So many full pages fit one packet, whatever their script.
const PAGES_PER_PACKET: usize = 25;

pub(super) fn register(rules: &mut Rules) {
    rules.on_use("book", open);
    rules.on_intent::<TitleBook>(Normal, |player, cover| {
        let outcome = write_cover(player, cover);
        player.report(outcome);
    });
    rules.on_intent::<TurnPages>(Normal, |player, turn| {
        let outcome = turn_pages(player, turn);
        player.report(outcome);
    });
}

fn reach_book(player: &Player<'_>, serial: Serial) -> Result<Book, Box<dyn Error>> {
    Ok(player.reach(serial)?.book().ok_or("That is not a book.")?.clone())
}

fn save(player: &mut Player<'_>, serial: Serial, book: Book) -> Outcome {
    if !book.is_writable {
        return Err("That book cannot be written in.".into());
    }
    player.change_item(serial, |item| item.set_book(book))?;
    Ok(())
}

fn open(player: &mut Player<'_>, serial: Serial) -> Outcome {
    let book = reach_book(player, serial)?;
    let (writable, page_count) = (book.is_writable, book.pages.len() as u16);
    if player.capabilities().has(Capability::NEW_BOOK_HEADER) {
        let (title, author) = (book.title.as_str().into(), book.author.as_str().into());
        player.send(BookHeader {
            serial,
            writable,
            page_count,
            title,
            author,
            ..BookHeader::default()
        });
    } else {
        let (title, author) = (cut_to(&book.title, 60), cut_to(&book.author, 30));
        player.send(BookHeaderOld {
            serial,
            writable,
            page_count,
            title,
            author,
            ..BookHeaderOld::default()
        });
    }
    send_pages(player, serial, &book, 1..=page_count);
    Ok(())
}

fn write_cover(player: &mut Player<'_>, cover: &TitleBook<'_>) -> Outcome {
    let book = Book {
        title: one_line(cover.title),
        author: one_line(cover.author),
        ..reach_book(player, cover.book)?
    };
    if !Book::fits_cover(&book.title, &book.author) {
        return Err(Book::LIMITS.into());
    }
    save(player, cover.book, book)
}

/// Either every page in the packet is written, or none.
fn turn_pages(player: &mut Player<'_>, turn: &TurnPages<'_>) -> Outcome {
    let mut book = reach_book(player, turn.book)?;
    let is_in_book = |page: Page<'_>| (1..=book.pages.len()).contains(&page.number.into());
    if turn.pages.len() > book.pages.len() || !turn.pages.iter().all(is_in_book) {
        return Err("That book has no such page.".into());
    }
    send_pages(
        player,
        turn.book,
        &book,
        turn.pages.iter().filter(|page| page.lines.is_none()).map(|page| page.number),
    );

    let mut written =
        turn.pages.iter().filter_map(|page| Some((page.number, page.lines?))).peekable();
    if written.peek().is_none() {
        return Ok(());
    }
    for (number, lines) in written {
        let lines: Vec<_> = lines.iter().take(Book::LINES + 1).map(one_line).collect();
        if !Book::fits_page(lines.iter().map(String::as_str)) {
            return Err(Book::LIMITS.into());
        }
        book.pages[usize::from(number) - 1] = lines;
    }
    save(player, turn.book, book)
}

fn send_pages(
    player: &mut Player<'_>,
    serial: Serial,
    book: &Book,
    numbers: impl Iterator<Item = u16>,
) {
    let lines_of = |number: u16| {
        book.pages[usize::from(number) - 1].iter().map(|line| Text::new(line)).collect()
    };
    let texts: Vec<(u16, Vec<_>)> = numbers.map(|number| (number, lines_of(number))).collect();
    let pages: Vec<_> = texts
        .iter()
        .map(|(number, lines)| Page { number: *number, lines: Some(List::new(lines)) })
        .collect();
    for pages in pages.chunks(PAGES_PER_PACKET) {
        player.send(BookPages { serial, pages: pages.into() });
    }
}
