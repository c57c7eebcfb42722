//! Bytes from real clients and servers, found through `RUNEWIRE_ORACLE`.

use std::collections::BTreeMap;
use std::fs;

use runewire_samples::oracle;
use serde_json::{Value, json};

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
    let is_sound = shown["opcode"] == vector["opcode"] && shown["error"].is_null();
    if !is_sound || is_exact && shown["hex"] != vector["hex"] {
        return Some(shown.to_string());
    }
    let ours = leaves(&shown["fields"]);
    // The vectors name a new character's race, which on the wire is part of a number.
    let fields = vector["fields"].as_object().unwrap().iter();
    let mut stated = fields.filter(|(name, value)| !(*name == "race" && value.is_string()));
    let (name, _) = stated.find(|(_, value)| !leaves(value).iter().all(|it| ours.contains(it)))?;
    Some(format!("`{name}` is not in {shown}"))
}

/// The vectors, by the flags that give their side and version.
fn batches() -> Option<BTreeMap<String, Vec<Value>>> {
    let folder = oracle("vectors")?;
    let mut batches = BTreeMap::<_, Vec<Value>>::new();
    for from in ["client", "server"] {
        for line in fs::read_to_string(folder.join(format!("{from}.jsonl"))).unwrap().lines() {
            let vector: Value = serde_json::from_str(line).unwrap();
            let version = vector["client_version"].as_str().unwrap();
            let args = format!("--from {from} --client-version {version}");
            // A bare seed is no packet.
            if !vector["opcode"].is_null() {
                batches.entry(args).or_default().push(vector);
            }
        }
    }
    Some(batches)
}

fn decoded(args: &str, vectors: &[Value]) -> Vec<Value> {
    let input = column(vectors, "hex").join("\n");
    let shown = run(&format!("decode --json --reveal {args}"), input).objects();
    assert_eq!(shown.len(), vectors.len(), "{args}");
    shown
}

#[test]
fn every_vector_decodes_to_its_values_and_its_bytes() {
    let Some(batches) = batches() else { return };
    let mut faults = Vec::new();
    for (args, vectors) in &batches {
        let shown = decoded(args, vectors);
        faults.extend(vectors.iter().zip(&shown).filter_map(|(vector, shown)| {
            Some(format!("{}: {}", vector["name"], fault_in(vector, shown)?))
        }));
    }
    assert!(!batches.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_vector_encodes_from_its_name_and_fields_to_the_bytes_that_decode_writes() {
    let Some(batches) = batches() else { return };
    let mut exact = 0;
    for (args, vectors) in &batches {
        let shown = decoded(args, vectors);
        let parsed = vectors.iter().zip(&shown).filter(|(_, it)| it["fields"].is_object());
        let lines =
            parsed.clone().map(|(_, it)| json!({"name": it["name"], "fields": it["fields"]}));
        let ran =
            run(&format!("encode {args}"), String::from_iter(lines.map(|it| format!("{it}\n"))));
        assert!(ran.succeeded, "{args}: {}", ran.stderr);
        assert_eq!(ran.stdout.lines().count(), parsed.clone().count());
        for ((vector, shown), encoded) in parsed.zip(ran.stdout.lines()) {
            assert_eq!(encoded, shown["hex"], "{}", vector["name"]);
            exact += usize::from(encoded == vector["hex"]);
        }
    }
    println!("{exact} vectors came back as they were");
    assert!(exact > 1000);
}

#[test]
fn every_input_from_the_field_gives_what_is_expected_of_it() {
    let Some(folder) = oracle("field") else { return };
    let cases = fs::read_to_string(folder.join("cases.jsonl")).unwrap();
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let texts = |key: &str| {
            Vec::from_iter(case[key].as_array().unwrap().iter().filter_map(Value::as_str))
        };
        let file = case["file"].as_str().unwrap();
        let input = fs::read(folder.join(file)).unwrap();
        let ran = run(&format!("decode --json {}", texts("args").join(" ")), input);
        let (packets, expected) = (ran.clean(), texts("expect"));
        if expected[0].starts_with("client 0x") {
            let shown = column(&packets, "from").into_iter().zip(column(&packets, "opcode"));
            assert_eq!(
                Vec::from_iter(shown.map(|(from, it)| format!("{from} {it}"))),
                expected,
                "{file}"
            );
        } else {
            ran.assert(true, &expected);
        }
        let said = ran.stdout + &ran.stderr;
        assert!(!texts("forbid").iter().any(|text| said.contains(text)), "{file}: {said}");
    }
    assert!(!cases.is_empty());
}

#[test]
fn every_packet_of_every_recording_parses() {
    let Some(folders) = oracle("captures").zip(oracle("town-captures")) else { return };
    let entries = [folders.0, folders.1].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    let mut decoded = BTreeMap::new();
    for path in entries.map(|entry| entry.unwrap().path()) {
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
