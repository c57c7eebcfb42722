use runewire_core::ClientVersion;
use runewire_core::packet::Side;
use runewire_inspect::{Fault, Secrets, decode};
use serde_json::{Value, json};

fn encode(name: &str, fields: &Value) -> Result<Vec<u8>, Fault> {
    runewire_inspect::encode(name, fields, None, ClientVersion::MODERN)
}

fn fields_of(bytes: &[u8]) -> Value {
    decode(bytes, Some(Side::Server), ClientVersion::MODERN, Secrets::Hidden)
        .unwrap()
        .fields()
        .clone()
}

#[test]
fn the_field_at_fault_is_named_by_its_path() {
    let bars = |bars| json!({"serial": 1, "bars": bars});
    let party = |request| json!({"command": {"subcommand": "Party", "request": request}});
    let rename = |name: &str| json!({"serial": "0x40000001", "name": name});
    for (name, fields, field, why) in [
        ("Pinng", json!({}), "name", "no packet"),
        ("Ping", json!([]), "fields", "an object"),
        ("Ping", json!({}), "sequence", "missing"),
        ("Ping", json!({"sequence": 1, "sequel": 2}), "sequel", "no such field"),
        ("Ping", json!({"sequence": -1}), "sequence", "0 to 255"),
        ("Ping", json!({"sequence": 1.5}), "sequence", "whole number"),
        ("HealthBars", bars(json!([{"kind": 1, "level": "x"}])), "bars[0].level", "number"),
        ("TimeSync", json!({"ticks": [1, 2]}), "ticks", "a list of 3"),
        (
            "ClientExtended",
            party(json!({"subcommand": "Dance"})),
            "command.request.subcommand",
            "Invite",
        ),
        (
            "ClientExtended",
            party(json!({"subcommand": "Say", "code": 1})),
            "command.request.code",
            "has 4",
        ),
        ("RenameRequest", rename(&"x".repeat(31)), "name", "too long"),
        ("RenameRequest", rename("дракон"), "name", "Windows-1252"),
    ] {
        let fault = encode(name, &fields).unwrap_err();
        assert!(fault.field() == Some(field) && fault.to_string().contains(why), "{fault}");
    }
    let ping = json!({"sequence": 1});
    let misdirected =
        runewire_inspect::encode("Ping", &ping, Some(Side::Server), ClientVersion::MODERN);
    assert!(misdirected.unwrap_err().to_string().contains("sent by a client"));
}

#[test]
fn what_has_a_default_or_can_be_worked_out_may_be_left_out() {
    let drop = json!({"item": 1, "at": {"x": 2, "y": 3, "z": -1}});
    assert_eq!(hex::encode(encode("DropItem", &drop).unwrap()), "080000000100020003ff00ffffffff");
    let stun = json!({"command": {"code": 10}});
    assert_eq!(encode("ClientExtended", &stun), Ok(vec![0xBF, 0, 5, 0, 10]));
    assert_eq!(encode("LoginComplete", &Value::Null), Ok(vec![0x55]));
}

#[test]
fn a_zlib_block_is_kept_until_what_it_holds_is_changed() {
    let gump = json!({"serial": 1, "gump": 2, "x": 3, "y": 4, "layout": "{ é }", "lines": ["ж"]});
    let mut fields = fields_of(&encode("CompressedGump", &gump).unwrap());
    assert_eq!((&fields["layout"], &fields["lines"]), (&gump["layout"], &gump["lines"]));

    // The same line in a stored block, which no compressor would make.
    let stored = "7801010400fbff000104360045003c";
    fields["deflated"]["lines"]["zlib"] = stored.into();
    assert!(hex::encode(encode("CompressedGump", &fields).unwrap()).ends_with(stored));
    fields["lines"] = json!(["a", "b"]);
    assert_eq!(fields_of(&encode("CompressedGump", &fields).unwrap())["lines"], fields["lines"]);

    let plane = json!({"mode": 1, "level": 0, "tiles": [{"graphic": 300, "x": -1, "y": 2}]});
    let house =
        json!({"response": false, "serial": 1, "revision": 2, "tile_count": 1, "planes": [plane]});
    let mut fields = fields_of(&encode("HouseDesign", &house).unwrap());
    assert_eq!(fields["planes"][0]["tiles"], plane["tiles"]);
    fields["planes"][0]["tiles"][0]["x"] = 5.into();
    assert_eq!(
        fields_of(&encode("HouseDesign", &fields).unwrap())["planes"][0]["tiles"][0]["x"],
        5
    );
}
