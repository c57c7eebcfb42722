//! What a player needs of the way to a server.

use runewire_client::{Fault, Login};

use super::{PASSWORD, TestPlayer};

/// One connection to a server.
pub trait Wire {
    /// Waits until the server has taken all of these.
    #[track_caller]
    fn write(&mut self, bytes: &[u8]);

    /// Waits for bytes. None at all mean that the server has closed.
    #[track_caller]
    fn read(&mut self) -> Vec<u8>;
}

/// A server that can be dialled.
pub trait Host {
    /// Opens a connection.
    fn dial(&self) -> Box<dyn Wire>;

    /// See [`TestShard::log_in`](super::TestShard::log_in).
    #[track_caller]
    fn log_in(&self, login: Login) -> Result<TestPlayer, Fault> {
        TestPlayer::log_in(login, || self.dial())
    }

    /// See [`TestShard::join`](super::TestShard::join).
    #[track_caller]
    fn join(&self, name: &str) -> TestPlayer {
        admitted(name, self.log_in(Login::new(name, PASSWORD).character(name)))
    }

    /// See [`TestShard::rejoin`](super::TestShard::rejoin).
    #[track_caller]
    fn rejoin(&self, name: &str) -> TestPlayer {
        let login = Login::new(name, PASSWORD).stop_at_characters();
        let mut player = admitted(name, self.log_in(login));
        player.play(name);
        player
    }
}

#[track_caller]
fn admitted(name: &str, outcome: Result<TestPlayer, Fault>) -> TestPlayer {
    match outcome {
        Ok(player) => player,
        Err(fault) => panic!("{name} could not log in: {fault}"),
    }
}
