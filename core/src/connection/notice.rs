//! What a connection learns from the packets that it sends.

use super::replies::{OpenMenu, Question};
use super::trade::TradeNotice;
use super::vendors::ShopList;
use crate::packet::ServerPacket;
use crate::packet::chat::ChatCode;
use crate::packet::extended::{ServerCommand, ServerExtended};
use crate::packet::gump::GumpArt;
use crate::packet::party::PartyUpdate;
use crate::packet::prompt::PromptId;
use crate::packet::target::CursorPurpose;
use crate::wire::{Direction, Serial};

/// Opening a vendor with this picture shows the prices that were just sent.
const SHOP_WINDOW: GumpArt = GumpArt(0x30);

/// What a connection must know about a packet that it sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    None,
    ShardList,
    CharacterList,
    VersionRequest,
    Popup,
    LoginOver,
    Entered(Serial, Direction),
    Placed(Direction),
    HandEmptied,
    ChatWindow { is_open: bool },
    Asked(Question),
    Trade(TradeNotice),
    ShopOpened(ShopList),
    ShopClosed(Serial),
    Invited(Serial),
    Prompted(Serial, PromptId),
    TextEntry(Serial, u8, u8),
}

impl Notice {
    #[inline]
    pub(super) fn of(packet: &ServerPacket<'_>) -> Self {
        match packet {
            ServerPacket::ServerList(_) => Self::ShardList,
            ServerPacket::CharacterList(_) | ServerPacket::CharacterListUpdate(_) => {
                Self::CharacterList
            }
            ServerPacket::VersionRequest(_) => Self::VersionRequest,
            ServerPacket::PopupMessage(_) => Self::Popup,
            ServerPacket::ServerRedirect(_) | ServerPacket::LoginRejected(_) => Self::LoginOver,
            ServerPacket::LoginConfirm(login) => Self::Entered(login.serial, login.direction),
            ServerPacket::PlayerUpdate(update) => Self::Placed(update.direction),
            ServerPacket::MoveReject(reject) => Self::Placed(reject.direction),
            ServerPacket::LiftRejected(_) | ServerPacket::DropRejected(_) => Self::HandEmptied,
            ServerPacket::ChatMessage(message) => match message.code {
                ChatCode::OPEN => Self::ChatWindow { is_open: true },
                ChatCode::CLOSE => Self::ChatWindow { is_open: false },
                _ => Self::None,
            },
            ServerPacket::Trade(trade) => {
                TradeNotice::of(&trade.update).map_or(Self::None, Self::Trade)
            }
            ServerPacket::OpenContainer(open) if open.gump == SHOP_WINDOW => {
                Self::ShopOpened(ShopList::Buying(open.serial))
            }
            // It has been written, so its count fits. A client shows no empty one.
            ServerPacket::SellList(list) if !list.items.is_empty() => {
                let entries = list.items.len() as u16;
                Self::ShopOpened(ShopList::Selling { vendor: list.vendor, entries })
            }
            ServerPacket::CloseVendor(close) => Self::ShopClosed(close.vendor),
            ServerPacket::ServerExtended(ServerExtended {
                command: ServerCommand::Party { update: PartyUpdate::Invited { leader } },
            }) => Self::Invited(*leader),
            ServerPacket::UnicodePrompt(ask) => Self::Prompted(ask.serial, ask.prompt),
            ServerPacket::AsciiPrompt(ask) => Self::Prompted(ask.serial, ask.prompt),
            ServerPacket::TextEntry(ask) => Self::TextEntry(ask.serial, ask.parent, ask.button),
            _ => question(packet).map_or(Self::None, Self::Asked),
        }
    }
}

fn question(packet: &ServerPacket<'_>) -> Option<Question> {
    Some(match packet {
        ServerPacket::TargetRequest(request) => {
            Question::Cursor((request.purpose != CursorPurpose::CANCEL).then_some(request.cursor))
        }
        ServerPacket::MultiTargetRequest(request) => Question::Cursor(Some(request.cursor)),
        ServerPacket::Gump(gump) => Question::Gump(gump.serial, gump.gump),
        ServerPacket::CompressedGump(gump) => Question::Gump(gump.serial, gump.gump),
        ServerPacket::DyeWindow(window) => Question::Dye(window.serial),
        // It has been written, so its count fits a byte.
        ServerPacket::Menu(menu) => Question::Menu(OpenMenu {
            serial: menu.serial,
            id: menu.menu,
            entries: menu.entries.len() as u8,
        }),
        ServerPacket::ServerExtended(extended) => match extended.command {
            ServerCommand::ContextMenu { menu } => Question::ContextMenu(menu.serial),
            // Closing with a button makes the client answer as if it were pressed.
            ServerCommand::CloseGump { gump, button: 0 } => Question::GumpClosed(gump),
            _ => return None,
        },
        _ => return None,
    })
}
