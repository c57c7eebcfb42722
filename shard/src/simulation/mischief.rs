//! What a hostile client sends, at any point of a login or a game. It knows every serial.

use runewire_core::packet::item::{DoubleClick, DropItem, PickUpItem, WearItem};
use runewire_core::packet::{Side, descriptors};
use runewire_core::wire::{Layer, Point, Serial};

use super::Random;
use super::link::Link;
use crate::World;

pub(super) fn make(link: &mut Link, world: &World, random: &mut Random) {
    let mut serials = Vec::from_iter(world.serials_in_use().chain([Serial::NONE, Serial::WORLD]));
    serials.sort_unstable();
    let (item, other) = (random.among(&serials), random.among(&serials));
    let mut frame = random.pick(&link.recent).cloned().unwrap_or_else(|| vec![0x73, 0]);
    match random.below(40) {
        0 => frame = (0..=random.below(40)).map(|_| random.bits() as u8).collect(),
        1 => frame.truncate(random.below(frame.len())),
        2 => frame = frame.repeat(random.below(150)),
        3..10 => {
            let kinds = descriptors().filter(|kind| kind.side() == Side::Client);
            let (kind, caps) =
                (random.pick(kinds).unwrap(), link.session.connection().version().capabilities());
            frame = runewire_samples::bytes(kind, caps, random.bits());
            // Where most packets have a serial, after their opcode or their length.
            if let Some(field) =
                frame.get_mut(random.among(&[3, 4])..).and_then(|f| f.first_chunk_mut())
            {
                *field = item.0.to_be_bytes();
            }
        }
        10..18 => {
            let index = random.below(frame.len());
            let any = random.bits() as u8;
            frame[index] = random.among(&[0, 1, 0x7F, 0x80, 0xFF, any]);
        }
        18..24 => {
            let is_item = |bytes: &[u8]| bytes[0] == 0x40 && bytes[2..] != [0, 0];
            let fields = frame.windows(4).enumerate().filter(|(_, bytes)| is_item(bytes));
            if let Some((start, _)) = random.pick(fields) {
                frame[start..start + 4].copy_from_slice(&item.0.to_be_bytes());
            }
        }
        24..28 => {
            return link.send(PickUpItem { item, amount: random.among(&[0, 1, 999, u16::MAX]) });
        }
        28..32 => {
            let at = random.among(&[
                link.session.connection().position(),
                Point::new(u16::MAX, u16::MAX, -128),
            ]);
            let item = link.recent.iter().find_map(|frame| lifted(frame)).unwrap_or(item);
            return match random.one_in(4) {
                true => {
                    link.send(WearItem { item, layer: Layer(random.bits() as u8), mobile: other })
                }
                false => link.send(DropItem { item, at, into: other, slot: 0 }),
            };
        }
        32..34 => return link.send(DoubleClick { serial: item }),
        // Unchanged, which is a repeated reply or a packet out of turn.
        _ => {}
    }
    link.send_frame(&frame);
}

fn lifted(frame: &[u8]) -> Option<Serial> {
    let serial = frame.strip_prefix(&[PickUpItem::OPCODE.0])?.first_chunk()?;
    Some(Serial(u32::from_be_bytes(*serial)))
}
