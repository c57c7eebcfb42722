//! Bulletin boards.

mod removal;

use std::error::Error;

use runewire_core::intent::UseBoard;
use runewire_core::packet::board::{BoardCommand, BoardReply, BoardView};
use runewire_core::packet::container::ContainerContents;
use runewire_core::wire::{Direction, List, Serial, Text};

use crate::event::Started;
use crate::text::{broken_up, cut_to, one_line};
use crate::view::post_as_item;
use crate::world::Post;
use crate::{Access, City, Context, Item, Order::Normal, Outcome, Place, Player, Rules};

const BOARD: &str = "bulletin_board";

/// A line's length travels in one byte, which counts the two NULs after it.
const LONGEST_LINE: usize = 253;
/// So many full lines fit one packet.
const MOST_LINES: usize = 250;

pub(super) fn register(rules: &mut Rules) {
    rules.on_event::<Started>(Normal, |cx, _| {
        cx.config().cities.clone().iter().for_each(|city| put_up_board(cx, city))
    });
    rules.on_use(BOARD, open);
    removal::register(rules);
    rules.on_intent::<UseBoard>(Normal, |player, request| {
        let outcome = match request.command {
            BoardCommand::Summarize { board, post } => summarize(player, board, post),
            BoardCommand::Read { board, post } => read(player, board, post),
            BoardCommand::Post { board, parent, subject, lines } => {
                write(player, board, parent, subject, lines)
            }
            BoardCommand::Remove { board, post } => removal::remove(player, board, post),
            _ => Ok(()),
        };
        player.report(outcome);
    });
}

fn is_board(item: &Item) -> bool {
    item.kind.behaviour == BOARD
}

fn put_up_board(cx: &mut Context<'_>, city: &City) {
    let (world, terrain, facet) = (cx.world(), cx.terrain(), city.facet);
    if world.items_near(facet, city.at, 2).any(is_board) {
        return;
    }
    // A tile that can be walked to, and a diagonal one first, where it is least in the way.
    let start = terrain.stand(world.scene(facet), city.at).unwrap_or(city.at);
    let beside = [7, 1, 3, 5, 0, 2, 4, 6]
        .into_iter()
        .find_map(|way| terrain.step(world.scene(facet), start, Direction(way)));
    if let Err(error) =
        cx.create_item(BOARD, 1, Place::Ground { facet, at: beside.unwrap_or(start) })
    {
        tracing::warn!(city = city.name, %error, "cannot put up a bulletin board");
    }
}

fn reach_board<'a>(player: &'a Player<'_>, serial: Serial) -> Result<&'a Item, Box<dyn Error>> {
    Some(player.reach(serial)?)
        .filter(|item| is_board(item))
        .ok_or("That is not a bulletin board.".into())
}

fn reach_post(player: &Player<'_>, board: Serial, post: Serial) -> Result<Post, Box<dyn Error>> {
    reach_board(player, board)?;
    Ok(player.world().post(board, post).ok_or("That post is not on the board.")?.clone())
}

fn date(post: &Post) -> String {
    let written = time::OffsetDateTime::from(post.written);
    format!("{} {:02}:{:02}", written.date(), written.hour(), written.minute())
}

fn open(player: &mut Player<'_>, board: Serial) -> Outcome {
    let name = reach_board(player, board)?.kind.name.clone();
    player.watch_container(board, Access::Usual)?;
    player.send(BoardReply { view: BoardView::Open { board, name: cut_to(&name, 29) } });
    let items: Vec<_> = player.world().posts(board).iter().map(post_as_item).collect();
    player.send(ContainerContents { items: items[..].into() });
    Ok(())
}

fn summarize(player: &mut Player<'_>, board: Serial, serial: Serial) -> Outcome {
    let post = reach_post(player, board, serial)?;
    let time = date(&post);
    let view = BoardView::Summary {
        board,
        post: serial,
        parent: post.reply_to.unwrap_or(Serial::NONE),
        poster: post.author_name.as_str().into(),
        subject: post.subject.as_str().into(),
        time: time.as_str().into(),
    };
    player.send(BoardReply { view });
    Ok(())
}

fn read(player: &mut Player<'_>, board: Serial, serial: Serial) -> Outcome {
    let post = reach_post(player, board, serial)?;
    let (time, lines): (_, Vec<_>) =
        (date(&post), post.lines.iter().map(|line| Text::new(line)).collect());
    let (body, hue) = player
        .world()
        .mobile(post.author)
        .map(|author| (author.body, author.hue))
        .unwrap_or_default();
    let view = BoardView::Post {
        board,
        post: serial,
        poster: post.author_name.as_str().into(),
        subject: post.subject.as_str().into(),
        time: time.as_str().into(),
        body,
        hue,
        equipment: List::default(),
        lines: lines[..].into(),
    };
    player.send(BoardReply { view });
    Ok(())
}

fn write(
    player: &mut Player<'_>,
    board: Serial,
    parent: Serial,
    subject: Text<'_>,
    lines: List<'_, Text<'_>>,
) -> Outcome {
    reach_board(player, board)?;
    let reply_to = (parent != Serial::NONE)
        .then(|| reach_post(player, board, parent))
        .transpose()?
        .map(|post| post.serial);
    let subject = one_line(subject);
    let lines: Vec<_> =
        lines.iter().flat_map(|line| broken_up(&one_line(line), LONGEST_LINE)).collect();
    if subject.trim().is_empty() {
        return Err("A post needs a subject.".into());
    }
    if lines.len() > MOST_LINES || subject.len() > LONGEST_LINE {
        return Err("That post is too long.".into());
    }
    check_room(player, board)?;

    let post = Post {
        serial: player.change(|world| world.next_item_serial())?,
        board,
        number: player.world().posts(board).last().map_or(0, |last| last.number + 1),
        account: player.mobile().account(),
        reply_to,
        author: player.serial(),
        author_name: player.mobile().name.clone(),
        subject,
        lines,
        written: player.date(),
    };
    player.watch_container(board, Access::Usual)?;
    player.change(|world| world.add_post(post));
    Ok(())
}

fn check_room(player: &mut Player<'_>, board: Serial) -> Outcome {
    let (posts, limits) = (player.world().posts(board), &player.config().world);
    let own = posts.iter().filter(|post| post.account == player.mobile().account()).count();
    let (reason, message) = if posts.len() >= limits.board_posts.into() {
        ("board full", "The board is full.")
    } else if own >= limits.board_posts_per_author.into() {
        ("too many posts by one author", "You have too many posts on this board. Remove one first.")
    } else {
        return Ok(());
    };
    player.note_refusal(reason);
    Err(message.into())
}
