//! Damaged and outsized input.

use runewire_inspect::{Options, read_from};

use crate::pasted::logs;
use crate::shown;

#[test]
fn no_damage_to_a_log_makes_its_reader_panic() {
    let (mut random, mut options) = (fastrand::Rng::with_seed(1), Options::default());
    options.annotate = true;
    let pieces =
        ["\n", " ", "0", "f", "*\n", "é", "|", "{", "}", "0x", ":", "[", "]", "\n00000000  "];
    let mut records = 0;
    for log in logs().iter().cycle().take(4000) {
        let mut bytes = log.clone().into_bytes();
        for _ in 0..4 {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + random.usize(..9));
            bytes.splice(start..end, pieces[random.usize(..pieces.len())].bytes());
        }
        records += read_from(&bytes[..], &options)
            .flatten()
            .filter(|it| !it.to_string().is_empty())
            .count();
    }
    assert!(records > 4000);
}

#[test]
fn a_star_cannot_stand_for_more_than_the_limit() {
    let records = shown("00000000  1d 00 00 00 01  |.....|\n*\nffffffff\n", &Options::default());
    assert_eq!(records.len(), 2);
    assert!(records[1].contains("limit"), "{records:?}");
}

#[test]
fn only_so_many_stray_lines_are_named() {
    let records = shown("what now\n".repeat(1500) + "1d00000001", &Options::default());
    assert_eq!(
        records[1000..],
        ["error: 500 more lines are not hex", "server 0x1D RemoveEntity serial=1"]
    );
}
