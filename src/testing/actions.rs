//! What a player does in the world.

use std::collections::HashSet;

use runewire_client::world::{Gump, Item};
use runewire_core::packet::combat::AttackRequest;
use runewire_core::packet::gump::{GumpReply, GumpText};
use runewire_core::packet::item::{
    DoubleClick, DropItem, LiftRejected, PickUpItem, SingleClick, WearItem,
};
use runewire_core::packet::movement::MoveReject;
use runewire_core::packet::speech::UnicodeSpeech;
use runewire_core::packet::target::{TargetKind, TargetReply, TargetRequest};
use runewire_core::wire::{Direction, Graphic, Layer, Point, Serial};
use runewire_terrain::{Goal, find_path_by};

use super::{Heard, TestPlayer};

/// Where a client drops what it puts onto a container's picture, and not into its window.
const ANYWHERE: Point = Point::new(u16::MAX, u16::MAX, 0);
const LONGEST_WALK: usize = 10_000;

/// Speaking, clicking and walking.
impl TestPlayer {
    /// Says this, which may be a command.
    #[track_caller]
    pub fn say(&mut self, text: &str) -> Heard {
        self.ask(UnicodeSpeech { text: text.into(), ..UnicodeSpeech::default() })
    }

    /// Clicks a mobile or an item, which asks for its name.
    #[track_caller]
    pub fn click(&mut self, serial: Serial) -> Heard {
        self.ask(SingleClick { serial })
    }

    /// Uses an item or a mobile.
    #[track_caller]
    pub fn double_click(&mut self, serial: Serial) -> Heard {
        self.ask(DoubleClick { serial })
    }

    /// Attacks a mobile.
    #[track_caller]
    pub fn attack(&mut self, target: Serial) -> Heard {
        self.ask(AttackRequest { target })
    }

    /// Takes one step, or only turns if it faces another way.
    #[track_caller]
    pub fn step(&mut self, direction: Direction) -> Heard {
        self.ask(self.connection().step(direction).expect("five steps are unanswered"))
    }

    /// Turns if need be, then runs this many steps.
    #[track_caller]
    pub fn run(&mut self, direction: Direction, steps: usize) -> Heard {
        let turns = usize::from(self.connection().facing() != direction);
        let mut heard = self.nothing();
        for _ in 0..turns + steps {
            heard = heard.followed_by(self.step(direction.running()));
        }
        heard
    }

    /// Walks to this tile, at any height. It finds its way by trying, and panics if there is none.
    #[track_caller]
    pub fn walk_to(&mut self, place: Point) -> Heard {
        self.walk_near(place, 0)
    }

    /// The same, but stops within `range` tiles of it.
    #[track_caller]
    pub fn walk_near(&mut self, place: Point, range: u16) -> Heard {
        let goal = Goal::at(place).within(range).at_any_height();
        let (mut heard, mut refused) = (self.nothing(), HashSet::new());
        for _ in 0..LONGEST_WALK {
            let step = |from: Point, way: Direction| {
                from.step(way).filter(|_| !refused.contains(&(from.x, from.y, way)))
            };
            let from = self.position();
            let Some(path) = find_path_by(step, from, goal) else { break };
            let Some(&way) = path.first() else { return heard };
            let answer = self.step(way);
            if answer.has::<MoveReject>() {
                refused.insert((from.x, from.y, way));
            }
            heard = heard.followed_by(answer);
        }
        panic!("no way from {:?} to {place:?}", self.position())
    }
}

/// Items.
impl TestPlayer {
    /// An item that it has been shown.
    #[track_caller]
    pub fn item(&self, serial: Serial) -> &Item {
        self.world().item(serial).expect("the player knows no such item")
    }

    /// Its backpack.
    #[track_caller]
    pub fn backpack(&self) -> Serial {
        self.world().backpack().expect("the player has no backpack").serial()
    }

    /// Opens the backpack, and finds the newest item in it with this graphic. What it hears on the
    /// way is not reported.
    #[track_caller]
    pub fn find(&mut self, graphic: Graphic) -> Serial {
        self.double_click(self.backpack());
        self.find_in(self.backpack(), graphic)
    }

    /// The newest item with this graphic in an opened container, or on a mobile.
    #[track_caller]
    pub fn find_in(&self, parent: Serial, graphic: Graphic) -> Serial {
        let alike = self.world().contents(parent).filter(|item| item.graphic() == graphic);
        alike.last().expect("the player sees no item with that graphic there").serial()
    }

    /// The newest item with this graphic that it sees on the ground.
    #[track_caller]
    pub fn find_on_ground(&self, graphic: Graphic) -> Serial {
        self.find_in(Serial::WORLD, graphic)
    }

    /// Lifts an item, or up to this many of a pile.
    #[track_caller]
    pub fn lift(&mut self, item: Serial, amount: u16) -> Heard {
        self.lifted = item;
        self.ask(PickUpItem { item, amount })
    }

    /// Drops what it last lifted onto a container, a pile or a mobile.
    #[track_caller]
    pub fn drop_onto(&mut self, into: Serial) -> Heard {
        self.ask(DropItem { item: self.lifted, into, at: ANYWHERE, slot: 0 })
    }

    /// Drops what it last lifted on the ground.
    #[track_caller]
    pub fn drop_on_ground(&mut self, at: Point) -> Heard {
        self.ask(DropItem { item: self.lifted, at, ..DropItem::default() })
    }

    /// Lifts all of an item, and drops it onto a container, a pile or a mobile.
    #[track_caller]
    pub fn drag_onto(&mut self, item: Serial, into: Serial) -> Heard {
        self.lift_then(item, |player| player.drop_onto(into))
    }

    /// Lifts all of an item, and drops it on the ground.
    #[track_caller]
    pub fn drag_to_ground(&mut self, item: Serial, at: Point) -> Heard {
        self.lift_then(item, |player| player.drop_on_ground(at))
    }

    /// Lifts an item and puts it on. The shard chooses the layer.
    #[track_caller]
    pub fn wear(&mut self, item: Serial) -> Heard {
        let request = WearItem { item, layer: Layer::ONE_HANDED, mobile: self.serial() };
        self.lift_then(item, |player| player.ask(request))
    }

    #[track_caller]
    fn lift_then(&mut self, item: Serial, put: impl FnOnce(&mut Self) -> Heard) -> Heard {
        let heard = self.lift(item, u16::MAX);
        if heard.has::<LiftRejected>() { heard } else { heard.followed_by(put(self)) }
    }
}

/// Answering the target cursor, and the newest gump.
impl TestPlayer {
    /// Points at a mobile or an item.
    #[track_caller]
    pub fn target(&mut self, serial: Serial) -> Heard {
        let TargetRequest { cursor, purpose, .. } = self.cursor();
        let at = self.world().locate(serial).unwrap_or_default();
        let graphic = self.world().item(serial).map(Item::graphic).unwrap_or_default();
        self.ask(TargetReply { kind: TargetKind::OBJECT, cursor, purpose, serial, at, graphic })
    }

    /// Points at a place.
    #[track_caller]
    pub fn target_ground(&mut self, at: Point) -> Heard {
        let (TargetRequest { cursor, purpose, .. }, kind) = (self.cursor(), TargetKind::GROUND);
        self.ask(TargetReply { kind, cursor, purpose, at, ..TargetReply::default() })
    }

    /// Puts the cursor away.
    #[track_caller]
    pub fn cancel_target(&mut self) -> Heard {
        self.ask(TargetReply::cancel(self.cursor().cursor))
    }

    /// The newest of its open gumps.
    #[track_caller]
    pub fn gump(&self) -> &Gump {
        self.world().gumps().last().expect("the player has no gump open")
    }

    /// Presses the button beside this text, leaving switches and fields as they were shown.
    #[track_caller]
    pub fn press(&mut self, label: &str) -> Heard {
        let gump = self.gump().clone();
        let Some(button) = gump.button_beside(label) else {
            panic!("no button beside {label:?} among {:?}", Vec::from_iter(gump.texts()))
        };
        let switches = gump.switches().filter_map(|(id, is_on)| is_on.then_some(id));
        self.answer_gump(button, &Vec::from_iter(switches), &Vec::from_iter(gump.fields()))
    }

    /// Presses this button, or closes the gump with 0. `switches` are the ones that are on, and
    /// `fields` has the id and the text of each field.
    #[track_caller]
    pub fn answer_gump(&mut self, button: u32, switches: &[u32], fields: &[(u16, &str)]) -> Heard {
        let (serial, gump) = (self.gump().serial, self.gump().id);
        let entries = fields.iter().map(|&(id, text)| GumpText { id, text: text.into() });
        let entries = Vec::from_iter(entries);
        let (switches, entries) = (switches.into(), entries[..].into());
        self.ask(GumpReply { serial, gump, button, switches, entries })
    }

    #[track_caller]
    fn cursor(&self) -> TargetRequest {
        self.world().cursor().expect("the player has no target cursor")
    }
}
