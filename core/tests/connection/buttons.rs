use runewire_core::packet::encoded::{EncodedCommand, EncodedRequest};
use runewire_core::packet::gump::{Gump, GumpId, GumpReply};
use runewire_core::packet::help::HelpRequest;
use runewire_core::wire::Serial;

use crate::link::*;

#[test]
fn the_paperdolls_buttons_have_intents() {
    let (mut link, press) =
        (Link::in_world(), |command| EncodedRequest { player: PLAYER, command });
    asks!(link, HelpRequest {} => AskForHelp);
    asks!(link, press(EncodedCommand::GuildMenu) => ShowGuild);
    asks!(link, press(EncodedCommand::QuestMenu) => ShowQuests);
    assert!(link.ignores(press(EncodedCommand::HouseExit)));
}

#[test]
fn a_virtue_request_is_no_unasked_reply() {
    let (mut link, serial, gump) = (Link::in_world(), PLAYER, GumpId(0x1CD));
    let request =
        GumpReply { serial, gump, button: 1, switches: [8][..].into(), ..Default::default() };
    assert_eq!(asks!(link, request => ShowVirtues).mobile, Serial(8));
    assert!(link.ignores(GumpReply { button: 108, ..request }));

    link.tell(Gump { serial, gump, ..Gump::default() });
    assert_eq!(asks!(link, request => AnswerGump).button, 1, "a game's own gump keeps its reply");
}

#[test]
fn a_view_range_is_held_to_what_clients_can_show() {
    let mut link = Link::in_world();
    for (range, tiles) in [(0, 5), (18, 18), (24, 24), (255, 24)] {
        link.post_frame(&[0xC8, range]);
        let Ok(runewire_core::intent::Intent::SetViewRange(asked)) = link.verdict() else {
            panic!()
        };
        assert_eq!((asked.range, asked.tiles()), (range, tiles));
    }
}
