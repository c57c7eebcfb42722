//! Every way in which a connection ends.

use std::io::{self, ErrorKind, Write};
use std::net::Shutdown;
use std::thread;
use std::time::Duration;

use runewire_core::service::Closed;
use socket2::SockRef;

use crate::harness::{Runtime, expect, expect_end, pattern, round_trip};

on_every_runtime! {
    fn a_peer_that_stops_sending_still_gets_its_answer(runtime: Runtime) {
        let server = runtime.start_echo();
        for index in 0..20 {
            let mut client = server.connect();
            client.write_all(b"status?").unwrap();
            client.shutdown(Shutdown::Write).unwrap();
            expect(&mut client, b"status?");
            expect_end(&mut client);
            assert_eq!(server.until_closed(index), Closed::ByPeer);
        }
    }

    fn a_reset_is_reported_as_broken(runtime: Runtime) {
        let server = runtime.start();
        let client = server.connect();
        SockRef::from(&client).set_linger(Some(Duration::ZERO)).unwrap();
        drop(client);
        assert_eq!(server.until_closed(0), Closed::Broken);
    }

    fn a_failed_write_ends_a_connection_that_is_not_being_read(runtime: Runtime) {
        let server = runtime.start();
        let mut client = server.connect();
        server.act(|script| {
            script.on_input = Some(|script, index, _| {
                script.connections[index].paused = true;
                script.send_for_ever(index);
            });
        });
        client.write_all(b"?").unwrap();
        expect(&mut client, &[0]);
        drop(client);
        assert_eq!(server.until_closed(0), Closed::Broken);
    }

    fn the_last_bytes_reach_a_peer_whose_input_is_unread(runtime: Runtime) {
        // Long enough that some is still in the server's socket when the service closes.
        const REFUSAL: usize = 1 << 20;
        let server = runtime.start();
        let mut client = server.connect();
        server.act(|script| {
            script.on_input = Some(|script, index, _| {
                script.connections[index].paused = true;
                script.send(index, &pattern(REFUSAL));
                script.close(index);
            });
        });
        client.write_all(&[1; 20_000]).unwrap();
        expect(&mut client, &pattern(REFUSAL));
        expect_end(&mut client);
        drop(client);
        assert_eq!(server.until_closed(0), Closed::ByService);
    }

    fn lingering_ends_whether_the_peer_is_silent_or_floods(runtime: Runtime) {
        let server = runtime.start();
        let (_silent, mut flooder) = (server.connect(), server.connect());
        server.act(|script| (0..2).for_each(|index| script.close(index)));
        expect_end(&mut flooder);
        let flood = thread::spawn(move || while flooder.write_all(&[0; 512]).is_ok() {});
        assert_eq!([server.until_closed(0), server.until_closed(1)], [Closed::ByService; 2]);
        flood.join().unwrap();
    }

    fn an_abort_closes_an_idle_socket(runtime: Runtime) {
        let server = runtime.start();
        let mut client = server.connect();
        server.act(|script| script.abort(0));
        assert_eq!(server.until_closed(0), Closed::ByService);
        expect_end(&mut client);
    }

    fn an_abort_frees_a_blocked_writer(runtime: Runtime) {
        let server = runtime.start_echo();
        let (mut client, mut witness) = (server.connect(), server.connect());
        server.block(0, &mut witness);
        server.act(|script| script.abort(0));
        assert_eq!(server.until_closed(0), Closed::ByService);
        // The server's threads end although nobody has read.
        drop(server);
        if let Err(error) = io::copy(&mut client, &mut io::sink()) {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset);
        }
    }

    fn a_stale_id_does_not_touch_the_next_user_of_its_slot(runtime: Runtime) {
        let server = runtime.start_echo();
        drop(server.connect());
        server.until_closed(0);
        let mut client = server.connect();
        server.act(|script| {
            assert_eq!(script.connections[0].id.slot(), script.connections[1].id.slot());
            script.announce(0);
            script.abort(0);
        });
        server.until(|script| script.outputs.is_empty());
        round_trip(&mut client);
    }
}
