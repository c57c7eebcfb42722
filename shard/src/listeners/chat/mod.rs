//! Conference chat. It lives in memory only.

mod channels;
mod members;
mod moderation;

use std::collections::{BTreeMap, BTreeSet};

use runewire_core::intent::{Chat, JoinChat};
use runewire_core::packet::chat::{ChatAction, ChatCode, ChatMessage};
use runewire_core::service::ConnectionId;
use runewire_core::wire::{Secret, Text};
use runewire_hub::Network;

use crate::event::{Left, RankChanged};
use crate::{Context, Order, Rules};

/// ClassicUO joins this channel at every login.
const GENERAL: &str = "General";
const LONGEST_NAME: usize = 31;

#[derive(Debug)]
struct Conference {
    members: BTreeMap<ConnectionId, Member>,
    by_name: BTreeMap<Key, ConnectionId>,
    channels: BTreeMap<Key, Channel>,
}

/// A name in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key(String);

impl Key {
    fn of(name: &str) -> Self {
        Self(name.trim().to_lowercase())
    }
}

#[derive(Debug)]
struct Member {
    name: String,
    character: String,
    is_staff: bool,
    channel: Option<Key>,
    is_moderator: bool,
    /// Set by a moderator. Without it, the channel's rule holds.
    has_voice: Option<bool>,
    ignored: BTreeSet<Key>,
    takes_private: bool,
    shows_character: bool,
}

#[derive(Debug)]
struct Channel {
    name: String,
    password: Secret<String>,
    members: BTreeSet<ConnectionId>,
    all_may_speak: bool,
}

impl Default for Conference {
    fn default() -> Self {
        let channels = BTreeMap::from([(Key::of(GENERAL), Channel::new(GENERAL.into()))]);
        Self { members: BTreeMap::new(), by_name: BTreeMap::new(), channels }
    }
}

impl Channel {
    fn new(name: String) -> Self {
        Self {
            name,
            password: Secret::new(String::new()),
            members: BTreeSet::new(),
            all_may_speak: true,
        }
    }
}

impl Member {
    /// Its name after the rank character that lists and messages begin with.
    fn ranked_name(&self) -> String {
        let rank = match (self.is_moderator, self.has_voice) {
            (true, _) => '1',
            (false, Some(true)) => '2',
            _ => '0',
        };
        format!("{rank}{}", self.name)
    }
}

/// A notice that explains a refusal, and the name that it mentions.
struct Denial(ChatCode, String);

impl From<ChatCode> for Denial {
    fn from(code: ChatCode) -> Self {
        Self(code, String::new())
    }
}

type Handled<T = ()> = Result<T, Denial>;

/// Sets a switch, or toggles it.
#[derive(Clone, Copy)]
enum Switch {
    On,
    Off,
    Toggle,
}

impl Switch {
    fn applied_to(self, is_on: bool) -> bool {
        match self {
            Self::On => true,
            Self::Off => false,
            Self::Toggle => !is_on,
        }
    }
}

/// One member's action on the conference.
struct Turn<'a> {
    conference: &'a mut Conference,
    network: &'a mut Network,
    me: ConnectionId,
    most_channels: usize,
}

pub(super) fn register(rules: &mut Rules) {
    rules.on_intent::<JoinChat>(Order::Normal, |player, join| {
        let (me, character, is_staff) =
            (player.id(), player.mobile().name.clone(), player.is_staff());
        Turn::take(player, me, |turn| turn.open(join.name, character, is_staff));
    });
    rules.on_intent::<Chat>(Order::Normal, |player, chat| {
        let me = player.id();
        Turn::take(player, me, |turn| {
            if turn.conference.members.contains_key(&me)
                && let Err(Denial(code, name)) = turn.act(chat)
            {
                turn.tell(code, &name);
            }
        });
    });
    rules.on_event::<Left>(Order::First, |cx, left| {
        Turn::take(cx, left.connection, |turn| turn.quit())
    });
    rules.on_event::<RankChanged>(Order::First, |cx, changed| {
        let Some(player) = cx.player(changed.mobile) else { return };
        let (me, is_staff) = (player.id(), player.is_staff());
        if let Some(member) = cx.shared_mut::<Conference>().members.get_mut(&me) {
            member.is_staff = is_staff;
            member.is_moderator = is_staff && member.channel.is_some();
        }
    });
}

impl Turn<'_> {
    fn take(cx: &mut Context<'_>, me: ConnectionId, action: impl FnOnce(&mut Turn<'_>)) {
        let most_channels = cx.config().world.chat_channels.into();
        cx.with_shared(|cx, conference| {
            action(&mut Turn { conference, network: cx.network(), me, most_channels })
        });
    }

    fn act(&mut self, &Chat { language, action, .. }: &Chat<'_>) -> Handled {
        use Switch::{Off, On, Toggle};
        match action {
            ChatAction::Say { text } => self.say(ChatCode::SAID, language, text),
            ChatAction::Emote { text } => self.say(ChatCode::EMOTED, language, text),
            ChatAction::Join { channel, password } => self.join(channel, password),
            ChatAction::Create { channel, password } => self.create(channel, password),
            ChatAction::LeaveChannel => self.leave(),
            ChatAction::LeaveChat => self.close(),
            ChatAction::Private { name, text } => self.whisper(language, name, text),
            ChatAction::Ignore { name } => self.ignore(name, On),
            ChatAction::Unignore { name } => self.ignore(name, Off),
            ChatAction::ToggleIgnore { name } => self.ignore(name, Toggle),
            ChatAction::AllowPrivate => self.take_private(On),
            ChatAction::RefusePrivate => self.take_private(Off),
            ChatAction::TogglePrivate => self.take_private(Toggle),
            ChatAction::ShowName => self.show_character(On),
            ChatAction::HideName => self.show_character(Off),
            ChatAction::ToggleName => self.show_character(Toggle),
            ChatAction::Whois { name } => self.whois(name),
            ChatAction::GiveVoice { name } => self.set_voice(name, On),
            ChatAction::TakeVoice { name } => self.set_voice(name, Off),
            ChatAction::ToggleVoice { name } => self.set_voice(name, Toggle),
            ChatAction::MakeModerator { name } => self.set_moderator(name, On),
            ChatAction::UnmakeModerator { name } => self.set_moderator(name, Off),
            ChatAction::ToggleModerator { name } => self.set_moderator(name, Toggle),
            ChatAction::Kick { name } => self.kick(name),
            ChatAction::AllMaySpeak => self.let_all_speak(On),
            ChatAction::OnlyModeratorsSpeak => self.let_all_speak(Off),
            ChatAction::ToggleSpeaking => self.let_all_speak(Toggle),
            ChatAction::SetPassword { password } => self.set_password(password),
            ChatAction::Rename { channel } => self.rename(channel),
            _ => Ok(()),
        }
    }

    fn member(&mut self, id: ConnectionId) -> Handled<&mut Member> {
        Ok(self.conference.members.get_mut(&id).ok_or(ChatCode::NO_SUCH_PLAYER)?)
    }

    fn find(&self, name: Text<'_>) -> Handled<ConnectionId> {
        let name = crate::text::one_line(name);
        self.conference
            .by_name
            .get(&Key::of(&name))
            .copied()
            .ok_or(Denial(ChatCode::NO_SUCH_PLAYER, name))
    }

    fn channel_of(&mut self, id: ConnectionId) -> Handled<&mut Channel> {
        let key = self.member(id)?.channel.clone();
        Ok(key
            .and_then(|key| self.conference.channels.get_mut(&key))
            .ok_or(ChatCode::NOT_IN_CHANNEL)?)
    }

    fn everyone(&self) -> Vec<ConnectionId> {
        self.conference.members.keys().copied().collect()
    }

    fn tell(&mut self, code: ChatCode, name: &str) {
        self.notify([self.me], code, name, "");
    }

    fn notify(
        &mut self,
        to: impl IntoIterator<Item = ConnectionId>,
        code: ChatCode,
        first: &str,
        second: &str,
    ) {
        self.network.broadcast(
            to,
            ChatMessage {
                code,
                first: first.into(),
                second: second.into(),
                ..ChatMessage::default()
            },
        );
    }
}

/// The name, if it can be shown and typed back: quotes and braces are the chat's own marks.
fn usable_name(name: Text<'_>) -> Option<String> {
    let name = name.to_string().trim().to_owned();
    let is_plain = !name.contains(|c: char| c.is_control() || "\"{}".contains(c));
    (is_plain && (1..=LONGEST_NAME).contains(&name.chars().count())).then_some(name)
}
