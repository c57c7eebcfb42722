//! What a player does in the world, knowing only what its session does.

use runewire_client::world::{Event, Item, Place, World};
use runewire_core::packet::board::{BoardCommand, BoardReply, BoardRequest, BoardView};
use runewire_core::packet::book::{BookHeaderChange, BookPagesChange, Page};
use runewire_core::packet::chat::{ChatAction, ChatText, OpenChat};
use runewire_core::packet::combat::{AttackRequest, WarModeRequest};
use runewire_core::packet::extended::{ClientCommand, ClientExtended, ServerCommand};
use runewire_core::packet::gump::{CompressedGump, Gump, GumpReply};
use runewire_core::packet::item::{DoubleClick, DropItem, PickUpItem, SingleClick, WearItem};
use runewire_core::packet::login::Ping;
use runewire_core::packet::menu::MenuReply;
use runewire_core::packet::movement::ResyncRequest;
use runewire_core::packet::skill::SkillLock;
use runewire_core::packet::speech::{SpeechKind, UnicodeSpeech};
use runewire_core::packet::status::{Lock, Skill};
use runewire_core::packet::target::{DyeReply, TargetReply};
use runewire_core::packet::tooltip::TooltipRequest;
use runewire_core::packet::world::ViewRangeRequest;
use runewire_core::packet::{ClientPacket, ServerPacket};
use runewire_core::wire::{Direction, Graphic, Hue, Layer, Point, Secret, Serial, Text};

use super::Random;
use super::link::Link;
use super::machine::CITIES;
use super::town::{self, ANYWHERE};
use super::view::Viewer;

pub(super) const NAMES: [&str; 3] = ["Ada", "Bram", "Zoë"];
const TEXTS: [&str; 6] = ["hail", "", "Привет 🐉", "<b>\"{a}\"</b>", "two\nlines\x0C", "General"];
const GOLD: Graphic = Graphic(0x0EED);
const CONTAINERS: [Graphic; 3] = [Graphic(0x0E75), Graphic(0x0E76), Graphic(0x0E43)];
const USUAL_VIEW: u16 = 18;
const BOOKS: [Graphic; 2] = [Graphic(0x0FF1), Graphic(0x0FF2)];
const DYE_TOOLS: [Graphic; 2] = [Graphic(0x0FA9), Graphic(0x0FAB)];
const POST: Graphic = Graphic(0x0EB0);
const BOARD: Graphic = Graphic(0x1E5E);

#[derive(Default)]
pub(super) struct Play {
    /// The ping whose answer will show that the client has caught up with a drag or a jump.
    pub(super) awaited: Option<u8>,
    pings: u8,
    is_unsure_of_place: bool,
    goal: Point,
    /// A reply that the server is waiting for.
    reply: Option<ClientPacket<'static>>,
    range: Option<u16>,
    board: Option<Serial>,
}

impl Play {
    pub(super) fn viewer<'a>(&self, link: &'a Link, is_staff: bool) -> Viewer<'a> {
        let (known, range) = (link.session.world(), self.range.unwrap_or(USUAL_VIEW));
        Viewer { known, range, is_staff, board: self.board.filter(|it| known.item(*it).is_some()) }
    }

    /// Notes what a session does not.
    pub(super) fn hear(&mut self, packet: &ServerPacket<'_>, random: &mut Random) {
        self.reply = Some(match *packet {
            ServerPacket::Pong(pong) if self.awaited == Some(pong.sequence) => {
                return self.awaited = None;
            }
            ServerPacket::MoveReject(_) | ServerPacket::PlayerUpdate(_) => {
                return self.is_unsure_of_place = true;
            }
            ServerPacket::MoveAck(_) => return self.is_unsure_of_place |= self.awaited.is_some(),
            ServerPacket::ViewRange(view) => return self.range = Some(view.range.into()),
            ServerPacket::BoardReply(BoardReply { view: BoardView::Open { board, .. } }) => {
                return self.board = Some(board);
            }
            ServerPacket::DyeWindow(window) => {
                let hue = Hue(random.below(1100) as u16);
                DyeReply { serial: window.serial, hue, ..Default::default() }.into()
            }
            ServerPacket::Menu(menu) => {
                let (serial, menu, index) = (menu.serial, menu.menu, random.below(4) as u16);
                MenuReply { serial, menu, index, ..Default::default() }.into()
            }
            ServerPacket::Gump(Gump { serial, gump, .. })
            | ServerPacket::CompressedGump(CompressedGump { serial, gump, .. }) => {
                GumpReply { serial, gump, button: random.below(2) as u32, ..Default::default() }
                    .into()
            }
            ServerPacket::ServerExtended(extended) => {
                let ServerCommand::ContextMenu { menu } = extended.command else { return };
                let (serial, index) = (menu.serial, random.below(3) as u16);
                ClientExtended { command: ClientCommand::ContextMenuReply { serial, index } }.into()
            }
            _ => return,
        });
    }

    /// Follows each read.
    pub(super) fn react(&mut self, link: &mut Link) {
        while let Some(event) = link.session.poll_event() {
            // One that comes into view again has lost its posts.
            self.board.take_if(|board| event == Event::Appeared(*board));
        }
        // Steps that were on their way will be refused too, or lead to a resync.
        if std::mem::take(&mut self.is_unsure_of_place) {
            self.catch_up(link);
        }
    }

    pub(super) fn catch_up(&mut self, link: &mut Link) {
        self.pings = self.pings.wrapping_add(1);
        self.awaited = Some(self.pings);
        link.send(Ping { sequence: self.pings });
    }

    pub(super) fn act(&mut self, link: &mut Link, random: &mut Random) {
        if let Some(reply) = self.reply.take_if(|_| random.one_in(2)) {
            link.send(reply);
            return self.catch_up(link);
        }
        let world = link.session.world();
        let (held, is_trading) = (world.held().map(Item::serial), !world.trades().is_empty());
        if let Some(ask) = world.cursor().filter(|_| random.one_in(2)) {
            let serial = any(world, random, &[]);
            let reply = TargetReply { cursor: ask.cursor, serial, ..Default::default() };
            link.send(if random.one_in(8) { TargetReply::cancel(ask.cursor) } else { reply });
            return self.catch_up(link);
        }
        if let Some(item) = held.filter(|_| random.one_in(2)) {
            if random.one_in(2) && town::bank(item, link) {
                return self.catch_up(link);
            }
            return self.put_down(item, link, random);
        }
        if !random.one_in(3) && town::use_window(link, random) {
            return;
        }
        let (world, is_current) = (link.session.world(), self.awaited.is_none());
        match random.below(122) {
            0..30 if is_current && (!is_trading || random.one_in(4)) => self.walk(link, random),
            30..58 if is_current && held.is_none() => self.lift(link, random),
            58..70 => link.send(DoubleClick { serial: any(world, random, &CONTAINERS) }),
            70..73 => link.send(DoubleClick { serial: any(world, random, &DYE_TOOLS) }),
            73..76 => write(link, random),
            76..82 => self.use_board(link, random),
            82..87 => chat(link, random),
            87..91 => self.speak(link, random),
            91..100 => self.fiddle(link, random),
            100..118 => town::ask_for_service(link, random),
            118..122 => {
                let target = any_mobile(world, random);
                link.send(AttackRequest { target });
                self.catch_up(link);
            }
            _ => {}
        }
    }

    fn walk(&mut self, link: &mut Link, random: &mut Random) {
        let at = link.session.world().position();
        if self.goal == Point::default() || random.one_in(25) {
            self.goal = CITIES[usize::from(random.one_in(4))].2;
        }
        let closeness = |way: &Direction| {
            at.step(*way)
                .map_or(u16::MAX, |to| to.x.abs_diff(self.goal.x) + to.y.abs_diff(self.goal.y))
        };
        let way = match at.distance(self.goal) > 2 {
            true => (0..8).map(Direction).min_by_key(closeness).unwrap(),
            false => Direction(random.below(8) as u8),
        };
        for _ in 0..=random.below(4) {
            if let Some(step) =
                link.session.connection().step(if random.one_in(6) { way } else { way.running() })
            {
                link.send(step);
            }
        }
    }

    fn lift(&mut self, link: &mut Link, random: &mut Random) {
        let (world, graphics) =
            (link.session.world(), random.among(&[&[GOLD][..], &[GOLD], &CONTAINERS[1..], &[]]));
        let item = world.item(any(world, random, graphics)).filter(|item| item.graphic() != POST);
        let Some((item, all)) = item.map(|item| (item.serial(), item.amount())) else { return };
        let amount = if random.one_in(2) { all } else { 1 + random.below(all.into()) as u16 };
        link.send(PickUpItem { item, amount });
        self.catch_up(link);
    }

    fn put_down(&mut self, item: Serial, link: &mut Link, random: &mut Random) {
        let world = link.session.world();
        let (me, here) = (world.player().serial(), world.position());
        let open = world.items().filter(|it| it.is_open()).map(Item::serial);
        let window = random.pick(open).unwrap_or(me);
        let mut near = |middle: u16| (middle + random.below(6) as u16).saturating_sub(3);
        let spot = Point::new(near(here.x), near(here.y), here.z);
        let drop = |at, into| DropItem { item, at, into, slot: 0 };
        match random.below(15) {
            0 | 1 => link.send(drop(spot, Serial::WORLD)),
            2..=4 => link.send(drop(spot, any(world, random, &CONTAINERS))),
            5 => link.send(drop(ANYWHERE, any(world, random, &CONTAINERS))),
            6 => link.send(drop(ANYWHERE, any(world, random, &[GOLD]))),
            7 => link.send(drop(ANYWHERE, me)),
            8 => link.send(drop(spot, item)),
            9 | 10 => link.send(drop(spot, window)),
            11..14 => town::hand_over(item, link, random),
            _ => link.send(WearItem { item, layer: Layer::SHIRT, mobile: me }),
        }
        self.catch_up(link);
    }

    fn use_board(&mut self, link: &mut Link, random: &mut Random) {
        let (board, lines) =
            (any(link.session.world(), random, &[BOARD]), [text(random), text(random)]);
        if self.board != Some(board) {
            return link.send(DoubleClick { serial: board });
        }
        let posts = link.session.world().contents(board).map(Item::serial);
        let post = random.pick(posts.chain([Serial::NONE])).unwrap();
        let command = match random.below(6) {
            0 => BoardCommand::Summarize { board, post },
            1 => BoardCommand::Read { board, post },
            2 | 3 => BoardCommand::Remove { board, post },
            _ => BoardCommand::Post {
                board,
                parent: post,
                subject: text(random),
                lines: lines[..].into(),
            },
        };
        link.send(BoardRequest { command });
    }

    fn speak(&mut self, link: &mut Link, random: &mut Random) {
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
        let kind = random.among(&[SpeechKind::SAY, SpeechKind::WHISPER, SpeechKind::YELL]);
        let text = if random.one_in(2) { text(random) } else { random.among(&COMMANDS).into() };
        link.send(UnicodeSpeech { kind, text, ..Default::default() });
        self.catch_up(link);
    }

    fn fiddle(&mut self, link: &mut Link, random: &mut Random) {
        let serial = any(link.session.world(), random, &[]);
        match random.below(7) {
            0 => link.send(SingleClick { serial }),
            1 => link.send(TooltipRequest { serials: [serial][..].into() }),
            2 => {
                let mobile = any_mobile(link.session.world(), random);
                link.send(ClientCommand::ContextMenuRequest {
                    serial: random.among(&[serial, mobile]),
                })
            }
            3 => link.send(WarModeRequest { war_mode: random.one_in(2), ..Default::default() }),
            4 => link.send(SkillLock { skill: Skill(random.below(58) as u16), lock: Lock::DOWN }),
            5 => link.send(ViewRangeRequest { range: random.among(&[5, 5, 16, 24]) }),
            _ => {
                link.send(ResyncRequest::default());
                self.catch_up(link);
            }
        }
    }
}

/// Something that the client knows, usually in reach and with one of these graphics, if any are given.
fn any(world: &World, random: &mut Random, graphics: &[Graphic]) -> Serial {
    let (me, is_fussy) = (world.player().serial(), !random.one_in(10));
    let is_wanted = |item: &&Item| {
        let is_handy = match item.place() {
            Place::Ground(at) => at.distance(world.position()) <= 2,
            Place::Worn { mobile, .. } => mobile == me,
            _ => true,
        };
        is_handy && (graphics.is_empty() || graphics.contains(&item.graphic()))
    };
    let items = world.items().filter(|item| !is_fussy || is_wanted(item)).map(Item::serial);
    let mobiles = world.mobiles().filter(|_| !is_fussy).map(|mobile| mobile.serial());
    random.pick(items.chain(mobiles)).unwrap_or(me)
}

fn any_mobile(world: &World, random: &mut Random) -> Serial {
    random.pick(world.mobiles().chain([world.player()])).unwrap().serial()
}

fn write(link: &mut Link, random: &mut Random) {
    let (serial, lines) = (any(link.session.world(), random, &BOOKS), [text(random), text(random)]);
    let page = Page {
        number: random.below(22) as u16,
        lines: (!random.one_in(4)).then(|| lines[..].into()),
    };
    let [title, author] = lines;
    match random.below(3) {
        0 => link.send(DoubleClick { serial }),
        1 => link.send(BookHeaderChange { serial, title, author, ..Default::default() }),
        _ => link.send(BookPagesChange { serial, pages: [page][..].into() }),
    }
}

fn text(random: &mut Random) -> Text<'static> {
    random.among(&TEXTS).into()
}

fn chat(link: &mut Link, random: &mut Random) {
    let (name, text) = (random.among(&NAMES).into(), text(random));
    let channel = random.among(&["General", "Inn", "Docks"]).into();
    let password = Secret::new(random.among(&["", "", "x"]).into());
    let action = match random.below(14) {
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
