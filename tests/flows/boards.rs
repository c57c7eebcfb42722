use runewire_core::packet::board::{BoardCommand, BoardRequest, BoardView};
use runewire_core::wire::{Direction, Serial, Text};

use crate::client::{BOARD, Client, Heard, Host};
use crate::realm::{Realm, WARDEN};

fn board_of(client: &Client) -> Serial {
    client.find_in(None, BOARD)
}

pub(crate) fn post(client: &mut Client, parent: Serial, subject: &str) -> Heard {
    let (board, lines) = (board_of(client), ["Grüße", "世界"].map(Text::new));
    client.ask(BoardRequest {
        command: BoardCommand::Post {
            board,
            parent,
            subject: subject.into(),
            lines: lines[..].into(),
        },
    })
}

fn remove(client: &mut Client, post: Serial) -> Heard {
    client.ask(BoardRequest { command: BoardCommand::Remove { board: board_of(client), post } })
}

fn listed(client: &mut Client) -> Vec<Serial> {
    let heard = client.double_click(board_of(client));
    assert!(matches!(one!(heard, BoardReply).view, BoardView::Open { .. }));
    one!(heard, ContainerContents).items.iter().map(|item| item.serial).collect()
}

#[test]
pub(crate) fn a_post_and_its_reply_are_listed_summarized_and_read() {
    let realm = Realm::new();
    let (mut ada, mut bram) = (realm.join("Ada"), realm.join("Bram"));
    let board = board_of(&bram);
    assert_eq!(listed(&mut bram), []);
    let first = one!(post(&mut ada, Serial::NONE, "Пропала коза"), ContainerItem).serial;
    assert_eq!(one!(bram.sync(), ContainerItem).serial, first, "readers see it arrive");
    let reply = one!(post(&mut bram, first, "RE: коза"), ContainerItem).serial;
    assert_eq!(listed(&mut ada), [first, reply]);

    let heard = ada.ask(BoardRequest { command: BoardCommand::Summarize { board, post: reply } });
    let BoardView::Summary { parent, poster, subject, .. } = one!(heard, BoardReply).view else {
        panic!("no summary")
    };
    assert_eq!((parent, poster, subject), (first, "Bram".into(), "RE: коза".into()));
    let heard = bram.ask(BoardRequest { command: BoardCommand::Read { board, post: first } });
    let BoardView::Post { subject, lines, time, .. } = one!(heard, BoardReply).view else {
        panic!("no post")
    };
    assert_eq!((subject, time), ("Пропала коза".into(), "1970-01-01 00:00".into()));
    assert!(lines.iter().eq(["Grüße", "世界"]));
}

#[test]
fn only_its_author_removes_a_post_and_only_without_replies() {
    let realm = Realm::new();
    let (mut ada, mut bram, mut warden) =
        (realm.join("Ada"), realm.join("Bram"), realm.join(WARDEN));
    let first = one!(post(&mut ada, Serial::NONE, "Goat"), ContainerItem).serial;
    assert_eq!(remove(&mut bram, first).messages(), ["You can remove only your own posts."]);
    let reply = one!(post(&mut bram, first, "Seen"), ContainerItem).serial;
    assert_eq!(remove(&mut ada, first).messages(), ["A post with replies cannot be removed."]);
    assert_eq!(one!(remove(&mut bram, reply), RemoveEntity).serial, reply);

    post(&mut bram, first, "Seen again");
    remove(&mut warden, first);
    assert_eq!(listed(&mut ada), [], "staff remove a whole thread");
}

#[test]
fn a_post_needs_a_subject_a_real_parent_and_a_board_in_reach() {
    let mut ada = Realm::new().join("Ada");
    assert_eq!(post(&mut ada, Serial::NONE, " ").messages(), ["A post needs a subject."]);
    assert_eq!(
        post(&mut ada, Serial(0x4000_1000), "Re").messages(),
        ["That post is not on the board."]
    );
    ada.run(Direction::SOUTH, 2);
    assert_eq!(post(&mut ada, Serial::NONE, "Far").messages(), ["That is too far away."]);
}

#[test]
fn a_long_paragraph_is_posted_whole_as_several_lines() {
    let mut ada = Realm::new().join("Ada");
    let board = board_of(&ada);
    for paragraph in ["x".repeat(255), "The quick brown fox. ".repeat(40), "ж".repeat(300)] {
        // As ClassicUO sends it, with a length byte that has wrapped.
        let line = [&[(paragraph.len() + 1) as u8], paragraph.as_bytes(), &[0]].concat();
        let body = [&[5][..], &board.0.to_be_bytes(), &[0; 4], b"\x02S\0\x01", &line].concat();
        ada.send_frame(&[&[0x71][..], &(body.len() as u16 + 3).to_be_bytes(), &body].concat());
        let post = one!(ada.sync(), ContainerItem).serial;

        let heard = ada.ask(BoardRequest { command: BoardCommand::Read { board, post } });
        let BoardView::Post { lines, .. } = one!(heard, BoardReply).view else { panic!("no post") };
        let lines = Vec::from_iter(lines.iter().map(|line| line.to_string()));
        assert_eq!(lines.concat(), paragraph);
        assert_eq!(lines[0].ends_with(' '), paragraph.contains(' '), "words stay whole");
    }
}
