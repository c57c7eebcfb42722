//! Creating, joining, speaking in and leaving channels.

use runewire_core::packet::chat::{ChatCode, ChatMessage};
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Secret, Text};

use super::{Channel, Denial, GENERAL, Handled, Key, Turn, usable_name};
use crate::text::one_line;

pub(super) fn password_from(typed: Secret<Text<'_>>) -> Secret<String> {
    Secret::new(one_line(typed.expose()).trim().to_owned())
}

impl Turn<'_> {
    pub(super) fn create(&mut self, name: Text<'_>, password: Secret<Text<'_>>) -> Handled {
        let name = self.free_channel_name(name)?;
        if self.conference.channels.len() >= self.most_channels {
            self.network.note_refusal(self.me, "too many chat channels");
            return Err(ChatCode::BAD_CHANNEL_NAME.into());
        }
        let key = Key::of(&name);
        self.conference.channels.insert(
            key.clone(),
            Channel { password: password_from(password), ..Channel::new(name) },
        );
        self.list_channel(self.everyone(), &key);
        self.enter(key, true)
    }

    pub(super) fn join(&mut self, name: Text<'_>, password: Secret<Text<'_>>) -> Handled {
        let name = one_line(name);
        let key = Key::of(&name);
        let channel =
            self.conference.channels.get(&key).ok_or(Denial(ChatCode::NO_SUCH_CHANNEL, name))?;
        let wanted = channel.password.as_ref().expose();
        if channel.members.contains(&self.me) {
            return Err(Denial(ChatCode::ALREADY_IN_CHANNEL, channel.name.clone()));
        }
        if !wanted.is_empty() && *wanted != password_from(password).expose() {
            return Err(ChatCode::WRONG_PASSWORD.into());
        }
        self.enter(key, false)
    }

    pub(super) fn leave(&mut self) -> Handled {
        self.remove_from_channel(self.me)
    }

    pub(super) fn say(&mut self, code: ChatCode, language: Text<'_>, text: Text<'_>) -> Handled {
        let channel = self.channel_of(self.me)?;
        let (mut hearers, all_may_speak) = (channel.members.clone(), channel.all_may_speak);
        let me = self.member(self.me)?;
        if !me.is_moderator && !me.has_voice.unwrap_or(all_may_speak) {
            return Err(ChatCode::NO_VOICE.into());
        }
        let (key, ranked, text) = (Key::of(&me.name), me.ranked_name(), one_line(text));
        hearers.retain(|id| {
            self.conference.members.get(id).is_some_and(|hearer| !hearer.ignored.contains(&key))
        });
        if !text.trim().is_empty() {
            let (first, second) = (ranked.as_str().into(), text.trim().into());
            self.network.broadcast(hearers, ChatMessage { code, language, first, second });
        }
        Ok(())
    }

    pub(super) fn free_channel_name(&self, name: Text<'_>) -> Handled<String> {
        let name = usable_name(name).ok_or(ChatCode::BAD_CHANNEL_NAME)?;
        match self.conference.channels.contains_key(&Key::of(&name)) {
            true => Err(Denial(ChatCode::CHANNEL_EXISTS, name)),
            false => Ok(name),
        }
    }

    pub(super) fn list_channel(&mut self, to: impl IntoIterator<Item = ConnectionId>, key: &Key) {
        let Some(channel) = self.conference.channels.get(key) else { return };
        let lock = if channel.password.as_ref().expose().is_empty() { "0" } else { "1" };
        self.notify(to, ChatCode::ADD_CHANNEL, &channel.name.clone(), lock);
    }

    pub(super) fn remove_from_channel(&mut self, id: ConnectionId) -> Handled {
        let channel = self.channel_of(id)?;
        channel.members.remove(&id);
        let (channel, rest) = (channel.name.clone(), channel.members.clone());
        let member = self.member(id)?;
        (member.channel, member.is_moderator, member.has_voice) = (None, false, None);
        let name = member.name.clone();

        self.notify([id], ChatCode::CLEAR_MEMBERS, "", "");
        self.notify([id], ChatCode::LEFT, &channel, "");
        if rest.is_empty() && channel != GENERAL {
            self.conference.channels.remove(&Key::of(&channel));
            self.notify(self.everyone(), ChatCode::REMOVE_CHANNEL, &channel, "");
        }
        self.notify(rest, ChatCode::REMOVE_MEMBER, &name, "");
        Ok(())
    }

    fn enter(&mut self, key: Key, is_founder: bool) -> Handled {
        // Being in no channel is fine.
        let _ = self.leave();
        let id = self.me;
        let me = self.member(id)?;
        (me.channel, me.is_moderator) = (Some(key), is_founder || me.is_staff);
        let ranked = me.ranked_name();
        let channel = self.channel_of(id)?;
        let (name, others) = (channel.name.clone(), channel.members.clone());
        channel.members.insert(id);

        self.tell(ChatCode::JOINED, &name);
        for other in &others {
            let ranked = self.member(*other)?.ranked_name();
            self.tell(ChatCode::ADD_MEMBER, &ranked);
        }
        self.notify(others.into_iter().chain([id]), ChatCode::ADD_MEMBER, &ranked, "");
        Ok(())
    }
}
