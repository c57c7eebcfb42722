//! What a door's graphic says of it.

use runewire_core::wire::{Graphic, Point, Sound};

/// The sounds of opening and of closing.
type Sounds = (Sound, Sound);

const METAL: Sounds = (Sound(0xEC), Sound(0xF3));
const LIGHT: Sounds = (Sound(0xEB), Sound(0xF2));
const WOOD: Sounds = (Sound(0xEA), Sound(0xF1));
const STONE: Sounds = (Sound(0xED), Sound(0xF4));

/// The first graphic of each style, which has a closed and an open one for each of eight hangings.
const STYLES: [(u16, Sounds); 19] = [
    (0x00E8, STONE),
    (0x0314, STONE),
    (0x0324, STONE),
    (0x0334, STONE),
    (0x0344, STONE),
    (0x0354, STONE),
    (0x0675, METAL),
    (0x0685, METAL),
    (0x0695, LIGHT),
    (0x06A5, WOOD),
    (0x06B5, WOOD),
    (0x06C5, METAL),
    (0x06D5, WOOD),
    (0x06E5, WOOD),
    (0x0824, METAL),
    (0x0839, LIGHT),
    (0x084C, METAL),
    (0x0866, LIGHT),
    (0x1FED, METAL),
];

/// How far east and south a door goes as it opens, by its hanging.
const SWINGS: [(i16, i16); 8] =
    [(-1, 1), (1, 1), (-1, 0), (1, -1), (1, 1), (1, -1), (0, 0), (0, -1)];

/// The graphic of a door or a gate, which says how it hangs and whether it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoorArt {
    first: u16,
    index: u16,
    sounds: Sounds,
}

impl DoorArt {
    /// `None` if the graphic is of no door that is known.
    pub fn of(graphic: Graphic) -> Option<Self> {
        STYLES.into_iter().find_map(|(first, sounds)| {
            let index = graphic.0.checked_sub(first)?;
            (usize::from(index) < 2 * SWINGS.len()).then_some(Self { first, index, sounds })
        })
    }

    /// The graphic.
    pub fn graphic(self) -> Graphic {
        Graphic(self.first + self.index)
    }

    /// Whether it shows an open door.
    pub fn is_open(self) -> bool {
        self.index % 2 == 1
    }

    /// The art and the spot of a door at `at`, once it is open or closed.
    pub fn swung(self, at: Point, is_open: bool) -> (Self, Point) {
        let (east, south) = self.swing();
        let way = i16::from(is_open) - i16::from(self.is_open());
        let (x, y) = (at.x.wrapping_add_signed(east * way), at.y.wrapping_add_signed(south * way));
        (Self { index: self.index & !1 | u16::from(is_open), ..self }, Point { x, y, ..at })
    }

    /// The sound of swinging to this position.
    pub fn sound(self) -> Sound {
        if self.is_open() { self.sounds.0 } else { self.sounds.1 }
    }

    /// One hanging opens without leaving its tile, and so must let walkers by there.
    pub(crate) fn is_open_in_its_doorway(self) -> bool {
        self.is_open() && self.swing() == (0, 0)
    }

    fn swing(self) -> (i16, i16) {
        SWINGS[usize::from(self.index / 2)]
    }
}
