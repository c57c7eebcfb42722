//! The server as a process: its signals, and who reads its log.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use runewire::testing::internals::Host;
use runewire_core::packet::login::{LoginRejected, Ping};
use runewire_core::wire::Direction;

use crate::client::Visitor;
use crate::server::{KillOnDrop, Setup, Signal, address_in};
use crate::socket::OverTcp;

on_both_runtimes!(
    a_day_of_play_survives_a_backup_a_kill_and_a_closed_terminal,
    everyone_gets_a_word_at_shutdown
);

fn everyone_gets_a_word_at_shutdown(setup: Setup) {
    let mut server = setup.start();
    let (mut ada, mut lobby) = (server.join("Ada"), Visitor::named("Bram").lobby(&server));
    ada.sync();
    assert!(server.stop(Signal::SIGTERM).success());
    assert_eq!(ada.until_closed().messages(), ["The server is shutting down."]);
    assert!(lobby.until_closed().has::<LoginRejected>(), "it would not notice a bare close");
}

fn a_day_of_play_survives_a_backup_a_kill_and_a_closed_terminal(setup: Setup) {
    let (mut server, backup) = (setup.start(), Setup::new());
    let mut ada = server.join("Ada");
    ada.run(Direction::EAST, 3);
    let at = ada.position();
    setup.wait_until_saved_at_x("Ada", at.x);
    setup.run(&["backup", backup.data().to_str().unwrap()], "").assert(true, &[]);
    server.stop(Signal::SIGKILL);
    assert_eq!(backup.start().rejoin("Ada").position(), at);

    let mut server = setup.start();
    let mut ada = server.rejoin("Ada");
    assert_eq!(ada.position(), at);
    ada.run(Direction::EAST, 1);
    assert!(server.stop(Signal::SIGTERM).success() && server.log().contains("saved and stopped"));
    assert_eq!(setup.start().rejoin("Ada").position(), ada.position());
}

#[cfg(unix)]
#[test]
fn a_hang_up_stops_the_server_unless_it_was_being_ignored() {
    let mut server = Setup::new().after_shell("trap '' HUP;").start();
    server.signal(Signal::SIGHUP);
    assert_eq!(server.join("Ada").say("hail").messages(), ["hail"]);
    assert!(server.stop(Signal::SIGTERM).success());

    let mut server = Setup::new().start();
    // These tests may themselves be running under `nohup`.
    let survives = std::process::Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
    if !survives.success() {
        assert!(server.stop(Signal::SIGHUP).success());
        assert!(server.log().contains("saved and stopped"));
    }
}

#[cfg(unix)]
#[test]
fn the_proxy_too_keeps_ignoring_a_hang_up() {
    let server = Setup::new().start();
    let script = "trap '' HUP; exec \"$0\" proxy --listen 127.0.0.1:0 --upstream \"$1\"";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, crate::command::BINARY, &server.address.to_string()]);
    let mut proxy = KillOnDrop(shell.stdout(Stdio::piped()).spawn().unwrap());
    let mut shown = BufReader::new(proxy.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = address_in(&shown.next().unwrap()).unwrap();

    proxy.signal(Signal::SIGHUP);
    Visitor::named("Ada").redirect(&OverTcp(address));
    assert!(shown.any(|line| line.contains("ServerRedirect")));
}

#[test]
fn a_log_reader_that_pauses_holds_nobody_up_and_is_told_what_it_lost() {
    const FRAMES: usize = 400;

    let limits = "[connections]\npackets_per_second = 1000000\npacket_burst = 1000000";
    let setup = Setup::new().config(limits).args(&["--log-packets"]);
    let child = setup.command().stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut child = KillOnDrop(child);
    let mut greeting = BufReader::new(child.0.stdout.take().unwrap()).lines();
    let address = address_in(&greeting.next().unwrap().unwrap()).unwrap();

    let mut ada = OverTcp(address).join("Ada");
    // An unknown subcommand, 16 KiB long, which is logged in hex.
    let frame = [&[0xBF, 0x40, 0x00, 0x77, 0x77][..], &[0xAB; 0x4000 - 5]].concat();
    (0..FRAMES).for_each(|_| ada.send_bytes(&frame));
    assert_eq!(ada.say("hail").messages(), ["hail"]);

    let mut log = BufReader::new(child.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let (mut kept, mut lost) = (0, 0);
    for line in log.by_ref() {
        kept += usize::from(line.len() > frame.len());
        if let Some((count, _)) = line.split_once(" lines were lost") {
            lost = count.trim_start_matches("WARN ").parse().unwrap();
            break;
        }
    }
    assert!(kept > 0 && kept < FRAMES && lost >= FRAMES - kept, "{kept} kept, {lost} lost");
    ada.send(Ping { sequence: 0xEE });
    assert!(log.any(|line| line.to_lowercase().contains("73ee")), "the log goes on");
}
