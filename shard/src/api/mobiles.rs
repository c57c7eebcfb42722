//! Making, changing and removing mobiles, and having them speak and gesture.

use std::sync::Arc;

use runewire_core::packet::ServerPacket;
use runewire_core::packet::combat::{Damage, DeathAnimation};
use runewire_core::packet::effect::Animation;
use runewire_core::packet::speech::{SpeechKind, UnicodeMessage};
use runewire_core::wire::{Direction, Facet, Hue, Layer, Point, Serial};

use super::Context;
use super::context::fitted;
use crate::kinds::MobileKind;
use crate::view::{GREY, short_name};
use crate::world::{Misfit, Mobile, Place, Position};

/// One of a body's animations. The numbers differ between people, animals and monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion(pub u16);

impl Motion {
    /// A monster strikes.
    pub const MONSTER_ATTACK: Self = Self(4);
    /// An animal bites or kicks.
    pub const ANIMAL_ATTACK: Self = Self(5);
    /// A person slashes with one hand.
    pub const SLASH: Self = Self(9);
    /// A person casts a spell at something.
    pub const CAST: Self = Self(16);
    /// A person is hit.
    pub const FLINCH: Self = Self(20);
    /// A person punches.
    pub const PUNCH: Self = Self(31);
    /// A person bows.
    pub const BOW: Self = Self(32);
    /// A person salutes.
    pub const SALUTE: Self = Self(33);
}

impl Context<'_> {
    /// A mobile kind, by its key in any letter case.
    pub fn mobile_kind(&self, key: &str) -> Option<&Arc<MobileKind>> {
        self.shard.kinds.mobile(key)
    }

    /// Every mobile kind, by key.
    pub fn mobile_kinds(&self) -> impl Iterator<Item = &Arc<MobileKind>> {
        self.shard.kinds.mobiles()
    }

    /// Makes a creature of a kind, with what it wears and carries, at the height nearest `at` that
    /// it can stand at.
    pub fn create_mobile(&mut self, kind: &str, facet: Facet, at: Point) -> Result<Serial, Misfit> {
        let kind = self.mobile_kind(kind).ok_or(Misfit::Missing)?.clone();
        let position =
            Position { facet, at: self.footing(facet, at)?, direction: Direction::SOUTH };
        let serial = self.change(|world| {
            let serial = world.next_mobile_serial().ok_or(Misfit::NoSerial)?;
            world.add_mobile(Mobile::of_kind(serial, &kind, position));
            Ok(serial)
        })?;
        let outcome = self.equip_from(&kind, serial);
        self.change(|world| match outcome {
            Ok(()) => world.appear(serial),
            Err(_) => world.remove_mobile(serial),
        });
        outcome.map(|()| serial)
    }

    /// Removes a creature for good, with its data and all that it has. It is false, and nothing
    /// happens, for a character.
    pub fn remove_mobile(&mut self, creature: Serial) -> bool {
        let is_creature = self.world().mobile(creature).is_some_and(|m| m.kind().is_some());
        if is_creature {
            self.change(|world| world.remove_mobile(creature));
        }
        is_creature
    }

    /// Changes a creature or a character, online or not, and gives it as it then is. Edits to its
    /// serial and position are ignored: to move it, step or teleport it.
    pub fn change_mobile(
        &mut self,
        mobile: Serial,
        edit: impl FnOnce(&mut Mobile),
    ) -> Result<&Mobile, Misfit> {
        self.change(|world| world.edit_mobile(mobile, edit));
        self.world().mobile(mobile).ok_or(Misfit::Missing)
    }

    /// Makes an item of a kind on a mobile's body, on the kind's layer.
    pub fn wear(&mut self, mobile: Serial, kind: &str) -> Result<Serial, Misfit> {
        let layer =
            self.item_kind(kind).ok_or(Misfit::Missing)?.layer.ok_or(Misfit::NotWearable)?;
        self.create_item(kind, 1, Place::Worn { mobile, layer })
    }

    /// What a mobile has on a layer, which is made of this kind if the layer is free.
    pub fn worn_or_new(
        &mut self,
        mobile: Serial,
        layer: Layer,
        kind: &str,
    ) -> Result<Serial, Misfit> {
        match self.world().worn(mobile, layer) {
            Some(worn) => Ok(worn.serial),
            None => self.create_item(kind, 1, Place::Worn { mobile, layer }),
        }
    }

    /// Has a mobile say something, which those within 15 tiles hear.
    pub fn say(&mut self, mobile: Serial, text: &str) {
        self.say_as(mobile, SpeechKind::SAY, GREY, text);
    }

    /// The same in another manner or colour. A whisper carries 1 tile and a yell 18.
    pub fn say_as(&mut self, mobile: Serial, kind: SpeechKind, hue: Hue, text: &str) {
        self.utter(mobile, UnicodeMessage { kind, hue, text: fitted(text), ..Default::default() });
    }

    /// Plays an animation of a mobile, once.
    pub fn animate(&mut self, mobile: Serial, Motion(action): Motion) {
        let animation =
            Animation { serial: mobile, action, frame_count: 5, ..Animation::default() };
        self.send_to_those_who_see(mobile, animation);
    }

    /// Shows a number above a mobile. It takes no hit points.
    pub fn show_damage(&mut self, mobile: Serial, amount: u16) {
        self.send_to_those_who_see(mobile, Damage { serial: mobile, amount });
    }

    /// Shows a creature falling dead, and [removes](Self::remove_mobile) it. It leaves no corpse.
    pub fn slay(&mut self, creature: Serial) -> bool {
        if self.world().mobile(creature).is_some_and(|mobile| mobile.kind().is_some()) {
            let death = DeathAnimation { serial: creature, corpse: Serial::NONE, running: false };
            self.send_to_those_who_see(creature, death);
        }
        self.remove_mobile(creature)
    }

    /// Sends a packet to every player that sees a mobile, its own included.
    pub fn send_to_those_who_see<'p>(
        &mut self,
        mobile: Serial,
        packet: impl Into<ServerPacket<'p>>,
    ) {
        if let Some(mobile) = self.shard.world.mobile(mobile).filter(|mobile| mobile.is_present()) {
            self.network
                .broadcast(self.shard.view.sight.seeing(mobile).map(|viewer| viewer.id), packet);
        }
    }

    /// Fills in who speaks.
    pub(super) fn utter(&mut self, serial: Serial, words: UnicodeMessage<'_>) {
        let Some(speaker) = self.shard.world.mobile(serial).filter(|m| m.is_present()) else {
            return;
        };
        let range = match words.kind {
            SpeechKind::WHISPER => 1,
            SpeechKind::YELL => 18,
            _ => 15,
        };
        let hearers =
            self.shard.view.sight.near(speaker.position.facet, speaker.position.at, range);
        let words =
            UnicodeMessage { serial, body: speaker.body, name: short_name(speaker), ..words };
        self.network.broadcast(hearers.map(|viewer| viewer.id), words);
    }

    fn equip_from(&mut self, kind: &MobileKind, mobile: Serial) -> Result<(), Misfit> {
        kind.wears.iter().try_for_each(|worn| self.wear(mobile, worn).map(drop))?;
        kind.carries.iter().try_for_each(|(carried, amount)| self.give_to(mobile, carried, *amount))
    }
}
