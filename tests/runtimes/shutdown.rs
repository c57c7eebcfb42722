//! Stopping the server.

use std::io::Write;

use runewire_core::service::Closed;

use crate::harness::{Runtime, Server, expect, expect_end, round_trip};

on_every_runtime! {
    fn a_stop_may_come_early_and_twice(runtime: Runtime) {
        let (mut server, ()) = runtime.start_after(Server::stop);
        server.stop();
        server.join();
        assert!(server.see(|script| script.stopping));
    }

    fn connections_are_served_until_the_service_closes_them(runtime: Runtime) {
        let mut server = runtime.start_echo();
        let mut client = server.connect();
        server.stop();
        server.until(|script| script.stopping);
        round_trip(&mut client);
        server.act(|script| {
            script.send(0, b"farewell");
            script.close(0);
        });
        expect(&mut client, b"farewell");
        expect_end(&mut client);
        drop(client);
        server.join();
    }

    fn the_runtime_waits_for_a_service_with_work_to_finish(runtime: Runtime) {
        let mut server = runtime.start();
        server.act(|script| script.finished = Some(false));
        server.stop();
        server.until(|script| script.stopping);
        for _ in 0..10 {
            let polls = server.act(|script| script.polls);
            server.until(|script| script.polls > polls);
        }
        server.act(|script| script.finished = Some(true));
        server.join();
    }

    fn a_client_that_does_not_read_cannot_hold_up_the_shutdown(runtime: Runtime) {
        let mut server = runtime.start_echo();
        let (_client, mut witness) = (server.connect(), server.connect());
        server.block(0, &mut witness);
        server.stop();
        assert_eq!(server.until_closed(0), Closed::ByService);
        server.join();
    }

    fn a_service_may_finish_unasked_with_connections_open(runtime: Runtime) {
        let mut server = runtime.start();
        let (mut client, mut bystander) = (server.connect(), server.connect());
        server.act(|script| script.on_input = Some(|script, _, _| script.finished = Some(true)));
        client.write_all(b"quit").unwrap();
        server.join();
        expect_end(&mut bystander);
    }

    fn a_panic_in_the_service_ends_the_run(runtime: Runtime) {
        let mut server = runtime.start();
        let (mut client, mut bystander) = (server.connect(), server.connect());
        server.act(|script| script.on_input = Some(|_, _, _| panic!("on purpose")));
        client.write_all(b"?").unwrap();
        expect_end(&mut bystander);
        assert!(server.thread.take().unwrap().join().is_err());
    }
}
