//! A static library with no allocator. It fails to build if `runewire-core`, or anything that it
//! depends on, links `alloc` or `std`.

#![no_std]

use runewire_core::Instant;
use runewire_core::connection::{Config, Connection, Received};

/// Reads what a new connection would read of `input`, and gives the length of its farewell.
#[unsafe(no_mangle)]
pub extern "C" fn runewire_turn_away(input: &mut [u8; 128], out: &mut [u8; 128]) -> usize {
    let (now, mut read) = (Instant::START, 0);
    let mut connection = Connection::new(now, Config::default());
    while let Ok(Received::Frame { bytes, .. }) = connection.receive(now, &mut input[read..]) {
        read += bytes.len();
    }
    let sent = connection.farewell().and_then(|packet| connection.send(now, packet, out).ok());
    sent.map_or(0, <[u8]>::len)
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
