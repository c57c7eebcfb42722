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
    for tool in ["packets", "decode", "encode", "proxy"] {
        let help = run(&format!("{tool} --help"), "").stdout;
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("runewire {tool}")));
    }
}

#[test]
fn an_opcode_or_a_name_gives_the_layout_for_a_version() {
    let rows = |args: &str| {
        let text = run(&format!("packets {args}"), "").stdout;
        Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")))
    };
    let has = |args, start| rows(args).iter().any(|row| row.starts_with(start));
    assert!(has("0x11", "7 30 name Text as Padded<Narrow, 30>"));
    assert!(has("0x11 --client-version 5.0.2b", "81 2 stats.combat.luck u16"));
    assert!(has("0x11 --client-version 4.0.11c", "78 2 stats.combat.luck u16"));
    assert!(!rows("0x11 --client-version 3.0.8j").concat().contains("luck"));
    assert!(has("dropitem", "11 4 into") && has("08 --client-version 5.0.2b", "10 4 into"));
    assert!(has("BF --from client", "0x06 Party, 0x01 Invite"));

    let names =
        |args| run(args, "").clean().iter().map(|it| it["name"].clone()).collect::<Vec<_>>();
    assert_eq!(names("packets 22 --json"), ["ResyncRequest", "MoveAck"]);
    assert_eq!(names("packets a4 --json"), ["SystemInfo", "WebIdentity"]);
    assert!(run("packets 0xFF", "").complaint().contains("no such packet"));
}
