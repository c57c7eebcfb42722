//! Running out of descriptors or memory, in a child process that has a low limit.

use std::env;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::harness::{Runtime, dial, round_trip};

const WARNING: &str = "cannot accept connections";

/// The child: serves until its standard input closes.
#[test]
#[ignore = "the other tests in this module start it"]
fn limited_server() {
    let Ok(name) = env::var("RUNEWIRE_TEST_RUNTIME") else { return };
    let mut runtimes = [Runtime::Smol, Runtime::Std, Runtime::Tokio].into_iter();
    let runtime = runtimes.find(|runtime| format!("{runtime:?}") == name).unwrap();
    tracing_subscriber::fmt().with_writer(io::stderr).init();
    let server = runtime.start_echo();
    eprintln!("{}", server.address);
    io::stdin().read_to_end(&mut Vec::new()).unwrap();
}

fn recovers_from(limit: &str, crowd: usize, runtime: Runtime) {
    let arguments = "--exact exhaustion::limited_server --ignored --nocapture";
    let mut child = Command::new("sh")
        .args(["-c", &format!("ulimit {limit} && exec \"$0\" {arguments}")])
        .arg(env::current_exe().unwrap())
        .env("RUNEWIRE_TEST_RUNTIME", format!("{runtime:?}"))
        .env("MALLOC_ARENA_MAX", "2")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = log.next().unwrap().parse().unwrap();

    let mut early = dial(address);
    round_trip(&mut early);
    let crowd = Vec::from_iter((0..crowd).map(|_| dial(address)));
    assert!(log.next().unwrap().contains(WARNING));
    round_trip(&mut early);
    drop(crowd);
    round_trip(&mut dial(address));

    drop(child.stdin.take());
    assert_eq!(Vec::from_iter(log), [""; 0], "one warning is enough");
    assert!(child.wait().unwrap().success());
}

on_every_runtime! {
    fn the_listener_recovers_from_running_out_of_descriptors(runtime: Runtime) {
        recovers_from("-n 32", 40, runtime);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn std_recovers_from_running_out_of_room_for_threads() {
    recovers_from("-v 200000", 140, Runtime::Std);
}
