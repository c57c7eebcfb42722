//! The table: every typed packet, under the side that sends it.

use super::*;

table! {
    /// Any packet that a client sends.
    pub enum ClientPacket from Client, listed in CLIENT;

    action::{ActionRequest<'a>}
    board::{BoardRequest<'a>}
    book::{BookHeaderChange<'a>, BookHeaderChangeOld<'a>, BookPagesChange<'a>}
    character::{PlayCharacter<'a>, DeleteCharacter<'a>}
    chat::{OpenChat<'a>, ChatText<'a>}
    combat::{WarModeRequest, AttackRequest, DeathReply}
    creation::{CreateCharacter<'a>, CreateCharacterOld<'a>}
    extended::{ClientExtended<'a>}
    gump::{GumpReply<'a>}
    item::{
        DoubleClick, SingleClick, PickUpItem, DropItem, WearItem, EquipMacro<'a>, UnequipMacro<'a>,
    }
    login::{
        LoginSeed, AccountLogin<'a>, ServerSelect, GameLogin<'a>, VersionReply<'a>, Ping,
        LogoutRequest, Disconnect,
    }
    menu::{MenuReply}
    mobile::{NameRequest, RenameRequest<'a>}
    movement::{MoveRequest, ResyncRequest}
    skill::{SkillLock}
    speech::{UnicodeSpeech<'a>, AsciiSpeech<'a>}
    status::{StatusRequest}
    system::{HardwareInfo<'a>, SystemInfo<'a>, ClientKind}
    target::{TargetReply, DyeReply}
    tooltip::{TooltipRequest<'a>}
    world::{ViewRangeRequest}
}

table! {
    /// Any packet that a server sends.
    pub enum ServerPacket from Server, listed in SERVER;

    board::{BoardReply<'a>}
    book::{BookHeader<'a>, BookHeaderOld<'a>, BookPages<'a>}
    character::{
        CharacterList<'a>, CharacterListUpdate<'a>, ChangeCharacter<'a>, DeleteRejected,
        PopupMessage,
    }
    chat::{ChatMessage<'a>}
    combat::{WarMode, Combatant, Swing, Damage, DeathAnimation, DeathStatus, CombatStatus}
    container::{OpenContainer, ContainerItem, ContainerContents<'a>, CorpseEquipment<'a>}
    effect::{Animation, NewAnimation, Effect, HuedEffect, ParticleEffect, Buff<'a>}
    extended::{ServerExtended<'a>}
    gump::{Gump<'a>, CompressedGump<'a>, SignGump<'a>}
    item::{
        LiftRejected, DropRejected, DropAccepted, WornItem, DragEffect, WorldItem, WorldItems<'a>,
        WorldItemOld,
    }
    login::{
        LoginRejected, ServerList<'a>, ServerRedirect, SupportedFeatures, VersionRequest,
        LoginDelay, Pong, LogoutReply,
    }
    menu::{Menu<'a>}
    mobile::{
        MobileIncoming<'a>, MobileMoving, MobileIncomingExtended<'a>, MobileMovingExtended,
        PlayerUpdate, HealthBars<'a>, HealthBarsEnhanced<'a>, Paperdoll<'a>, MobileName<'a>,
        PetWindow<'a>, Semivisible,
    }
    movement::{MoveAck, MoveReject, ForceStep, Pathfind, Follow}
    skill::{Skills<'a>}
    speech::{UnicodeMessage<'a>, AsciiMessage<'a>, LocalizedMessage<'a>, LocalizedAffix<'a>}
    status::{MobileStatus<'a>, Hits, Mana, Stamina, Vitals}
    target::{TargetRequest, MultiTargetRequest, DyeWindow}
    tooltip::{TooltipRevision, Tooltip<'a>}
    world::{
        LoginConfirm, LoginComplete, ServerChange, ViewRange, RemoveEntity, GlobalLight,
        PersonalLight, SetSeason, SetTime, SetWeather, PlayMusic, PlaySound, InvalidMap,
    }
}
