//! `play` in a pseudo-terminal, with the screen that a user would see.

use std::io::{Read, Write};
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::command::BINARY;
use crate::server::PATIENCE;

const SIZE: PtySize = PtySize { rows: 36, cols: 100, pixel_width: 0, pixel_height: 0 };

pub(crate) struct Terminal {
    pub(crate) child: Box<dyn Child + Send + Sync>,
    /// Every byte that the program has written.
    pub(crate) written: Vec<u8>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    first_modes: String,
}

impl Terminal {
    pub(crate) fn play(server: SocketAddr, options: &str) -> Self {
        let pair = native_pty_system().openpty(SIZE).unwrap();
        let first_modes = modes(&*pair.master);
        let mut command = CommandBuilder::new(BINARY);
        command.args(["play", &server.to_string()]);
        command.args(options.split_whitespace());

        let (chunks, output) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = chunks.send(chunk[..length].to_vec());
            }
        });
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            written: Vec::new(),
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            emulator: vt100::Parser::new(
                SIZE.rows.try_into().unwrap(),
                SIZE.cols.try_into().unwrap(),
                0,
            ),
            first_modes,
        }
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn resize(&mut self, rows: u16, cols: u16) {
        self.master.resize(PtySize { rows, cols, ..SIZE }).unwrap();
    }

    pub(crate) fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    #[track_caller]
    pub(crate) fn until(&mut self, holds: impl Fn(&str) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(&self.screen()) {
            assert!(self.read(deadline), "the screen stayed at:\n{}", self.screen());
        }
        self
    }

    #[track_caller]
    pub(crate) fn sees(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contains(text))
    }

    /// Waits for the program to end, checks that the terminal is as it was, and gives its success.
    #[track_caller]
    pub(crate) fn ends_restored(&mut self) -> bool {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{}", self.screen());
        assert_eq!(modes(&*self.master), self.first_modes);
        self.child.wait().unwrap().success()
    }

    fn read(&mut self, deadline: Instant) -> bool {
        let chunk = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        let Ok(chunk) = chunk else { return false };
        self.emulator.process(&chunk);
        self.written.extend(chunk);
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[cfg(unix)]
fn modes(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().unwrap().local_flags)
}

/// Elsewhere a terminal's modes cannot be read from outside.
#[cfg(not(unix))]
fn modes(_: &dyn MasterPty) -> String {
    String::new()
}
