//! A lone shard's tickets, in memory, where they leave no trace.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use super::{Directory, Proof, Ticket};
use crate::error::Error;
use crate::worker::lock;

#[derive(Default)]
pub(crate) struct LocalDirectory(Mutex<Tickets>);

#[derive(Default)]
struct Tickets {
    by_proof: HashMap<Proof, (SystemTime, Ticket)>,
    by_age: VecDeque<(SystemTime, Proof)>,
}

impl Directory for LocalDirectory {
    fn file(
        &self,
        now: SystemTime,
        lifetime: Duration,
        proof: Proof,
        ticket: &Ticket,
    ) -> Result<bool, Error> {
        let Tickets { by_proof, by_age } = &mut *lock(&self.0);
        while let Some((_, old)) = by_age.pop_front_if(|(expires, _)| *expires <= now) {
            by_proof.remove(&old);
        }
        if by_proof.contains_key(&proof) {
            return Ok(false);
        }
        by_proof.insert(proof, (now + lifetime, ticket.clone()));
        by_age.push_back((now + lifetime, proof));
        Ok(true)
    }

    fn spend(&self, now: SystemTime, proof: Proof) -> Result<Option<Ticket>, Error> {
        let filed = lock(&self.0).by_proof.remove(&proof);
        Ok(filed.filter(|(expires, _)| now < *expires).map(|(_, ticket)| ticket))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use runewire_core::wire::Secret;

    use super::*;
    use crate::accounts::{Account, Credentials};
    use crate::directory::Keys;
    use crate::ids::AccountId;

    #[test]
    fn keys_are_distinct_and_never_look_like_another_opening() {
        let directory = Arc::new(LocalDirectory::default());
        let keys = Keys::new(directory.clone(), StdRng::seed_from_u64(1));
        let ticket = Ticket::new(&Account::new(AccountId(1), "a", ""), None);
        let credentials = Credentials { name: "a".into(), password: Secret::new("b".into()) };
        let (now, lifetime) = (SystemTime::UNIX_EPOCH, Duration::from_secs(1));

        let issue = |now| keys.issue(now, lifetime, "A", &credentials, &ticket).unwrap().expose();
        assert!((0..5000).all(|_| issue(now) >> 24 != 0xEF));
        assert_eq!(lock(&directory.0).by_proof.len(), 5000);

        issue(now + lifetime);
        assert_eq!(lock(&directory.0).by_proof.len(), 1, "expired tickets are dropped");
    }
}
