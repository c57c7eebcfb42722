//! What a player does in a town: trades, vendors, doors, parties and profiles.

use runewire_client::world::{Shop, Trade};
use runewire_core::packet::action::{Action, ActionRequest};
use runewire_core::packet::extended::{ClientCommand, ServerCommand, ServerExtended};
use runewire_core::packet::help::{ProfileAction, ProfileRequest};
use runewire_core::packet::menu::ContextMenuEntry;
use runewire_core::packet::party::PartyRequest;
use runewire_core::packet::trade::{TradeAction, TradeRequest};
use runewire_core::packet::vendor::{BuyRequest, Purchase, Sale, SellRequest};
use runewire_core::wire::{Cliloc, Graphic, Serial};

use super::{Heard, TestPlayer};

/// The newest trade. Open one with [`drag_onto`](Self::drag_onto) another player.
impl TestPlayer {
    /// Its window. The goods are the contents of its two containers.
    #[track_caller]
    pub fn trade(&self) -> &Trade {
        self.world().trades().last().expect("the player has no trade open")
    }

    /// Ticks or clears its box.
    #[track_caller]
    pub fn accept_trade(&mut self, accepted: bool) -> Heard {
        let container = self.trade().mine.container;
        self.ask(TradeRequest { action: TradeAction::Accept { container, accepted } })
    }

    /// Closes its window.
    #[track_caller]
    pub fn cancel_trade(&mut self) -> Heard {
        let container = self.trade().mine.container;
        self.ask(TradeRequest { action: TradeAction::Cancel { container } })
    }
}

/// Vendors' lists, which speech or a context menu opens. Amounts are sent unchecked.
impl TestPlayer {
    /// Orders so many of the first ware with each graphic.
    #[track_caller]
    pub fn buy(&mut self, order: &[(Graphic, u16)]) -> Heard {
        let (vendor, lines) = lines(self.world().buy_list(), order);
        let buy = |(serial, amount)| Purchase { serial, amount, ..Purchase::default() };
        let items = Vec::from_iter(lines.into_iter().map(buy));
        self.ask(BuyRequest { vendor, items: items[..].into(), ..BuyRequest::default() })
    }

    /// Sells so many of the first listed item with each graphic.
    #[track_caller]
    pub fn sell(&mut self, order: &[(Graphic, u16)]) -> Heard {
        let (vendor, lines) = lines(self.world().sell_list(), order);
        let sell = |(serial, amount)| Sale { serial, amount };
        let items = Vec::from_iter(lines.into_iter().map(sell));
        self.ask(SellRequest { vendor, items: items[..].into() })
    }
}

#[track_caller]
fn lines(list: Option<&Shop>, order: &[(Graphic, u16)]) -> (Serial, Vec<(Serial, u16)>) {
    let list = list.expect("the player has no such list open");
    let mut lines = Vec::new();
    for &(graphic, amount) in order {
        let Some(ware) = list.wares.iter().find(|ware| ware.graphic == graphic) else {
            panic!("no {graphic:?} in {list:?}")
        };
        lines.push((ware.serial, amount));
    }
    (list.vendor, lines)
}

/// Menus, doors, parties and profiles.
impl TestPlayer {
    /// Opens the context menu of a mobile or an item, and gives its labels. What else it hears on
    /// the way is not reported.
    #[track_caller]
    pub fn context_menu(&mut self, serial: Serial) -> Vec<Cliloc> {
        let heard = self.ask(ClientCommand::ContextMenuRequest { serial });
        menu_entries(&heard).iter().map(|entry| entry.cliloc).collect()
    }

    /// Opens that menu, and chooses the entry with this label.
    #[track_caller]
    pub fn choose(&mut self, serial: Serial, label: Cliloc) -> Heard {
        let heard = self.ask(ClientCommand::ContextMenuRequest { serial });
        let entries = menu_entries(&heard);
        let Some(entry) = entries.iter().find(|entry| entry.cliloc == label) else {
            panic!("no {label:?} in {entries:?}")
        };
        heard.followed_by(self.ask(ClientCommand::ContextMenuReply { serial, index: entry.index }))
    }

    /// Presses the key that opens the door in front.
    #[track_caller]
    pub fn open_door(&mut self) -> Heard {
        self.ask(ActionRequest { action: Action::OpenDoor })
    }

    /// Invites, accepts, declines, removes or talks. [`World::party`](super::world::World::party)
    /// has the members.
    #[track_caller]
    pub fn party(&mut self, request: PartyRequest<'_>) -> Heard {
        self.ask(ClientCommand::Party { request })
    }

    /// Asks for a character's profile.
    #[track_caller]
    pub fn read_profile(&mut self, serial: Serial) -> Heard {
        self.ask(ProfileRequest { action: ProfileAction::Read { serial } })
    }

    /// Saves its own.
    #[track_caller]
    pub fn write_profile(&mut self, text: &str) -> Heard {
        let (serial, text) = (self.serial(), text.into());
        self.ask(ProfileRequest { action: ProfileAction::Save { serial, text } })
    }
}

fn menu_entries(heard: &Heard) -> Vec<ContextMenuEntry> {
    let menu = heard.all::<ServerExtended>().into_iter().find_map(|packet| match packet.command {
        ServerCommand::ContextMenu { menu } => Some(menu),
        _ => None,
    });
    menu.map(|menu| menu.entries.iter().collect()).unwrap_or_default()
}
