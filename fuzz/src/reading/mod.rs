//! Files that `decode` is given: they read the same however a pipe cuts them, and can be shown.
//!
//! The input is a byte of flags, a size to cut by, and the file.

pub mod reassembly;
mod transcript;

use std::io::{self, Read};

use runewire_core::packet::Side;
use runewire_inspect::{Options, Record, Secrets, read_from};

use self::transcript::{LINKS, Transcript};
use crate::input::Input;

/// One log of each shape, with a line of `%` between them.
const LOGS: &str = include_str!("logs.txt");

/// Gives at most so many bytes at a time.
struct Pipe<'a>(&'a [u8], usize);

impl Read for Pipe<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let room = out.len().min(self.1);
        self.0.read(&mut out[..room])
    }
}

/// Checks one input.
pub fn check(input: &[u8]) {
    records(input);
}

/// What is found in it.
pub fn records(input: &[u8]) -> Vec<Record> {
    let mut input = Input(input);
    let [flags, crumb] = input.array();
    let mut options = Options::default();
    options.from = [None, None, Some(Side::Client), Some(Side::Server)][usize::from(flags & 3)];
    options.annotate = flags & 4 != 0;
    options.secrets = if flags & 8 != 0 { Secrets::Revealed } else { Secrets::Hidden };

    let [whole, crumbled] = [usize::MAX, usize::from(crumb) + 1]
        .map(|size| Vec::from_iter(read_from(Pipe(input.0, size), &options).map(Result::ok)));
    assert_eq!(whole, crumbled);
    assert!(whole.iter().rev().skip(1).all(Option::is_some), "an error is the last item");
    let records = Vec::from_iter(whole.into_iter().flatten());
    for record in &records {
        assert!(!record.to_string().is_empty());
        serde_json::to_string(record).expect("a record has a JSON form");
    }
    records
}

fn seed(number: usize, file: &[u8]) -> Vec<u8> {
    [&[number as u8 % 4 * 4, 30], file].concat()
}

/// Every shape of log, also as a forum quotes it and as PowerShell saves it, and recordings.
pub fn log_seeds() -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for log in LOGS.split("%\n") {
        let quoted = String::from_iter(log.lines().map(|line| format!("> {line}\r\n")));
        let wide = format!("\u{FEFF}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        files.extend([log.into(), quoted.replace("->", "-&gt;").into_bytes(), wide]);
    }
    files.extend([false, true].map(|is_encrypted| Transcript::new(is_encrypted).recording()));
    files.iter().enumerate().map(|(number, file)| seed(number, file)).collect()
}

/// A real pcapng, and a pcap of each kind of link, in clear and encrypted.
pub fn capture_seeds() -> Vec<Vec<u8>> {
    let mut files = vec![include_bytes!("../../../tests/inspect/loopback.pcapng").to_vec()];
    for (link, is_encrypted) in LINKS.into_iter().zip([false, true].into_iter().cycle()) {
        files.push(Transcript::new(is_encrypted).capture(link, [1, 2], []).finished());
    }
    files.iter().enumerate().map(|(number, file)| seed(number, file)).collect()
}
