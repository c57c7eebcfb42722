//! Which part of the world each packet changes.

use runewire_core::connection::ClientConnection;
use runewire_core::packet::extended::{ClientCommand, ServerCommand};
use runewire_core::packet::gump::GumpArt;
use runewire_core::packet::mobile::{MobileFlags, MobileMoving, PlayerUpdate};
use runewire_core::packet::party::PartyRequest;
use runewire_core::packet::target::{CursorPurpose, MultiTargetRequest, TargetRequest};
use runewire_core::packet::{ClientPacket, ServerPacket};
use runewire_core::wire::{Graphic, Serial};

use super::{Channel, Event, Gump, Item, Message, Place, Store, World};

impl World {
    /// Takes in a packet that `connection` has just read.
    pub(crate) fn handle_received(
        &mut self,
        packet: &ServerPacket<'_>,
        connection: &ClientConnection,
    ) {
        // Servers show things before the login too, where real clients ignore them.
        match self.player().serial() {
            Serial::NONE => self.follow_player(packet, connection),
            _ => self.follow_things(packet, connection),
        }
    }

    /// Takes in what the server will not repeat.
    pub(crate) fn handle_sent(&mut self, packet: &ClientPacket<'_>) {
        match packet {
            ClientPacket::PickUpItem(lift) => self.lift(*lift),
            ClientPacket::DropItem(_) | ClientPacket::WearItem(_) => self.hand.held = None,
            ClientPacket::DoubleClick(it) => self.used = (it.serial, false),
            ClientPacket::GumpReply(it) => self.close_gump(it.serial, it.gump),
            ClientPacket::TargetReply(_) => self.cursor = None,
            ClientPacket::BuyRequest(it) => self.close_lists(it.vendor),
            ClientPacket::SellRequest(it) => self.close_lists(it.vendor),
            ClientPacket::TradeRequest(it) => self.note_trade_action(&it.action),
            ClientPacket::ClientExtended(it) => {
                if let ClientCommand::Party {
                    request: PartyRequest::Accept { .. } | PartyRequest::Decline { .. },
                } = it.command
                {
                    self.party.invited_by = None;
                }
            }
            _ => {}
        }
    }

    fn follow_things(&mut self, packet: &ServerPacket<'_>, connection: &ClientConnection) {
        use ServerPacket::*;

        let caps = connection.version().capabilities();
        match packet {
            MobileMoving(it) => self.show_mobile(*it, caps),
            MobileMovingExtended(it) => self.show_mobile(it.mobile, caps),
            MobileIncoming(it) => {
                self.show_mobile(it.mobile, caps);
                self.dress(it.mobile.serial, it.equipment);
            }
            MobileIncomingExtended(it) => {
                self.show_mobile(it.mobile, caps);
                self.dress(it.mobile.serial, it.equipment);
            }
            WornItem(it) => {
                let graphic = Graphic(it.graphic.0.wrapping_add(it.graphic_offset.into()));
                let place = Place::Worn { mobile: it.mobile, layer: it.layer };
                self.show_item(Item::new(it.serial, graphic, it.hue, place));
            }
            WorldItem(it) => self.show_on_ground((*it).into()),
            WorldItems(it) => it.items.iter().for_each(|item| self.show_on_ground(item.into())),
            WorldItemOld(it) => self.show_on_ground(*it),
            OpenContainer(it) if it.gump == GumpArt::VENDOR => self.open_buy_list(it.serial),
            OpenContainer(it) => self.open_container(it.serial),
            ContainerItem(it) => self.show_inside(*it, 0),
            ContainerContents(it) => self.list_contents(it.items),
            RemoveEntity(it) => self.remove(it.serial),
            LiftRejected(it) => self.undo_lift(it.reason),
            HealthBars(it) => self.colour_bars(it.serial, it.bars),
            HealthBarsEnhanced(it) => self.colour_bars(it.serial, it.bars),
            Hits(it) => self.set_health(it.serial, it.current, it.max),
            MobileStatus(it) => self.show_status(it),
            MobileName(it) => self.name_if_unnamed(it.serial, &it.name.to_string()),
            Tooltip(it) => self.show_tooltip(it),
            TooltipRevision(it) => self.revise_tooltip(*it),
            Damage(it) => self.emit(Event::Damaged(it.serial, it.amount)),
            _ => self.follow_player(packet, connection),
        }
    }

    fn follow_player(&mut self, packet: &ServerPacket<'_>, connection: &ClientConnection) {
        let (player, stats) = (self.store.player.shown, &mut self.stats);
        match *packet {
            ServerPacket::MoveAck(it) => {
                self.store.player.shown.notoriety = it.notoriety;
                self.step_to(connection.position(), connection.facing());
            }
            ServerPacket::MoveReject(it) => {
                self.counts.refused_steps += 1;
                self.place_player(it.at, it.direction);
            }
            ServerPacket::PlayerUpdate(PlayerUpdate {
                serial,
                body,
                hue,
                flags,
                at,
                direction,
                ..
            }) if self.store.is_player(serial) => {
                let shown = MobileMoving { body, hue, flags, ..player };
                self.show_mobile(shown, connection.version().capabilities());
                self.place_player(at, direction);
            }
            ServerPacket::LoginConfirm(it) if it.serial.is_mobile() => {
                if it.serial != player.serial {
                    self.store = Store::default();
                }
                self.store.player.shown =
                    MobileMoving { serial: it.serial, body: it.body, ..player };
                self.place_player(it.at, it.direction);
            }
            ServerPacket::ViewRange(it) => {
                self.view_range = it.range;
                self.forget_distant();
            }
            ServerPacket::Mana(it) if it.serial == player.serial => {
                (stats.mana, stats.mana_max) = (it.current, it.max);
            }
            ServerPacket::Stamina(it) if it.serial == player.serial => {
                (stats.stamina, stats.stamina_max) = (it.current, it.max);
            }
            ServerPacket::Vitals(it) => {
                if it.serial == player.serial {
                    (stats.mana, stats.mana_max) = (it.mana, it.mana_max);
                    (stats.stamina, stats.stamina_max) = (it.stamina, it.stamina_max);
                }
                self.set_health(it.serial, it.hits, it.hits_max);
            }
            ServerPacket::Skills(it) => self.show_skills(&it.update),
            ServerPacket::WarMode(it) => {
                self.store.player.shown.flags =
                    player.flags.with(MobileFlags::WAR_MODE, it.war_mode);
            }
            ServerPacket::Combatant(it) => {
                self.opponent = Some(it.serial).filter(|it| it.is_mobile())
            }
            _ => self.follow_windows(packet),
        }
    }

    fn follow_windows(&mut self, packet: &ServerPacket<'_>) {
        match packet {
            ServerPacket::UnicodeMessage(it) => {
                let message = Message::new(it.serial, it.name, Channel::Speech(it.kind), it.hue);
                self.hear(message, &it.text.to_string());
            }
            ServerPacket::AsciiMessage(it) => {
                let message = Message::new(it.serial, it.name, Channel::Speech(it.kind), it.hue);
                self.hear(message, &it.text.to_string());
            }
            ServerPacket::LocalizedMessage(it) => self.hear_translated(it),
            ServerPacket::LocalizedAffix(it) => self.hear_affixed(it),
            ServerPacket::Gump(it) => self.open_gump(Gump::plain(it, &self.files)),
            ServerPacket::CompressedGump(it) => self.open_gump(Gump::compressed(it, &self.files)),
            ServerPacket::TargetRequest(it) => self.show_cursor(*it),
            &ServerPacket::MultiTargetRequest(MultiTargetRequest {
                kind, cursor, purpose, ..
            }) => {
                self.show_cursor(TargetRequest { kind, cursor, purpose });
            }
            ServerPacket::BuyList(it) => self.price_wares(it),
            ServerPacket::SellList(it) => self.open_sell_list(it),
            ServerPacket::CloseVendor(it) => self.close_lists(it.vendor),
            ServerPacket::Trade(it) => self.update_trade(&it.update),
            ServerPacket::ServerExtended(it) => self.follow_command(&it.command),
            _ => {}
        }
    }

    fn follow_command(&mut self, command: &ServerCommand<'_>) {
        match *command {
            ServerCommand::MapChange { facet } => self.change_facet(facet),
            ServerCommand::CloseGump { gump, .. } => self.gumps.retain(|open| open.id != gump),
            ServerCommand::ContextMenu { menu } => self.show_menu(menu),
            ServerCommand::Party { update } => self.update_party(&update),
            ServerCommand::EquipmentInfo { info } => {
                self.label(info.serial, &self.files.translate(info.cliloc, ""));
            }
            ServerCommand::Damage { serial, amount } => {
                self.emit(Event::Damaged(serial, amount.into()));
            }
            _ => {}
        }
    }

    fn show_cursor(&mut self, request: TargetRequest) {
        self.cursor = Some(request).filter(|it| it.purpose != CursorPurpose::CANCEL);
        if self.cursor.is_some() {
            self.emit(Event::CursorShown);
        }
    }
}
