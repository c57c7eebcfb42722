//! Running the binary.

use std::io::{BufRead, BufReader, Lines, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Ran {
    pub(crate) succeeded: bool,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    pub(crate) fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The output of a run that must have gone well.
    #[track_caller]
    pub(crate) fn clean(&self) -> Vec<Value> {
        assert!(self.succeeded, "{}{}", self.stdout, self.stderr);
        self.objects()
    }
}

pub(crate) fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_runewire"));
    command.args(args.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn run(args: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(args).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(!stderr.contains("panicked"), "{stderr}");
    Ran { succeeded: output.status.success(), stdout, stderr }
}

/// The text under `key` in each object that has one.
pub(crate) fn column<'a>(objects: &'a [Value], key: &str) -> Vec<&'a str> {
    objects.iter().filter_map(|object| object[key].as_str()).collect()
}

/// A running `runewire proxy` that records.
pub(crate) struct Proxy {
    pub(crate) address: SocketAddr,
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    folder: TempDir,
}

impl Proxy {
    pub(crate) fn to(upstream: SocketAddr, flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let args = format!("proxy --listen 127.0.0.1:0 --upstream {upstream} {flags} --record");
        let mut child = command(&args).arg(Self::file(&folder)).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let greeting = lines.next().unwrap().unwrap();
        let address = greeting.strip_prefix("listening on ").unwrap().parse().unwrap();
        Self { address, child, lines, folder }
    }

    /// What it prints, up to the first line that holds `text`.
    pub(crate) fn printed_until(&mut self, text: &str) -> String {
        let mut printed = String::new();
        while !printed.contains(text) {
            printed += &(self.lines.next().expect("the proxy ended").unwrap() + "\n");
        }
        printed
    }

    pub(crate) fn next_complaint(&mut self) -> String {
        BufReader::new(self.child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    /// Bytes are recorded before they are passed on, so this holds all that has arrived.
    pub(crate) fn recording(&self) -> String {
        fs::read_to_string(Self::file(&self.folder)).unwrap()
    }

    fn file(folder: &TempDir) -> PathBuf {
        folder.path().join("session.jsonl")
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
