//! The library, with no command around it.

mod encode;
mod every_packet;
mod hostile;
mod pasted;

use runewire_inspect::{Options, read_from};

/// Each record of `input`, as `decode` prints it.
fn shown(input: impl AsRef<[u8]>, options: &Options) -> Vec<String> {
    read_from(input.as_ref(), options).map(|record| record.unwrap().to_string()).collect()
}
