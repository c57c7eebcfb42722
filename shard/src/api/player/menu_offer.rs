//! Entries that flows add to context menus.

use std::fmt;
use std::sync::Arc;

use runewire_core::wire::{Cliloc, Serial};

use crate::api::{Outcome, Player};

type Applies = Arc<dyn Fn(&Player<'_>, Serial) -> bool + Send + Sync>;
type Chosen = Arc<dyn Fn(&mut Player<'_>, Serial) -> Outcome + Send + Sync>;

/// An entry for the context menus of some mobiles or items. See
/// [`Rules::add_menu_offer`](crate::Rules::add_menu_offer).
#[derive(Clone)]
pub struct MenuOffer {
    label: Cliloc,
    applies: Applies,
    chosen: Chosen,
}

impl fmt::Debug for MenuOffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MenuOffer").field("label", &self.label).finish_non_exhaustive()
    }
}

impl MenuOffer {
    /// It is offered on whatever `applies` to, which is asked again before `chosen` runs. Clients
    /// before 6.0 show only labels from 3,000,000 to 3,065,535.
    pub fn new(
        label: Cliloc,
        applies: impl Fn(&Player<'_>, Serial) -> bool + Send + Sync + 'static,
        chosen: impl Fn(&mut Player<'_>, Serial) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        Self { label, applies: Arc::new(applies), chosen: Arc::new(chosen) }
    }
}

impl Player<'_> {
    /// Shows the context menu of something that it sees, with every offer that applies.
    pub fn offer_menu(&mut self, serial: Serial) {
        let offers = self.shard.menu_offers.iter().filter(|_| self.can_see(serial));
        let offers: Vec<_> =
            offers.filter(|offer| (offer.applies)(self, serial)).cloned().collect();
        let labels: Vec<_> = offers.iter().map(|offer| offer.label).collect();
        if labels.is_empty() {
            return;
        }
        self.show_context_menu(serial, &labels, move |player, index| {
            let MenuOffer { applies, chosen, .. } = &offers[index];
            if applies(player, serial) { chosen(player, serial) } else { Ok(()) }
        });
    }
}
