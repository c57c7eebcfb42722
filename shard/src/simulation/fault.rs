//! What a run can find.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

/// The promise that was broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Check {
    Conservation,
    Ownership,
    Deals,
    Placement,
    Serials,
    Sessions,
    Panic,
    Service,
    View,
    Durability,
}

#[derive(Debug)]
pub(super) struct Fault {
    pub(super) check: Check,
    pub(super) detail: String,
}

pub(super) type Checked<T = ()> = Result<T, Fault>;

/// Ends the run with a fault of this check, unless the condition holds.
macro_rules! ensure {
    ($check:ident, $condition:expr, $($detail:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            let check = $crate::simulation::fault::Check::$check;
            return Err($crate::simulation::fault::Fault { check, detail: format!($($detail)+) });
        }
    };
}
pub(super) use ensure;

thread_local!(static HAS_PANICKED: Cell<bool> = const { Cell::new(false) });

/// Whether this thread has panicked since the last call. The refusal metrics would miss a panic in
/// a timer or a worker's result, which has no connection to blame.
pub(super) fn take_panic() -> bool {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            HAS_PANICKED.set(true);
            usual(panic);
        }));
    });
    HAS_PANICKED.take()
}
