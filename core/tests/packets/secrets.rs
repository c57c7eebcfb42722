//! Passwords and keys show only when asked for.

use crate::{Any, hex};
use runewire_core::{
    Capabilities,
    packet::{Side, blank_secrets, descriptors},
    wire::REDACTED,
};
use serde_json::Value;

const CAPS: Capabilities = Capabilities::MODERN;

fn is_blank(secret: &Value) -> bool {
    *secret == 0 || secret.as_str().is_some_and(|text| text.bytes().all(|digit| digit == b'0'))
}

#[test]
fn every_secret_is_redacted_can_be_revealed_and_is_all_that_blanking_changes() {
    let mut seen = 0;
    for descriptor in descriptors() {
        let side = descriptor.side();
        for seed in 0..if descriptor.name() == "ChatText" { 400 } else { 20 } {
            let bytes = runewire_samples::bytes(descriptor, CAPS, seed);
            let packet = Any::parse(side, &bytes, CAPS).unwrap();
            let (json, secrets) = (packet.json().to_string(), packet.secrets());
            assert_eq!(json.matches(REDACTED).count(), secrets.len(), "{json}");
            assert_eq!(format!("{packet:?}").matches(REDACTED).count(), secrets.len());
            for (name, _) in &secrets {
                assert!(json.contains(&format!(r#""{name}":"{REDACTED}""#)), "{json}");
            }

            let mut blanked = bytes.clone();
            blank_secrets(side, &mut blanked);
            let after = Any::parse(side, &blanked, CAPS).unwrap();
            assert_eq!(after.json(), packet.json());
            assert!(after.secrets().iter().all(|(_, secret)| is_blank(secret)), "{json}");
            seen += secrets.iter().filter(|(_, secret)| !is_blank(secret)).count();
        }
    }
    assert!(seen > 50);
}

#[test]
fn a_login_that_is_cut_short_is_blanked_too() {
    for (opcode, secret) in [(0x80, 31..61), (0x83, 1..31), (0x91, 35..65), (0xCF, 31..78)] {
        for length in 1..=secret.end {
            let mut frame = vec![b'x'; length];
            frame[0] = opcode;
            blank_secrets(Side::Client, &mut frame);
            assert!(frame.iter().skip(secret.start).all(|&byte| byte == 0), "{opcode:#X} {length}");
        }
    }
}

#[test]
fn a_chat_password_is_blanked_however_it_is_quoted() {
    let joins = ["\"den\" XX\0", "\"den\0\" XX\0", "den XX", "\"den XX", "den XX\"", "\"a b\"XX"];
    let creations = ["den{XX}\0", "den\0{XX\0}", "den{XX"];
    for (action, texts) in [("62", &joins[..]), ("63", &creations), ("41", &["XX"])] {
        for text in texts {
            let mut frame = hex(&format!("b3 ffff 454e5500 00{action}"));
            frame.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
            blank_secrets(Side::Client, &mut frame);
            assert!(!frame.contains(&b'X'), "{text:?}");
        }
    }
}
