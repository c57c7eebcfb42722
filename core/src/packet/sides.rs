//! The table: every typed packet, under the side that sends it.

use super::*;

table! {
    /// Any packet that a client sends.
    pub enum ClientPacket from Client, listed in CLIENT;

    character::{PlayCharacter<'a>, DeleteCharacter<'a>}
    creation::{CreateCharacter<'a>, CreateCharacterOld<'a>}
    login::{
        LoginSeed, AccountLogin<'a>, ServerSelect, GameLogin<'a>, VersionReply<'a>, Ping,
        LogoutRequest, Disconnect,
    }
    mobile::{NameRequest, RenameRequest<'a>}
    movement::{MoveRequest, ResyncRequest}
    speech::{UnicodeSpeech<'a>, AsciiSpeech<'a>}
    world::{ViewRangeRequest}
}

table! {
    /// Any packet that a server sends.
    pub enum ServerPacket from Server, listed in SERVER;

    character::{
        CharacterList<'a>, CharacterListUpdate<'a>, ChangeCharacter<'a>, DeleteRejected,
        PopupMessage,
    }
    login::{
        LoginRejected, ServerList<'a>, ServerRedirect, SupportedFeatures, VersionRequest,
        LoginDelay, Pong, LogoutReply,
    }
    mobile::{
        MobileIncoming<'a>, MobileMoving, MobileIncomingExtended<'a>, MobileMovingExtended,
        PlayerUpdate, HealthBars<'a>, HealthBarsEnhanced<'a>, Paperdoll<'a>, MobileName<'a>,
        PetWindow<'a>, Semivisible,
    }
    movement::{MoveAck, MoveReject, ForceStep, Pathfind, Follow}
    speech::{UnicodeMessage<'a>, AsciiMessage<'a>, LocalizedMessage<'a>, LocalizedAffix<'a>}
    world::{
        LoginConfirm, LoginComplete, ServerChange, ViewRange, RemoveEntity, GlobalLight,
        PersonalLight, SetSeason, SetTime, SetWeather, PlayMusic, PlaySound, InvalidMap,
    }
}
