//! The table: every typed packet, under the side that sends it.

use super::*;
use crate::wire::Reader;
use crate::wire::codec::{Build, Tracer, Value};

table! {
    /// Any packet that a client sends.
    pub enum ClientPacket from Client, listed in CLIENT, mostly movement::MoveRequest;

    gateway::{WebIdentity<'a> if is_form_of}
    timed::{TimedSteps<'a> if is_form_of, TimeSyncRequest if is_form_of}

    action::{ActionRequest<'a>, UseHotbar}
    board::{BoardRequest<'a>}
    book::{BookHeaderChange<'a>, BookHeaderChangeOld<'a>, BookPagesChange<'a>}
    character::{PlayCharacter<'a>, DeleteCharacter<'a>}
    chat::{OpenChat<'a>, ChatText<'a>}
    combat::{WarModeRequest, AttackRequest, DeathReply}
    creation::{CreateCharacter<'a>, CreateCharacterOld<'a>, CreateCharacterEnhanced<'a>}
    encoded::{EncodedRequest<'a>}
    extended::{ClientExtended<'a>}
    freeshard::{
        AssistantRequest<'a>, AssistVersion<'a>, ShardQuery<'a>, LiveMapReply<'a>, ForkRequest<'a>,
    }
    gump::{GumpReply<'a>}
    help::{HelpRequest, ObjectHelpRequest<'a>, TipRequest, ProfileRequest<'a>, OpenStore}
    item::{
        DoubleClick, SingleClick, PickUpItem, DropItem, WearItem, EquipMacro<'a>, UnequipMacro<'a>,
    }
    legacy::{GroupRemove, TripTimeRequest, UdpTripTimeRequest}
    login::{
        LoginSeed, AccountLogin<'a>, ServerSelect, GameLogin<'a>, VersionReply<'a>, Ping,
        LogoutRequest, Disconnect,
    }
    mahjong::{MahjongRequest<'a>}
    map::{MapPinRequest}
    menu::{MenuReply}
    mobile::{NameRequest, RenameRequest<'a>}
    movement::{MoveRequest, ResyncRequest}
    multi::{ShowHouseContents}
    prompt::{UnicodePromptReply<'a>, AsciiPromptReply<'a>, TextEntryReply<'a>}
    skill::{SkillLock}
    speech::{UnicodeSpeech<'a>, AsciiSpeech<'a>}
    status::{StatusRequest}
    system::{HardwareInfo<'a>, SystemInfo<'a>, ClientKind<'a>, CrashReport<'a>}
    target::{TargetReply, DyeReply}
    tooltip::{TooltipRequest<'a>}
    trade::{TradeRequest<'a>}
    vendor::{BuyRequest<'a>, SellRequest<'a>}
    world::{ViewRangeRequest}
}

table! {
    /// Any packet that a server sends.
    pub enum ServerPacket from Server, listed in SERVER, mostly mobile::MobileMoving;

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
    freeshard::{AssistantReply<'a>, AssistVersionRequest, CompactStatus, ForkMessage<'a>}
    gump::{Gump<'a>, CompressedGump<'a>, SignGump<'a>}
    help::{ObjectHelp<'a>, Scroll<'a>, Profile<'a>, OpenUrl<'a>, GmQueueCount, GmQueueEntry<'a>}
    item::{
        LiftRejected, DropRejected, DropAccepted, WornItem, DragEffect, WorldItem, WorldItems<'a>,
        WorldItemOld,
    }
    legacy::{GodMode, Sequence, Kick, TripTime, UdpTripTime, TimeSync}
    live_map::{LiveMap<'a>, LiveLand<'a>}
    login::{
        LoginRejected, ServerList<'a>, ServerRedirect, SupportedFeatures, VersionRequest,
        LoginDelay, Pong, LogoutReply,
    }
    mahjong::{Mahjong<'a>}
    map::{MapDetails, FacetMapDetails, MapPin, QuestArrow, Waypoint<'a>, RemoveWaypoint}
    menu::{Menu<'a>}
    mobile::{
        MobileIncoming<'a>, MobileMoving, MobileIncomingExtended<'a>, MobileMovingExtended,
        PlayerUpdate, HealthBars<'a>, HealthBarsEnhanced<'a>, Paperdoll<'a>, MobileName<'a>,
        PetWindow<'a>, Semivisible,
    }
    movement::{MoveAck, MoveReject, ForceStep, Pathfind, Follow}
    multi::{HouseDesign<'a>, BoatMove<'a>}
    prompt::{UnicodePrompt<'a>, AsciiPrompt<'a>, TextEntry<'a>}
    skill::{Skills<'a>}
    speech::{UnicodeMessage<'a>, AsciiMessage<'a>, LocalizedMessage<'a>, LocalizedAffix<'a>}
    status::{MobileStatus<'a>, Hits, Mana, Stamina, Vitals}
    target::{TargetRequest, MultiTargetRequest, DyeWindow}
    tooltip::{TooltipRevision, Tooltip<'a>}
    trade::{Trade<'a>}
    vendor::{BuyList<'a>, SellList<'a>, CloseVendor}
    world::{
        LoginConfirm, LoginComplete, ServerChange, ViewRange, RemoveEntity, GlobalLight,
        PersonalLight, SetSeason, SetTime, SetWeather, PlayMusic, PlaySound, InvalidMap,
    }
}
