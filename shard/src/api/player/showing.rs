//! Sending a player again, or in more detail, what it sees. What it does not see is not sent.

use runewire_core::packet::ServerPacket;
use runewire_core::packet::combat::Combatant;
use runewire_core::packet::mobile::{MobileName, Paperdoll, PaperdollFlags};
use runewire_core::packet::speech::{SpeechKind, UnicodeMessage};
use runewire_core::packet::world::{RemoveEntity, ViewRange};
use runewire_core::wire::Serial;

use super::Player;
use crate::api::context::{fitted, system_message};
use crate::view::{FURTHEST_VIEW, GREY, LocalSky, Viewer, name_hue, short_name};

/// The least that a client can be set to.
const SHORTEST_VIEW: u8 = 5;

impl Player<'_> {
    /// Sends it where it is and everything in view, for a client that has lost track.
    pub fn redraw(&mut self) {
        let viewer = self.viewer();
        self.presenter().send_position(viewer);
        self.presenter().show_surroundings(viewer);
    }

    /// Shows it where an item really is, or takes the item off its screen.
    pub fn redraw_item(&mut self, serial: Serial) {
        let id = self.id();
        match self.see_item(serial).cloned() {
            Some(item) => self.presenter().draw_item(&[id.into()], &item),
            None if serial.is_item() => self.send(RemoveEntity { serial }),
            None => {}
        }
    }

    /// Sets how far it sees, from 5 to 24 tiles.
    pub fn set_view_range(&mut self, tiles: u8) {
        let viewer = Viewer { range: tiles.clamp(SHORTEST_VIEW, FURTHEST_VIEW), ..self.viewer() };
        self.send(ViewRange { range: viewer.range });
        self.presenter().change_viewer(viewer);
    }

    /// Gives it a light or a season of its own, until it leaves the world.
    pub fn change_local_sky(&mut self, edit: impl FnOnce(&mut LocalSky)) {
        let viewer = self.viewer();
        let mut sky = self.sight().local_sky(viewer);
        edit(&mut sky);
        self.presenter().set_local_sky(viewer, sky);
    }

    /// Fills its own status window, or the health bar of another.
    pub fn show_status(&mut self, mobile: Serial) {
        let (viewer, is_seen) = (self.viewer(), self.see_mobile(mobile).is_some());
        let mut presenter = self.presenter();
        if mobile == viewer.serial {
            presenter.send_own_status(viewer);
            presenter.send_stat_locks(viewer);
        } else if let Some(other) = presenter.world.mobile(mobile).filter(|_| is_seen) {
            presenter.send_status_of(viewer.id, other);
        }
    }

    /// Has its client mark a mobile as the one that it is fighting, or with `None` mark nobody.
    pub fn show_opponent(&mut self, mobile: impl Into<Option<Serial>>) {
        self.send(Combatant { serial: mobile.into().unwrap_or(Serial::NONE) });
    }

    /// Fills its skill window.
    pub fn show_skills(&mut self) {
        let viewer = self.viewer();
        self.presenter().send_skills(viewer);
    }

    /// Sends the tooltip of a mobile or an item.
    pub fn show_tooltip(&mut self, serial: Serial) {
        let id = self.id();
        if self.can_see(serial) {
            self.presenter().send_tooltip(id, serial);
        }
    }

    /// Tells its client what a mobile is called.
    pub fn send_name(&mut self, serial: Serial) {
        if let Some(name) = self.see_mobile(serial).map(|mobile| short_name(mobile).to_string()) {
            self.send(MobileName { serial, name: name.as_str().into() });
        }
    }

    /// Shows the name of a mobile or an item above it.
    pub fn show_label(&mut self, serial: Serial) {
        let (label, name, hue) = match (self.see_mobile(serial), self.see_item(serial)) {
            (Some(mobile), _) => {
                (mobile.name.clone(), short_name(mobile).to_string(), name_hue(mobile.notoriety))
            }
            (None, Some(item)) => (item.label(), String::new(), GREY),
            (None, None) => return,
        };
        let (kind, name, text) = (SpeechKind::LABEL, name.as_str().into(), fitted(&label));
        self.send(UnicodeMessage { serial, kind, hue, name, text, ..UnicodeMessage::default() });
    }

    /// Has a mobile that it sees say something that only this player hears.
    pub fn hear_from(&mut self, serial: Serial, text: &str) {
        let Some(speaker) = self.see_mobile(serial) else { return };
        let (body, name) = (speaker.body, short_name(speaker).to_string());
        let (name, words) = (name.as_str().into(), system_message(text));
        self.send(UnicodeMessage { serial, body, name, ..words });
    }

    /// Opens the paperdoll of a mobile.
    pub fn show_paperdoll(&mut self, serial: Serial) {
        let Some(mobile) = self.see_mobile(serial) else { return };
        let flags = PaperdollFlags::NONE
            .with(PaperdollFlags::WAR_MODE, mobile.is_at_war)
            .with(PaperdollFlags::CAN_LIFT, serial == self.serial);
        let title = short_name(mobile).to_string();
        self.send(Paperdoll { serial, title: title.as_str().into(), flags });
    }

    /// Sends a packet to the other players who see it.
    pub fn send_to_bystanders<'p>(&mut self, packet: impl Into<ServerPacket<'p>>) {
        let others =
            self.sight().seeing(self.mobile()).filter(|viewer| viewer.serial != self.serial);
        let others: Vec<_> = others.map(|viewer| viewer.id).collect();
        self.network.broadcast(others, packet);
    }
}
