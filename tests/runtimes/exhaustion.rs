//! Running out of descriptors or memory, in a child process that has a low limit.

use std::env;
use std::io::{self, BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

use crate::harness::{Runtime, dial, round_trip};

const WARNING: &str = "cannot accept connections";

/// The child: serves until its standard input closes.
#[test]
#[ignore = "the other tests in this module start it"]
fn limited_server() {
    let Ok(name) = env::var("RUNEWIRE_TEST_RUNTIME") else { return };
    let mut runtimes =
        [Runtime::Smol, Runtime::SmolOnFourThreads, Runtime::Std, Runtime::Tokio].into_iter();
    let runtime = runtimes.find(|runtime| format!("{runtime:?}") == name).unwrap();
    tracing_subscriber::fmt().with_writer(io::stderr).init();
    let server = runtime.start_echo();
    eprintln!("{}", server.address);
    io::stdin().read_to_end(&mut Vec::new()).unwrap();
}

fn start_child(limit: &str, runtime: Runtime) -> (Child, impl Iterator<Item = String>, SocketAddr) {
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
    (child, log, address)
}

fn recovers_from(limit: &str, crowd: usize, runtime: Runtime) {
    let (mut child, mut log, address) = start_child(limit, runtime);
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

#[test]
#[cfg(target_os = "linux")]
#[ignore = "starts over 15,000 threads"]
fn std_refuses_connections_before_its_threads_use_up_the_memory_maps() {
    let most = runewire_std::most_connections().unwrap();
    // Enough to use up every map, if all were let in.
    let crowd = most + 600;
    if most > 10_000 || rlimit::increase_nofile_limit(u64::MAX).unwrap() < crowd as u64 + 1000 {
        return eprintln!("skipped: this system cannot be brought to its limit of maps");
    }
    let (mut child, _log, address) = start_child("-n $(ulimit -Hn)", Runtime::Std);
    let mut crowd = Vec::from_iter((0..crowd).map(|index| {
        let mut socket = dial(address);
        match index < most {
            true => round_trip(&mut socket),
            false => assert_eq!(socket.read(&mut [0]).unwrap(), 0),
        }
        socket
    }));
    round_trip(&mut crowd[0]);
    drop((crowd, child.stdin.take()));
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn the_most_connections_of_std_fit_in_the_memory_maps() {
    const SAMPLE: usize = 100;
    let (mut child, _log, address) = start_child("-n 256", Runtime::Std);
    let read = |path: &str| std::fs::read_to_string(path).unwrap();
    let maps = || read(&format!("/proc/{}/maps", child.id())).lines().count();
    let served = || {
        let mut socket = dial(address);
        round_trip(&mut socket);
        socket
    };
    let (first, before) = (served(), maps());
    let crowd = Vec::from_iter((0..SAMPLE).map(|_| served()));
    let each = (maps() - before + SAMPLE / 2) / SAMPLE;
    let at_most = before + each * runewire_std::most_connections().unwrap();
    assert!(at_most < read("/proc/sys/vm/max_map_count").trim().parse().unwrap(), "{at_most}");
    drop((first, crowd, child.stdin.take()));
    assert!(child.wait().unwrap().success());
}
