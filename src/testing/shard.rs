//! The shard under test.

use std::cell::RefCell;
use std::time::{Duration, SystemTime};

use runewire_client::{Fault, Login};
use runewire_hub::Hub;
use runewire_shard::{Config, Context, MemoryStorage, Rules, Shard};

use super::loopback::Loopback;
use super::wire::{Host, Wire};
use super::{STAFF, TestPlayer, TestShardBuilder};

/// A shard that keeps its accounts and world in memory.
///
/// Its clock moves only in [`pass`](Self::pass), and while a player waits for an answer, as for a
/// step that came early. Its players keep it running after it has been dropped.
#[derive(Debug)]
pub struct TestShard {
    loopback: Loopback<Shard>,
    makings: TestShardBuilder,
    storage: RefCell<MemoryStorage>,
}

impl TestShard {
    /// A shard that plays by these rules.
    #[track_caller]
    pub fn new(rules: impl Fn() -> Rules + 'static) -> Self {
        Self::builder().rules(rules).start()
    }

    /// A shard with the standard rules.
    #[track_caller]
    pub fn standard() -> Self {
        Self::builder().start()
    }

    /// A shard with the standard rules and what `extend` adds to them.
    #[track_caller]
    pub fn extended(extend: impl Fn(&mut Rules) + 'static) -> Self {
        Self::builder().extend(extend).start()
    }

    /// A shard with the standard rules and a changed config.
    #[track_caller]
    pub fn configured(configure: impl FnOnce(&mut Config)) -> Self {
        Self::builder().configure(configure).start()
    }

    /// For any mix of rules, config, terrain and seed.
    pub fn builder() -> TestShardBuilder {
        TestShardBuilder::new()
    }

    pub(super) fn of(hub: Hub<Shard>, makings: TestShardBuilder, storage: MemoryStorage) -> Self {
        Self { loopback: Loopback::new(hub), makings, storage: storage.into() }
    }

    /// Enters the world as the character of this name, on the account of the same name. Both are
    /// made the first time. Dropping the player disconnects it.
    #[track_caller]
    pub fn join(&self, name: &str) -> TestPlayer {
        self.loopback.join(name)
    }

    /// Joins as [`STAFF`], who may use the staff commands.
    #[track_caller]
    pub fn join_as_staff(&self) -> TestPlayer {
        self.join(STAFF)
    }

    /// The same as [`join`](Self::join), but the character must exist already.
    #[track_caller]
    pub fn rejoin(&self, name: &str) -> TestPlayer {
        self.loopback.rejoin(name)
    }

    /// Logs in with another client version, with encryption or with any other choice that a
    /// [`Login`] has, but for its model and its redirects. After
    /// [`stop_at_characters`](Login::stop_at_characters), go on with [`TestPlayer::enter`].
    #[track_caller]
    pub fn log_in(&self, login: Login) -> Result<TestPlayer, Fault> {
        self.loopback.log_in(login)
    }

    /// Lets time pass. Every timer fires at its own moment.
    pub fn pass(&self, time: Duration) {
        self.loopback.pass(time);
    }

    /// How much time has passed since the first start, which was on 1 January 1970.
    pub fn elapsed(&self) -> Duration {
        self.loopback.elapsed()
    }

    /// Reads or changes the world as a listener would. No player can act inside `action`.
    pub fn act<R>(&self, action: impl FnOnce(&mut Context<'_>) -> R) -> R {
        self.loopback.with_hub(|hub, _| {
            let (shard, network) = hub.parts();
            shard.act(network, action)
        })
    }

    /// Stops the shard as an operator would, so that all is saved, and starts it again. Its players
    /// are disconnected: [`rejoin`](Self::rejoin) for new ones.
    #[track_caller]
    pub fn restart(&self) {
        self.loopback.shut_down();
        self.start_again();
    }

    /// The same, with other rules, config or terrain from then on, as for a new version of a game.
    #[track_caller]
    pub fn restart_with(&mut self, change: impl FnOnce(TestShardBuilder) -> TestShardBuilder) {
        self.makings = change(std::mem::replace(&mut self.makings, Self::builder()));
        self.restart();
    }

    /// Ends the shard as `kill -9` would, and starts it again. What has changed since the last save
    /// is lost; to keep it, first let a second [`pass`](Self::pass).
    #[track_caller]
    pub fn crash(&self) {
        self.start_again();
    }

    #[track_caller]
    fn start_again(&self) {
        let mut storage = self.storage.borrow_mut();
        storage.set_date(SystemTime::UNIX_EPOCH + self.elapsed());
        match self.makings.open(&storage) {
            Ok(hub) => self.loopback.replace(hub),
            Err(error) => panic!("the shard did not start again: {error}"),
        }
    }

    /// How often the shard has refused something for this reason, as its log and its metrics word
    /// it. A listener's panic counts as `"a listener panicked"`.
    pub fn refusals(&self, reason: &str) -> u64 {
        self.loopback.with_hub(|hub, _| hub.metrics().refusals().get(reason).copied().unwrap_or(0))
    }

    #[doc(hidden)]
    pub fn loopback(&self) -> &Loopback<Shard> {
        &self.loopback
    }
}

#[doc(hidden)]
impl Host for TestShard {
    fn dial(&self) -> Box<dyn Wire> {
        self.loopback.dial()
    }
}
