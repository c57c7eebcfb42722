use runewire_core::packet::descriptors;
use serde_json::json;

use crate::command::run;

#[test]
fn the_table_has_a_line_for_each_packet() {
    let (rows, text) = (run("packets --json", "").clean(), run("packets", "").stdout);
    assert_eq!([rows.len(), text.lines().count()], [descriptors().count(); 2]);
    assert!(rows.contains(&json!({
        "opcode": "0x08", "from": "client", "name": "DropItem", "length": 15, "old_length": 14,
        "description": "Drops the held item.",
    })));
    assert!(rows.iter().any(|row| row["name"] == "Gump" && row["length"].is_null()));
    assert!(text.lines().any(|line| line.contains("DropItem") && line.contains("14/15")));
}

#[test]
fn each_help_has_examples() {
    for tool in ["packets", "decode", "proxy"] {
        let help = run(&format!("{tool} --help"), "").stdout;
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("runewire {tool}")));
    }
}
