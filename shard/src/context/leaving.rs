//! Leaving the world.

use runewire_core::service::ConnectionId;

use crate::{Client, Context, event};

impl Context<'_> {
    /// Takes a connection's player, if it has one, out of the world.
    pub(crate) fn leave_world(&mut self, id: ConnectionId) {
        let mut client = Client::new(self.reborrow(), id);
        let Some(mut player) = client.as_player() else { return };
        player.let_go();
        player.leave_chat();
        player.vanish();
        let (presence, position) = (player.presence(), player.position());
        player.shard.sessions.leave(presence, position);
        tracing::info!(character = ?player.mobile().name, "left the world");
        self.emit(event::Left { mobile: presence.serial });
    }
}
