//! The pages that wait for staff, and the answers that wait for players. Both are saved.

use std::error::Error;
use std::time::SystemTime;

use runewire_core::wire::Serial;
use serde::{Deserialize, Serialize};

use crate::gump::Gump;
use crate::{AccountId, Context, Misfit, Owner, Player, Saved};

/// As many as staff can be shown at once.
const MOST_PAGES: usize = Gump::MOST_ROWS;
const MOST_PER_ACCOUNT: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Page {
    pub(super) number: u64,
    pub(super) account: AccountId,
    pub(super) character: Serial,
    /// Kept, as the character may be deleted.
    pub(super) name: String,
    pub(super) text: String,
    pub(super) sent: SystemTime,
}

impl Page {
    pub(super) fn summary(&self) -> String {
        format!("Page {} from {}: {}", self.number, self.name, self.text)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Queue {
    last_number: u64,
    pages: Vec<Page>,
}

impl Saved for Queue {
    const KEY: &str = "runewire.pages";
}

impl Queue {
    /// The oldest first.
    pub(super) fn pages<'a>(cx: &'a Context<'_>) -> &'a [Page] {
        cx.saved::<Self>(Owner::World).map_or(&[], |queue| &queue.pages)
    }

    pub(super) fn find(cx: &Context<'_>, number: u64) -> Result<Page, &'static str> {
        let page = Self::pages(cx).iter().find(|page| page.number == number);
        page.cloned().ok_or("That page is not in the queue. It may have been answered.")
    }

    pub(super) fn add(player: &mut Player<'_>, text: &str) -> Result<Page, Box<dyn Error>> {
        let account = player.mobile().account().ok_or(Misfit::Missing)?;
        let waiting = Self::pages(player);
        if waiting.iter().filter(|page| page.account == account).count() >= MOST_PER_ACCOUNT {
            player.note_refusal("too many pages from one account");
            return Err(format!("You have {MOST_PER_ACCOUNT} pages waiting already.").into());
        }
        if waiting.len() >= MOST_PAGES {
            player.note_refusal("queue of pages full");
            return Err("The queue of pages is full. Try again later.".into());
        }
        let (character, name, sent) =
            (player.serial(), player.mobile().name.clone(), player.date());
        let queue = player.saved_mut::<Self>(Owner::World);
        queue.last_number += 1;
        let page =
            Page { number: queue.last_number, account, character, name, text: text.into(), sent };
        queue.pages.push(page.clone());
        Ok(page)
    }

    pub(super) fn remove(cx: &mut Context<'_>, number: u64) {
        cx.saved_mut::<Self>(Owner::World).pages.retain(|page| page.number != number);
    }
}

/// An account has at most one for each page that it had waiting when it left.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Answers(Vec<String>);

impl Saved for Answers {
    const KEY: &str = "runewire.page_answers";
}

impl Answers {
    /// It is false if the account will be told at its next login.
    pub(super) fn send(cx: &mut Context<'_>, account: AccountId, message: String) -> bool {
        let online = cx.world().characters(account).find(|character| character.is_present());
        let online = online.map(|character| character.serial);
        match online.and_then(|character| cx.player(character)) {
            Some(mut player) => player.tell(&message),
            None => cx.saved_mut::<Self>(account).0.push(message),
        }
        online.is_some()
    }

    pub(super) fn deliver(player: &mut Player<'_>) {
        let waiting = player.mobile().account().and_then(|account| player.remove_saved(account));
        waiting.into_iter().flat_map(|Self(all)| all).for_each(|message| player.tell(&message));
    }
}

pub(super) fn staff_online(cx: &mut Context<'_>) -> Vec<Serial> {
    let mut online: Vec<_> = cx.online().collect();
    online.retain(|character| cx.player(*character).is_some_and(|player| player.is_staff()));
    online
}
