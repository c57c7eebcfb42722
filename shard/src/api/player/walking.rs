//! A player's own steps.

use runewire_core::intent::Step;
use runewire_core::packet::movement::{MoveAck, MoveReject};
use runewire_core::wire::{Facet, Point};

use super::Player;
use crate::api::movement::without_stray_bits;
use crate::world::{Gait, Position};

impl Player<'_> {
    /// Answers a step by taking it, or if the way is barred by rejecting it. It allocates nothing.
    #[inline]
    pub fn take_step(&mut self, &Step { direction, sequence, is_turn, .. }: &Step) {
        let (serial, mobile) = (self.serial, self.mobile());
        let to = match is_turn {
            true => Some(Position { direction: without_stray_bits(direction), ..mobile.position }),
            false => self.after_step(serial, direction),
        };
        let Some(to) = to else { return self.reject_step(sequence) };
        self.send(MoveAck { sequence, notoriety: mobile.notoriety });
        self.change(|world| world.move_mobile(serial, to, Gait::OwnStep));
    }

    /// Answers a step by putting the client back where the player is.
    pub fn reject_step(&mut self, sequence: u8) {
        let Position { at, direction, .. } = self.position();
        self.send(MoveReject { sequence, at, direction });
    }

    /// Moves the player at once, to the height nearest `to` that it can stand at. It is false, and
    /// nothing happens, if there is none.
    pub fn teleport(&mut self, facet: Facet, to: Point) -> bool {
        self.client.teleport_mobile(self.serial, facet, to).is_ok()
    }
}
