//! The one item on a player's cursor.

use super::{Refusal, Verdict, accept};
use crate::intent::{DropTarget, Equip, Lift, PutDown};
use crate::packet::item::{DropItem, PickUpItem, WearItem};
use crate::wire::Serial;

#[derive(Clone, Debug, Default)]
pub(super) struct Hand {
    pub(super) held: Option<Serial>,
}

impl Hand {
    pub(super) fn lift<'b>(&mut self, PickUpItem { item, amount }: PickUpItem) -> Verdict<'b> {
        if self.held.is_some() {
            return Err(Refusal::HandFull { item });
        }
        self.held = Some(item);
        accept(Lift { item, amount })
    }

    pub(super) fn put_down<'b>(
        &mut self,
        DropItem { item, at, into, .. }: DropItem,
    ) -> Verdict<'b> {
        self.release(item)?;
        let on = if into.is_item() {
            DropTarget::Item {
                item: into,
                spot: Some((at.x, at.y)).filter(|spot| *spot != (u16::MAX, u16::MAX)),
            }
        } else if into.is_mobile() {
            DropTarget::Mobile(into)
        } else {
            DropTarget::Ground(at)
        };
        accept(PutDown { item, on })
    }

    pub(super) fn equip<'b>(&mut self, WearItem { item, mobile, .. }: WearItem) -> Verdict<'b> {
        self.release(item)?;
        accept(Equip { item, mobile })
    }

    fn release(&mut self, item: Serial) -> Result<(), Refusal> {
        self.held.take_if(|held| *held == item).map(drop).ok_or(Refusal::NotHeld { item })
    }
}
