//! Keeping passwords and keys out of logs and recordings.

use super::{
    ClientPacket, ServerPacket,
    chat::{Before, ChatAction, Quoted},
    freeshard::Query,
    gateway::WebIdentity,
    prelude::*,
};
use core::ops::Range;

/// The value of a [`Secret`], for a tool whose user has asked to see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exposed<'a> {
    /// A password.
    Text(Text<'a>),
    /// A key.
    Number(u32),
    /// Something with a password inside.
    Bytes(Bytes<'a>),
}

#[cfg(feature = "serde")]
impl serde::Serialize for Exposed<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(to),
            Self::Number(number) => number.serialize(to),
            Self::Bytes(bytes) => bytes.serialize(to),
        }
    }
}

impl<'a> ClientPacket<'a> {
    /// The name and value of each field that serializes as [`REDACTED`].
    pub fn secrets(&self) -> impl Iterator<Item = (&'static str, Exposed<'a>)> + use<'a> {
        let password = |password: Secret<_>| Some(("password", Exposed::Text(password.expose())));
        let key = match self {
            Self::GameLogin(login) => Some(("key", Exposed::Number(login.key.expose()))),
            _ => None,
        };
        key.into_iter().chain(match self {
            Self::AccountLogin(login) => password(login.password),
            Self::GameLogin(login) => password(login.password),
            Self::DeleteCharacter(delete) => password(delete.password),
            Self::CreateCharacterEnhanced(create) => password(create.password),
            Self::WebIdentity(identity) => {
                Some(("secret", Exposed::Text(identity.secret.expose())))
            }
            Self::ChatText(chat) => match chat.action {
                ChatAction::SetPassword { password: secret }
                | ChatAction::Join { password: secret, .. }
                | ChatAction::Create { password: secret, .. } => password(secret),
                _ => None,
            },
            Self::ShardQuery(shard) => match shard.query {
                Query::AdminLogin { password: secret, .. } => password(secret),
                Query::AdminUpdateAccount { settings } => {
                    Some(("settings", Exposed::Bytes(settings.expose())))
                }
                _ => None,
            },
            _ => None,
        })
    }
}

impl<'a> ServerPacket<'a> {
    /// The name and value of each field that serializes as [`REDACTED`].
    pub fn secrets(&self) -> impl Iterator<Item = (&'static str, Exposed<'a>)> + use<'a> {
        match self {
            Self::ServerRedirect(redirect) => Some(("key", Exposed::Number(redirect.key.expose()))),
            _ => None,
        }
        .into_iter()
    }
}

/// Overwrites the passwords and keys in one packet from `side`, so that it can be logged or kept.
///
/// The packet may be cut short or malformed. A sound one still parses afterwards.
///
/// ```
/// use runewire_core::packet::{Side, blank_secrets};
///
/// let mut redirect = [0x8C, 127, 0, 0, 1, 0x0A, 0x21, 0xDE, 0xAD, 0xBE, 0xEF];
/// blank_secrets(Side::Server, &mut redirect);
/// assert_eq!(redirect[7..], [0; 4]);
/// ```
pub fn blank_secrets(side: Side, frame: &mut [u8]) {
    const END: usize = usize::MAX;
    match (side, &*frame) {
        (Side::Client, [0x80, ..]) => blank(frame, 31..61),
        (Side::Client, [0x83, ..]) => blank(frame, 1..31),
        (Side::Client, [0x8D, ..]) => blank(frame, 41..71),
        (Side::Client, [0x91, ..]) => {
            blank(frame, 1..5);
            blank(frame, 35..END);
        }
        (Side::Client, [0xA4, ..]) if WebIdentity::is_form_of(frame) => {
            empty_text(frame.get_mut(WebIdentity::SECRET_AT..).unwrap_or_default());
        }
        (Side::Client, [0xB3, _, _, _, _, _, _, 0, action, text @ ..]) => {
            if let Some(start) = chat_password(*action, text) {
                blank(&mut frame[9..], start..END);
            }
        }
        // A second form of the account login, which has no type here.
        (Side::Client, [0xCF, ..]) => blank(frame, 31..END),
        (Side::Client, [0xF1, _, _, 0x02, ..]) => blank(frame, 34..END),
        (Side::Client, [0xF1, _, _, 0x07, ..]) => blank(frame, 4..END),
        (Side::Server, [0x8C, ..]) => blank(frame, 7..END),
        _ => {}
    }
}

fn blank(frame: &mut [u8], secret: Range<usize>) {
    frame.iter_mut().take(secret.end).skip(secret.start).for_each(|byte| *byte = 0);
}

/// Takes out the text that `bytes` begin with, and moves up what follows its NUL.
fn empty_text(bytes: &mut [u8]) {
    let length = Utf8::decode(bytes).1;
    bytes[..length].fill(0);
    bytes.rotate_left(length);
}

/// Where the password begins in the text of a chat action, if it can have one.
fn chat_password(action: u8, text: &[u8]) -> Option<usize> {
    let mut reader = Reader::new(text, Capabilities::NONE);
    let channel = match action {
        0x41 => return Some(0),
        0x62 => <Text as Wire<Quoted>>::read(&mut reader),
        0x63 => <Text as Wire<Before<b'{'>>>::read(&mut reader),
        _ => return None,
    };
    Some(if channel.is_ok() { reader.offset() } else { 0 })
}
