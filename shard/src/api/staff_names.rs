//! Keeping players from passing for staff.

use std::collections::BTreeSet;

use super::Client;
use crate::error::Error;
use crate::world::Mobile;

impl Client<'_> {
    /// Finds out whether another account, which is staff, has a character named like this. Ranks
    /// change while their holders are offline, so only the accounts can tell.
    ///
    /// `done` runs at once if nobody has such a name, and not at all if the client has gone.
    pub(crate) fn check_for_staff_named_like(
        &mut self,
        name: &str,
        done: impl FnOnce(&mut Client<'_>, Result<bool, Error>) + Send + 'static,
    ) {
        let (id, own) = (self.id(), self.account().map(|account| account.id));
        let owners = self.world().characters_named_like(name).filter_map(Mobile::account);
        let others: BTreeSet<_> = owners.filter(|owner| Some(*owner) != own).collect();
        if others.is_empty() {
            return done(self, Ok(false));
        }
        self.shard.logins.accounts.run(
            |it| it.ask(|accounts| accounts.look_up(&Vec::from_iter(others))),
            move |cx, owners| {
                if let Some(mut client) = cx.client(id) {
                    done(&mut client, owners.map(|all| all.iter().any(|owner| owner.is_staff)));
                }
            },
        );
    }
}
