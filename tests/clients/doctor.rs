use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::{fs, thread};

use runewire_core::ClientVersion;
use runewire_core::packet::ClientPacket;
use runewire_core::packet::character::City;
use runewire_core::packet::login::{
    LoginDelay, LoginRefusal, LoginRejected, ServerList, VersionRequest,
};
use tempfile::NamedTempFile;

use crate::command::BINARY;
use crate::mock::{self, Peer};
use crate::server::{PATIENCE, Server, closed_port};
use crate::{ACCOUNT_LOGIN, GAME_LOGIN, Ran, SERVER_SELECT, run};

fn doctor(server: SocketAddr, options: &str) -> Ran {
    run("doctor", server, &format!("--account ada --password s3cret {options}"), "")
}

#[test]
fn our_server_is_well_for_clients_of_every_era() {
    let server = Server::start();
    let steps = ["login connection", "shard list", "redirect", "game connection", "character list"];
    for options in
        ["", "--encrypt", "--client-version 5.0.2b --encrypt", "--client-version 7.0.8.2"]
    {
        let outcome = doctor(server.address, options);
        outcome.assert(true, &["All is well"]);
        let timed = Vec::from_iter(outcome.stdout.lines().filter(|line| line.contains(" ms")));
        assert_eq!(timed.len(), steps.len());
        assert!(timed.iter().zip(steps).all(|(line, step)| line.contains(step)));
        assert!(!outcome.stdout.contains("s3cret"));
    }
}

#[test]
fn a_password_from_standard_input_is_found_right_or_wrong() {
    let server = Server::start();
    doctor(server.address, "").assert(true, &[]);
    run("doctor", server.address, "--account ada", "s3cret\r\n").assert(true, &[]);
    run("doctor", server.address, "--account ada", "guess\n")
        .assert(false, &["wrong password", "Fix:"]);
}

#[test]
fn nothing_listening() {
    let (_held, address) = closed_port();
    doctor(address, "").assert(false, &["nothing is listening", "runewire serve"]);
}

#[test]
fn each_refusal_is_named_on_either_connection_compressed_or_not() {
    for (reason, named) in [
        (LoginRefusal::WRONG_PASSWORD, "wrong password"),
        (LoginRefusal::IN_USE, "in use"),
        (LoginRefusal::BLOCKED, "banned"),
        (LoginRefusal::COMMUNICATION_PROBLEM, "busy"),
    ] {
        for (opcode, is_compressed) in
            [(ACCOUNT_LOGIN, false), (GAME_LOGIN, true), (GAME_LOGIN, false)]
        {
            let server = mock::except(opcode, move |peer| {
                peer.is_compressed = is_compressed;
                peer.send(LoginRejected { reason });
                peer.hang_up();
            });
            doctor(server, "").assert(false, &[named]);
        }
    }
}

#[test]
fn a_wrong_password_is_tried_only_once() {
    static ATTEMPTS: AtomicUsize = AtomicUsize::new(0);
    let server = mock::except(ACCOUNT_LOGIN, |peer| {
        ATTEMPTS.fetch_add(1, Ordering::SeqCst);
        peer.send(LoginRejected { reason: LoginRefusal::WRONG_PASSWORD });
    });
    doctor(server, "").assert(false, &["wrong password"]);
    assert_eq!(ATTEMPTS.load(Ordering::SeqCst), 1);
}

#[test]
fn a_hang_up_on_a_wrong_password_is_not_blamed_on_encryption_and_is_not_tried_again() {
    for (opcode, options) in [(ACCOUNT_LOGIN, ""), (ACCOUNT_LOGIN, "--encrypt"), (GAME_LOGIN, "")] {
        let uses = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&uses);
        let server = mock::serve(move |peer, packet| {
            if let ClientPacket::AccountLogin(login) = packet
                && (login.account == "ada" || login.password.expose() == "s3cret")
            {
                counted.fetch_add(1, Ordering::SeqCst);
            }
            if packet.opcode().0 == opcode { peer.hang_up() } else { peer.answer(packet) }
        });
        let outcome = doctor(server, options);
        outcome.assert(false, &["password"]);
        assert!(!outcome.stdout.contains("encryption"), "{}", outcome.stdout);
        assert_eq!(uses.load(Ordering::SeqCst), 1);
    }
}

#[test]
fn a_login_queue_is_waited_in_and_is_no_stall() {
    for opcode in [ACCOUNT_LOGIN, GAME_LOGIN] {
        let long = mock::except(opcode, |peer| peer.send(LoginDelay { delay: 200 }));
        let outcome = doctor(long, "--timeout 3");
        outcome.assert(false, &["Fault: the login is in a queue", "about 2000 s", "--timeout"]);
        assert!(!outcome.stdout.contains("stall"), "{}", outcome.stdout);

        let short = mock::serve(move |peer, packet| {
            if packet.opcode().0 == opcode {
                peer.send(LoginDelay { delay: 1 });
            }
            peer.answer(packet);
        });
        doctor(short, "").assert(true, &["login queue", "about 10 s", "All is well"]);
    }
}

#[test]
fn an_encryption_mismatch_either_way() {
    for (wanted, options, fix) in
        [(true, "", "on in the client"), (false, "--encrypt", "drop --encrypt")]
    {
        let server = mock::serve(move |peer, packet| match peer.is_encrypted == wanted {
            true => peer.answer(packet),
            false => peer.hang_up(),
        });
        doctor(server, options).assert(false, &["Cause: an encryption mismatch", fix]);
    }
}

#[test]
fn a_version_mismatch_either_way() {
    let (old, middle, new) = ("5.0.9.1", "7.0.12.0", "7.0.102.3");
    for (served, posed) in [(old, new), (new, old), (middle, new), (new, middle)] {
        let server = mock::serve(move |peer, packet| {
            peer.version = served.parse::<ClientVersion>().unwrap();
            peer.answer(packet);
        });
        let outcome = doctor(server, &format!("--client-version {posed} --timeout 2"));
        outcome
            .assert(false, &["Cause: a version mismatch", &format!("--client-version {served}")]);
    }
}

#[test]
fn a_fault_that_passes_is_not_called_a_mismatch() {
    let has_failed = AtomicBool::new(false);
    let server = mock::serve(move |peer, packet| match has_failed.swap(true, Ordering::SeqCst) {
        true => peer.answer(packet),
        false => peer.hang_up(),
    });
    doctor(server, "").assert(false, &["comes and goes"]);
}

#[test]
fn a_redirect_that_cannot_be_reached() {
    let (_held, nowhere) = closed_port();
    let server =
        mock::except(SERVER_SELECT, move |peer| peer.redirect(Ipv4Addr::LOCALHOST, nowhere.port()));
    let fault = format!("redirects to {nowhere}, which this client cannot reach");
    doctor(server, "").assert(false, &[&fault, "public_address", "lan_address", "advertised_port"]);
}

#[test]
fn a_redirect_is_printed_before_it_is_dialled() {
    let output = NamedTempFile::new().unwrap();
    let game = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = game.local_addr().unwrap();
    let server =
        mock::except(SERVER_SELECT, move |peer| peer.redirect(Ipv4Addr::LOCALHOST, address.port()));
    let (sender, printed) = mpsc::channel();
    let path = output.path().to_owned();
    thread::spawn(move || {
        let _connection = game.accept();
        sender.send(fs::read_to_string(path).unwrap())
    });
    let mut doctor = Command::new(BINARY);
    doctor.args(["doctor", &server.to_string(), "--account", "ada", "--password", "s3cret"]);
    doctor.stdout(output.reopen().unwrap()).status().unwrap();
    let printed = printed.recv_timeout(PATIENCE).unwrap();
    assert!(printed.contains(&format!("to {address}")), "{printed}");
}

#[test]
fn a_stall_or_a_hang_up_at_each_step() {
    for (opcode, awaited) in [
        (ACCOUNT_LOGIN, "the shard list"),
        (SERVER_SELECT, "the redirect"),
        (GAME_LOGIN, "the character list"),
    ] {
        let stalled = doctor(mock::except(opcode, |_| {}), "--timeout 3");
        stalled.assert(false, &["stalled", &format!("waiting for {awaited}")]);
        let closed = doctor(mock::except(opcode, Peer::hang_up), "");
        closed.assert(false, &[&format!("closed the connection before {awaited}")]);
    }
}

#[test]
fn something_that_is_no_ultima_online_server() {
    for (answer, shown) in [
        (&b"HTTP/1.1 400 Bad Request\r\n\r\n"[..], "HTTP/1.1 400"),
        (b"SSH-2.0-OpenSSH_9.6\r\n", "SSH-2.0"),
        (b"\x1b[2J\x00", "1b5b324a00"),
    ] {
        let server =
            mock::except(ACCOUNT_LOGIN, move |peer| peer.socket.write_all(answer).unwrap());
        doctor(server, "").assert(false, &["not an Ultima Online server", shown]);
    }
}

#[test]
fn empty_lists() {
    let no_shards = mock::except(ACCOUNT_LOGIN, |peer| peer.send(ServerList::default()));
    doctor(no_shards, "").assert(false, &["shard list is empty"]);
    let no_cities = mock::except(GAME_LOGIN, |peer| peer.list_characters(&["".into()], &[]));
    doctor(no_cities, "").assert(false, &["start cities is empty"]);
}

#[test]
fn a_version_request_is_answered_and_names_cannot_steer_the_terminal() {
    let server = mock::serve(|peer, packet| match packet {
        ClientPacket::GameLogin(_) => peer.send(VersionRequest {}),
        ClientPacket::VersionReply(reply) => {
            let name = format!("\x1b[2J{}", reply.version);
            peer.list_characters(&[name.as_str().into()], &[City::default(); 40]);
        }
        _ => peer.answer(packet),
    });
    doctor(server, "").assert(true, &["?[2J7.0.102.3", "start cities: 40"]);
}
