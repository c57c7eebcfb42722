//! What a player does in the world, knowing only its screen.

use runewire_core::packet::ClientPacket;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::board::{BoardCommand, BoardRequest};
use runewire_core::packet::book::{BookHeaderChange, BookPagesChange, Page};
use runewire_core::packet::chat::{ChatAction, ChatText, OpenChat};
use runewire_core::packet::combat::WarModeRequest;
use runewire_core::packet::extended::{ClientCommand, ClientExtended, ServerCommand};
use runewire_core::packet::gump::{CompressedGump, Gump, GumpReply};
use runewire_core::packet::item::{DoubleClick, DropItem, PickUpItem, SingleClick, WearItem};
use runewire_core::packet::login::Ping;
use runewire_core::packet::menu::MenuReply;
use runewire_core::packet::movement::ResyncRequest;
use runewire_core::packet::skill::SkillLock;
use runewire_core::packet::speech::{SpeechKind, UnicodeSpeech};
use runewire_core::packet::status::{Lock, Skill};
use runewire_core::packet::target::{CursorPurpose, DyeReply, TargetReply};
use runewire_core::packet::tooltip::TooltipRequest;
use runewire_core::packet::world::ViewRangeRequest;
use runewire_core::wire::{Direction, Graphic, Hue, Layer, Point, Secret, Serial, Text};

use super::Dice;
use super::link::Link;
use super::machine::CITIES;
use super::screen::{Screen, Thing};
use crate::Place;

pub(super) const NAMES: [&str; 3] = ["Ada", "Bram", "Zoë"];
const TEXTS: [&str; 6] = ["hail", "", "Привет 🐉", "<b>\"{a}\"</b>", "two\nlines\x0C", "General"];
const GOLD: Graphic = Graphic(0x0EED);
const CONTAINERS: [Graphic; 3] = [Graphic(0x0E75), Graphic(0x0E76), Graphic(0x0E43)];
const BOOKS: [Graphic; 2] = [Graphic(0x0FF1), Graphic(0x0FF2)];
const DYE_TOOLS: [Graphic; 2] = [Graphic(0x0FA9), Graphic(0x0FAB)];
const POST: Graphic = Graphic(0x0EB0);
const BOARD: Graphic = Graphic(0x1E5E);

#[derive(Default)]
pub(super) struct Play {
    pub(super) screen: Screen,
    /// The ping whose answer will show that the screen has caught up with a drag or a jump.
    pub(super) awaited: Option<u8>,
    pings: u8,
    goal: Point,
    /// A reply that the server is waiting for.
    reply: Option<ClientPacket<'static>>,
}

impl Play {
    pub(super) fn hear(&mut self, packet: &ServerPacket<'_>, link: &mut Link, dice: &mut Dice) {
        self.screen.show(packet, link.connection.position());
        self.reply = Some(match *packet {
            ServerPacket::Pong(pong) if self.awaited == Some(pong.sequence) => {
                return self.awaited = None;
            }
            // More refusals are on their way, and each would forget the steps taken meanwhile.
            ServerPacket::MoveReject(_) => return self.catch_up(link),
            ServerPacket::TargetRequest(ask) if ask.purpose != CursorPurpose::CANCEL => {
                let serial = self.any(dice, &[]);
                match dice.one_in(8) {
                    true => TargetReply::cancel(ask.cursor).into(),
                    false => {
                        TargetReply { cursor: ask.cursor, serial, ..Default::default() }.into()
                    }
                }
            }
            ServerPacket::DyeWindow(window) => {
                let hue = Hue(dice.below(1100) as u16);
                DyeReply { serial: window.serial, hue, ..Default::default() }.into()
            }
            ServerPacket::Menu(menu) => {
                let (serial, menu, index) = (menu.serial, menu.menu, dice.below(4) as u16);
                MenuReply { serial, menu, index, ..Default::default() }.into()
            }
            ServerPacket::Gump(Gump { serial, gump, .. })
            | ServerPacket::CompressedGump(CompressedGump { serial, gump, .. }) => {
                GumpReply { serial, gump, button: dice.below(2) as u32, ..Default::default() }
                    .into()
            }
            ServerPacket::ServerExtended(extended) => {
                let ServerCommand::ContextMenu { menu } = extended.command else { return };
                let (serial, index) = (menu.serial, dice.below(2) as u16);
                ClientExtended { command: ClientCommand::ContextMenuReply { serial, index } }.into()
            }
            _ => return,
        });
    }

    pub(super) fn catch_up(&mut self, link: &mut Link) {
        self.pings = self.pings.wrapping_add(1);
        self.awaited = Some(self.pings);
        link.send(Ping { sequence: self.pings });
    }

    pub(super) fn act(&mut self, link: &mut Link, dice: &mut Dice) {
        if let Some(reply) = self.reply.take_if(|_| dice.one_in(2)) {
            link.send(reply);
            return self.catch_up(link);
        }
        if let Some(item) = self.screen.hand.take_if(|_| dice.one_in(2)) {
            return self.put_down(item, link, dice);
        }
        let is_current = self.awaited.is_none();
        match dice.below(100) {
            0..30 if is_current => self.walk(link, dice),
            30..58 if is_current && self.screen.hand.is_none() => self.lift(link, dice),
            58..70 => link.send(DoubleClick { serial: self.any(dice, &CONTAINERS) }),
            70..73 => link.send(DoubleClick { serial: self.any(dice, &DYE_TOOLS) }),
            73..76 => self.write(link, dice),
            76..82 => self.use_board(link, dice),
            82..87 => chat(link, dice),
            87..91 => self.speak(link, dice),
            91..100 => self.fiddle(link, dice),
            _ => {}
        }
    }

    /// Something on screen, usually in reach and with one of these graphics, if any are given.
    fn any(&self, dice: &mut Dice, graphics: &[Graphic]) -> Serial {
        let (screen, is_fussy) = (&self.screen, !dice.one_in(10));
        let is_wanted = |thing: &Thing| {
            let is_handy = match thing.place {
                Place::Ground { at, .. } => at.distance(screen.at) <= 2,
                Place::Worn { mobile, .. } => mobile == screen.player,
                _ => true,
            };
            is_handy && (graphics.is_empty() || graphics.contains(&thing.graphic))
        };
        let things = screen.things.iter().filter(|(_, thing)| !is_fussy || is_wanted(thing));
        let mobiles = screen.mobiles.keys().filter(|_| !is_fussy);
        dice.pick(things.map(|(serial, _)| serial).chain(mobiles)).map_or(screen.player, |s| *s)
    }

    fn walk(&mut self, link: &mut Link, dice: &mut Dice) {
        let at = self.screen.at;
        if self.goal == Point::default() || dice.one_in(25) {
            self.goal = CITIES[usize::from(dice.one_in(4))].2;
        }
        let closeness = |way: &Direction| {
            at.step(*way)
                .map_or(u16::MAX, |to| to.x.abs_diff(self.goal.x) + to.y.abs_diff(self.goal.y))
        };
        let way = match at.distance(self.goal) > 2 {
            true => (0..8).map(Direction).min_by_key(closeness).unwrap(),
            false => Direction(dice.below(8) as u8),
        };
        for _ in 0..=dice.below(4) {
            if let Some(step) =
                link.connection.step(if dice.one_in(6) { way } else { way.running() })
            {
                link.send(step);
            }
        }
    }

    fn lift(&mut self, link: &mut Link, dice: &mut Dice) {
        let graphics = dice.among(&[&[GOLD][..], &CONTAINERS[1..], &[]]);
        let item = self.any(dice, graphics);
        let thing = self.screen.things.get(&item).filter(|thing| thing.graphic != POST);
        let Some(&thing) = thing else { return };
        let amount = match dice.one_in(2) {
            true => thing.amount,
            false => 1 + dice.below(thing.amount.max(1).into()) as u16,
        };
        self.screen.remove(item);
        self.screen.hand = Some(item);
        link.send(PickUpItem { item, amount });
        self.catch_up(link);
    }

    fn put_down(&mut self, item: Serial, link: &mut Link, dice: &mut Dice) {
        let (onto, me, here) =
            (Point::new(u16::MAX, u16::MAX, 0), self.screen.player, self.screen.at);
        let mut near = |middle: u16| (middle + dice.below(6) as u16).saturating_sub(3);
        let spot = Point::new(near(here.x), near(here.y), here.z);
        let drop = |at, into| DropItem { item, at, into, slot: 0 };
        match dice.below(10) {
            0 | 1 => link.send(drop(spot, Serial::WORLD)),
            2..=4 => link.send(drop(spot, self.any(dice, &CONTAINERS))),
            5 => link.send(drop(onto, self.any(dice, &CONTAINERS))),
            6 => link.send(drop(onto, self.any(dice, &[GOLD]))),
            7 => link.send(drop(onto, me)),
            8 => link.send(drop(spot, item)),
            _ => link.send(WearItem { item, layer: Layer::SHIRT, mobile: me }),
        }
        self.catch_up(link);
    }

    fn write(&mut self, link: &mut Link, dice: &mut Dice) {
        let (serial, lines) = (self.any(dice, &BOOKS), [text(dice), text(dice)]);
        let page = Page {
            number: dice.below(22) as u16,
            lines: (!dice.one_in(4)).then(|| lines[..].into()),
        };
        let [title, author] = lines;
        match dice.below(3) {
            0 => link.send(DoubleClick { serial }),
            1 => link.send(BookHeaderChange { serial, title, author, ..Default::default() }),
            _ => link.send(BookPagesChange { serial, pages: [page][..].into() }),
        }
    }

    fn use_board(&mut self, link: &mut Link, dice: &mut Dice) {
        let (board, lines) = (self.any(dice, &[BOARD]), [text(dice), text(dice)]);
        if !self.screen.open.contains(&board) {
            return link.send(DoubleClick { serial: board });
        }
        let posts =
            self.screen.things.iter().filter(|(_, post)| post.place.parent() == Some(board));
        let post = dice.pick(posts.map(|(serial, _)| *serial).chain([Serial::NONE])).unwrap();
        let command = match dice.below(6) {
            0 => BoardCommand::Summarize { board, post },
            1 => BoardCommand::Read { board, post },
            2 | 3 => BoardCommand::Remove { board, post },
            _ => BoardCommand::Post {
                board,
                parent: post,
                subject: text(dice),
                lines: lines[..].into(),
            },
        };
        link.send(BoardRequest { command });
    }

    fn speak(&mut self, link: &mut Link, dice: &mut Dice) {
        const COMMANDS: [&str; 9] = [
            ".help",
            ".who",
            ".go",
            ".go edge",
            ".go edge",
            ".go abroad",
            ".go 20 31",
            ".remove",
            ".bar green",
        ];
        let kind = dice.among(&[SpeechKind::SAY, SpeechKind::WHISPER, SpeechKind::YELL]);
        let text = if dice.one_in(2) { text(dice) } else { dice.among(&COMMANDS).into() };
        link.send(UnicodeSpeech { kind, text, ..Default::default() });
        self.catch_up(link);
    }

    fn fiddle(&mut self, link: &mut Link, dice: &mut Dice) {
        let serial = self.any(dice, &[]);
        match dice.below(7) {
            0 => link.send(SingleClick { serial }),
            1 => link.send(TooltipRequest { serials: [serial][..].into() }),
            2 => {
                link.send(ClientExtended { command: ClientCommand::ContextMenuRequest { serial } })
            }
            3 => link.send(WarModeRequest { war_mode: dice.one_in(2), ..Default::default() }),
            4 => link.send(SkillLock { skill: Skill(dice.below(58) as u16), lock: Lock::DOWN }),
            5 => link.send(ViewRangeRequest { range: dice.among(&[5, 5, 16, 24]) }),
            _ => {
                link.send(ResyncRequest::default());
                self.catch_up(link);
            }
        }
    }
}

fn text(dice: &mut Dice) -> Text<'static> {
    dice.among(&TEXTS).into()
}

fn chat(link: &mut Link, dice: &mut Dice) {
    let (name, text) = (dice.among(&NAMES).into(), text(dice));
    let channel = dice.among(&["General", "Inn", "Docks"]).into();
    let password = Secret::new(dice.among(&["", "", "x"]).into());
    let action = match dice.below(14) {
        0..3 => return link.send(OpenChat::default()),
        3 | 4 => ChatAction::Join { channel, password },
        5 => ChatAction::Create { channel, password },
        6 => ChatAction::Rename { channel },
        7 => ChatAction::Say { text },
        8 => ChatAction::Private { name, text },
        9 => ChatAction::Kick { name },
        10 => ChatAction::ToggleModerator { name },
        11 => ChatAction::ToggleIgnore { name },
        12 => ChatAction::LeaveChannel,
        _ => ChatAction::LeaveChat,
    };
    link.send(ChatText { action, ..Default::default() });
}
