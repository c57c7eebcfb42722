//! Rate limits, as one moment each: when a spender will be out of debt.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use runewire_core::Instant;

/// A throttled client waits at least this long, so that its input is then handled in a batch.
pub(crate) const SHORTEST_THROTTLE: Duration = Duration::from_millis(50);

/// Rates are checked several times for each packet, and arithmetic on a `Duration` is slow.
type Nanos = u64;

#[inline]
fn since_start(now: Instant) -> Nanos {
    now.as_micros().saturating_mul(1000)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    cost: Nanos,
    credit: Nanos,
}

impl Rate {
    pub(crate) fn new(count: NonZeroU32, per: Duration, burst: NonZeroU32) -> Self {
        let cost = (per / count.get()).as_nanos().try_into().unwrap_or(Nanos::MAX);
        Self { cost, credit: cost.saturating_mul((burst.get() - 1).into()) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Debt {
    paid_at: Nanos,
}

impl Debt {
    #[inline]
    pub(crate) fn spend(&mut self, now: Instant, rate: Rate, count: u32) {
        let cost = rate.cost.saturating_mul(count.into());
        self.paid_at = self.paid_at.max(since_start(now)).saturating_add(cost);
    }

    /// When there will be credit again, if there is none now.
    #[inline]
    pub(crate) fn blocked_until(self, now: Instant, rate: Rate) -> Option<Instant> {
        let until = self.paid_at.saturating_sub(rate.credit);
        (since_start(now) < until)
            .then(|| Instant::START + Duration::from_micros(until.div_ceil(1000)))
    }

    #[inline]
    pub(crate) fn try_spend(&mut self, now: Instant, rate: Rate) -> bool {
        let has_credit = self.blocked_until(now, rate).is_none();
        if has_credit {
            self.spend(now, rate, 1);
        }
        has_credit
    }
}

/// Limits how often each address does something, such as trying a password.
#[derive(Debug)]
pub struct Quota {
    rate: Rate,
    debts: HashMap<IpAddr, Debt>,
    prune_at: usize,
}

impl Quota {
    /// Allows `count` at once, and that many again over each `period`.
    pub fn new(count: NonZeroU32, period: Duration) -> Self {
        Self { rate: Rate::new(count, period, count), debts: HashMap::new(), prune_at: 0 }
    }

    /// Takes one from the address's share, if there is one left.
    pub fn take(&mut self, now: Instant, address: IpAddr) -> bool {
        if self.debts.len() >= self.prune_at {
            self.debts.retain(|_, debt| debt.paid_at > since_start(now));
            self.prune_at = 2 * self.debts.len() + 64;
        }
        self.debts.entry(address).or_default().try_spend(now, self.rate)
    }

    /// Returns one that was taken and not used.
    pub fn give_back(&mut self, address: IpAddr) {
        if let Some(debt) = self.debts.get_mut(&address) {
            debt.paid_at = debt.paid_at.saturating_sub(self.rate.cost);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn a_share_refills_evenly() {
        let mut quota = Quota::new(NonZeroU32::new(3).unwrap(), MINUTE);
        let (start, address) = (Instant::START, Ipv4Addr::new(203, 0, 113, 1).into());
        assert_eq!([(); 4].map(|()| quota.take(start, address)), [true, true, true, false]);
        assert_eq!([(); 2].map(|()| quota.take(start + MINUTE / 3, address)), [true, false]);
        quota.give_back(address);
        assert!(quota.take(start + MINUTE / 3, address));
    }

    #[test]
    fn addresses_that_owe_nothing_are_forgotten() {
        let mut quota = Quota::new(NonZeroU32::MIN, MINUTE);
        for turn in 0..10_000 {
            assert!(quota.take(Instant::START + MINUTE * turn, Ipv4Addr::from_bits(turn).into()));
        }
        assert!(quota.debts.len() < 100);
    }
}
