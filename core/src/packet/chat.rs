//! Conference chat.

use super::prelude::*;

packets! {
    Client 0xB5 fixed "Asks to open the chat window."
    pub struct OpenChat<'a> {
        pad [0],
        /// The name wanted in chat, or empty for the server to choose.
        pub name: Text<'a> as Padded<Wide, 62>,
    }

    Client 0xB3 variable "Does something in chat."
    pub struct ChatText<'a> {
        /// The player's language.
        pub language: Text<'a> as Language = Text::new("ENU"),
        /// What is done.
        pub action: ChatAction<'a>,
    }

    Server 0xB2 variable "Changes the chat window, or shows a message in it."
    pub struct ChatMessage<'a> {
        /// What happened.
        pub code: ChatCode,
        /// The speaker's language, or empty.
        pub language: Text<'a> as OrDefault<Language>,
        /// A name. For members and speakers it begins with a rank: `0`, `1` moderator, `2` voiced.
        pub first: Text<'a> as Terminated<Wide>,
        /// What is said, or whatever else the code needs.
        pub second: Text<'a> as Terminated<Wide>,
    }
}

/// Declares the actions, most of which carry a member's name or nothing.
macro_rules! actions {
    ({ $($other:tt)* } $($(#[doc = $doc:literal])* $code:literal => $action:ident $(($name:ident))?,)*) => {
        commands! {
            /// What a player does in chat.
            pub enum ChatAction<'a>: u16 {
                $($other)*
                $($(#[doc = $doc])* $code => $action $({
                    /// The member's name in chat.
                    $name: Text<'a> as Terminated<Wide>,
                })?,)*
            }
        }
    };
}

actions! {
    {
        /// Sets the channel's password, or clears it.
        0x41 => SetPassword {
            /// The new password.
            password: Secret<Text<'a>> as Terminated<Wide>,
        },
        /// Speaks to the channel.
        0x61 => Say {
            /// What is said.
            text: Text<'a> as Terminated<Wide>,
        },
        /// Joins a channel.
        0x62 => Join {
            /// Its name, which cannot hold `"`.
            channel: Text<'a> as Quoted,
            /// Its password, or empty.
            password: Secret<Text<'a>> as Terminated<Wide>,
        },
        /// Creates a channel and joins it.
        0x63 => Create {
            /// Its name, which cannot hold `{`.
            channel: Text<'a> as Before<b'{'>,
            /// Its password, or empty; it cannot hold `}`.
            password: Secret<Text<'a>> as Braced,
        },
        /// Renames the channel.
        0x64 => Rename {
            /// Its new name.
            channel: Text<'a> as Terminated<Wide>,
        },
        /// Speaks to one member.
        0x65 => Private {
            /// The member's name in chat, which cannot hold a space.
            name: Text<'a> as Before<b' '>,
            /// What is said.
            text: Text<'a> as AfterSpace,
        },
        /// Acts something out for the channel.
        0x7A => Emote {
            /// What is done.
            text: Text<'a> as Terminated<Wide>,
        },
    }
    /// Leaves the channel.
    0x43 => LeaveChannel,
    /// Closes the chat window.
    0x58 => LeaveChat,
    /// Ignores a member.
    0x66 => Ignore(name),
    /// Stops ignoring a member.
    0x67 => Unignore(name),
    /// Does whichever of those two applies.
    0x68 => ToggleIgnore(name),
    /// Lets a member speak.
    0x69 => GiveVoice(name),
    /// Stops a member speaking.
    0x6A => TakeVoice(name),
    /// Does whichever of those two applies.
    0x6B => ToggleVoice(name),
    /// Makes a member a moderator.
    0x6C => MakeModerator(name),
    /// Makes a moderator a plain member.
    0x6D => UnmakeModerator(name),
    /// Does whichever of those two applies.
    0x6E => ToggleModerator(name),
    /// Accepts private messages.
    0x6F => AllowPrivate,
    /// Refuses private messages.
    0x70 => RefusePrivate,
    /// Does whichever of those two applies.
    0x71 => TogglePrivate,
    /// Lets others learn the character's name.
    0x72 => ShowName,
    /// Keeps the character's name hidden.
    0x73 => HideName,
    /// Does whichever of those two applies.
    0x74 => ToggleName,
    /// Asks for a member's character name.
    0x75 => Whois(name),
    /// Puts a member out of the channel.
    0x76 => Kick(name),
    /// Lets every member speak.
    0x77 => AllMaySpeak,
    /// Lets only moderators and those with a voice speak.
    0x78 => OnlyModeratorsSpeak,
    /// Does whichever of those two applies.
    0x79 => ToggleSpeaking,
}

codes! {
    /// What a [`ChatMessage`] says. The client has the wording, with gaps for the two strings.
    pub struct ChatCode(u16) {
        /// The ignore list is full.
        IGNORING_TOO_MANY = 0x01,
        /// The member is ignored already.
        ALREADY_IGNORING = 0x02,
        /// The member is now ignored.
        NOW_IGNORING = 0x03,
        /// The member is no longer ignored.
        NO_LONGER_IGNORING = 0x04,
        /// The member was not ignored.
        NOT_IGNORING = 0x05,
        /// Nobody is ignored any more.
        IGNORING_NOBODY = 0x06,
        /// That is no name for a channel.
        BAD_CHANNEL_NAME = 0x07,
        /// A channel has that name already.
        CHANNEL_EXISTS = 0x08,
        /// Only a moderator may do that.
        NOT_MODERATOR = 0x09,
        /// The channel was renamed from the first string to the second.
        CHANNEL_RENAMED = 0x0A,
        /// That can only be done in a channel.
        NOT_IN_CHANNEL = 0x0B,
        /// Nobody has that name.
        NO_SUCH_PLAYER = 0x0C,
        /// No channel has that name.
        NO_SUCH_CHANNEL = 0x0D,
        /// The password is wrong.
        WRONG_PASSWORD = 0x0E,
        /// The member ignores the player.
        IGNORED = 0x0F,
        /// The player may not speak here.
        NO_VOICE = 0x10,
        /// Private messages are accepted.
        PRIVATE_ON = 0x11,
        /// Private messages are refused.
        PRIVATE_OFF = 0x12,
        /// The character's name is shown.
        NAME_SHOWN = 0x13,
        /// The character's name is hidden.
        NAME_HIDDEN = 0x14,
        /// The member's character name is hidden.
        ANONYMOUS = 0x15,
        /// The member refuses private messages.
        NOT_ACCEPTING_PRIVATE = 0x16,
        /// The member's character name is the second string.
        KNOWN_AS = 0x17,
        /// A member was put out.
        MEMBER_KICKED = 0x18,
        /// A moderator put the player out.
        KICKED = 0x19,
        /// The player is in that channel already.
        ALREADY_IN_CHANNEL = 0x1A,
        /// A member is no longer a moderator.
        MEMBER_UNMADE_MODERATOR = 0x1B,
        /// A member is now a moderator.
        MEMBER_MADE_MODERATOR = 0x1C,
        /// The player is no longer a moderator.
        UNMADE_MODERATOR = 0x1D,
        /// The player is now a moderator.
        MADE_MODERATOR = 0x1E,
        /// A member may no longer speak.
        MEMBER_LOST_VOICE = 0x1F,
        /// A member may now speak.
        MEMBER_GIVEN_VOICE = 0x20,
        /// The player may no longer speak.
        LOST_VOICE = 0x21,
        /// The player may now speak.
        GIVEN_VOICE = 0x22,
        /// Every member may speak.
        ALL_MAY_SPEAK = 0x23,
        /// Only moderators may speak.
        ONLY_MODERATORS_SPEAK = 0x24,
        /// A member speaks.
        SAID = 0x25,
        /// A member emotes.
        EMOTED = 0x26,
        /// A member speaks to the player alone.
        PRIVATE = 0x27,
        /// The password was changed. ClassicUO words this as a ban.
        PASSWORD_CHANGED = 0x28,
        /// The player is banned from that channel.
        BANNED = 0x2C,
        /// Lists a channel; the second string is `1` if it has a password, else `0`.
        ADD_CHANNEL = 0x3E8,
        /// Unlists a channel.
        REMOVE_CHANNEL = 0x3E9,
        /// Asks for a name to use in chat.
        ASK_NAME = 0x3EB,
        /// Closes the window.
        CLOSE = 0x3EC,
        /// Opens the window, with the player's name in chat.
        OPEN = 0x3ED,
        /// Lists a member, or changes a rank.
        ADD_MEMBER = 0x3EE,
        /// Unlists a member.
        REMOVE_MEMBER = 0x3EF,
        /// Unlists every member.
        CLEAR_MEMBERS = 0x3F0,
        /// The player has joined a channel.
        JOINED = 0x3F1,
        /// The player has left a channel.
        LEFT = 0x3F4,
    }
}

// ClassicUO puts a NUL after each part of an action, so the parts are found by their marks first.

/// Text that runs up to `MARK`, or to the end of the packet.
pub(super) struct Before<const MARK: u8>;

impl<'a, const MARK: u8> Wire<'a, Before<MARK>> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let (units, _) = reader.remaining().as_chunks();
        let length = units.iter().take_while(|&&unit| unit != [0, MARK]).count();
        Ok(Wide::decode(reader.at_most(2 * length)).0)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.require(self.chars().all(|c| c != MARK.into()), ErrorKind::Invalid)?;
        Wide::encode(*self, writer)
    }
}

/// `"name" `, or a single word and a space.
pub(super) struct Quoted;

impl<'a> Wire<'a, Quoted> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        let start = *reader;
        reader.skip_over(b"\0\"");
        let unquoted = *reader;
        let mut name = <Self as Wire<Before<b'"'>>>::read(reader)?;
        if !reader.skip_over(b"\0\"") {
            *reader = unquoted;
            name = <Self as Wire<Before<b' '>>>::read(reader)?;
        } else if unquoted.offset() == start.offset() {
            // A quote that closes nothing: there is no telling the name from the password.
            return Err(start.error(ErrorKind::Invalid));
        }
        reader.skip_over(b"\0 ");
        Ok(name)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.bytes(b"\0\"");
        <Self as Wire<Before<b'"'>>>::write(self, writer).map(|()| writer.bytes(b"\0\"\0 "))
    }
}

/// `{password}` unless it is empty, and then a NUL.
pub(super) struct Braced;

impl<'a> Wire<'a, Braced> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        reader.skip_over(b"\0{");
        let text = <Self as Wire<Before<b'}'>>>::read(reader)?;
        reader.skip_over(b"\0}");
        Ok(text)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        if !self.is_empty() {
            writer.bytes(b"\0{");
            <Self as Wire<Before<b'}'>>>::write(self, writer)?;
            writer.bytes(b"\0}");
        }
        writer.u16(0);
        Ok(())
    }
}

/// A space, and then the rest.
pub(super) struct AfterSpace;

impl<'a> Wire<'a, AfterSpace> for Text<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        reader.skip_over(b"\0 ");
        <Self as Wire<Terminated<Wide>>>::read(reader)
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        writer.bytes(b"\0 ");
        <Self as Wire<Terminated<Wide>>>::write(self, writer)
    }
}
