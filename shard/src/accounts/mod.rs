//! Who may log in. Implement [`Accounts`] to take players from a database of your own.

mod attempt;
mod book;
mod fields;
mod names;
mod password;
mod records;
mod sqlite;

use blake2::{Blake2s256, Digest};

pub use attempt::Attempt;
pub(crate) use attempt::Credentials;
pub use book::AccountBook;
pub(crate) use password::{Cost, Hashers};
#[cfg(feature = "postgres")]
pub(crate) use records::{Change, Record, Records};
pub(crate) use sqlite::{AccountFile, FORMAT};

use crate::error::Error;
use crate::ids::AccountId;

/// Someone who may log in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// What names it for good, and what its characters and saved data go by.
    pub id: AccountId,
    /// The name, as first typed. Letter case does not tell two names apart.
    pub name: String,
    /// Whether its characters may use staff commands.
    pub is_staff: bool,
    /// Whether it is refused at login.
    pub is_banned: bool,
    pub(crate) password_mark: PasswordMark,
}

impl Account {
    /// An account that is neither staff nor banned.
    ///
    /// Only a short digest of `password_hash` is kept. When that changes, the account is
    /// disconnected and its redirect keys are refused.
    pub fn new(id: AccountId, name: impl Into<String>, password_hash: &str) -> Self {
        let digest = Blake2s256::digest(password_hash);
        let password_mark = PasswordMark(std::array::from_fn(|index| digest[index]));
        Self { id, name: name.into(), is_staff: false, is_banned: false, password_mark }
    }
}

/// An account's id or its name. Calls that take one accept an [`AccountId`] or a `&str`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhichAccount {
    /// The account with this id.
    Id(AccountId),
    /// The account with this name, in any letter case.
    Name(String),
}

impl From<AccountId> for WhichAccount {
    fn from(id: AccountId) -> Self {
        Self::Id(id)
    }
}

impl From<&str> for WhichAccount {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

/// Changes whenever an account's password is set, and tells nothing of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PasswordMark(pub(crate) [u8; 8]);

/// Any number that changes whenever an account does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(pub i64);

/// What became of a login.
#[derive(Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// The password is this account's. If the account is banned, the shard then says so.
    Admitted(Account),
    /// The name was free, and is now this account's.
    Created(Account),
    /// The password is not the account's.
    WrongPassword,
    /// No account has the name. The player is told the same as for a wrong password.
    NoSuchAccount,
}

/// All that a shard asks of accounts. Give your own to
/// [`Rules::use_accounts`](crate::Rules::use_accounts); `examples/forum_accounts.rs` does.
///
/// Calls come from several worker threads at once. They may block, but should give up within
/// seconds. An error is logged, and refuses the login as a communication problem. Limits, redirect
/// keys and the list of shards stay the shard's business.
pub trait Accounts: Send + Sync {
    /// Checks a name and password. A new account must be durable before this returns.
    fn log_in(&self, attempt: &Attempt<'_>) -> Result<Verdict, Error>;

    /// The account with this name, in any letter case.
    fn find(&self, name: &str) -> Result<Option<Account>, Error>;

    /// Those of these accounts that exist, as they are now. This is how a ban, a promotion, a
    /// new password or a deletion reaches a player who is online.
    fn look_up(&self, ids: &[AccountId]) -> Result<Vec<Account>, Error>;

    /// Asked every two seconds. While the answer stays the same, the accounts in use are not
    /// looked up again. With `None`, the default, they always are.
    fn revision(&self) -> Result<Option<Revision>, Error> {
        Ok(None)
    }

    /// Bans an account or lifts its ban, for a staff command. By default that is refused.
    fn set_banned(&self, account: &Account, is_banned: bool) -> Result<(), Error> {
        let action = if is_banned { "banned" } else { "unbanned" };
        Err(Error::Invalid(format!("{} cannot be {action} from the game", account.name)))
    }
}
