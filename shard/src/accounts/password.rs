//! Hashing passwords with Argon2, on every core and in bounded memory.

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, PoisonError};
use std::{fmt, thread};

use argon2::password_hash::phc::{Output, PasswordHash, Salt};
use argon2::password_hash::{self, Error::SaltInvalid};
use argon2::{Algorithm, Argon2, Block, Params, Version};

use crate::error::Error;
use crate::worker::lock;

/// How hard new hashes are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cost {
    /// What the library recommends: 19 MiB and two passes.
    Full,
    /// The least, for hashes that never leave memory.
    Token,
}

/// Lends a block of memory to each hash, and has as many blocks as there are cores.
pub(crate) struct Hashers {
    params: Params,
    cores: usize,
    free: Mutex<Vec<Vec<Block>>>,
    returned: Condvar,
}

impl fmt::Debug for Hashers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hashers").field("cores", &self.cores).finish_non_exhaustive()
    }
}

impl Hashers {
    pub(crate) fn new(cost: Cost) -> Self {
        let (params, cores) = match cost {
            Cost::Full => {
                (Params::DEFAULT, thread::available_parallelism().map_or(1, NonZeroUsize::get))
            }
            Cost::Token => (Params::new(Params::MIN_M_COST, 1, 1, None).unwrap_or_default(), 1),
        };
        Self { params, cores, free: vec![Vec::new(); cores].into(), returned: Condvar::new() }
    }

    /// How many hashes can be under way at once.
    pub(crate) fn cores(&self) -> usize {
        self.cores
    }

    /// A PHC string, with a fresh salt.
    pub(super) fn hash(&self, password: &str) -> Result<String, Error> {
        let mut hash = PasswordHash {
            algorithm: Algorithm::Argon2id.ident(),
            version: Some(Version::V0x13.into()),
            params: (&self.params).try_into().map_err(failed)?,
            salt: Some(Salt::generate()),
            hash: None,
        };
        hash.hash = Some(self.digest(password, &hash).map_err(failed)?);
        Ok(hash.to_string())
    }

    pub(super) fn verify(&self, password: &str, stored: &str) -> Result<bool, Error> {
        let stored = PasswordHash::new(stored).map_err(failed)?;
        // `Output` compares in constant time.
        Ok(stored.hash == Some(self.digest(password, &stored).map_err(failed)?))
    }

    /// Hashes with the settings and the salt of `like`.
    fn digest(&self, password: &str, like: &PasswordHash) -> password_hash::Result<Output> {
        let (algorithm, params) = (Algorithm::new(like.algorithm)?, Params::try_from(like)?);
        let version = like.version.map_or(Ok(Version::V0x13), Version::try_from)?;
        let salt = like.salt.ok_or(SaltInvalid)?;
        let mut digest = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
        self.with_memory(params.block_count(), |memory| {
            let argon2 = Argon2::new(algorithm, version, params);
            argon2.hash_password_into_with_memory(
                password.as_bytes(),
                salt.as_ref(),
                &mut digest,
                memory,
            )
        })?;
        Ok(Output::new(&digest)?)
    }

    fn with_memory<T>(&self, blocks: usize, hash: impl FnOnce(&mut [Block]) -> T) -> T {
        let free = self.returned.wait_while(lock(&self.free), |free| free.is_empty());
        let mut memory = free.unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        memory.resize(blocks, Block::default());
        let result = hash(&mut memory);

        let mut free = lock(&self.free);
        if free.len() + 1 == self.cores {
            // The rush is over, and one block serves logins that come one at a time.
            free.fill(Vec::new());
        }
        free.push(memory);
        self.returned.notify_one();
        result
    }
}

fn failed(error: impl fmt::Display) -> Error {
    Error::Invalid(format!("cannot hash a password: {error}"))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn hashes_are_full_strength_argon2id_that_the_library_accepts() {
        let hashers = Hashers::new(Cost::Full);
        let stored = hashers.hash("tinderbox").unwrap();
        assert!(stored.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{stored}");
        Argon2::default().verify_password(b"tinderbox", stored.as_str()).unwrap();
        assert!(hashers.verify("tinderbox", &stored).unwrap());
        assert!(!hashers.verify("Tinderbox", &stored).unwrap());
    }

    #[test]
    fn another_programs_kind_of_argon2_is_checked() {
        let params = Params::new(64, 3, 2, Some(16)).unwrap();
        let theirs = Argon2::new(Algorithm::Argon2i, Version::V0x10, params);
        let stored = theirs.hash_password(b"tinderbox").unwrap().to_string();
        assert!(Hashers::new(Cost::Token).verify("tinderbox", &stored).unwrap());
    }

    #[test]
    fn no_more_hashes_than_cores_hold_memory_and_one_block_is_kept() {
        let (hashers, busy) = (Hashers::new(Cost::Full), AtomicUsize::new(0));
        let hash = |_: &mut [Block]| {
            assert!(busy.fetch_add(1, SeqCst) < hashers.cores);
            thread::yield_now();
            busy.fetch_sub(1, SeqCst);
        };
        thread::scope(|scope| {
            for _ in 0..4 * hashers.cores {
                scope.spawn(|| (0..20).for_each(|_| hashers.with_memory(8, hash)));
            }
        });
        assert_eq!(lock(&hashers.free).iter().filter(|block| block.capacity() > 0).count(), 1);
    }
}
