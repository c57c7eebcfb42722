//! The player's party.

use runewire_core::packet::party::PartyUpdate;
use runewire_core::wire::{Hue, List, Serial, Text};

use super::{Channel, Event, Message, Mobile, World};

/// The player's party, or an invitation to one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// The members with the player, the leader first.
    pub members: Vec<Serial>,
    /// Who has invited the player, until that is answered.
    pub invited_by: Option<Serial>,
}

impl World {
    pub(super) fn update_party(&mut self, update: &PartyUpdate<'_>) {
        match *update {
            PartyUpdate::Members { members } => self.set_party(members),
            PartyUpdate::Removed { departure } if self.store.is_player(departure.removed) => {
                self.set_party(List::default());
            }
            PartyUpdate::Removed { departure } => self.set_party(departure.members),
            PartyUpdate::Said { serial, text } => self.hear_member(serial, Channel::Party, text),
            PartyUpdate::Told { serial, text } => {
                self.hear_member(serial, Channel::PartyPrivate, text);
            }
            PartyUpdate::Invited { leader } => {
                self.party.invited_by = Some(leader);
                self.emit(Event::PartyInvited(leader));
            }
            _ => {}
        }
    }

    fn set_party(&mut self, members: List<'_, Serial>) {
        // One member is no party.
        let members = Vec::from_iter(members.iter().filter(|_| members.len() > 1));
        if members != self.party.members {
            self.party = Party { members, invited_by: None };
            self.emit(Event::PartyChanged);
        }
    }

    fn hear_member(&mut self, serial: Serial, channel: Channel, text: Text<'_>) {
        let name = self.mobile(serial).map_or("", Mobile::name);
        self.hear(Message::new(serial, name.into(), channel, Hue(0)), &text.to_string());
    }
}
