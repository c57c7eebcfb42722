//! Picks a server's packet out by its type.

use runewire_core::packet::*;

/// A packet struct that a server sends.
pub trait ServerVariant {
    /// The first byte of the packet.
    const OPCODE: Opcode;

    /// The same struct, borrowing for `'a`.
    type Borrowed<'a>: Copy;

    /// The struct inside `packet`, if it is of this type.
    fn select<'p, 'a>(packet: &'p ServerPacket<'a>) -> Option<&'p Self::Borrowed<'a>>;
}

macro_rules! variants {
    (@ $flow:ident::$name:ident) => { $flow::$name };
    (@ $flow:ident::$name:ident<$lt:lifetime>) => { $flow::$name<'_> };
    ($($flow:ident::{$($name:ident $(<$lt:lifetime>)? $(if $test:ident)?),* $(,)?})*) => {$($(
        impl ServerVariant for variants!(@ $flow::$name $(<$lt>)?) {
            const OPCODE: Opcode = Self::OPCODE;

            type Borrowed<'a> =  $flow::$name $(<$lt>)?;

            fn select<'p, 'a>(packet: &'p ServerPacket<'a>) -> Option<&'p Self::Borrowed<'a>> {
                if let ServerPacket::$name(packet) = packet { Some(packet) } else { None }
            }
        }
    )*)*};
}

variants! {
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
