//! `play`, `doctor` and `swarm`, run as a user would run them, against our server and mock ones.

mod doctor;
mod mock;
mod play;
#[path = "../support/server.rs"]
mod server;
mod swarm;
mod terminal;

use std::io::Write;
use std::net::SocketAddr;
use std::process::{Command, Stdio};

const ACCOUNT_LOGIN: u8 = 0x80;
const SERVER_SELECT: u8 = 0xA0;
const GAME_LOGIN: u8 = 0x91;

/// How a run of the binary ended.
#[derive(Debug)]
struct Outcome {
    succeeded: bool,
    stdout: String,
    stderr: String,
}

impl Outcome {
    #[track_caller]
    fn assert(&self, succeeded: bool, phrases: &[&str]) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.succeeded, succeeded, "{said}");
        for phrase in phrases {
            assert!(said.contains(phrase), "{phrase:?} is not in:\n{said}");
        }
    }
}

fn run(tool: &str, server: SocketAddr, options: &str, input: &str) -> Outcome {
    let mut child = Command::new(server::BINARY)
        .args([tool, &server.to_string()])
        .args(options.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        succeeded: output.status.success(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
