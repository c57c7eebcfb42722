//! Taking posts down.

use std::collections::{BTreeMap, BTreeSet};

use runewire_core::packet::menu::MenuEntry;
use runewire_core::wire::Serial;

use super::reach_post;
use crate::text::cut_to;
use crate::world::Post;
use crate::{Access, AccountId, Command, Misuse, Outcome, Player, Rules};

/// An account, or for an old post that records none, its character.
type Author = Result<AccountId, Serial>;

fn author_of(post: &Post) -> Author {
    post.account.ok_or(post.author)
}

pub(super) fn register(rules: &mut Rules) {
    let summary = "Removes every post of the account that posted under that name.";
    rules.on_command(Command::new("unpost NAME", summary).for_staff(), unpost);
}

/// Staff may remove any post, which takes its replies with it.
pub(super) fn remove(player: &mut Player<'_>, board: Serial, serial: Serial) -> Outcome {
    let post = reach_post(player, board, serial)?;
    let thread = with_replies(player.world().posts(board), |other| other.serial == serial);
    // By account, so that posts of a deleted character do not use up its allowance for good.
    let is_own = post.account.is_some() && post.account == player.mobile().account();
    if !player.is_staff() && !is_own {
        return Err("You can remove only your own posts.".into());
    }
    if !player.is_staff() && thread.len() > 1 {
        return Err("A post with replies cannot be removed.".into());
    }
    if !is_own || thread.len() > 1 {
        player.log_staff_action(&format!(
            "removed the post {:?} by {}",
            post.subject, post.author_name
        ));
    }
    player.watch_container(board, Access::Usual)?;
    player.change(|world| thread.into_iter().for_each(|post| world.remove_post(board, post)));
    Ok(())
}

fn with_replies(posts: &[Post], is_chosen: impl Fn(&Post) -> bool) -> BTreeSet<Serial> {
    let mut found = BTreeSet::new();
    // Replies come after what they answer.
    for post in posts {
        if is_chosen(post) || post.reply_to.is_some_and(|parent| found.contains(&parent)) {
            found.insert(post.serial);
        }
    }
    found
}

fn unpost(player: &mut Player<'_>, name: &str) -> Outcome {
    if name.is_empty() {
        return Err(Misuse.into());
    }
    let name = name.to_lowercase();
    let mut by_author = BTreeMap::<Author, Vec<&Post>>::new();
    for post in player.world().all_posts().filter(|post| post.author_name.to_lowercase() == name) {
        by_author.entry(author_of(post)).or_default().push(post);
    }
    let describe = |(author, posts): (Author, Vec<&Post>)| {
        (author, format!("{} posts, such as \"{}\"", posts.len(), cut_to(&posts[0].subject, 60)))
    };
    let (authors, labels): (Vec<_>, Vec<_>) =
        by_author.into_iter().take(u8::MAX.into()).map(describe).unzip();
    match authors[..] {
        [] => return Err("Nobody has posted under that name.".into()),
        [only] => return remove_all_by(player, only),
        _ => {}
    }
    let entry = |label| MenuEntry { text: String::as_str(label).into(), ..MenuEntry::default() };
    let entries: Vec<_> = labels.iter().map(entry).collect();
    player.show_menu("Several have posted under that name.", &entries, move |player, chosen| {
        chosen
            .and_then(|index| authors.get(index))
            .map_or(Ok(()), |one| remove_all_by(player, *one))
    });
    Ok(())
}

fn remove_all_by(player: &mut Player<'_>, author: Author) -> Outcome {
    let is_theirs = |post: &Post| author_of(post) == author;
    let theirs = player.world().all_posts().filter(|post| is_theirs(post));
    let boards: BTreeSet<_> = theirs.map(|post| post.board).collect();
    let mut count = 0;
    for board in boards {
        let posts = with_replies(player.world().posts(board), is_theirs);
        count += posts.len();
        player.change(|world| posts.into_iter().for_each(|post| world.remove_post(board, post)));
    }
    player.tell(&format!("Removed {count} posts, with the replies to them."));
    Ok(())
}
