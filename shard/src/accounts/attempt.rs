//! One try at logging in.

use std::fmt;

use runewire_core::wire::Secret;

use super::Hashers;
use super::fields::{check_field, check_name};
use crate::error::Error;

/// A name and password, as a client sent them.
#[derive(Clone, Debug)]
pub(crate) struct Credentials {
    pub(crate) name: String,
    pub(crate) password: Secret<String>,
}

impl Credentials {
    /// Whether an account could have them.
    pub(crate) fn are_usable(&self) -> bool {
        check_name(&self.name)
            .and(check_field("a password", self.password.as_ref().expose()))
            .is_ok()
    }
}

/// A name and password for [`Accounts::log_in`](super::Accounts::log_in) to judge, with the means
/// to hash. Each is 1 to 30 printable Windows-1252 characters.
pub struct Attempt<'a> {
    pub(crate) credentials: &'a Credentials,
    pub(crate) hashers: &'a Hashers,
    pub(crate) may_create: &'a dyn Fn() -> Result<bool, Error>,
}

impl fmt::Debug for Attempt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attempt").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl Attempt<'_> {
    /// The name, as it was typed.
    pub fn name(&self) -> &str {
        &self.credentials.name
    }

    /// The password, for a kind of hash that [`matches`](Self::matches) does not know.
    pub fn password(&self) -> Secret<&str> {
        Secret::new(self.credentials.password.as_ref().expose())
    }

    /// Whether the password is the one in an Argon2 hash, such as `$argon2id$v=19$m=65536,...`.
    pub fn matches(&self, hash: &str) -> Result<bool, Error> {
        self.hashers.verify(self.password().expose(), hash)
    }

    /// A new Argon2id hash of the password. Make one for an unknown name too, so that timing does
    /// not tell which names exist.
    pub fn hash(&self) -> Result<String, Error> {
        self.hashers.hash(self.password().expose())
    }

    /// Whether `auto_create` and `new_accounts_per_hour` allow an account to be made for this
    /// client. Asking counts towards that limit, so ask only when the name is free.
    pub fn may_create(&self) -> Result<bool, Error> {
        (self.may_create)()
    }
}
