//! Names that both the accounts and the world use.

use serde::{Deserialize, Serialize};

/// Names an account for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AccountId(pub(crate) i64);

impl AccountId {
    /// The id of an account that [your own accounts](crate::accounts::Accounts) know by `number`.
    pub const fn new(number: i64) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn number(self) -> i64 {
        self.0
    }
}
