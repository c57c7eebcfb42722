//! Requests that depend on no state, and only need putting into one form.

use crate::intent::{self, Intent};
use crate::packet::ClientPacket;
use crate::packet::action::Action;
use crate::packet::encoded::EncodedCommand;
use crate::packet::extended::ClientCommand;
use crate::packet::status::{Lock, StatusQuery};
use crate::wire::List;

pub(super) fn translate<'b>(packet: &ClientPacket<'b>) -> Option<Intent<'b>> {
    Some(match *packet {
        ClientPacket::ResyncRequest(_) => intent::Resync {}.into(),
        ClientPacket::ViewRangeRequest(request) => {
            intent::SetViewRange { range: request.range }.into()
        }
        ClientPacket::WarModeRequest(request) => {
            intent::SetWarMode { is_at_war: request.war_mode }.into()
        }
        ClientPacket::AttackRequest(request) => intent::Attack { target: request.target }.into(),
        ClientPacket::OpenChat(request) => intent::JoinChat { name: request.name }.into(),
        ClientPacket::SingleClick(click) => intent::Look { serial: click.serial }.into(),
        ClientPacket::DoubleClick(click) => match click.paperdoll() {
            Some(mobile) => intent::ShowPaperdoll { mobile }.into(),
            None => intent::Use { serial: click.serial }.into(),
        },
        ClientPacket::StatusRequest(request) => match request.kind {
            StatusQuery::STATUS => intent::ShowStatus { mobile: request.serial }.into(),
            StatusQuery::SKILLS => intent::ShowSkills {}.into(),
            _ => return None,
        },
        ClientPacket::SkillLock(request) => {
            intent::LockSkill { skill: request.skill, lock: known(request.lock)? }.into()
        }
        ClientPacket::TooltipRequest(request) => {
            intent::ShowTooltips { one: None, many: request.serials }.into()
        }
        ClientPacket::BookHeaderChange(cover) => {
            intent::TitleBook { book: cover.serial, title: cover.title, author: cover.author }
                .into()
        }
        ClientPacket::BookHeaderChangeOld(cover) => {
            intent::TitleBook { book: cover.serial, title: cover.title, author: cover.author }
                .into()
        }
        ClientPacket::BookPagesChange(change) => {
            intent::TurnPages { book: change.serial, pages: change.pages }.into()
        }
        ClientPacket::BoardRequest(request) => intent::UseBoard { command: request.command }.into(),
        ClientPacket::HelpRequest(_) => intent::AskForHelp {}.into(),
        ClientPacket::EncodedRequest(request) => match request.command {
            EncodedCommand::GuildMenu => intent::ShowGuild {}.into(),
            EncodedCommand::QuestMenu => intent::ShowQuests {}.into(),
            _ => return None,
        },
        ClientPacket::ActionRequest(request) => action(request.action)?,
        ClientPacket::ClientExtended(request) => extended(request.command)?,
        _ => return None,
    })
}

fn action(action: Action<'_>) -> Option<Intent<'_>> {
    Some(match action {
        Action::UseSkill { skill } => intent::UseSkill { skill, target: None }.into(),
        Action::CastSpell { spell } => intent::CastSpell { spell, book: None, target: None }.into(),
        Action::CastFromBook { spell, book } => {
            intent::CastSpell { spell, book: book.is_item().then_some(book), target: None }.into()
        }
        Action::OpenSpellbook { school } => intent::OpenSpellbook { school }.into(),
        Action::OpenDoor => intent::OpenDoor {}.into(),
        Action::Animate { name } => intent::Animate { name }.into(),
        Action::InvokeVirtue { virtue } => intent::InvokeVirtue { virtue }.into(),
        Action::Unknown { .. } => return None,
    })
}

fn extended(command: ClientCommand<'_>) -> Option<Intent<'_>> {
    Some(match command {
        ClientCommand::TooltipRequest { serial } => {
            intent::ShowTooltips { one: Some(serial), many: List::default() }.into()
        }
        ClientCommand::ContextMenuRequest { serial } => intent::ShowContextMenu { serial }.into(),
        ClientCommand::StatLock { stat, lock } => {
            intent::LockStat { stat, lock: known(lock)? }.into()
        }
        ClientCommand::CastSpell { book, spell } => {
            intent::CastSpell { spell, book, target: None }.into()
        }
        ClientCommand::CastSpellOn { spell, target } => {
            intent::CastSpell { spell, book: None, target: Some(target) }.into()
        }
        ClientCommand::UseSkillOn { skill, target } => {
            intent::UseSkill { skill, target: Some(target) }.into()
        }
        _ => return None,
    })
}

fn known(lock: Lock) -> Option<Lock> {
    matches!(lock, Lock::UP | Lock::DOWN | Lock::LOCKED).then_some(lock)
}
