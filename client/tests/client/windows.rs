//! Gumps, names, messages and the view.

use std::fs;
use std::time::Duration;

use runewire_client::files::Messages;
use runewire_client::packet::ClientPacket;
use runewire_client::packet::extended::ServerCommand;
use runewire_client::packet::gump::Gump;
use runewire_client::packet::mobile::PlayerUpdate;
use runewire_client::packet::speech::LocalizedMessage;
use runewire_client::packet::tooltip::{Property, Tooltip, TooltipRevision};
use runewire_client::{Action, Cliloc, Event, GameFiles, Point};
use runewire_core::wire::{Body, Facet, Text};

use crate::script::{BACKPACK, HOME, ME, Script, ada, item, parsed};

fn translating() -> GameFiles {
    let messages = [(7, "<b>~1_WHO~</b> owes ~2_SUM~"), (8, "gold")];
    GameFiles::default()
        .with_messages(Messages::from_iter(messages.map(|(id, text)| (Cliloc(id), text))))
}

#[test]
fn a_gump_is_read_and_answered_as_a_real_client_would() {
    let mut script = Script::passive(translating());
    let layout = "{ page 1 }{ Button 10 20 1 2 1 0 5 }{ text 40 20 0 0 }{button 10 40 1 2 1 0 -2}\
        { htmlgump 40 40 9 9 1 0 0 }{ button 10 60 1 2 0 2 0 }{ xmfhtmltok 0 90 9 9 0 0 0 7 @Ann@#8@ }\
        { radio 0 0 1 2 1 10 }{ radio 0 0 1 2 0 11 }{ group 2 }{ radio 0 0 1 2 1 12 }\
        { checkbox 0 0 1 2 1 13 }{ textentry 0 0 9 9 0 3 0 }{ textentrylimited 0 0 9 9 0 4 99 20 }\
        { text 0 0 0 -1 }{ text }{ gumppic 0 0 5 hue=3 }";
    let lines = ["Say OK", "<center>OK &amp; go<BR>1 < 2"].map(Text::new);
    script.show(Gump { layout: layout.into(), lines: (&lines).into(), ..Gump::default() });
    let gump = script.world().gumps()[0].clone();
    assert_eq!(Vec::from_iter(gump.texts()), ["Say OK", "OK & go\n1 < 2", "Ann owes gold"]);
    assert_eq!(Vec::from_iter(gump.buttons()), [5, u32::MAX - 1]);
    assert_eq!(
        ["say ok", "GO", "quit"].map(|it| gump.button_beside(it)),
        [Some(5), Some(u32::MAX - 1), None]
    );

    for wrong in [
        gump.press(5).field(9, ""),
        gump.press(5).field(3, "x".repeat(240)),
        gump.press(0).switch(9, true),
    ] {
        script.perform(Action::Answer(wrong), |_, packet| panic!("{packet:?}")).unwrap_err();
    }
    let (answer, mut seen) = (gump.press(5).switch(11, true).field(4, "龍"), String::new());
    let outcome = script.perform(Action::Answer(answer), |_, packet| {
        let ClientPacket::GumpReply(it) = packet else { panic!("{packet:?}") };
        let entries = Vec::from_iter(it.entries.iter().map(|entry| (entry.id, entry.text)));
        seen = format!("{} {:?} {entries:?}", it.button, it.switches);
    });
    assert_eq!((outcome, seen.as_str()), (Ok(()), r#"5 [11, 12, 13] [(3, "Say OK"), (4, "龍")]"#));
}

#[test]
fn a_tooltip_is_asked_for_once_and_again_when_it_changes() {
    let mut script = Script::playing(ada().files(translating()));
    let requests = |script: &mut Script| {
        script.pass(Duration::from_secs(1)).unwrap();
        parsed(&script.sent())
            .iter()
            .filter(|it| matches!(it, ClientPacket::TooltipRequest(_)))
            .count()
    };
    script.lay(item(1), HOME);
    assert_eq!(requests(&mut script), 1);
    let lines = [(8, ""), (7, "Ann\t5")]
        .map(|(id, it)| Property { cliloc: Cliloc(id), arguments: it.into() });
    script.show(Tooltip { serial: item(1), revision: 3, properties: (&lines).into() });
    assert_eq!(
        Vec::from_iter(script.world().item(item(1)).unwrap().tooltip()),
        ["gold", "Ann owes 5"]
    );
    for (revision, expected) in [(0x4000_0003, 0), (0x4000_0004, 1)] {
        script.lay(item(1), HOME);
        script.show(TooltipRevision { serial: item(1), revision });
        assert_eq!(requests(&mut script), expected);
    }
}

#[test]
fn a_folder_with_messages_alone_translates_and_an_empty_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert!(GameFiles::open(&folder).is_err());
    fs::write(folder.path().join("cliloc.ENU"), b"\x02\0\0\0\x01\0\x07\0\0\0\0\x08\0Hi, ~1_~")
        .unwrap();
    for (files, text) in
        [(GameFiles::open(&folder).unwrap(), "Hi, Ann"), (GameFiles::default(), "#7 Ann")]
    {
        let mut script = Script::passive(files);
        script.show(LocalizedMessage {
            cliloc: Cliloc(7),
            arguments: "Ann".into(),
            ..Default::default()
        });
        assert_eq!(script.world().journal().last().unwrap().to_string(), text);
    }
}

#[test]
fn the_player_dies_once_and_a_new_map_empties_the_view() {
    let mut script = Script::passive(GameFiles::default());
    script.lay(item(1), HOME);
    script.lay(item(2), Point { x: HOME.x + 19, ..HOME });
    let ghost = PlayerUpdate { serial: ME, body: Body(0x192), at: HOME, ..Default::default() };
    script.show(ghost);
    script.show(ghost);
    assert_eq!(script.events(), [Event::Appeared(item(1)), Event::Died]);
    script.show(ServerCommand::MapChange { facet: Facet::MALAS });
    assert_eq!(Vec::from_iter(script.world().items().map(|item| item.serial())), [BACKPACK]);
}
