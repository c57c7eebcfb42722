//! What holds of every packet in every layout.

use std::collections::HashSet;

use runewire_core::packet::{Descriptor, Length, Side, descriptors, sample, second_forms};
use runewire_core::{Capabilities, ClientVersion};
use runewire_inspect::{Layout, Options, Secrets, encode, read_from};
use runewire_samples::{Arena, Sampler, VERSIONS, to_bytes};

fn every_layout() -> impl Iterator<Item = (&'static Descriptor, ClientVersion)> {
    descriptors().chain(second_forms()).flat_map(|packet| VERSIONS.map(|version| (packet, version)))
}

fn sample_of(packet: &Descriptor, caps: Capabilities, seed: u64) -> Vec<u8> {
    let arena = Arena::new();
    match sample::client_named(packet.name(), &mut Sampler::new(&arena, caps, seed)) {
        Some(sample) => to_bytes(&sample, caps).unwrap(),
        None => runewire_samples::bytes(packet, caps, seed),
    }
}

#[test]
fn what_is_decoded_encodes_to_the_same_bytes_and_is_annotated_as_its_layout_says() {
    for (index, (packet, version)) in (0..).zip(every_layout()) {
        // The zlib blocks of samples are noise.
        if packet.side() == Side::Server && [0xD8, 0xDD].contains(&packet.opcode().0) {
            continue;
        }
        let layout = Layout::of(packet, version);
        let rows = Vec::from_iter(layout.forms.iter().flat_map(|form| &form.fields));
        let mut options = Options::default();
        (options.from, options.client_version) = (Some(packet.side()), Some(version));
        (options.secrets, options.annotate) = (Secrets::Revealed, true);
        for seed in 0..2 + 2 * layout.forms.len() as u64 {
            let bytes = sample_of(packet, version.into(), 1000 * index + seed);
            let line = hex::encode(&bytes);
            let record = read_from(line.as_bytes(), &options).next().unwrap().unwrap();
            assert_eq!(record.fault(), None, "{line}");
            let decoded = record.packet().unwrap();
            assert_eq!(encode(decoded.name(), decoded.fields(), None, version), Ok(bytes.clone()));

            let covered = record.annotations().iter().flat_map(|it| it.bytes.iter().copied());
            assert_eq!(Vec::from_iter(covered), bytes, "{record}");
            // Beyond the kind that suits a client, a status has its fields elsewhere.
            let is_regular =
                layout.forms[0].subcommand.is_empty() && packet.name() != "MobileStatus";
            for it in record
                .annotations()
                .iter()
                .filter(|it| is_regular && !it.field.contains(['(', '[']))
            {
                let row = rows
                    .iter()
                    .find(|row| row.name == it.field)
                    .unwrap_or_else(|| panic!("{record}"));
                let is_placed = row.optional || row.offset.is_none_or(|offset| offset == it.offset);
                let is_sized =
                    row.kind.contains("List") || row.size.is_none_or(|size| size == it.bytes.len());
                assert!(is_placed && is_sized, "{row:?} in {record}");
            }
        }
    }
}

#[test]
fn every_form_of_every_layout_is_whole() {
    for (packet, version) in every_layout() {
        let (name, layout) = (packet.name(), Layout::of(packet, version));
        let subcommands = HashSet::<_>::from_iter(layout.forms.iter().map(|form| &form.subcommand));
        assert_eq!(subcommands.len(), layout.forms.len(), "{name}");
        for form in &layout.forms {
            assert_eq!(form.fields.first().map(|it| &*it.name), Some("(opcode)"), "{name}");
            let is_open_ended = |kind: &str| kind.contains("Text as Terminated") || kind == "Bytes";
            assert!(
                !form.fields.iter().any(|it| is_open_ended(&it.kind) && it.size.is_some()),
                "{name}"
            );
        }
        let fields = &layout.forms[0].fields;
        if let (Length::Fixed(length), false) =
            (packet.length(version.into()), fields.iter().any(|it| it.name.contains('[')))
        {
            assert_eq!(
                fields.iter().map(|it| it.size).sum::<Option<_>>(),
                Some(usize::from(length)),
                "{name}"
            );
        }
    }
}
