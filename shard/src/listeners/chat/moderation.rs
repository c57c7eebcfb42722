//! What only a channel's moderators may do. Staff moderate every channel that they join.

use runewire_core::packet::chat::ChatCode;
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Secret, Text};

use super::channels::password_from;
use super::{Channel, Denial, GENERAL, Handled, Key, Switch, Turn, usable_name};

impl Turn<'_> {
    pub(super) fn set_voice(&mut self, name: Text<'_>, switch: Switch) -> Handled {
        let (id, all_may_speak) = (self.subject(name)?, self.moderated()?.all_may_speak);
        let member = self.member(id)?;
        let has_voice = switch.applied_to(member.has_voice.unwrap_or(all_may_speak));
        member.has_voice = Some(has_voice);
        match has_voice {
            true => self.announce_rank(id, ChatCode::GIVEN_VOICE, ChatCode::MEMBER_GIVEN_VOICE),
            false => self.announce_rank(id, ChatCode::LOST_VOICE, ChatCode::MEMBER_LOST_VOICE),
        }
    }

    pub(super) fn set_moderator(&mut self, name: Text<'_>, switch: Switch) -> Handled {
        let id = self.subject(name)?;
        let member = self.member(id)?;
        member.is_moderator = switch.applied_to(member.is_moderator);
        match member.is_moderator {
            true => {
                self.announce_rank(id, ChatCode::MADE_MODERATOR, ChatCode::MEMBER_MADE_MODERATOR)
            }
            false => self.announce_rank(
                id,
                ChatCode::UNMADE_MODERATOR,
                ChatCode::MEMBER_UNMADE_MODERATOR,
            ),
        }
    }

    pub(super) fn kick(&mut self, name: Text<'_>) -> Handled {
        let id = self.subject(name)?;
        self.announce(id, ChatCode::KICKED, ChatCode::MEMBER_KICKED)?;
        self.remove_from_channel(id)
    }

    pub(super) fn let_all_speak(&mut self, switch: Switch) -> Handled {
        let channel = self.moderated()?;
        channel.all_may_speak = switch.applied_to(channel.all_may_speak);
        let code = if channel.all_may_speak {
            ChatCode::ALL_MAY_SPEAK
        } else {
            ChatCode::ONLY_MODERATORS_SPEAK
        };
        let members = channel.members.clone();
        self.notify(members, code, "", "");
        Ok(())
    }

    pub(super) fn set_password(&mut self, password: Secret<Text<'_>>) -> Handled {
        let channel = self.changeable()?;
        channel.password = password_from(password);
        let key = Key::of(&channel.name);
        // To the moderator alone, since ClassicUO prints this code as a ban notice.
        self.tell(ChatCode::PASSWORD_CHANGED, "");
        self.list_channel(self.everyone(), &key);
        Ok(())
    }

    pub(super) fn rename(&mut self, name: Text<'_>) -> Handled {
        let old = self.changeable()?.name.clone();
        let recased =
            usable_name(name).filter(|name| *name != old && Key::of(name) == Key::of(&old));
        let name = recased.map_or_else(|| self.free_channel_name(name), Ok)?;
        let key = Key::of(&name);
        let channel =
            self.conference.channels.remove(&Key::of(&old)).ok_or(ChatCode::NOT_IN_CHANNEL)?;
        let members = channel.members.clone();
        self.conference.channels.insert(key.clone(), Channel { name: name.clone(), ..channel });
        for id in &members {
            self.member(*id)?.channel = Some(key.clone());
        }
        self.notify(self.everyone(), ChatCode::REMOVE_CHANNEL, &old, "");
        self.list_channel(self.everyone(), &key);
        self.notify(members, ChatCode::JOINED, &name, "");
        Ok(())
    }

    fn moderated(&mut self) -> Handled<&mut Channel> {
        let is_moderator = self.member(self.me)?.is_moderator;
        let channel = self.channel_of(self.me)?;
        if is_moderator { Ok(channel) } else { Err(ChatCode::NOT_MODERATOR.into()) }
    }

    /// General keeps its name and stays open, whoever asks.
    fn changeable(&mut self) -> Handled<&mut Channel> {
        Ok(Some(self.moderated()?)
            .filter(|channel| channel.name != GENERAL)
            .ok_or(ChatCode::NOT_MODERATOR)?)
    }

    /// A member of the moderator's channel. Staff answer only to staff.
    fn subject(&mut self, name: Text<'_>) -> Handled<ConnectionId> {
        self.moderated()?;
        let id = self.find(name)?;
        if !self.moderated()?.members.contains(&id) {
            return Err(Denial(ChatCode::NO_SUCH_PLAYER, self.member(id)?.name.clone()));
        }
        let outranks = self.member(id)?.is_staff && !self.member(self.me)?.is_staff;
        if outranks { Err(ChatCode::NOT_MODERATOR.into()) } else { Ok(id) }
    }

    /// Tells the subject who did it, and the rest whom it was done to.
    fn announce(&mut self, id: ConnectionId, to_subject: ChatCode, to_rest: ChatCode) -> Handled {
        let (moderator, subject) =
            (self.member(self.me)?.name.clone(), self.member(id)?.name.clone());
        let mut rest = self.channel_of(id)?.members.clone();
        rest.remove(&id);
        self.notify([id], to_subject, &moderator, "");
        self.notify(rest, to_rest, &subject, "");
        Ok(())
    }

    fn announce_rank(
        &mut self,
        id: ConnectionId,
        to_subject: ChatCode,
        to_rest: ChatCode,
    ) -> Handled {
        self.announce(id, to_subject, to_rest)?;
        let (ranked, members) =
            (self.member(id)?.ranked_name(), self.channel_of(id)?.members.clone());
        self.notify(members, ChatCode::ADD_MEMBER, &ranked, "");
        Ok(())
    }
}
