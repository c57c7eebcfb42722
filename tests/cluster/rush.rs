//! Everyone logging in at once, as after a restart.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, RwLock};

use runewire_core::intent::LogIn;
use runewire_core::packet::login::ServerList;
use runewire_shard::accounts::{Accounts, Attempt, Verdict};
use runewire_shard::{Account, AccountId, Error, Order, Rules};

use crate::client::Visitor;
use crate::engine::Engine;
use crate::socket::wait_until;

const PLAYERS: usize = 2000;

/// Admits anyone, but not while the lock is held for writing.
struct Slow(Arc<RwLock<()>>);

fn anyone() -> Account {
    Account::new(AccountId::new(1), "Ada", "")
}

impl Accounts for Slow {
    fn log_in(&self, _: &Attempt<'_>) -> Result<Verdict, Error> {
        drop(self.0.read());
        #[cfg(target_os = "linux")]
        assert!(niceness("thread-self") > niceness("self") || niceness("self") == 19);
        Ok(Verdict::Admitted(anyone()))
    }

    fn find(&self, _: &str) -> Result<Option<Account>, Error> {
        Ok(Some(anyone()))
    }

    fn look_up(&self, _: &[AccountId]) -> Result<Vec<Account>, Error> {
        Ok(vec![anyone()])
    }
}

#[cfg(target_os = "linux")]
fn niceness(task: &str) -> i32 {
    let status = std::fs::read_to_string(format!("/proc/{task}/stat")).unwrap();
    status.rsplit_once(") ").unwrap().1.split(' ').nth(16).unwrap().parse().unwrap()
}

#[test]
fn two_thousand_logins_wait_their_turn_at_low_priority_and_none_is_refused() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let (lock, arrived) = (Arc::new(RwLock::new(())), Arc::new(AtomicUsize::new(0)));
    let (mut rules, counted) = (Rules::standard(), arrived.clone());
    rules.use_accounts(Slow(lock.clone()));
    rules.on_login_intent::<LogIn>(Order::Last, move |_, _| {
        counted.fetch_add(1, Relaxed);
    });
    let engine = Engine::sqlite();
    let shard = engine.try_start(rules).unwrap();

    let held = lock.write().unwrap();
    let waiting: Vec<_> = (0..PLAYERS).map(|_| Visitor::named("Ada").knock(&shard)).collect();
    wait_until(|| arrived.load(Relaxed) == PLAYERS);
    drop(held);
    for mut client in waiting {
        client.until::<ServerList>();
    }
}
