//! Parsing, writing and compressing the packets of ordinary play.

#[path = "codec/mix.rs"]
mod mix;
#[path = "codec/work.rs"]
mod work;

use std::collections::HashMap;
use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, SamplingMode, Throughput};
use runewire_core::Capabilities;
use runewire_core::packet::{ServerPacket, Side};
use runewire_core::stream::huffman::max_compressed_len;

use crate::mix::PACKETS;

fn main() {
    let corpus =
        std::env::var_os("RUNEWIRE_ORACLE").map(|oracle| Path::new(&oracle).join("corpus"));
    match &corpus {
        Some(corpus) => println!("codec: {PACKETS} packets drawn from {}", corpus.display()),
        None => println!("codec: {PACKETS} made-up packets, since RUNEWIRE_ORACLE is not set"),
    }
    let [client, server] =
        [Side::Client, Side::Server].map(|side| mix::draw(side, corpus.as_deref()));
    let (upstream, downstream) = (client.concat(), server.concat());
    let caps = black_box(Capabilities::MODERN);
    let frames: Vec<&[u8]> = server.iter().map(Vec::as_slice).collect();
    // Equal packets share a value, so that writing is timed and not the memory that holds them.
    let values: HashMap<_, _> =
        frames.iter().map(|frame| (frame, ServerPacket::try_parse(frame, caps).unwrap())).collect();
    let packets: Vec<_> = frames.iter().map(|frame| &values[frame]).collect();
    let mut out = vec![0; max_compressed_len(downstream.len() + PACKETS)];
    let length = work::compress(&frames, &mut out);
    let compressed = out[..length].to_vec();

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("codec");
    group.sampling_mode(SamplingMode::Flat);
    let mut time = |name: &str, throughput, expected, work: &mut dyn FnMut() -> usize| {
        assert_eq!(work(), expected, "{name} left work undone");
        group.throughput(throughput).bench_function(name, |bencher| bencher.iter(&mut *work));
    };
    let each = || Throughput::Elements(PACKETS as u64);
    let plain = || Throughput::BytesDecimal(downstream.len() as u64);
    time("parse/client", each(), PACKETS, &mut || work::parse_client(&upstream, caps));
    time("parse/server", each(), PACKETS, &mut || work::parse_server(&downstream, caps));
    time("write/server", each(), downstream.len(), &mut || work::write(&packets, caps, &mut out));
    time("compress", plain(), compressed.len(), &mut || work::compress(&frames, &mut out));
    time("decompress", plain(), downstream.len(), &mut || work::decompress(&compressed, &mut out));
    group.finish();
    criterion.final_summary();
}
