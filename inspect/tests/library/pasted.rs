//! Logs and dumps in the shapes that their programs write, and as people then paste them.

use runewire_core::packet::Side;
use runewire_inspect::Options;

use crate::shown;

/// The text column of its second row looks like hex.
const LINK: &[u8] = b"\xA5\x00\x16http://x.org/ab cd\0";
const LINK_SHOWN: &str = r#"server 0xA5 OpenUrl url="http://x.org/ab cd""#;
const STEP: &[u8] = b"\x02\x81\x07\0\0\0\0";
const STEP_SHOWN: &str =
    "client 0x02 MoveRequest direction=129 sequence=7 fastwalk_key=0 facing=1 is_running=true";

const RULER: &str = "        0  1  2  3  4  5  6  7   8  9  A  B  C  D  E  F
       -- -- -- -- -- -- -- --  -- -- -- -- -- -- -- --\n";

fn spaced(bytes: &[u8]) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))).join(" ")
}

/// Rows of 16 bytes, each made from its offset, its two halves in hex, and its text.
fn rows(bytes: &[u8], row: impl Fn(usize, String, String, String) -> String) -> String {
    let rows = bytes.chunks(16).enumerate().map(|(index, bytes)| {
        let (left, right) = bytes.split_at(bytes.len().min(8));
        let text = bytes.iter().map(|&it| if (32..127).contains(&it) { it as char } else { '.' });
        row(16 * index, spaced(left), spaced(right), text.collect()) + "\n"
    });
    rows.collect()
}

fn runuo(bytes: &[u8]) -> String {
    RULER.to_owned() + &rows(bytes, |at, a, b, text| format!("{at:04X}   {a:23}  {b:23}   {text}"))
}

fn pol(bytes: &[u8]) -> String {
    rows(bytes, |at, a, b, text| {
        let text = format!("{text:.<16}");
        format!("{at:04x} {a:23}  {b:23}   {} {}", &text[..8], &text[8..])
    })
}

fn wide(bytes: &[u8], start: usize, indent: &str) -> String {
    rows(bytes, |at, a, b, text| format!("{indent}{:08X}  {a:23}  {b:23}  {text}", start + at))
}

fn array(bytes: &[u8]) -> String {
    let items = bytes.chunks(8).map(|row| spaced(row).replace(' ', ", 0x"));
    Vec::from_iter(items.map(|row| format!("0x{row}"))).join(",\n")
}

/// A step and then a link, in every format.
pub(crate) fn logs() -> Vec<String> {
    let formats: [fn(&str, &[u8]) -> String; 13] = [
        |way, it| {
            format!("10:00:01.0125: {way} 0x{:02X} (Length: {})\n{}\n", it[0], it.len(), runuo(it))
        },
        |way, it| {
            let way = way.replace("Client ->", "Razor ->");
            let bare = rows(it, |at, a, b, _| format!("{at:04X}   {a} {b}"));
            format!(
                "10:00:01.0125: {way} [BLOCKED] 0x{:02X} (Length: {})\n{RULER}{bare}",
                it[0],
                it.len()
            )
        },
        |way, it| {
            format!(
                "   Ticks: 50 | {way} |  ID: {:02X}   Length: {}\n{RULER}{}",
                it[0],
                it.len(),
                wide(it, 0, "")
            )
        },
        |way, it| format!("[12/29 10:00:00] {way}: {:#x}, {} bytes\n{}", it[0], it.len(), pol(it)),
        |way, it| {
            let way = way.to_lowercase().replace(' ', "");
            format!(
                "{way} Packet len={} id={:#04x} [2026/01/02 10:00:04]\n{}",
                it.len(),
                it[0],
                runuo(it)
            )
        },
        |_, it| {
            rows(it, |at, a, b, text| format!("{at:08x}  {a:23}  {b:23}  |{text}|"))
                + &format!("{:08x}\n", it.len())
        },
        |_, it| {
            let groups = |bytes: &str| {
                let digits = Vec::from_iter(bytes.split(' '));
                Vec::from_iter(digits.chunks(2).map(<[_]>::concat)).join(" ")
            };
            rows(it, |at, a, b, text| {
                format!("{at:08x}: {:19} {:19}  {text}", groups(&a), groups(&b))
            })
        },
        |_, it| rows(it, |at, a, b, text| format!("{at:04x}   {a:23} {b:23}   {text}")),
        |_, it| wide(it, 0, ""),
        |_, it| format!("var packet = new byte[] {{ // bytes\n{}\n}};\n", array(it)),
        |_, it| format!("{{ {} }}\n", array(it).replace('\n', " ")),
        |way, it| format!(">>>> {way}: RawPacket, length = {}\n{},\n", it.len(), array(it)),
        |way, it| {
            let from = way[..6].to_lowercase();
            format!(
                "10:00:00Z DEBUG runewire::packets: #1 {from} 0x{:02X} Name {}\n",
                it[0],
                hex::encode(it)
            )
        },
    ];
    formats
        .map(|format| format("Client -> Server", STEP) + &format("Server -> Client", LINK))
        .into()
}

#[test]
fn every_format_is_read_however_it_was_saved_or_pasted() {
    let each_line = |log: &str, change: fn(&str) -> String| {
        String::from_iter(log.lines().map(|line| change(line) + "\n")).into_bytes()
    };
    for log in logs() {
        let utf16 = format!("\u{FEFF}{log}");
        let variants = [
            log.trim_end().into(),
            log.replace('\n', "\r\n").into(),
            Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)),
            format!("\u{FEFF}Here is my log:\n```text\n{log}```\nAny ideas?").into(),
            format!("[code]{log}[/code]").into(),
            log.replace(' ', "\u{A0}").into(),
            log.replace("->", "-&gt;").into(),
            each_line(&log, |line| format!("    {line}\n")),
            each_line(&log, |line| format!("> > {line}")),
            each_line(&log, |line| format!("[10:00:00] {line}")),
            each_line(&log, |line| Vec::from_iter(line.split_whitespace()).join(" ")),
        ];
        for variant in variants {
            let text = String::from_utf8_lossy(&variant);
            assert_eq!(
                shown(&variant, &Options::default()),
                [STEP_SHOWN, LINK_SHOWN],
                "in\n{text}"
            );
        }
    }
}

#[test]
fn hex_may_be_joined_in_other_ways() {
    let words = "0000000 8102 0007 0000 0000\n0000007";
    let od = "000000 02 81 07 00 00 00 00\n000007";
    let escaped = r#""\x02\x81\x07\x00\x00\x00\x00""#;
    for text in
        ["02:81:07:00:00:00:00", "02-81-07-00-00-00-00", "0281 0700 0000 00", escaped, words, od]
    {
        assert_eq!(shown(text, &Options::default()), [STEP_SHOWN], "{text}");
    }
}

#[test]
fn bytes_are_found_in_source_code() {
    for text in [
        "# A step\n0x02810700000000",
        "`02, 81, 07, 00, 00, 00, 00`",
        "step = (0x02, 0x81, 7, 0, 0, 0, 0)",
        "Send(new byte[] { 0x02, /* run */ (byte)0x81, 0x7, 0x0, 0x0, 0x0, 0x0 }, 7);",
        "This is the step (0x02)\n0x02, 0x81, 0x07, 0x00\n0x00, 0x00, 0x00",
    ] {
        assert_eq!(shown(text, &Options::default()), [STEP_SHOWN], "{text}");
    }
    let python = r"b'\xa5\x00\x16http://x.org/ab cd\x00'";
    let escaped = |bytes| spaced(bytes).replace(' ', r"\x");
    let wireshark = format!("\"\\x{}\" \\\n\"\\x{}\"", escaped(&LINK[..16]), escaped(&LINK[16..]));
    for text in [python, &wireshark] {
        assert_eq!(shown(text, &Options::default()), [LINK_SHOWN], "{text}");
    }
    let both = format!("{},\n\n{},", array(STEP), array(LINK));
    assert_eq!(shown(both, &Options::default()), [STEP_SHOWN, LINK_SHOWN]);
}

#[test]
fn a_log_may_have_a_prefix_on_every_line_and_other_headings_and_rulers() {
    let ruler = "Offset(h) 00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F\n";
    let prefixed = ["2026-01-02T10:00:04Z ", "10:00:DEBUG:", "shard-1  | "]
        .map(|prefix| String::from_iter(logs()[0].lines().map(|line| format!("{prefix}{line}\n"))));
    let others = [
        format!("Client -> Server: {}\nClient <- Server: {}", spaced(STEP), spaced(LINK)),
        format!("Client -> Server (Length: 62)\n[Censored for Security Reasons]\n{}", logs()[0]),
        format!("{ruler}{}{ruler}{}", wide(STEP, 0, ""), wide(LINK, 0, "")),
    ];
    for log in prefixed.into_iter().chain(others) {
        assert_eq!(shown(&log, &Options::default()), [STEP_SHOWN, LINK_SHOWN], "in\n{log}");
    }
}

#[test]
fn wrapped_hex_is_joined_only_if_that_makes_it_sound() {
    let (first, rest) = (spaced(&LINK[..16]), spaced(&LINK[16..]));
    assert_eq!(shown(format!("{first}\n{rest}"), &Options::default()), [LINK_SHOWN]);
    let records = shown(format!("{first}\n{}", spaced(STEP)), &Options::default());
    assert!(records[0].starts_with("error: line 1") && records[1] == STEP_SHOWN, "{records:?}");
}

#[test]
fn an_entry_may_hold_several_packets_and_sphere_repeats_none() {
    let read = [STEP, b"\x73\x05"].concat();
    let entry = |kind, bytes: &[u8]| {
        format!("{kind}client->server Packet len={}\n{}", bytes.len(), runuo(bytes))
    };
    let repeats = entry("sub-packet ", &read) + &entry("sub-packet ", &read[7..]);
    for log in [entry("", &read) + &repeats, repeats, hex::encode(&read)] {
        assert_eq!(shown(log, &Options::default()), [STEP_SHOWN, "client 0x73 Ping sequence=5"]);
    }
}

#[test]
fn what_a_server_did_not_handle_is_from_a_client() {
    let stale =
        format!("Client: ::1: Unhandled packet 0x73\n{}", runuo(b"\x73\x05 left from before"));
    let weird =
        format!("Client#4: Unexpected message type 0x73, 2 bytes (IP: ::1)\n{}", pol(b"\x73\x05"));
    assert_eq!(shown(stale + &weird, &Options::default()), ["client 0x73 Ping sequence=5"; 2]);
}

#[test]
fn a_paste_that_is_cut_off_gives_what_it_has_and_says_so() {
    let lines = Vec::from_iter(logs()[0].lines().map(|line| format!("{line}\n")));
    let [.., heading, _, _, first, second, _] = &lines[..] else { panic!() };
    let step = lines[..4].concat();
    let later = second.replace("0010", "0020");
    for (log, why) in [
        (format!("{step}{heading}{first}"), "cut off after 16 of its 22 bytes"),
        (format!("{step}{heading}"), "cut off after 0 of its 22 bytes"),
        (format!("{step}{heading}{first}{later}"), "rows are missing before line 7"),
        (format!("{second}{step}"), "its start is cut off"),
    ] {
        let records = shown(&log, &Options::default());
        assert_eq!(records.len(), 2, "{records:?}");
        assert!(
            records.contains(&STEP_SHOWN.to_owned()) && records.concat().contains(why),
            "{records:?}"
        );
    }
}

#[test]
fn a_log_is_read_for_the_version_that_its_client_states_and_filtered_by_side() {
    let version = format!("Client -> Server\n{}", runuo(b"\xBD\x00\x0A5.0.2b\0"));
    let mut options = Options::default();
    options.from = Some(Side::Server);
    let log = format!("{version}Server -> Client\nb9 00 01\n");
    assert_eq!(shown(log, &options), ["server 0xB9 SupportedFeatures flags=1"]);
}

fn game_login() -> Vec<u8> {
    let field = |text: &str| format!("{text:\0<30}").into_bytes();
    [&b"\x01\x02\x03\x04\x91\x01\x02\x03\x04"[..], &field("ada"), &field("quince")].concat()
}

#[test]
fn a_seed_before_a_login_is_known_and_a_login_out_of_step_is_withheld() {
    let entry =
        |bytes: &[u8]| shown(format!("client->server\n{}", runuo(bytes)), &Options::default());
    let records = entry(&game_login());
    assert!(records[0].ends_with(r#"Seed seed="<redacted>""#) && records[1].contains("GameLogin"));
    // The first packet takes the login up to its password, and the second would show that.
    let records = entry(
        &[&[0x75], &game_login()[4..38], &[0x75, 1, 1, 1, 1], &game_login()[39..], &[0xFF]]
            .concat(),
    );
    assert!(!records.concat().contains("quince"), "{records:?}");
}

#[test]
fn a_stream_that_wireshark_followed_is_a_conversation() {
    let (login, pong, ping) = (game_login(), compressed(b"\x73\x05"), b"\x73\x06");
    let dump = [
        wide(&login[..4], 0, ""),
        wide(&login[4..], 4, ""),
        wide(&pong, 0, "    "),
        wide(ping, 69, ""),
    ];
    let arrays = [("0_0", &login[..]), ("1_0", &pong), ("0_1", ping)].map(|(name, bytes)| {
        format!("char peer{name}[] = {{ /* Packet 4 */\n{} }};\n", array(bytes))
    });
    for text in [dump.concat(), arrays.concat()] {
        let records = shown(text, &Options::default());
        let expected =
            ["   0.000 #0 server 0x73 Pong sequence=5", "   0.000 #0 client 0x73 Ping sequence=6"];
        assert_eq!(records[2..], expected);
    }
}

fn compressed(frame: &[u8]) -> Vec<u8> {
    let mut wire = [0; 16];
    let length = runewire_core::stream::huffman::compress(frame, &mut wire).unwrap();
    wire[..length].to_vec()
}

#[cfg(feature = "pcap")]
#[test]
fn a_whole_frame_that_wireshark_copied_gives_its_payload() {
    let headers = "000000000000 000000000000 0800 4500002f 00000000 40060000 7f000001 7f000001 \
                   c0000a21 00000001 00000001 50180400 00000000";
    let frame = [&hex::decode(headers.replace(' ', "")).unwrap(), STEP].concat();
    let dump = rows(&frame, |at, a, b, text| format!("{at:04x}   {a:23} {b:23}   {text}"));
    assert_eq!(shown(dump, &Options::default()), [STEP_SHOWN]);
}
