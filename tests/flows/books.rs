use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::packet::book::{
    BookHeader, BookHeaderChange, BookHeaderChangeOld, BookHeaderOld, BookPages, BookPagesChange,
    Page,
};
use runewire_core::packet::tooltip::{Tooltip, TooltipRequest};
use runewire_core::wire::{Serial, Text};

use crate::client::{BOOK, Visitor};
use crate::items::give;

fn write(client: &mut TestPlayer, serial: Serial, number: u16, lines: &[&str]) -> Heard {
    let lines: Vec<_> = lines.iter().copied().map(Text::new).collect();
    client.ask(BookPagesChange {
        serial,
        pages: (&[Page { number, lines: Some(lines[..].into()) }]).into(),
    })
}

fn read(client: &mut TestPlayer, serial: Serial, number: u16) -> Vec<String> {
    let heard =
        client.ask(BookPagesChange { serial, pages: (&[Page { number, lines: None }]).into() });
    heard
        .one::<BookPages>()
        .pages
        .iter()
        .flat_map(|page| page.lines.unwrap())
        .map(|line| line.to_string())
        .collect()
}

fn entitle(client: &mut TestPlayer, serial: Serial, title: &str) -> Heard {
    client.ask(BookHeaderChange {
        serial,
        title: title.into(),
        author: "Åda".into(),
        ..Default::default()
    })
}

#[test]
pub(crate) fn a_book_keeps_its_cover_and_pages_in_any_script() {
    let mut ada = TestShard::standard().join("Ada");
    let book = ada.find(BOOK);
    entitle(&mut ada, book, "Записки 世界");
    write(&mut ada, book, 2, &["Grüße", "", "世界"]);

    let heard = ada.double_click(book);
    let cover = heard.one::<BookHeader>();
    assert_eq!(
        (cover.title, cover.author, cover.writable),
        ("Записки 世界".into(), "Åda".into(), true)
    );
    assert_eq!(heard.one::<BookPages>().pages.len(), usize::from(cover.page_count));
    assert_eq!(read(&mut ada, book, 2), ["Grüße", "", "世界"]);
}

#[test]
pub(crate) fn an_old_client_gets_the_old_header() {
    let mut ada = Visitor::named("Ada").on("4.0.11c").create(&TestShard::standard());
    let serial = ada.find(BOOK);
    ada.ask(BookHeaderChangeOld { serial, title: "Notes".into(), ..Default::default() });
    assert_eq!(ada.double_click(serial).one::<BookHeaderOld>().title.to_string(), "Notes");
}

#[test]
fn writes_are_refused_when_read_only_anothers_or_too_long() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let (guide, book) = (give(&shard, &ada, "guide", 1), ada.find(BOOK));
    assert!(!ada.double_click(guide).one::<BookHeader>().writable);
    assert_eq!(write(&mut ada, guide, 1, &["x"]).messages(), ["That book cannot be written in."]);
    assert_eq!(entitle(&mut ada, guide, "x").messages(), ["That book cannot be written in."]);
    assert_eq!(read(&mut ada, guide, 1)[0], "Say .help for a");

    write(&mut ada, book, 1, &["mine"]);
    for refused in [
        write(&mut bram, book, 1, &["x"]),
        write(&mut ada, book, 1, &["x"; 9]),
        write(&mut ada, book, 1, &[&"x".repeat(80)]),
        write(&mut ada, book, 0, &["x"]),
        write(&mut ada, book, 21, &["x"]),
        entitle(&mut ada, book, &"x".repeat(61)),
    ] {
        assert_eq!(refused.opcodes(), [0xAE]);
    }
    assert_eq!(read(&mut ada, book, 1), ["mine"]);
}

#[test]
fn a_title_is_only_text_in_its_tooltip() {
    let mut ada = TestShard::standard().join("Ada");
    let book = ada.find(BOOK);
    entitle(&mut ada, book, "#1042971\t<b>~1_a~");
    let heard = ada.ask(TooltipRequest { serials: (&[book]).into() });
    let title = heard.one::<Tooltip>().properties.iter().next().unwrap().arguments;
    assert_eq!(title, "＃1042971 ‹b›˜1_a˜");
}
