//! Players entering and leaving the world.

use runewire_core::service::ConnectionId;
use runewire_core::wire::Serial;

use super::{Client, Context};
use crate::event::Left;
use crate::view::Viewer;
use crate::world::{Gait, Position};

impl Client<'_> {
    /// Makes a character its player. `greet` then sends what must come before anyone else sees it.
    pub(crate) fn enter_world(
        &mut self,
        serial: Serial,
        position: Position,
        greet: impl FnOnce(&mut Client<'_>, Viewer),
    ) {
        let viewer = Viewer::new(self.id(), serial, self.is_staff());
        self.change(|world| world.move_mobile(serial, position, Gait::Teleport));
        self.session().player = Some(serial);
        self.shard.view.sight.set_viewer(viewer, position);
        self.presenter().set_pace(viewer);
        greet(self, viewer);
        tracing::info!(character = ?self.world().played(serial).name, "entered the world");
        self.change(|world| world.appear(serial));
        self.wake_wanderers();
    }
}

impl Context<'_> {
    /// Takes a connection's player, if it has one, out of the world.
    pub(crate) fn leave_world(&mut self, id: ConnectionId) {
        if let Some(mut player) = Client::new(self.reborrow(), id).as_player() {
            player.let_go();
        }
        let session = self.shard.sessions.get_mut(id);
        let Some(serial) = session.and_then(|session| session.player.take()) else { return };
        let character = self.shard.world.played(serial);
        tracing::info!(character = ?character.name, "left the world");
        self.shard.view.sight.remove_viewer(serial, character.position);
        self.change(|world| world.vanish(serial));
        self.emit(Left { mobile: serial, connection: id });
    }
}
