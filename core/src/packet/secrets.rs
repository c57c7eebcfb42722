//! Keeping passwords and keys out of logs and recordings.

use super::Side;
use core::ops::Range;

/// Overwrites the passwords and keys in one packet from `side`, so that it can be logged or kept.
///
/// The packet may be cut short or malformed. A sound one still parses afterwards.
///
/// ```
/// use runewire_core::packet::{Side, blank_secrets};
///
/// let mut redirect = [0x8C, 127, 0, 0, 1, 0x0A, 0x21, 0xDE, 0xAD, 0xBE, 0xEF];
/// blank_secrets(Side::Server, &mut redirect);
/// assert_eq!(redirect[7..], [0; 4]);
/// ```
pub fn blank_secrets(side: Side, frame: &mut [u8]) {
    const END: usize = usize::MAX;
    match (side, &*frame) {
        (Side::Client, [0x80, ..]) => blank(frame, 31..61),
        (Side::Client, [0x83, ..]) => blank(frame, 1..31),
        (Side::Client, [0x91, ..]) => {
            blank(frame, 1..5);
            blank(frame, 35..END);
        }
        (Side::Client, [0xB3, _, _, _, _, _, _, 0, action, ..]) => {
            blank_chat_password(*action, frame[9..].as_chunks_mut().0);
        }
        // A second form of the account login, which has no type here.
        (Side::Client, [0xCF, ..]) => blank(frame, 31..END),
        (Side::Client, [0xF1, _, _, 0x02, ..]) => blank(frame, 34..END),
        (Side::Server, [0x8C, ..]) => blank(frame, 7..END),
        _ => {}
    }
}

fn blank(frame: &mut [u8], secret: Range<usize>) {
    frame.iter_mut().take(secret.end).skip(secret.start).for_each(|byte| *byte = 0);
}

/// Blanks what follows the channel's name.
fn blank_chat_password(action: u8, text: &mut [[u8; 2]]) {
    let after = |from: usize, mark: u8| {
        text[from..].iter().position(|&unit| unit == [0, mark]).map(|found| from + found + 1)
    };
    let start = match action {
        0x41 => Some(0),
        0x62 if text.first() == Some(&[0, b'"']) => after(1, b'"').or_else(|| after(1, b' ')),
        0x62 => after(0, b' '),
        0x63 => after(0, b'{'),
        _ => None,
    };
    if let Some(start) = start {
        text[start..].fill([0, 0]);
    }
}
