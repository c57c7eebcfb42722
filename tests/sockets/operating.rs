use std::fs;
use std::io::Read;

use nix::sys::signal::Signal;
use runewire_core::packet::character::DeleteCharacter;
use runewire_core::packet::chat::{ChatAction, ChatText, OpenChat};
use runewire_core::wire::Secret;

use crate::client::{Host, PASSWORD, Visitor, Wire};
use crate::command;
use crate::server::{Server, Setup};
use crate::socket::connect;

on_both_runtimes!(no_log_level_and_no_file_holds_a_password_or_a_key);

fn no_log_level_and_no_file_holds_a_password_or_a_key(setup: Setup) {
    let mut server = setup.after_shell("export RUST_LOG=trace;").args(&["--log-packets"]).start();
    let password = Secret::new(PASSWORD.into());
    let mut keys = Vec::new();
    for is_encrypted in [false, true] {
        let visitor = Visitor { is_encrypted, ..Visitor::named("Ada") };
        keys.push(visitor.redirect(&server).key.expose());
        let mut lobby = visitor.present(&server, Secret::new(keys[keys.len() - 1]));
        lobby.ask(DeleteCharacter { password, ..DeleteCharacter::default() });
    }
    let mut ada = server.join("Ada");
    ada.ask(OpenChat::default());
    ada.ask(ChatText {
        action: ChatAction::Create { channel: "Vault".into(), password },
        ..ChatText::default()
    });
    Visitor { password: &format!("{PASSWORD}8"), ..Visitor::named("Ada") }
        .knock(&server)
        .until_closed();
    server.stop(Signal::SIGKILL);

    let log = server.log();
    assert!(
        log.contains("0x80 AccountLogin 80416461") && log.contains("0x8C ServerRedirect"),
        "{log}"
    );
    let wide: Vec<u8> = PASSWORD.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let as_numbers = format!("{:?}", PASSWORD.as_bytes()).replace(['[', ']'], "");
    let passwords = [PASSWORD.into(), hex::encode(PASSWORD), hex::encode(wide), as_numbers];
    for secret in
        keys.iter().flat_map(|key| [key.to_string(), format!("{key:08x}")]).chain(passwords)
    {
        assert!(!log.to_lowercase().contains(&secret), "{secret} is in the log");
    }
    for file in fs::read_dir(server.setup.data()).unwrap() {
        assert!(
            !String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).contains(PASSWORD)
        );
    }
}

#[test]
fn the_printed_config_serves_as_saved_on_windows_and_faults_name_their_line() {
    let printed = command::run("config", "").stdout;
    let server = Setup::new().config(&format!("\u{feff}{}", printed.replace('\n', "\r\n"))).start();
    assert!(server.greeting.contains(&format!("-ip 127.0.0.1 -port {}", server.address.port())));

    for (text, cause) in [
        ("[connections]\n\ntotl = 5", "unknown field `totl`"),
        ("[connections]\n\ntotal = 0", "nonzero"),
        ("[connections]\n\noutbox_bytes = 10", "at least 4096"),
        ("[shard]\n\nname = '世界'", "Windows-1252"),
        ("[shard]\n\npublic_address = '203.0.113.1:2593'", "advertised_port"),
        ("[shard]\n\nadvertised_port = 0", "nonzero"),
        ("[world]\n\nboard_posts = 60000", "at most 3000"),
        ("\n\ncity = []", "start city"),
        ("[server]\n\nruntime = 'tokio'", "expected `smol` or `std`"),
        ("\n\n[[city]]\nname = 'Lost'\nfacet = 9\nat = [1, 2, 3]", "facets run from 0 to 5"),
    ] {
        let message = Setup::new().config(text).refusal();
        assert!(
            message.contains("config.toml")
                && message.contains("line 3")
                && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn an_operators_item_file_adds_and_replaces_kinds() {
    let setup = Setup::new().config("[shard]\nitem_files = ['mine.toml']").with_staff("Warden");
    fs::write(
        setup.folder().join("mine.toml"),
        "[cloak]\ngraphic = 0x1515\n[dagger]\nname = 'dirk'\ngraphic = 0x0F51",
    )
    .unwrap();
    let server = setup.start();
    let mut warden = server.join("Warden");
    assert_eq!(
        [warden.say(".add cloak").messages(), warden.say(".add dagger").messages()].concat(),
        ["Added cloak.", "Added dirk."]
    );
}

#[test]
fn metrics_count_what_happened_and_a_storm_of_refusals_is_logged_briefly() {
    let mut server = Setup::new().args(&["--metrics", "127.0.0.1:0"]).start();
    let mut ada = server.join("Ada");
    (0..100).for_each(|_| ada.send_frame(&[0xAD, 0, 4, 0]));
    ada.sync();

    let page = scrape(&server);
    for line in [
        "runewire_accepted_connections_total 2",
        "runewire_packets_total{from=\"server\",opcode=\"0x1B\"} 1",
        "runewire_packet_bytes_total{from=\"client\",opcode=\"0xAD\"} 400",
        "runewire_refusals_total{reason=\"malformed packet\"} 100",
        "runewire_save_lag_seconds ",
        "runewire_connections ",
    ] {
        assert!(page.contains(line), "no {line} in {page}");
    }
    server.stop(Signal::SIGTERM);
    assert!((1..100).contains(&server.log().matches("malformed packet").count()));
}

fn scrape(server: &Server) -> String {
    let address = server.greeting.split_once("http://").unwrap().1.split_once('/').unwrap().0;
    let (mut socket, mut page) = (connect(address.parse().unwrap()), String::new());
    socket.write(b"GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n");
    socket.read_to_string(&mut page).unwrap();
    page
}
