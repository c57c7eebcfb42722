//! Bytes from real clients and servers, found through `RUNEWIRE_ORACLE`.

use std::collections::BTreeMap;
use std::fs;

use runewire_samples::oracle;
use serde_json::Value;

use crate::command::{column, run};

/// Every number and text within `value`, with booleans as numbers.
fn leaves(value: &Value) -> Vec<Value> {
    match value {
        Value::Object(fields) => fields.values().flat_map(leaves).collect(),
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Bool(flag) => vec![u8::from(*flag).into()],
        leaf => vec![leaf.clone()],
    }
}

/// Core's own tests match fields by name. Here each value must come out of the command.
fn fault_in(vector: &Value, shown: &Value) -> Option<String> {
    if vector["peer_bug"] == true
        || ["malformed", "disputed"].iter().any(|it| vector["oddity"] == *it)
    {
        return None;
    }
    let is_exact = vector["note"].is_null() && vector["oddity"].is_null();
    if shown["opcode"] != vector["opcode"] || is_exact && shown["hex"] != vector["hex"] {
        return Some(shown.to_string());
    }
    let ours = leaves(&shown["fields"]);
    // The vectors name a new character's race, which on the wire is part of a number.
    let fields = vector["fields"].as_object().unwrap().iter();
    let mut stated = fields.filter(|(name, value)| !(*name == "race" && value.is_string()));
    let (name, _) = stated.find(|(_, value)| !leaves(value).iter().all(|it| ours.contains(it)))?;
    Some(format!("`{name}` is not in {shown}"))
}

#[test]
fn every_vector_decodes_to_its_values_and_its_bytes() {
    let Some(folder) = oracle("vectors") else { return };
    let mut batches = BTreeMap::<_, Vec<Value>>::new();
    for from in ["client", "server"] {
        for line in fs::read_to_string(folder.join(format!("{from}.jsonl"))).unwrap().lines() {
            let vector: Value = serde_json::from_str(line).unwrap();
            let version = vector["client_version"].as_str().unwrap();
            let args = format!("decode --json --reveal --from {from} --client-version {version}");
            // A bare seed is no packet.
            if !vector["opcode"].is_null() {
                batches.entry(args).or_default().push(vector);
            }
        }
    }
    let mut faults = Vec::new();
    for (args, vectors) in &batches {
        let shown = run(args, column(vectors, "hex").join("\n")).objects();
        assert_eq!(shown.len(), vectors.len(), "{args}");
        faults.extend(vectors.iter().zip(&shown).filter_map(|(vector, shown)| {
            Some(format!("{}: {}", vector["name"], fault_in(vector, shown)?))
        }));
    }
    assert!(!batches.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_packet_of_every_recording_parses() {
    let Some(folder) = oracle("captures") else { return };
    let mut decoded = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            let packets = run("decode --json --reveal", fs::read(&path).unwrap()).clean();
            assert!(column(&packets, "name").contains(&"LoginComplete"), "{path:?}");
            decoded.insert(path.file_stem().unwrap().to_string_lossy().into_owned(), packets);
        }
    }
    for from in ["client", "server"] {
        let [encrypted, plain] = ["servuo-encrypted", "servuo-encrypted-plaintext"].map(|name| {
            let sent = decoded[name].iter().filter(|packet| packet["from"] == from);
            Vec::from_iter(sent.map(|packet| (&packet["fields"], &packet["hex"])))
        });
        assert_eq!(encrypted, plain);
    }
}
