use std::fs;

use runewire::testing::PASSWORD;
use runewire::testing::internals::Host;
use runewire_core::packet::character::{DeleteCharacter, DeleteRejected};
use runewire_core::packet::chat::{ChatAction, ChatText, OpenChat};
use runewire_core::packet::login::ServerList;
use runewire_core::wire::Secret;

use crate::client::Visitor;
use crate::command;
use crate::server::{Setup, Signal};
use crate::socket::connect;

on_both_runtimes!(no_log_level_and_no_file_holds_a_password_or_a_key);

fn no_log_level_and_no_file_holds_a_password_or_a_key(setup: Setup) {
    let mut server = setup.log_filter("trace").args(&["--log-packets"]).start();
    let password = Secret::new(PASSWORD.into());
    let mut keys = Vec::new();
    for is_encrypted in [false, true] {
        let visitor = Visitor { is_encrypted, ..Visitor::named("Ada") };
        keys.push(visitor.redirect(&server).key.expose());
        let mut lobby = visitor.present(&server, Secret::new(keys[keys.len() - 1]));
        lobby.send(DeleteCharacter { password, ..DeleteCharacter::default() });
        lobby.until::<DeleteRejected>();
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
fn files_and_names_work_as_powershell_and_macos_write_them() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let setup = Setup::new().config("");
    let file = setup.folder().join("config.toml");
    fs::write(&file, b"[shard]\nname = 'Caf\xE9'").unwrap();
    assert!(setup.refusal().contains("save it as UTF-8"));

    let printed = command::run("config", "").stdout.replace("\"Runewire\"", "'Cafe\u{301}'");
    fs::write(file, utf16(&printed.replace("auto_create = true", "auto_create = false"))).unwrap();
    setup.run(&["account", "add", "Zoe\u{308}"], utf16(PASSWORD)).assert(true, &[]);
    let server = setup.start();
    let heard = Visitor::named("Zoë").knock(&server).until::<ServerList>();
    assert_eq!(heard.one::<ServerList>().servers.iter().next().unwrap().name, "Café");
}

#[cfg(unix)]
#[test]
fn a_game_of_ones_own_gets_the_subcommands_and_its_own_table() {
    use std::process::Command;

    let setup = Setup::new().example("own_settings");
    let printed = command::Ran::of(Command::new(setup.program()).arg("config"), &[]).stdout;
    assert!(printed.contains("[server]") && printed.ends_with("[herald]\nnews = \"\"\n"));

    let setup = setup.config(&printed.replace("news = \"\"", "news = 'Rats!'"));
    assert_eq!(setup.start().join("Ada").say(".news").messages(), ["Rats!"]);
    let file = setup.folder().join("config.toml");
    let list = || setup.run(&["account", "list", "--config", file.to_str().unwrap()], "");
    list().assert(true, &["Ada"]);
    fs::write(&file, "[herald]\nnows = ''").unwrap();
    list().assert(false, &["config.toml", "line 2", "unknown key `nows`"]);
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_listed_proxy() {
    use tungstenite::client::ClientRequestBuilder;

    for (listed, is_believed) in [("'127.0.0.0/8'", true), ("", false)] {
        let mut server =
            Setup::new().config(&format!("[server]\nforwarding_proxies = [{listed}]")).start();
        let request =
            ClientRequestBuilder::new(format!("ws://{}", server.address).parse().unwrap())
                .with_header("X-Forwarded-For", "203.0.113.9");
        let (mut socket, _) = tungstenite::client(request, connect(server.address)).unwrap();
        // Junk, so that the peer's address is logged.
        socket.send(vec![0x5C; 69].into()).unwrap();
        while socket.read().is_ok() {}
        server.stop(Signal::SIGTERM);
        let expected = if is_believed { "203.0.113.9" } else { "127.0.0.1" };
        assert!(server.log().contains(expected), "{}", server.log());
    }
    let pointless = "[server]\nwebsocket = false\nforwarding_proxies = ['127.0.0.1']";
    assert!(Setup::new().config(pointless).refusal().contains("needs websocket = true"));
}
