//! Which flow each packet belongs to, in both directions.

use super::notice::Notice;
use super::{Connection, Phase, Verdict, commands, profile, speech};
use crate::Instant;
use crate::packet::ClientPacket;
use crate::packet::extended::{ClientCommand, ClientExtended};
use crate::packet::speech::UnicodeSpeech;

impl Connection {
    #[inline]
    pub(super) fn interpret<'b>(
        &mut self,
        now: Instant,
        packet: &ClientPacket<'b>,
        frame: &[u8],
    ) -> Verdict<'b> {
        match *packet {
            ClientPacket::MoveRequest(request) => self.movement.receive(now, request),
            ClientPacket::VersionReply(reply) => self.receive_version(reply.version),
            _ if self.phase != Phase::World => self.receive_login(packet),
            ClientPacket::UnicodeSpeech(speech) => speech::receive(UnicodeSpeech::OPCODE, speech),
            ClientPacket::AsciiSpeech(speech) => speech::receive_ascii(speech),
            ClientPacket::ChatText(text) => self.chat.receive(text, frame.len()),
            ClientPacket::PickUpItem(lift) => self.hand.lift(lift),
            ClientPacket::DropItem(drop) => self.hand.put_down(drop),
            ClientPacket::WearItem(wear) => self.hand.equip(wear),
            ClientPacket::TargetReply(reply) => self.expected.target(reply),
            ClientPacket::GumpReply(reply) => self.expected.gump(reply),
            ClientPacket::DyeReply(reply) => self.expected.dye(reply),
            ClientPacket::MenuReply(reply) => self.expected.menu(reply),
            ClientPacket::ClientExtended(ClientExtended {
                command: ClientCommand::ContextMenuReply { serial, index },
            }) => self.expected.context_menu(serial, index),
            ClientPacket::ClientExtended(ClientExtended {
                command: ClientCommand::Party { request },
            }) => self.party.receive(request),
            ClientPacket::TradeRequest(request) => self.trades.receive(now, request.action),
            ClientPacket::BuyRequest(request) => self.shop.buy(request),
            ClientPacket::SellRequest(request) => self.shop.sell(request),
            ClientPacket::ProfileRequest(request) => profile::receive(self.player, request.action),
            ClientPacket::UnicodePromptReply(reply) => self.prompts.unicode(reply),
            ClientPacket::AsciiPromptReply(reply) => self.prompts.ascii(reply),
            ClientPacket::TextEntryReply(reply) => self.prompts.entry(reply),
            _ => Ok(commands::translate(packet)),
        }
    }

    pub(super) fn take_notice(&mut self, now: Instant, notice: Notice) {
        let phase = self.phase.after(notice);
        if phase != self.phase {
            (self.phase, self.waiting_since) = (phase, now);
        }
        match notice {
            Notice::Entered(player, facing) => {
                self.player = player;
                self.movement.reset(facing);
            }
            Notice::Placed(facing) => self.movement.reset(facing),
            Notice::HandEmptied => self.hand.held = None,
            Notice::ChatWindow { is_open } => self.chat.is_open = is_open,
            Notice::Asked(question) => self.expected.ask(question),
            Notice::Trade(notice) => self.trades.sent(now, notice),
            Notice::ShopOpened(list) => self.shop.open = Some(list),
            Notice::ShopClosed(vendor) => self.shop.close(vendor),
            Notice::Invited(leader) => self.party.invited_by = Some(leader),
            Notice::Prompted(serial, prompt) => self.prompts.prompt = Some((serial, prompt)),
            Notice::TextEntry(serial, parent, button) => {
                self.prompts.entry = Some((serial, parent, button))
            }
            _ => {}
        }
    }
}
