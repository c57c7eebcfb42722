use runewire_core::ClientVersion;
use runewire_core::packet::Side;

use crate::command::{column, run};
use crate::script::*;

#[test]
fn both_connections_are_followed_for_any_version_cipher_and_split() {
    for version in [OLD, MIDDLE, ClientVersion::MODERN] {
        for (encrypted, read) in [(false, 1), (false, 9999), (true, 1), (true, 7), (true, 9999)] {
            let ran = run("decode --json", recording(&login(version, encrypted, ANYWHERE), read));
            assert_eq!(column(&ran.clean(), "name")[1..], NAMES, "{version} {encrypted} {read}");
            assert_no_secret(&ran.stdout);
        }
    }
}

#[test]
fn each_key_carries_its_own_version() {
    let old = login(MIDDLE, false, ANYWHERE);
    let mut other = login(ClientVersion::MODERN, false, ANYWHERE)[..4].to_vec();
    other.iter_mut().for_each(|turn| turn.conn = 2);
    other[3].bytes[10] ^= 1;
    let turns = [&old[..4], &other, &old[4..]].concat();
    assert!(
        column(&run("decode --json", recording(&turns, 99)).clean(), "name").ends_with(&NAMES[4..])
    );
}

#[test]
fn a_game_connection_alone_takes_the_version_it_is_given() {
    let game = recording(&login(OLD, true, ANYWHERE)[4..], 99);
    let packets = run("decode --json --client-version 5.0.9.1", game).clean();
    assert_eq!(column(&packets, "name"), NAMES[4..]);
}

#[test]
fn the_timeline_is_filtered_by_side_and_opcode() {
    let input = recording(&login(MIDDLE, true, ANYWHERE), 99);
    let shown = |flags| run(&format!("decode {flags}"), &input).stdout;
    assert_eq!(shown("--opcode 0x73 --from server"), "   0.009 #1 server 0x73 Pong sequence=7\n");
    assert_eq!(shown("--opcode 73,a0").lines().count(), 3);
    assert!(shown("--opcode 91 --reveal").contains(PASSWORD));
}

#[test]
fn a_recording_cut_short_gives_what_it_has_and_says_so() {
    let whole = recording(&login(MIDDLE, false, ANYWHERE), 1);
    let last_line = whole.trim_end().rfind('\n').unwrap();
    let mid_packet = whole.match_indices("\"t_ms\":8").nth(1).unwrap().0 - 1;
    for (end, packets) in [(last_line + 9, 10), (mid_packet, 9)] {
        let ran = run("decode --json", &whole[..end]);
        assert!(column(&ran.objects(), "name")[1..].starts_with(&NAMES[..packets]));
        assert!(!ran.succeeded && ran.stderr.contains("cut short"), "{}", ran.stderr);
    }
}

#[test]
fn one_side_is_followed_after_the_other_is_lost() {
    let mut turns = login(MIDDLE, false, ANYWHERE);
    turns[7].bytes = vec![0xBF, 0, 0];
    let ran = run("decode --json", recording(&turns, 99));
    assert_eq!(column(&ran.objects(), "error"), ["packet 0xBF has a length under 3"]);
    assert!(column(&ran.objects(), "name").ends_with(&["AsciiMessage", "Pong"]));
}

#[test]
fn a_damaged_line_is_named_and_not_quoted() {
    let good = r#"{"t_ms": 1.5, "conn": 0, "from": "Client", "hex": "7F000001"}"#;
    let ran = run("decode", format!("{good}\r\n{}", good.replace("1.5", &format!("{PASSWORD:?}"))));
    assert!(ran.stdout.starts_with("   0.001 #0 client") && ran.stderr.contains("line 2"));
    assert_no_secret(&ran.stderr);
}

#[test]
fn a_status_poll_is_answered_in_text() {
    let turn = |from, bytes: &[u8]| Turn { conn: 0, from, bytes: bytes.to_vec() };
    let turns = [turn(Side::Client, b"\x7F\0\0\x01\xF1\0\x04\xFF"), turn(Side::Server, b"Age=3\0")];
    assert_eq!(run("decode --json", recording(&turns, 99)).clean()[2]["fields"]["text"], "Age=3");
}

#[test]
fn a_game_login_may_be_refused_in_clear() {
    let mut turns = login(MIDDLE, false, ANYWHERE);
    let answer = turns.iter().position(|turn| (turn.conn, turn.from) == (1, Side::Server)).unwrap();
    turns[answer].bytes = vec![0x82, 3];
    let packets = run("decode --json", recording(&turns[..=answer], 99)).clean();
    assert!(column(&packets, "name").ends_with(&["GameLogin", "LoginRejected"]));
}
