//! Bytes in and out: order, back-pressure and fairness.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::thread;

use runewire_core::service::Peer;

use crate::harness::{Runtime, dial, expect, expect_end, pattern, round_trip};
use crate::scripted::Script;

on_every_runtime! {
    fn the_service_learns_both_addresses(runtime: Runtime) {
        let server = runtime.start();
        let client = server.connect();
        let expected = Peer::new(client.local_addr().unwrap(), server.address);
        assert_eq!(server.see(|script| script.connections[0].peer), expected);
    }

    fn a_refused_socket_is_closed(runtime: Runtime) {
        let server = runtime.start();
        server.act(|script| script.refusing = true);
        expect_end(&mut dial(server.address));
    }

    fn a_long_stream_comes_back_in_order(runtime: Runtime) {
        let server = runtime.start_echo();
        let (mut client, bytes) = (server.connect(), pattern(8 << 20));
        // Nothing is read until all is sent, so the server's writes block and resume.
        client.write_all(&bytes).unwrap();
        expect(&mut client, &bytes);
    }

    fn a_crowd_can_connect_before_any_is_accepted(runtime: Runtime) {
        let (_server, clients) = runtime.start_after(|server| {
            server.act(|script| script.on_input = Some(Script::send));
            Vec::from_iter((0..140).map(|_| dial(server.address)))
        });
        clients.into_iter().for_each(|mut client| round_trip(&mut client));
    }

    fn one_input_can_reach_everyone(runtime: Runtime) {
        let server = runtime.start();
        let mut clients = Vec::from_iter((0..80).map(|_| server.connect()));
        server.act(|script| {
            script.on_input = Some(|script, _, bytes| (0..80).for_each(|to| script.send(to, bytes)));
        });
        clients[0].write_all(b"hail").unwrap();
        clients.iter_mut().for_each(|client| expect(client, b"hail"));
    }

    fn a_paused_connection_is_not_read_until_it_is_announced(runtime: Runtime) {
        let server = runtime.start();
        let (mut client, mut witness) = (server.connect(), server.connect());
        server.act(|script| {
            script.on_input = Some(|script, index, bytes| {
                script.connections[0].paused = true;
                script.send(index, bytes);
            });
        });
        round_trip(&mut client);
        client.write_all(b"later").unwrap();
        (0..50).for_each(|_| round_trip(&mut witness));
        server.act(|script| script.send(0, b"still writable"));
        expect(&mut client, b"still writable");
        assert_eq!(server.see(|script| script.connections[0].reads), 1);

        server.act(|script| {
            script.connections[0].paused = false;
            script.announce(0);
        });
        expect(&mut client, b"later");
    }

    fn a_client_that_does_not_read_is_still_heard(runtime: Runtime) {
        let server = runtime.start_echo();
        let (mut client, mut witness) = (server.connect(), server.connect());
        server.block(0, &mut witness);
        client.write_all(b"hail").unwrap();
        server.until(|script| script.connections[0].reads > 0);
    }

    fn a_flooder_and_an_endless_download_starve_nobody(runtime: Runtime) {
        let server = runtime.start();
        let (flooder, downloader) = (server.connect(), server.connect());
        server.act(|script| {
            script.on_input = Some(|script, index, bytes| {
                if index > 1 {
                    script.send(index, bytes);
                }
            });
            script.send_for_ever(1);
        });
        let (mut up, mut down) = (flooder.try_clone().unwrap(), downloader.try_clone().unwrap());
        let flood = thread::spawn(move || while up.write_all(&[0; 1 << 16]).is_ok() {});
        let download = thread::spawn(move || _ = io::copy(&mut down, &mut io::sink()));
        server.until(|script| script.connections[0].reads > 100);

        let mut player = server.connect();
        (0..50).for_each(|_| round_trip(&mut player));
        assert!(!flood.is_finished() && !download.is_finished());
        flooder.shutdown(Shutdown::Both).unwrap();
        server.act(|script| script.abort(1));
        flood.join().unwrap();
        download.join().unwrap();
    }
}

/// One thread does all the writing on smol, so the order of its work decides how long a reply waits.
#[test]
fn smol_hears_input_in_the_middle_of_a_broadcast() {
    const CROWD: usize = 150;
    let server = Runtime::Smol.start();
    let mut clients = Vec::from_iter((0..CROWD).map(|_| server.connect()));
    server.act(|script| {
        script.on_input = Some(|script, index, _| {
            let waiting = script.connections.iter().any(|it| !it.unsent.is_empty());
            script.send(index, &[waiting.into()]);
        });
    });
    // The reactor's own thread may bring the news late, so one broadcast proves nothing.
    let heard_in_time = (0..50).any(|_| {
        let mut asker = clients[0].try_clone().unwrap();
        server.act(|script| {
            (1..CROWD).for_each(|index| script.send(index, b"news"));
            script.on_transmit = Some(Box::new(move || asker.write_all(b"?").unwrap()));
        });
        clients[1..].iter_mut().for_each(|client| expect(client, b"news"));
        let mut others_were_waiting = [0];
        clients[0].read_exact(&mut others_were_waiting).unwrap();
        others_were_waiting == [1]
    });
    assert!(heard_in_time, "input always waited for the whole broadcast");
}
