use crate::command::run;
use crate::script::{ANYWHERE, MIDDLE, PASSWORD, assert_no_secret, login, recording};

#[test]
fn a_packet_is_translated_between_versions() {
    let (old, new) = ("0840000001000300040500000009\n", "084000000100030004050000000009\n");
    for (input, from, to, output) in
        [(old, "5.0.2b", "7.0.9.0", new), (new, "7.0.9.0", "5.0.2b", old)]
    {
        let json =
            run(&format!("decode --json --from client --client-version {from}"), input).stdout;
        assert_eq!(
            run(&format!("encode --from client --client-version {to}"), json).stdout,
            output
        );
    }
}

#[test]
fn a_bad_line_is_named_with_its_field_and_the_rest_are_encoded() {
    let input = format!(
        "{}\r\n\r\n{PASSWORD}\r\n{}",
        r#"{"name": "Ping", "fields": {"sequence": 256}}"#,
        r#"{"name": "Ping", "fields": {"sequence": 5}}"#
    );
    let ran = run("encode", input);
    assert_eq!(ran.stdout, "7305\n");
    ran.assert(false, &["line 1: packet Ping, field `sequence`", "0 to 255", "line 3"]);
    assert_no_secret(&ran.stderr);
}

#[test]
fn one_side_of_a_conversation_encodes_to_what_it_sent() {
    let turns = login(MIDDLE, false, ANYWHERE);
    let encoded = |flags| {
        let json = run(&format!("decode --json {flags}"), recording(&turns, 99)).stdout;
        run(&format!("encode --from client --client-version {MIDDLE}"), json)
    };
    let sent = [0, 2, 4, 7, 8].map(|turn| hex::encode(&turns[turn].bytes));
    assert_eq!(encoded("--reveal").stdout.replace('\n', ""), sent.concat());
    encoded("").assert(false, &["field `password`", "--reveal"]);
}
