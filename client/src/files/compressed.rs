//! The compression of `Cliloc.*` in newer clients, which ClassicUO calls BWT.
//!
//! After a header of four bytes, all is move-to-front coded. Under that lie 256 counts, one for
//! each byte value, and then a list of ranks for each value, the commonest first. A rank says how
//! many different values come before that value's next appearance.

use std::cmp::Reverse;

const HEADER: usize = 4;
const COUNTS: usize = 256 * 4;

/// The header is the length under a mask, and no file is so long as to change the mask's top byte.
pub(super) fn is_compressed(file: &[u8]) -> bool {
    file.get(HEADER - 1) == Some(&0x8E)
}

/// The result is never longer than the file.
pub(super) fn decompress(file: &[u8]) -> Option<Vec<u8>> {
    let coded = undo_move_to_front(file.get(HEADER..)?);
    let (counts, mut rest) = coded.split_at_checked(COUNTS)?;
    let counts = counts.as_chunks().0.iter().map(|&count| u32::from_le_bytes(count) as usize);
    let mut counts: Vec<(u8, usize)> = (0..=u8::MAX).zip(counts).filter(|it| it.1 > 0).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));

    // The values that are still to come, soonest first.
    let mut upcoming = vec![0; counts.len()];
    let mut ranks = [&[][..]; 256];
    for &(value, count) in &counts {
        let (&first, later) = rest.split_off(..count)?.split_first()?;
        *upcoming.get_mut(usize::from(first))? = value;
        ranks[usize::from(value)] = later;
    }
    let mut plain = Vec::new();
    while let Some(&value) = upcoming.first() {
        plain.push(value);
        match ranks[usize::from(value)].split_off_first() {
            Some(&rank) => upcoming.get_mut(..=usize::from(rank))?.rotate_left(1),
            None => _ = upcoming.remove(0),
        }
    }
    (plain.len() == counts.iter().map(|&(_, count)| count).sum()).then_some(plain)
}

fn undo_move_to_front(coded: &[u8]) -> Vec<u8> {
    let mut recent: Vec<u8> = (0..=u8::MAX).collect();
    let decode = |&position| {
        recent[..=usize::from(position)].rotate_right(1);
        recent[0]
    };
    coded.iter().map(decode).collect()
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(in crate::files) fn compress(plain: &[u8]) -> Vec<u8> {
        let (mut upcoming, mut ranks) = (Vec::new(), vec![Vec::new(); 256]);
        for &value in plain.iter().rev() {
            if let Some(rank) = upcoming.iter().position(|&other| other == value) {
                ranks[usize::from(upcoming.remove(rank))].push(rank as u8);
            }
            upcoming.insert(0, value);
        }
        for (rank, &value) in upcoming.iter().enumerate() {
            ranks[usize::from(value)].push(rank as u8);
        }
        let mut coded: Vec<u8> =
            ranks.iter().flat_map(|it| (it.len() as u32).to_le_bytes()).collect();
        ranks.sort_by_key(|list| Reverse(list.len()));
        coded.extend(ranks.iter().flat_map(|list| list.iter().rev()));
        // ClassicUO does not decode the last byte.
        coded.push(0);
        let mut recent: Vec<u8> = (0..=u8::MAX).collect();
        let positions = coded.into_iter().map(|value| {
            let position = recent.iter().position(|&other| other == value).unwrap();
            recent[..=position].rotate_right(1);
            position as u8
        });
        (plain.len() as u32 ^ 0x8E2C_9A3D).to_le_bytes().into_iter().chain(positions).collect()
    }

    #[test]
    fn a_file_that_classicuo_unpacks_gives_the_same_bytes() {
        let mut file =
            [&[0x3B, 0x9A, 0x2C, 0x8E][..], &[0; COUNTS], &[2, 0, 0, 2, 1, 2, 0]].concat();
        for (value, positions) in [(b'a', [3, 1]), (b'b', [2, 1]), (b'n', [3, 1])] {
            file[HEADER + 4 * usize::from(value)..][..2].copy_from_slice(&positions);
        }
        assert_eq!(decompress(&file).unwrap(), b"banana");
    }

    #[test]
    fn every_byte_value_comes_back() {
        let plain: Vec<u8> =
            (0..5000u32).map(|n| (n * n / 7 + n / 3) as u8).chain(0..=255).collect();
        assert_eq!(decompress(&compress(&plain)), Some(plain));
    }

    #[test]
    fn damage_never_gives_more_than_the_file_holds() {
        let sound = compress(b"the quick brown fox jumps over the lazy dog");
        for position in 0..sound.len() {
            let mut file = sound.clone();
            file[position] ^= 0x83;
            assert!(decompress(&file).is_none_or(|plain| plain.len() < file.len()));
            assert_eq!(decompress(&sound[..position]).is_some(), position == sound.len() - 1);
        }
    }
}
