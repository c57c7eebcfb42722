//! Showing a player what is in a container.

use runewire_core::wire::Serial;

use super::Player;
use crate::view::Access;
use crate::world::Misfit;

impl Player<'_> {
    /// Opens the window of any container, wherever it is and whoever has it. The window stays in
    /// step with what goes in and out.
    pub fn open_container(&mut self, container: Serial, access: Access) -> Result<(), Misfit> {
        let kind = &self.world().item(container).ok_or(Misfit::Missing)?.kind;
        let (gump, viewer) = (kind.container_gump.ok_or(Misfit::NotAContainer)?, self.viewer());
        self.watch_container(container, access)?;
        self.presenter().open_window(viewer, container, gump);
        Ok(())
    }

    /// Makes a container known to the client, and tells it from now on what goes in and out, for a
    /// window that you open yourself. A player keeps the last 64 that it was shown.
    pub fn watch_container(&mut self, container: Serial, access: Access) -> Result<(), Misfit> {
        let viewer = self.viewer();
        let mut presenter = self.presenter();
        let container = presenter.world.item(container).ok_or(Misfit::Missing)?;
        presenter.watch(viewer, container, access);
        Ok(())
    }

    /// Closes a container's window, and ends any access that came with it.
    pub fn close_container(&mut self, container: Serial) {
        let viewer = self.viewer();
        self.presenter().close(viewer, container);
    }

    /// What it may do with a container, if it has been shown that one.
    pub fn access_to(&self, container: Serial) -> Option<Access> {
        self.sight().access(self.serial, container)
    }
}
