//! Who is in which party, and who is invited.

use std::collections::BTreeMap;
use std::time::Duration;

use runewire_core::Instant;
use runewire_core::wire::Serial;

/// A client has room for no more.
const MOST_MEMBERS: usize = 10;
const INVITATION_LASTS: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Roster {
    /// Under the leader, who comes first. A party has at least two.
    members: BTreeMap<Serial, Vec<Serial>>,
    leader_of: BTreeMap<Serial, Serial>,
    /// Under whoever is invited: by whom, and until when.
    invitations: BTreeMap<Serial, (Serial, Instant)>,
}

impl Roster {
    /// The player's party, with its leader first. It is empty if the player is in none.
    pub(super) fn party_of(&self, player: Serial) -> &[Serial] {
        self.leader_of.get(&player).map_or(&[], |leader| &self.members[leader])
    }

    pub(super) fn invite(
        &mut self,
        now: Instant,
        leader: Serial,
        guest: Serial,
    ) -> Result<(), &'static str> {
        self.check_place(leader, guest)?;
        if self.invitations.get(&guest).is_some_and(|(_, until)| now < *until) {
            return Err("They have an invitation to answer already.");
        }
        self.invitations.insert(guest, (leader, now + INVITATION_LASTS));
        Ok(())
    }

    /// Ends an invitation, and says whether it still stood.
    pub(super) fn take_invitation(&mut self, now: Instant, leader: Serial, guest: Serial) -> bool {
        self.invitations.remove(&guest).is_some_and(|(from, until)| from == leader && now < until)
    }

    pub(super) fn join(&mut self, leader: Serial, guest: Serial) -> Result<(), &'static str> {
        self.check_place(leader, guest)?;
        self.members.entry(leader).or_insert_with(|| vec![leader]).push(guest);
        self.leader_of.extend([(leader, leader), (guest, leader)]);
        Ok(())
    }

    /// A party ends when its leader goes, or would be left alone.
    pub(super) fn remove(&mut self, member: Serial) {
        let Some(leader) = self.leader_of.remove(&member) else { return };
        let mut rest = self.members.remove(&leader).unwrap_or_default();
        rest.retain(|other| *other != member);
        if member != leader && rest.len() > 1 {
            self.members.insert(leader, rest);
        } else {
            rest.iter().for_each(|other| _ = self.leader_of.remove(other));
        }
    }

    pub(super) fn forget_invitation(&mut self, guest: Serial) {
        self.invitations.remove(&guest);
    }

    fn check_place(&self, leader: Serial, guest: Serial) -> Result<(), &'static str> {
        let party = self.party_of(leader);
        if party.first().is_some_and(|first| *first != leader) {
            Err("Only a party's leader can add to it.")
        } else if party.len() >= MOST_MEMBERS {
            Err("The party is full.")
        } else if !self.party_of(guest).is_empty() {
            Err("Nobody can be in two parties.")
        } else {
            Ok(())
        }
    }
}
