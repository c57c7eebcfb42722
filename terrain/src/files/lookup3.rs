//! Bob Jenkins' `hashlittle2` with zero seeds.

pub(super) fn lookup3(key: &[u8]) -> u64 {
    let mut state = [0xDEAD_BEEF_u32.wrapping_add(key.len() as u32); 3];
    let mut chunks = key.chunks(12).peekable();
    while let Some(chunk) = chunks.next() {
        for (index, &byte) in chunk.iter().enumerate() {
            state[index / 4] = state[index / 4].wrapping_add(u32::from(byte) << (index % 4 * 8));
        }
        if chunks.peek().is_some() { mix(&mut state) } else { finish(&mut state) }
    }
    u64::from(state[1]) << 32 | u64::from(state[2])
}

fn mix(state: &mut [u32; 3]) {
    for (round, bits) in [4, 6, 8, 16, 19, 4].into_iter().enumerate() {
        let [a, b, c] = [round % 3, (round + 1) % 3, (round + 2) % 3];
        state[a] = state[a].wrapping_sub(state[c]) ^ state[c].rotate_left(bits);
        state[c] = state[c].wrapping_add(state[b]);
    }
}

fn finish(state: &mut [u32; 3]) {
    for (round, bits) in [14, 11, 25, 16, 4, 14, 24].into_iter().enumerate() {
        let (source, target) = (state[(round + 1) % 3], &mut state[(round + 2) % 3]);
        *target = (*target ^ source).wrapping_sub(source.rotate_left(bits));
    }
}
