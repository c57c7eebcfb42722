//! Opening and closing the window, and what passes between two members.

use std::collections::BTreeSet;

use runewire_core::packet::chat::{ChatCode, ChatMessage};
use runewire_core::wire::Text;

use super::{Denial, Handled, Key, Member, Switch, Turn, usable_name};
use crate::text::one_line;

const MOST_IGNORED: usize = 100;

impl Turn<'_> {
    pub(super) fn open(&mut self, wanted: Text<'_>, character: String, is_staff: bool) {
        let name = match self.member(self.me) {
            Ok(member) => member.name.clone(),
            Err(_) => self.enrol(
                usable_name(wanted).unwrap_or_else(|| character.clone()),
                character,
                is_staff,
            ),
        };
        self.tell(ChatCode::OPEN, &name);
        for key in self.conference.channels.keys().cloned().collect::<Vec<_>>() {
            self.list_channel([self.me], &key);
        }
    }

    /// Characters can share a name and members cannot, so a later one gets a number.
    fn enrol(&mut self, wanted: String, character: String, is_staff: bool) -> String {
        let is_taken = self.conference.by_name.contains_key(&Key::of(&wanted));
        let numbered = (self.me.slot() + 2..).map(|number| format!("{wanted}{number}"));
        let free = numbered
            .take_while(|_| is_taken)
            .find(|name| !self.conference.by_name.contains_key(&Key::of(name)));
        let name = free.unwrap_or_else(|| wanted.clone());
        let member = Member {
            name: name.clone(),
            character,
            is_staff,
            channel: None,
            is_moderator: false,
            has_voice: None,
            ignored: BTreeSet::new(),
            takes_private: true,
            shows_character: true,
        };
        self.conference.by_name.insert(Key::of(&name), self.me);
        self.conference.members.insert(self.me, member);
        name
    }

    pub(super) fn close(&mut self) -> Handled {
        self.quit();
        self.tell(ChatCode::CLOSE, "");
        Ok(())
    }

    pub(super) fn quit(&mut self) {
        // Being in no channel is fine.
        let _ = self.remove_from_channel(self.me);
        if let Some(member) = self.conference.members.remove(&self.me) {
            self.conference.by_name.remove(&Key::of(&member.name));
        }
    }

    pub(super) fn whisper(
        &mut self,
        language: Text<'_>,
        name: Text<'_>,
        text: Text<'_>,
    ) -> Handled {
        // A name may have spaces, so the longest one that begins the line is meant.
        let line = format!("{} {}", one_line(name), one_line(text));
        let mut splits = line.rmatch_indices(' ').map(|(index, _)| line.split_at(index));
        let found = splits.find_map(|(name, text)| {
            Some((*self.conference.by_name.get(&Key::of(name))?, text.trim()))
        });
        let (to, text) = found.ok_or_else(|| Denial(ChatCode::NO_SUCH_PLAYER, one_line(name)))?;

        let sender = self.member(self.me)?;
        let (key, ranked) = (Key::of(&sender.name), sender.ranked_name());
        let receiver = self.member(to)?;
        if receiver.ignored.contains(&key) {
            return Err(Denial(ChatCode::IGNORED, receiver.name.clone()));
        }
        if !receiver.takes_private {
            return Err(Denial(ChatCode::NOT_ACCEPTING_PRIVATE, receiver.name.clone()));
        }
        let (first, second) = (ranked.as_str().into(), text.into());
        self.network.send(to, ChatMessage { code: ChatCode::PRIVATE, language, first, second });
        Ok(())
    }

    /// Ignoring goes by name, so it outlasts the other's logout, and can be undone while it is away.
    pub(super) fn ignore(&mut self, name: Text<'_>, switch: Switch) -> Handled {
        let (known, name) = (self.find(name), one_line(name));
        let key = Key::of(&name);
        let ignored = &mut self.member(self.me)?.ignored;
        let was_ignored = ignored.contains(&key);
        if !was_ignored {
            known?;
        }
        let code = match (was_ignored, switch.applied_to(was_ignored)) {
            (true, true) => ChatCode::ALREADY_IGNORING,
            (false, false) => ChatCode::NOT_IGNORING,
            (false, true) if ignored.len() >= MOST_IGNORED => ChatCode::IGNORING_TOO_MANY,
            (false, true) => {
                ignored.insert(key);
                ChatCode::NOW_IGNORING
            }
            (true, false) => {
                ignored.remove(&key);
                ChatCode::NO_LONGER_IGNORING
            }
        };
        let has_emptied = was_ignored && ignored.is_empty();
        self.tell(code, &name);
        if has_emptied {
            self.tell(ChatCode::IGNORING_NOBODY, "");
        }
        Ok(())
    }

    pub(super) fn take_private(&mut self, switch: Switch) -> Handled {
        self.flip(|me| &mut me.takes_private, switch, [ChatCode::PRIVATE_OFF, ChatCode::PRIVATE_ON])
    }

    pub(super) fn show_character(&mut self, switch: Switch) -> Handled {
        self.flip(
            |me| &mut me.shows_character,
            switch,
            [ChatCode::NAME_HIDDEN, ChatCode::NAME_SHOWN],
        )
    }

    fn flip(
        &mut self,
        setting: fn(&mut Member) -> &mut bool,
        switch: Switch,
        [off, on]: [ChatCode; 2],
    ) -> Handled {
        let setting = setting(self.member(self.me)?);
        *setting = switch.applied_to(*setting);
        let code = if *setting { on } else { off };
        self.tell(code, "");
        Ok(())
    }

    pub(super) fn whois(&mut self, name: Text<'_>) -> Handled {
        let other = self.member(self.find(name)?)?;
        let (name, character) = (other.name.clone(), other.character.clone());
        match other.shows_character {
            true => self.notify([self.me], ChatCode::KNOWN_AS, &name, &character),
            false => self.tell(ChatCode::ANONYMOUS, &name),
        }
        Ok(())
    }
}
