use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use runewire_core::packet::ClientPacket;
use runewire_core::packet::login::{LoginRefusal, LoginRejected};
use runewire_core::packet::movement::MoveReject;
use runewire_core::wire::{Direction, Point};
use serde_json::Value;

use crate::server::{Server, closed_port};
use crate::{ACCOUNT_LOGIN, mock, run};

fn swarm(server: SocketAddr, options: &str, succeeds: bool) -> Value {
    let outcome = run("swarm", server, &format!("--json --seconds 4 {options}"), "");
    outcome.assert(succeeds, &[]);
    serde_json::from_str(&outcome.stdout).unwrap()
}

fn number(report: &Value, pointer: &str) -> f64 {
    report.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("{pointer}: {report}"))
}

#[test]
fn in_a_plaza_all_see_one_another() {
    let server = Server::start();
    for options in [
        "--bots 6",
        "--bots 6 --turn-only --encrypt --client-version 6.0.14.2 --account-prefix old",
    ] {
        let report = swarm(server.address, options, true);
        let number = |pointer| number(&report, pointer);
        assert_eq!([number("/bots_stayed"), number("/mean_in_view")], [6.0, 5.0]);
        assert_eq!(number("/steps_rejected"), 0.0);
        assert!(number("/steps_acked") > 0.0 && number("/speeches_sent") > 0.0, "{report}");
        assert!(number("/moves_delivered") > 3.0 * number("/steps_acked"), "{report}");
        assert_eq!(number("/broadcast_latency_ms/samples"), number("/moves_delivered"));
        assert!(number("/window_end_unix") - number("/window_start_unix") > 3.99);
    }
}

#[test]
fn spread_bots_see_few_and_every_key_is_documented() {
    let server = Server::start();
    let report = swarm(server.address, "--bots 20 --scenario spread", true);
    assert!((1.0..=3.0).contains(&number(&report, "/mean_in_view")), "{report}");

    let manual = include_str!("../../docs/tools.md");
    for object in [&report, &report["ack_latency_ms"]] {
        for key in object.as_object().unwrap().keys() {
            assert!(manual.contains(&format!("`{key}`")), "{key} is not in the manual");
        }
    }
}

#[test]
fn the_summary_is_readable() {
    let server = Server::start();
    let outcome = run("swarm", server.address, "--bots 2 --seconds 1", "");
    outcome.assert(true, &["2 of 2 got in", "2 stayed", "p99", "broadcast", "packets"]);
}

#[test]
fn a_busy_server_is_tried_again_and_a_lost_bot_fails_the_run() {
    let logins = AtomicUsize::new(0);
    let server = mock::serve(move |peer, packet| match packet {
        ClientPacket::AccountLogin(_) if logins.fetch_add(1, Ordering::SeqCst) < 2 => {
            peer.send(LoginRejected { reason: LoginRefusal::COMMUNICATION_PROBLEM });
        }
        ClientPacket::AccountLogin(login) if login.account == "plaza2" => {
            peer.send(LoginRejected { reason: LoginRefusal::BLOCKED });
        }
        _ => peer.answer(packet),
    });
    let report = swarm(server, "--bots 3 --turn-only", false);
    assert_eq!(number(&report, "/bots_stayed"), 2.0);
    assert!(report["failures"].to_string().contains("banned"), "{report}");
    // The mock answers no step.
    assert!(report["ack_latency_ms"].is_null() && number(&report, "/steps_skipped") > 0.0);
}

#[test]
fn a_bot_whose_steps_get_no_answer_fails_the_run() {
    for answered in [0, 8] {
        let steps = AtomicUsize::new(0);
        let server = mock::serve(move |peer, packet| match packet {
            ClientPacket::MoveRequest(_) if steps.fetch_add(1, Ordering::SeqCst) >= answered => {}
            _ => peer.answer_steps_too(packet),
        });
        let report = swarm(server, "--bots 1 --turn-only", false);
        assert_eq!(
            [number(&report, "/bots_stayed"), number(&report, "/bots_unanswered")],
            [1.0; 2]
        );
    }
}

#[test]
fn a_stall_at_world_entry_is_tried_again() {
    let has_stalled = AtomicBool::new(false);
    let server = mock::serve(move |peer, packet| match packet {
        ClientPacket::PlayCharacter(_) if !has_stalled.swap(true, Ordering::SeqCst) => {}
        _ => peer.answer_steps_too(packet),
    });
    let report = swarm(server, "--bots 1 --turn-only --timeout 3", true);
    assert!(number(&report, "/login_seconds") > 3.0, "{report}");
}

#[test]
fn bots_that_do_not_decode_still_step_and_stay() {
    let server = Server::start();
    for options in ["", "--turn-only --encrypt --account-prefix turner"] {
        let report = swarm(server.address, &format!("--bots 8 --decoders 2 {options}"), true);
        let number = |pointer| number(&report, pointer);
        assert_eq!([number("/bots_stayed"), number("/mean_in_view")], [8.0, 7.0]);
        assert_eq!([number("/decoders"), number("/broadcast_watchers")], [2.0; 2]);
        assert!(number("/steps_sent") > 3.0 * number("/decoder_steps_sent"), "{report}");
        assert!(number("/steps_sent") <= 8.0 * (5.0 * number("/seconds") + 2.0), "{report}");
        // The server took the others' steps, since the decoders were shown them.
        assert!(number("/broadcast_latency_ms/samples") > 1.2 * number("/steps_sent"), "{report}");
    }
}

#[test]
fn a_bot_that_meets_an_obstacle_goes_on_decoding() {
    let server = mock::serve(|peer, packet| match packet {
        ClientPacket::MoveRequest(step) => {
            let (at, direction) = (Point::new(100, 100, 0), Direction::NORTH);
            peer.send(MoveReject { sequence: step.sequence, at, direction });
        }
        _ => peer.answer(packet),
    });
    assert_eq!(number(&swarm(server, "--bots 2 --decoders 1", true), "/decoders"), 2.0);
}

#[test]
fn bots_that_the_server_drops_have_not_stayed() {
    let report = swarm(mock::except(0x02, mock::Peer::hang_up), "--bots 2", false);
    assert_eq!([number(&report, "/bots_logged_in"), number(&report, "/bots_stayed")], [2.0, 0.0]);
}

#[test]
fn it_stops_at_once_if_the_first_bot_cannot_get_in() {
    let (_held, nowhere) = closed_port();
    run("swarm", nowhere, "", "").assert(false, &["nothing is listening"]);
    let strict = mock::except(ACCOUNT_LOGIN, |peer| peer.send(LoginRejected::default()));
    run("swarm", strict, "", "").assert(false, &["plaza0 could not log in", "wrong password"]);
}

#[test]
fn bad_arguments_are_refused() {
    let (_held, nowhere) = closed_port();
    for (options, named) in [
        ("--bots 0", "--bots"),
        ("--seconds nan", "--seconds"),
        ("--own-server", "--password"),
        ("--account-prefix abcdefghijklmnopqrstuvwxyzabc", "1 to 30"),
    ] {
        run("swarm", nowhere, options, "").assert(false, &[named]);
    }
}
