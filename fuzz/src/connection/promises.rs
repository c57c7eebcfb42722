//! What a game may take for granted, worked out apart from the connection's own books.

use std::time::Duration;

use runewire_core::Instant;
use runewire_core::connection::Phase;
use runewire_core::intent::{Equip, Intent, PutDown};
use runewire_core::packet::ServerPacket;
use runewire_core::packet::gump::GumpId;
use runewire_core::packet::menu::MenuId;
use runewire_core::packet::target::CursorId;
use runewire_core::wire::Serial;

const FASTEST_STEP: Duration = Duration::from_millis(100);
const LEEWAY: Duration = Duration::from_millis(300);

#[derive(Debug, PartialEq)]
enum Question {
    Cursor(CursorId),
    Gump(Serial, GumpId),
    Dye(Serial),
    Menu(MenuId),
}

#[derive(Default)]
pub(super) struct Promises {
    unanswered: Vec<Question>,
    held: Option<Serial>,
    last_sequence: Option<u8>,
    steps: u32,
}

impl Promises {
    pub(super) fn sent(&mut self, packet: ServerPacket<'_>) {
        let question = match packet {
            ServerPacket::TargetRequest(request) => Question::Cursor(request.cursor),
            ServerPacket::MultiTargetRequest(request) => Question::Cursor(request.cursor),
            ServerPacket::Gump(gump) => Question::Gump(gump.serial, gump.gump),
            ServerPacket::CompressedGump(gump) => Question::Gump(gump.serial, gump.gump),
            ServerPacket::DyeWindow(window) => Question::Dye(window.serial),
            ServerPacket::Menu(menu) => Question::Menu(menu.menu),
            ServerPacket::LiftRejected(_) | ServerPacket::DropRejected(_) => {
                return self.held = None;
            }
            ServerPacket::MoveReject(_) | ServerPacket::PlayerUpdate(_) => {
                return self.last_sequence = None;
            }
            _ => return,
        };
        self.unanswered.push(question);
    }

    pub(super) fn received(&mut self, now: Instant, phase: Phase, intent: Intent<'_>) {
        let proper_phase = match intent {
            Intent::StateVersion(_) => phase,
            Intent::LogIn(_) | Intent::JoinGame(_) => Phase::Opening,
            Intent::PollStatus(_) | Intent::PollCompactStatus(_) => Phase::Opening,
            Intent::SelectShard(_) => Phase::ShardList,
            Intent::Create(_) | Intent::Play(_) | Intent::Delete(_) => Phase::CharacterList,
            _ => Phase::World,
        };
        assert_eq!(phase, proper_phase, "{intent:?}");

        match intent {
            Intent::Step(step) => {
                let next = self.last_sequence.replace(step.sequence).map(|last| last % 255 + 1);
                assert!(step.sequence == 0 || Some(step.sequence) == next);
                if !step.is_turn {
                    assert!(FASTEST_STEP * self.steps <= now - Instant::START + LEEWAY);
                    self.steps += 1;
                }
            }
            Intent::Lift(lift) => assert_eq!(self.held.replace(lift.item), None),
            Intent::PutDown(PutDown { item, .. }) | Intent::Equip(Equip { item, .. }) => {
                assert_eq!(self.held.take(), Some(item));
            }
            Intent::Speak(speech) => assert!((1..=128).contains(&speech.text.chars().count())),
            Intent::Target(reply) => self.answer(Question::Cursor(reply.cursor)),
            Intent::AnswerGump(reply) => self.answer(Question::Gump(reply.serial, reply.gump)),
            Intent::ChooseHue(reply) => self.answer(Question::Dye(reply.serial)),
            Intent::ChooseFromMenu(reply) => self.answer(Question::Menu(reply.menu)),
            _ => {}
        }
    }

    fn answer(&mut self, question: Question) {
        let index = self.unanswered.iter().position(|asked| *asked == question);
        self.unanswered.swap_remove(index.expect("a reply answers a question, once"));
    }
}
