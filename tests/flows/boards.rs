use runewire::testing::{Heard, TestPlayer, TestShard};
use runewire_core::packet::board::{BoardCommand, BoardReply, BoardRequest, BoardView};
use runewire_core::packet::container::{ContainerContents, ContainerItem};
use runewire_core::packet::world::RemoveEntity;
use runewire_core::wire::{Direction, Serial, Text};

use crate::client::BOARD;

fn board_of(client: &TestPlayer) -> Serial {
    client.find_on_ground(BOARD)
}

pub(crate) fn post(client: &mut TestPlayer, parent: Serial, subject: &str) -> Heard {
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

fn remove(client: &mut TestPlayer, post: Serial) -> Heard {
    client.ask(BoardRequest { command: BoardCommand::Remove { board: board_of(client), post } })
}

pub(crate) fn listed(client: &mut TestPlayer) -> Vec<Serial> {
    let heard = client.double_click(board_of(client));
    assert!(matches!(heard.one::<BoardReply>().view, BoardView::Open { .. }));
    heard.one::<ContainerContents>().items.iter().map(|item| item.serial).collect()
}

#[test]
pub(crate) fn a_post_and_its_reply_are_listed_summarized_and_read() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    let board = board_of(&bram);
    assert_eq!(listed(&mut bram), []);
    let first = post(&mut ada, Serial::NONE, "Пропала коза").one::<ContainerItem>().serial;
    assert_eq!(bram.sync().one::<ContainerItem>().serial, first, "readers see it arrive");
    let reply = post(&mut bram, first, "RE: коза").one::<ContainerItem>().serial;
    assert_eq!(listed(&mut ada), [first, reply]);

    let heard = ada.ask(BoardRequest { command: BoardCommand::Summarize { board, post: reply } });
    let BoardView::Summary { parent, poster, subject, .. } = heard.one::<BoardReply>().view else {
        panic!("no summary")
    };
    assert_eq!((parent, poster, subject), (first, "Bram".into(), "RE: коза".into()));
    let heard = bram.ask(BoardRequest { command: BoardCommand::Read { board, post: first } });
    let BoardView::Post { subject, lines, time, .. } = heard.one::<BoardReply>().view else {
        panic!("no post")
    };
    assert_eq!((subject, time), ("Пропала коза".into(), "1970-01-01 00:00".into()));
    assert!(lines.iter().eq(["Grüße", "世界"]));
}

#[test]
fn only_its_author_removes_a_post_and_only_without_replies() {
    let shard = TestShard::standard();
    let (mut ada, mut bram, mut warden) =
        (shard.join("Ada"), shard.join("Bram"), shard.join_as_staff());
    let first = post(&mut ada, Serial::NONE, "Goat").one::<ContainerItem>().serial;
    assert_eq!(remove(&mut bram, first).messages(), ["You can remove only your own posts."]);
    let reply = post(&mut bram, first, "Seen").one::<ContainerItem>().serial;
    assert_eq!(remove(&mut ada, first).messages(), ["A post with replies cannot be removed."]);
    assert_eq!(remove(&mut bram, reply).one::<RemoveEntity>().serial, reply);

    post(&mut bram, first, "Seen again");
    remove(&mut warden, first);
    assert_eq!(listed(&mut ada), [], "staff remove a whole thread");
}

#[test]
fn a_post_needs_a_subject_a_real_parent_and_a_board_in_reach() {
    let mut ada = TestShard::standard().join("Ada");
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
    let mut ada = TestShard::standard().join("Ada");
    let board = board_of(&ada);
    for paragraph in ["x".repeat(255), "The quick brown fox. ".repeat(40), "ж".repeat(300)] {
        // As ClassicUO sends it, with a length byte that has wrapped.
        let line = [&[(paragraph.len() + 1) as u8], paragraph.as_bytes(), &[0]].concat();
        let body = [&[5][..], &board.0.to_be_bytes(), &[0; 4], b"\x02S\0\x01", &line].concat();
        ada.send_bytes(&[&[0x71][..], &(body.len() as u16 + 3).to_be_bytes(), &body].concat());
        let post = ada.sync().one::<ContainerItem>().serial;

        let heard = ada.ask(BoardRequest { command: BoardCommand::Read { board, post } });
        let BoardView::Post { lines, .. } = heard.one::<BoardReply>().view else {
            panic!("no post")
        };
        let lines = Vec::from_iter(lines.iter().map(|line| line.to_string()));
        assert_eq!(lines.concat(), paragraph);
        assert_eq!(lines[0].ends_with(' '), paragraph.contains(' '), "words stay whole");
    }
}
