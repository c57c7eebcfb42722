use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use runewire_core::ClientVersion;
use runewire_core::packet::Packet;
use runewire_core::packet::chat::{ChatAction, ChatText};
use runewire_core::packet::gump::{CompressedGump, Deflated};
use runewire_core::packet::login::GameLogin;
use runewire_core::packet::speech::UnicodeMessage;
use runewire_core::wire::{Bytes, Secret};
use serde_json::json;

use crate::command::{column, command, run};
use crate::script::{KEY, PASSWORD, assert_no_secret, written};

const CLIENT: &str = "decode --from client --client-version 7.0.102.3";
const SERVER: &str = "decode --from server --client-version 7.0.102.3";

fn line(packet: &impl Packet) -> String {
    hex::encode(written(packet, ClientVersion::MODERN)) + "\n"
}

#[test]
fn hex_is_read_however_it_was_saved() {
    let text = "\u{FEFF}02 81 0A\t00000000\r\n\r\n  \r73ff";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.as_bytes(), &utf16] {
        let packets = run(&format!("{CLIENT} --json"), input).clean();
        assert_eq!(column(&packets, "hex"), ["02810a00000000", "73ff"]);
        assert_eq!(column(&packets, "opcode"), ["0x02", "0x73"]);
        assert_eq!(packets[0]["fields"]["sequence"], 10);
    }
    assert_eq!(run(CLIENT, "7305").stdout, "0x73 Ping sequence=5\n");
}

#[test]
fn the_version_chooses_the_layout() {
    assert!(run("decode --from server --client-version 5.0.2b", "b90001").succeeded);
    assert!(!run(SERVER, "b90001").succeeded);
    assert!(run("decode --from server", "b90001").stderr.contains("--client-version"));
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_read() {
    let input = format!("\r\n0281\r\n73x0\n730\n{}\n7301\n", "0".repeat(5 << 20));
    let ran = run(&format!("{CLIENT} --json"), input);
    let objects = ran.objects();
    assert!(!ran.succeeded);
    assert_eq!(
        objects[0],
        json!({
            "error": "packet 0x02, field `sequence` at offset 2: the packet ends too soon",
            "opcode": "0x02", "field": "sequence", "offset": 2, "line": 2,
        })
    );
    for (error, cause) in column(&objects, "error")[1..].iter().zip(["character 3", "odd", "limit"])
    {
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(objects[4]["name"], "Ping");
}

#[test]
fn secrets_show_only_on_request() {
    let password = Secret::new(PASSWORD.into());
    let login = line(&GameLogin { key: Secret::new(KEY), account: "ada".into(), password });
    let action = ChatAction::Join { channel: "Guild".into(), password };
    let input = login.clone() + &line(&ChatText { action, ..Default::default() });
    let wide: Vec<u8> = PASSWORD.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for flags in ["", "--json"] {
        let ran = run(&format!("{CLIENT} {flags}"), format!("{input}{}", &login[..120]));
        assert_no_secret(&(ran.stderr + &ran.stdout));
        assert!(ran.stdout.contains("Guild") && !ran.stdout.contains(&hex::encode(&wide)));
    }
    let shown = run(&format!("{CLIENT} --json --reveal"), &input).clean();
    assert_eq!(shown[0]["fields"], json!({"key": KEY, "account": "ada", "password": PASSWORD}));
    assert_eq!(shown[1]["fields"]["action"]["password"], PASSWORD);
    assert_eq!(column(&shown, "hex"), Vec::from_iter(input.lines()));
}

#[test]
fn speech_cannot_steer_the_terminal() {
    let text = "é\u{1B}[2J\u{9B}1m\u{7F}\u{202E}\u{2066}\r\n";
    let input = line(&UnicodeMessage { text: text.into(), ..Default::default() });
    for flags in ["", "--json"] {
        let shown = run(&format!("{SERVER} {flags}"), &input).stdout;
        assert!(
            shown.contains('é') && shown.trim_end().chars().all(|c| matches!(c, ' '..='~' | 'é')),
            "{shown:?}"
        );
    }
    assert_eq!(run(&format!("{SERVER} --json"), input).clean()[0]["fields"]["text"], text);
}

fn gump(layout: &[u8], line_count: u32, lines: &[u8]) -> String {
    let zlib = [layout, lines].map(|plain| {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(plain).and_then(|()| encoder.finish()).unwrap()
    });
    let [layout, lines] = [0, 1].map(|at| Deflated { plain_length: 9, zlib: Bytes(&zlib[at]) });
    line(&CompressedGump { layout, line_count, lines, ..Default::default() })
}

#[test]
fn gumps_inflate_up_to_a_limit() {
    let input = gump(b"{ page 0 }\0", 2, b"\0\x02\0H\0\xE9\0\0")
        + &gump(&vec![b' '; 2 << 20], 0, b"")
        + &gump(b"", u32::MAX, b"\0\0");
    let objects = run(&format!("{SERVER} --json"), input).objects();
    assert_eq!(objects[0]["fields"]["layout"], "{ page 0 }");
    assert_eq!(objects[0]["fields"]["lines"], json!(["Hé", ""]));
    assert_eq!(column(&objects, "field"), ["layout", "lines"]);
    assert!(column(&objects, "error")[0].contains("limit"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = command(CLIENT).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"7301\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn bare_hex_needs_a_sender_only_for_an_opcode_that_both_sides_send() {
    let ran = run("decode", "02 81 07 00000000\n1d 00000005\n7305\n");
    assert!(ran.stdout.starts_with("client 0x02 MoveRequest direction=129"), "{}", ran.stdout);
    assert!(ran.stdout.ends_with("\nserver 0x1D RemoveEntity serial=5\n"));
    ran.assert(false, &["line 3", "Ping from a client and Pong from a server", "--from"]);
    assert!(run("decode", "Dear sir,\nit will not work.").complaint().contains("not a pcap"));
}

#[test]
fn leftover_bytes_are_a_failure_unless_they_are_zeros() {
    let ran = run(&format!("{SERVER} --json"), "17 000c 00000001 0000 0001 01");
    ran.assert(false, &["3 bytes are left over"]);
    let shown = &ran.objects()[0];
    assert_eq!((&shown["offset"], &shown["fields"]["serial"]), (&json!(9), &json!(1)));
    let padded = run(&format!("{SERVER} --json"), "17 000c 00000001 0000 0000 00").clean();
    assert_eq!(padded[0]["trailing_zeros"], 3);
}

#[test]
fn contents_laid_out_for_another_era_are_read_rightly_and_reported() {
    for (version, slot) in [("5.0.9.1", "00"), ("7.0.102.3", "")] {
        let items =
            [1, 2].map(|serial| format!("{serial:08x} {} {slot} 000000090000", "00".repeat(9)));
        let input = format!("3c {:04x} 0002 {}", 43 + slot.len(), items.concat());
        let ran = run(&format!("decode --json --client-version {version}"), input);
        ran.assert(false, &["grid slots"]);
        assert_eq!(ran.objects()[0]["fields"]["items"][1]["serial"], 2);
    }
}
