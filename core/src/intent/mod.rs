//! What a client asks of the game, once its [`Connection`](crate::connection::Connection) has
//! found the packet in order. Packets that ask the same thing share an intent.

mod commerce;
mod interface;
mod items;
mod login;
mod play;
mod replies;
mod social;

pub use commerce::*;
pub use interface::*;
pub use items::*;
pub use login::*;
pub use play::*;
pub use replies::*;
pub use social::*;

/// One of the types in an [`Intent`], which lets a listener be registered by type.
pub trait IntentVariant: sealed::Sealed {
    /// What [`Intent::index`] gives for it.
    const INDEX: usize;
    /// The type itself, borrowing for any lifetime.
    type Borrowed<'a>;
    /// The intent as this type, if it is one.
    fn select<'i, 'a>(intent: &'i Intent<'a>) -> Option<&'i Self::Borrowed<'a>>;
}

/// An intent that can come before there is a player.
pub trait LoginIntent: IntentVariant {}

/// An intent that only a player in the world can have.
pub trait WorldIntent: IntentVariant {}

mod sealed {
    pub trait Sealed {}
}

/// Declares intent types, each of which may gain fields.
macro_rules! intents {
    ($($(#[$doc:meta])* pub struct $name:ident $(<$lt:lifetime>)? { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name $(<$lt>)? { $($fields)* }
    )*};
}
use intents;

macro_rules! intent_enum {
    (
        login: { $($login:ident $(<$login_lt:lifetime>)?,)* }
        world: { $($name:ident $(<$lt:lifetime>)?,)* }
    ) => {
        intent_enum! { $($login $(<$login_lt>)?,)* $($name $(<$lt>)?,)* }
        $(impl LoginIntent for any_lifetime!($login $($login_lt)?) {})*
        $(impl WorldIntent for any_lifetime!($name $($lt)?) {})*
    };
    ($($name:ident $(<$lt:lifetime>)?),* $(,)?) => {
        /// Any intent.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Intent<'a> {
            $(#[doc = concat!("See [`", stringify!($name), "`].")] $name($name $(<$lt>)?),)*
        }

        enum Index { $($name,)* }

        impl Intent<'_> {
            /// A small number for its type, for dispatch tables. It may differ between releases.
            pub const fn index(&self) -> usize {
                match self { $(Self::$name(_) => Index::$name as usize,)* }
            }
        }

        $(impl<'a> From<$name $(<$lt>)?> for Intent<'a> {
            fn from(intent: $name $(<$lt>)?) -> Self {
                Self::$name(intent)
            }
        }

        impl $(<$lt>)? sealed::Sealed for $name $(<$lt>)? {}

        impl IntentVariant for any_lifetime!($name $($lt)?) {
            const INDEX: usize = Index::$name as usize;
            type Borrowed<'a> = $name $(<$lt>)?;

            fn select<'i, 'a>(intent: &'i Intent<'a>) -> Option<&'i Self::Borrowed<'a>> {
                if let Intent::$name(intent) = intent { Some(intent) } else { None }
            }
        })*
    };
}

macro_rules! any_lifetime {
    ($name:ident) => { $name };
    ($name:ident $lt:lifetime) => { $name<'_> };
}

intent_enum! {
    login: {
        LogIn<'a>, SelectShard, JoinGame<'a>, Create<'a>, Play, Delete, StateVersion, PollStatus,
        PollCompactStatus,
    }
    world: {
        Step, Resync, SetViewRange, SetWarMode, Speak<'a>, JoinChat<'a>, Chat<'a>,
        UseSkill, CastSpell, OpenSpellbook, OpenDoor, Animate<'a>, InvokeVirtue,
        Lift, PutDown, Equip, Use, Look, TitleBook<'a>, TurnPages<'a>, UseBoard<'a>,
        ShowPaperdoll, ShowStatus, ShowSkills, LockSkill, LockStat, ShowTooltips<'a>, ShowContextMenu,
        Target, AnswerGump<'a>, ChooseHue, ChooseFromMenu, ChooseFromContextMenu,
        AnswerPrompt<'a>, AnswerTextEntry<'a>, ShowQuests, ShowGuild, AskForHelp, ShowVirtues,
        Attack, AcceptTrade, OfferMoney, CancelTrade, Buy<'a>, Sell<'a>,
        InviteToParty, AnswerInvitation, RemoveFromParty, TellParty<'a>, SetPartyLoot,
        ReadProfile, WriteProfile<'a>, OverlongText,
    }
}
