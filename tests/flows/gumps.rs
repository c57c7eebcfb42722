use std::io::Read;

use flate2::read::ZlibDecoder;
use runewire::testing::TestShard;
use runewire_core::packet::gump::{self, CompressedGump, Deflated, GumpId, GumpReply, GumpText};
use runewire_core::wire::Hue;
use runewire_shard::gump::{Button, Gump, Html, Rect};
use runewire_shard::{Command, Rules};

use crate::client::{NOTHING, Visitor};

fn inflate(block: Deflated<'_>) -> Vec<u8> {
    let mut plain = Vec::new();
    ZlibDecoder::new(block.zlib.0).read_to_end(&mut plain).unwrap();
    assert_eq!(plain.len(), block.plain_length as usize);
    plain
}

pub(crate) fn lines_of(gump: &CompressedGump<'_>) -> Vec<String> {
    let table = inflate(gump.lines);
    let mut units = table.as_chunks().0.iter().map(|unit| u16::from_be_bytes(*unit));
    let mut line = || {
        let length = units.next().unwrap();
        String::from_utf16(&units.by_ref().take(length.into()).collect::<Vec<_>>()).unwrap()
    };
    (0..gump.line_count).map(|_| line()).collect()
}

pub(crate) fn answer<'a>(gump: &CompressedGump<'_>, button: u32) -> GumpReply<'a> {
    GumpReply { serial: gump.serial, gump: gump.gump, button, ..GumpReply::default() }
}

/// `.form TEXT` shows the text in a form, and tells the answer.
pub(crate) fn form(rules: &mut Rules) {
    rules.on_command(Command::new("form TEXT", "Asks."), |player, text| {
        let area = Rect::new(1, 2, 30, 40);
        let gump = Gump::at(0, 0)
            .label(1, 2, Hue(3), text)
            .html(area, &Html::new().markup("<b>").text(text))
            .check_box(1, 2, 5, true)
            .text_entry(area, Hue(0), 6, "")
            .button(1, 2, Button::OKAY, 7);
        Ok(player.show_gump(&gump, |player, answer| {
            player.tell(&format!("{:?} {} {}", answer.button(), answer.is_on(5), answer.text(6)));
            Ok(())
        })?)
    });
}

const LAYOUT: &str = "{ page 0 }{ text 1 2 3 0 }{ htmlgump 1 2 30 40 1 0 0 }{ checkbox 1 2 210 211 1 5 }\
    { textentry 1 2 30 40 0 6 2 }{ button 1 2 247 248 1 0 7 }";

#[test]
pub(crate) fn players_text_stays_text_in_either_form_of_gump() {
    let (shard, hostile) = (TestShard::extended(form), "}{ button 0 0 1 1 1 0 9 }<a href=x>世界");
    let lines = [hostile, "<b>}{ button 0 0 1 1 1 0 9 }‹a href=x›世界", ""];

    let heard = shard.join("Ada").say(&format!(".form {hostile}"));
    let gump = heard.one::<CompressedGump>();
    assert_eq!(inflate(gump.layout), format!("{LAYOUT}\0").as_bytes());
    assert_eq!(lines_of(&gump), lines);

    let heard =
        Visitor::named("Bram").on("4.0.11c").create(&shard).say(&format!(".form {hostile}"));
    assert_eq!(heard.one::<gump::Gump>().layout, LAYOUT);
    assert!(heard.one::<gump::Gump>().lines.iter().eq(lines));
}

#[test]
pub(crate) fn a_reply_counts_once_and_only_if_the_gump_could_have_given_it() {
    let mut ada = TestShard::extended(form).join("Ada");
    assert_eq!(
        ada.ask(GumpReply { serial: ada.serial(), button: 7, ..GumpReply::default() }).opcodes(),
        NOTHING
    );

    let long = "x".repeat(240);
    let mut submit = |button, switches: &[u32], entries: &[(u16, &str)]| {
        let entries: Vec<_> =
            entries.iter().map(|&(id, text)| GumpText { id, text: text.into() }).collect();
        let reply = answer(&ada.say(".form").one::<CompressedGump>(), button);
        let reply = GumpReply { switches: switches.into(), entries: entries[..].into(), ..reply };
        let messages = ada.ask(reply).messages();
        assert_eq!(ada.ask(reply).opcodes(), NOTHING, "repeated");
        messages.concat()
    };
    assert_eq!(submit(7, &[5], &[(6, "при\nвет")]), "Some(7) true при вет");
    assert_eq!(submit(0, &[], &[]), "None false ");
    assert_eq!(submit(8, &[], &[]), "");
    assert_eq!(submit(7, &[4], &[]), "");
    assert_eq!(submit(7, &[5, 5], &[]), "");
    assert_eq!(submit(7, &[], &[(5, "x")]), "");
    assert_eq!(submit(7, &[], &[(6, &long)]), "That text is too long.");
}

#[test]
fn the_sixteen_newest_gumps_await_replies() {
    let mut ada = TestShard::extended(form).join("Ada");
    let replies: Vec<_> =
        (0..17).map(|_| answer(&ada.say(".form").one::<CompressedGump>(), 7)).collect();
    let answered: Vec<_> =
        replies.into_iter().map(|reply| ada.ask(reply).messages().len()).collect();
    assert_eq!(answered, [[0].as_slice(), &[1; 16]].concat());
}

#[test]
fn the_virtue_button_is_no_unasked_reply() {
    let shard = TestShard::standard();
    let mut ada = shard.join("Ada");
    for (gump, refusals) in [(0x1CD, 0), (0x1CE, 1)] {
        let (serial, gump) = (ada.serial(), GumpId(gump));
        ada.ask(GumpReply { serial, gump, button: 1, ..GumpReply::default() });
        assert_eq!(shard.refusals("unasked reply"), refusals);
    }
}
