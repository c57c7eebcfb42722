use std::task::Waker;

use runewire_core::Instant;
use runewire_core::service::ConnectionId;

use crate::Network;

/// What a [`Hub`](crate::Hub) tells its game besides packets. Every method is optional.
#[expect(unused_variables, reason = "the names document the defaults")]
pub trait Game {
    /// The listeners for one packet have run.
    fn after_packet(&mut self, network: &mut Network) {}

    /// A connection has ended, whoever ended it. This comes once for each.
    fn closed(&mut self, network: &mut Network, id: ConnectionId) {}

    /// Does the work that is due, and says when to be called again at the latest. It is called
    /// often, so it should be cheap. Another thread that has a result wakes `waker`.
    fn poll(&mut self, network: &mut Network, waker: &Waker) -> Option<Instant> {
        None
    }

    /// The server is about to stop. Connections are still open, and what is sent to them now goes
    /// out before they close.
    fn stopping(&mut self, network: &mut Network) {}

    /// The server is stopping, and every connection has been [`closed`](Self::closed).
    fn shut_down(&mut self, network: &mut Network) {}

    /// After [`shut_down`](Self::shut_down), whether the game's last work is done.
    fn is_finished(&self) -> bool {
        true
    }
}
