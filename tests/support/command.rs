//! Running one of the binary's commands to its end.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_runewire");

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) succeeded: bool,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    pub(crate) fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = piped(command).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // A command that fails early never reads it.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { succeeded: output.status.success(), stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn assert(&self, succeeded: bool, phrases: &[&str]) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.succeeded, succeeded, "{said}");
        for phrase in phrases {
            assert!(said.contains(phrase), "{phrase:?} is not in:\n{said}");
        }
    }

    pub(crate) fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The output of a run that must have gone well.
    #[track_caller]
    pub(crate) fn clean(&self) -> Vec<Value> {
        self.assert(true, &[]);
        self.objects()
    }

    /// The message of a run that must have failed.
    #[track_caller]
    pub(crate) fn complaint(self) -> String {
        self.assert(false, &[]);
        self.stderr
    }
}

pub(crate) fn command(args: &str) -> Command {
    let mut command = Command::new(BINARY);
    piped(command.args(args.split_whitespace()));
    command
}

pub(crate) fn run(args: &str, input: impl AsRef<[u8]>) -> Ran {
    Ran::of(&mut command(args), input.as_ref())
}

/// The text under `key` in each object that has one.
pub(crate) fn column<'a>(objects: &'a [Value], key: &str) -> Vec<&'a str> {
    objects.iter().filter_map(|object| object[key].as_str()).collect()
}

fn piped(command: &mut Command) -> &mut Command {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}
