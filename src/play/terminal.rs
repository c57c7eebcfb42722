//! Taking the terminal over, and always giving it back.

use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

use anyhow::Context;
use crossterm::event::{self, Event};
use ratatui::{DefaultTerminal, Frame};

#[derive(Debug)]
pub(super) enum Input {
    Event(Event),
    /// A signal came, or the terminal has gone.
    Terminated,
}

/// The full screen. Dropping it restores the terminal, and so does a panic.
#[derive(Debug)]
pub(super) struct Terminal {
    /// Its own `drop` would panic on a terminal that has hung up.
    screen: ManuallyDrop<DefaultTerminal>,
    inputs: Receiver<Input>,
}

impl Terminal {
    pub(super) fn take_over() -> anyhow::Result<Self> {
        let (keys, inputs) = mpsc::channel();
        let signals = keys.clone();
        crate::signals::on_stop(move || drop(signals.send(Input::Terminated)))?;
        let screen = ratatui::try_init().context("cannot set the terminal up")?;
        // On a thread, since reading a terminal that has hung up may never return.
        thread::spawn(move || {
            while event::read().is_ok_and(|event| keys.send(Input::Event(event)).is_ok()) {}
            keys.send(Input::Terminated)
        });
        Ok(Self { screen: ManuallyDrop::new(screen), inputs })
    }

    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.screen.draw(render).map(drop)
    }

    /// What has come.
    pub(super) fn inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs.try_iter()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // These fail only if the terminal has gone, and then there is nobody to tell.
        let _ = ratatui::try_restore();
        let _ = self.screen.show_cursor();
    }
}
