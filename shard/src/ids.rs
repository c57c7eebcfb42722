//! Names that both the accounts and the world use.

use serde::{Deserialize, Serialize};

/// Names an account for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AccountId(pub(crate) i64);
