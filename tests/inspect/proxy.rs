//! A running `runewire proxy` that records.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, ChildStdout};

use tempfile::TempDir;

use crate::command::command;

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
