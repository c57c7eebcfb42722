use serde_json::json;

use crate::command::{column, run};
use crate::script::{ANYWHERE, MIDDLE, PASSWORD, assert_no_secret, login, recording};

#[test]
fn each_field_stands_beside_its_offset_and_bytes() {
    let expected = "\
server 0x17 HealthBars serial=9 bars=[{kind=1 level=2}]
     0  17                       (opcode)
     1  00 0c                    (length)
     3  00 00 00 09              serial = 9
     7  00 01                    bars = 1
     9  00 01                    bars[0].kind = 1
    11  02                       bars[0].level = 2
";
    assert_eq!(run("decode --annotate", "17 000c 00000009 0001 0001 02").stdout, expected);
}

#[test]
fn a_bad_packet_is_annotated_as_far_as_it_parses() {
    let shown = run("decode --annotate --json", "17 000b 00000009 0001 0001").objects();
    let annotations = shown[0]["annotations"].as_array().unwrap();
    assert_eq!(
        annotations.last(),
        Some(&json!({"offset": 9, "hex": "0001", "field": "bars[0].kind"}))
    );
}

#[test]
fn the_bytes_of_secrets_show_only_on_request() {
    let input = recording(&login(MIDDLE, true, ANYWHERE), 99);
    let bytes = |flags| {
        let shown = run(&format!("decode --annotate --json {flags}"), &input).clean();
        let annotated = shown.iter().filter_map(|packet| packet["annotations"].as_array());
        String::from_iter(annotated.map(|annotations| column(annotations, "hex").concat()))
    };
    assert_no_secret(&bytes(""));
    assert!(bytes("--reveal").contains(&hex::encode(PASSWORD)));
}
