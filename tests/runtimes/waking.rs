//! When the service is polled.

use std::io::Write;
use std::time::Duration;

use crate::harness::{Runtime, expect, round_trip};

const SOON: Duration = Duration::from_millis(30);

on_every_runtime! {
    fn no_wake_up_from_another_thread_is_lost(runtime: Runtime) {
        let server = runtime.start();
        let mut client = server.connect();
        for byte in 0..=255 {
            server.act(|script| script.send(0, &[byte]));
            expect(&mut client, &[byte]);
        }
    }

    fn input_can_bring_a_deadline_forward(runtime: Runtime) {
        let server = runtime.start();
        let mut client = server.connect();
        for far in [Duration::from_secs(3600), Duration::MAX] {
            let polls = server.act(|script| {
                script.alarm = Some(script.now + far);
                script.on_input = Some(|script, _, _| script.alarm = Some(script.now + SOON));
                script.polls
            });
            server.until(|script| script.polls > polls);
            client.write_all(b"?").unwrap();
            expect(&mut client, b"ring");
        }
    }

    fn a_deadline_that_was_put_off_still_comes(runtime: Runtime) {
        let server = runtime.start();
        let mut client = server.connect();
        server.act(|script| {
            script.alarm = Some(script.now + 3 * SOON);
            script.on_input = Some(|script, _, _| script.alarm = Some(script.now + 6 * SOON));
        });
        client.write_all(b"?").unwrap();
        expect(&mut client, b"ring");
    }

    fn a_waiting_service_is_left_alone(runtime: Runtime) {
        let server = runtime.start_echo();
        let mut client = server.connect();
        round_trip(&mut client);
        let before = server.act(|script| {
            script.alarm = Some(script.now + 10 * SOON);
            script.polls
        });
        expect(&mut client, b"ring");
        assert!(server.see(|script| script.polls) - before < 20, "the runtime is spinning");
    }

    fn the_service_is_polled_after_an_open_and_a_close(runtime: Runtime) {
        let server = runtime.start();
        let mut first = server.connect();
        server.act(|script| script.announces_comings_and_goings = true);
        let second = server.connect();
        expect(&mut first, b"+");
        drop(second);
        expect(&mut first, b"-");
    }
}
