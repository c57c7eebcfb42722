//! The released command and today's, asked the same things.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::process::Command;

use runewire::testing::internals::Host;
use serde_json::Value;

use crate::command::Ran;
use crate::server::{Server, Setup};
use crate::socket::connect;
use crate::{assert_kept, released};

#[track_caller]
fn compare(look: impl Fn(Setup) -> BTreeSet<String>) {
    assert_kept(&look(released()), &look(Setup::new()));
}

fn run(setup: &Setup, arguments: &str, input: &str) -> Ran {
    Ran::of(Command::new(setup.program()).args(arguments.split_whitespace()), input.as_bytes())
}

#[test]
#[ignore = "run by .ci/compat"]
fn every_subcommand_keeps_its_flags_and_their_defaults() {
    compare(|setup| {
        let (mut found, mut commands) = (BTreeSet::new(), vec![String::new()]);
        while let Some(command) = commands.pop() {
            let help = run(&setup, &format!("{command} -h"), "").stdout;
            let section = |title: &str| {
                help.lines()
                    .skip_while(move |line| *line != title)
                    .skip(1)
                    .take_while(|line| !line.is_empty())
                    .collect::<Vec<_>>()
            };
            let names =
                section("Commands:").into_iter().filter_map(|line| line.split_whitespace().next());
            commands.extend(
                names.filter(|name| *name != "help").map(|name| format!("{command} {name}")),
            );
            for line in section("Options:") {
                let usage = line.trim().split("  ").next().unwrap();
                let flags = usage.split([' ', ',']).filter(|word| word.starts_with('-'));
                let value = if usage.contains('<') { " VALUE" } else { "" };
                let default =
                    line.split_once("[default: ").and_then(|(_, rest)| rest.split_once(']'));
                for flag in flags {
                    found.insert(format!("{command} {flag}{value}"));
                    found.extend(
                        default.map(|(default, _)| format!("{command} {flag} = {default}")),
                    );
                }
            }
            found.insert(command);
        }
        found
    });
}

#[test]
#[ignore = "run by .ci/compat"]
fn the_released_config_file_is_read_with_every_key_set() {
    let printed = run(&released(), "config", "").stdout;
    let keys = printed.lines().map(|line| {
        line.strip_prefix('#').filter(|key| key.starts_with(char::is_lowercase)).unwrap_or(line)
    });
    let setup = Setup::new();
    let file = setup.folder().join("released.toml");
    std::fs::write(&file, keys.collect::<Vec<_>>().join("\n")).unwrap();
    setup
        .run(&["account", "add", "Ada", "--config", file.to_str().unwrap()], "x")
        .assert(true, &[]);
    Setup::new().config(&printed).start().join("Ada");
}

#[test]
#[ignore = "run by .ci/compat"]
fn every_metric_keeps_its_name_type_and_labels() {
    compare(|setup| {
        let server = setup.args(&["--metrics", "127.0.0.1:0"]).start();
        let mut ada = server.join("Ada");
        ada.send_bytes(&[0xAD, 0, 4, 0]);
        ada.sync();
        let (mut socket, mut page) = (connect(server.metrics_address()), String::new());
        socket.write_all(b"GET /metrics HTTP/1.1\r\n\r\n").unwrap();
        socket.read_to_string(&mut page).unwrap();
        let without_values =
            |line: &str| line.rsplit_once(' ').unwrap().0.split('"').step_by(2).collect();
        let series = page.lines().filter(|line| line.starts_with("runewire")).map(without_values);
        series
            .chain(page.lines().filter(|line| line.starts_with("# TYPE")).map(String::from))
            .collect()
    });
}

/// The path of every key, and the type of its value.
fn keys(path: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Object(object) => {
            object.iter().flat_map(|(key, value)| keys(&format!("{path}.{key}"), value)).collect()
        }
        Value::Array(array) => array.iter().flat_map(|it| keys(&format!("{path}[]"), it)).collect(),
        Value::Null => Vec::new(),
        Value::Bool(_) => vec![format!("{path}: boolean")],
        Value::Number(_) => vec![format!("{path}: number")],
        Value::String(_) => vec![format!("{path}: string")],
    }
}

/// The keys of each object, under the packet that it describes.
fn keys_by_packet(ran: &Ran) -> BTreeSet<String> {
    let packet = |it: &Value| format!("{} {} {}", it["from"], it["opcode"], it["name"]);
    ran.objects().iter().flat_map(|object| keys(&packet(object), object)).collect()
}

#[test]
#[ignore = "run by .ci/compat"]
fn the_json_of_every_packet_keeps_its_keys() {
    compare(|setup| keys_by_packet(&run(&setup, "packets --json", "")));
    for from in ["client", "server"] {
        let samples = std::fs::read_to_string(crate::built(&format!("samples-{from}"))).unwrap();
        let decode = format!("decode --json --from {from} --client-version 7.0.102.3");
        compare(|setup| keys_by_packet(&run(&setup, &decode, &samples)));
    }
}

#[test]
#[ignore = "run by .ci/compat"]
fn the_json_of_conversations_and_of_swarm_keeps_its_keys() {
    let capture = "decode --json tests/inspect/loopback.pcapng";
    compare(|setup| keys_by_packet(&run(&setup, capture, "")));
    let server = Server::start();
    let swarm = format!("swarm {} --bots 3 --seconds 2 --warm-up 1 --json", server.address);
    compare(|setup| keys("", &run(&setup, &swarm, "").clean()[0]).into_iter().collect());
}
