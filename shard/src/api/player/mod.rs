//! A character that is being played.

mod containers;
mod hand;
mod menu_offer;
mod prompts;
mod reach;
mod showing;
mod walking;

use std::ops::{Deref, DerefMut};

pub(super) use hand::Lifted;
pub use menu_offer::MenuOffer;
pub(super) use prompts::Prompts;
pub use reach::OutOfReach;
use runewire_core::intent::Speak;
use runewire_core::packet::ServerPacket;
use runewire_core::packet::speech::{Font, UnicodeMessage};
use runewire_core::wire::Serial;

use super::calls::Call;
use super::{Client, Outcome};
use crate::event::{MobileUsed, RankChanged, Spoke};
use crate::text::one_line;
use crate::view::Viewer;
use crate::world::{HealthBar, Misfit, Mobile, Owner, Position, Saved};

/// A character in the world, with its connection. It is also a [`Client`] and a
/// [`Context`](crate::Context).
#[derive(Debug)]
pub struct Player<'a> {
    client: Client<'a>,
    serial: Serial,
}

impl<'a> Deref for Player<'a> {
    type Target = Client<'a>;

    fn deref(&self) -> &Client<'a> {
        &self.client
    }
}

impl<'a> DerefMut for Player<'a> {
    fn deref_mut(&mut self) -> &mut Client<'a> {
        &mut self.client
    }
}

impl<'a> Player<'a> {
    pub(crate) fn new(client: Client<'a>, serial: Serial) -> Self {
        Self { client, serial }
    }

    /// Its character's serial.
    pub fn serial(&self) -> Serial {
        self.serial
    }

    /// Its character.
    pub fn mobile(&self) -> &Mobile {
        self.world().played(self.serial)
    }

    /// Where it stands.
    pub fn position(&self) -> Position {
        self.mobile().position
    }

    // These repeat the client's, as through `DerefMut` their arguments could not read `self`.

    /// Sends it a packet.
    pub fn send<'p>(&mut self, packet: impl Into<ServerPacket<'p>>) {
        self.client.send(packet);
    }

    /// Shows it a system message.
    pub fn tell(&mut self, message: &str) {
        self.client.tell(message);
    }

    /// See [`Context::saved_mut`](crate::Context::saved_mut).
    pub fn saved_mut<T: Saved + Default>(&mut self, owner: impl Into<Owner>) -> &mut T {
        self.client.saved_mut(owner)
    }

    /// Changes its character. See [`change_mobile`](crate::Context::change_mobile).
    pub fn change_character(&mut self, edit: impl FnOnce(&mut Mobile)) {
        let serial = self.serial;
        self.change(|world| world.edit_mobile(serial, edit));
    }

    /// Makes one item or pile in its backpack, or adds to a pile there that has room for it all,
    /// and gives that. For more than a pile, see [`give_to`](crate::Context::give_to).
    pub fn give(&mut self, kind: &str, amount: u16) -> Result<Serial, Misfit> {
        self.client.give_pile(self.serial, kind, amount)
    }

    /// Colours its health bar, for all who see it.
    pub fn set_health_bar(&mut self, colours: HealthBar) {
        self.change_character(|mobile| mobile.health_bar = colours);
    }

    /// Says aloud what it asked to, and raises [`Spoke`]. If it is muted, it is only told so.
    pub fn speak(&mut self, &Speak { kind, hue, font, language, keywords, text, .. }: &Speak<'_>) {
        /// Clients have no more fonts than this.
        const LAST_FONT: Font = Font(9);

        if let Err(muted) = self.check_not_muted() {
            return self.tell(&muted.to_string());
        }
        let (mobile, text) = (self.serial, one_line(text).trim().to_owned());
        let font = if font <= LAST_FONT { font } else { Font::NORMAL };
        let words = UnicodeMessage { kind, hue, font, language, ..UnicodeMessage::default() };
        self.utter(mobile, UnicodeMessage { text: text.as_str().into(), ..words });
        self.emit(Spoke { mobile, kind, text, keywords: keywords.iter().collect() });
    }

    /// Double-clicks, once the current listener has finished: a mobile in its view raises
    /// [`MobileUsed`], and an item within its reach runs its behaviour.
    pub fn double_click(&mut self, serial: Serial) -> Result<(), OutOfReach> {
        let player = self.serial;
        if !serial.is_mobile() {
            let item = self.reach(serial)?.serial;
            self.shard.calls.push(Call::Use { player, item });
        } else if self.see_mobile(serial).is_some() {
            self.emit(MobileUsed { player, mobile: serial });
        }
        Ok(())
    }

    /// Tells the player of an error, and logs it if a limit was the cause.
    pub fn report(&mut self, outcome: Outcome) {
        let Err(error) = outcome else { return };
        if let Some(limit) = error.downcast_ref::<Misfit>().and_then(|misfit| misfit.limit()) {
            self.note_refusal(limit);
        }
        self.tell(&error.to_string());
    }

    /// Acts on a promotion or a demotion of its account.
    pub(super) fn follow_rank(&mut self) {
        let (viewer, is_staff) = (self.viewer(), self.is_staff());
        if viewer.is_staff == is_staff {
            return;
        }
        // A question that was put to staff must not be answered by someone who no longer is.
        if !is_staff {
            self.session().prompts.withdraw_all();
        }
        self.presenter().change_viewer(Viewer { is_staff, ..viewer });
        self.emit(RankChanged { mobile: viewer.serial });
    }

    #[inline]
    fn viewer(&self) -> Viewer {
        let viewer = self.sight().viewer(self.serial);
        viewer.unwrap_or_else(|| Viewer::new(self.id(), self.serial, false))
    }
}
