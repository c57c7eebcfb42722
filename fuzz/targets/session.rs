#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| runewire_fuzz::session::check(input));
