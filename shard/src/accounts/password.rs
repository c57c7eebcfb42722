use argon2::password_hash::phc::{Output, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};

/// Hashes passwords with Argon2id, in one block of memory that it keeps.
pub(crate) struct Hasher {
    params: Params,
    memory: Vec<Block>,
}

impl Hasher {
    /// The library's recommended cost: 19 MiB and two passes.
    pub(crate) fn full_strength() -> Self {
        Self { params: Params::DEFAULT, memory: Vec::new() }
    }

    /// The least cost, for hashes that never leave memory.
    pub(crate) fn token() -> Self {
        let params = Params::new(Params::MIN_M_COST, 1, 1, None).unwrap_or_default();
        Self { params, memory: Vec::new() }
    }

    /// A PHC string, with a fresh salt.
    pub(crate) fn hash(&mut self, password: &str) -> argon2::password_hash::Result<String> {
        let salt = Salt::generate();
        let hash = PasswordHash {
            algorithm: Algorithm::Argon2id.ident(),
            version: Some(Version::V0x13.into()),
            params: (&self.params).try_into()?,
            salt: Some(salt),
            hash: Some(self.digest(self.params.clone(), password, &salt)?),
        };
        Ok(hash.to_string())
    }

    pub(crate) fn verify(
        &mut self,
        password: &str,
        stored: &str,
    ) -> argon2::password_hash::Result<bool> {
        let stored = PasswordHash::new(stored)?;
        let salt = stored.salt.ok_or(argon2::password_hash::Error::SaltInvalid)?;
        let digest = self.digest((&stored).try_into()?, password, &salt)?;
        // `Output` compares in constant time.
        Ok(stored.hash == Some(digest))
    }

    fn digest(
        &mut self,
        params: Params,
        password: &str,
        salt: &Salt,
    ) -> argon2::password_hash::Result<Output> {
        self.memory.resize(params.block_count(), Block::default());
        let mut digest = [0; Params::DEFAULT_OUTPUT_LEN];
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params).hash_password_into_with_memory(
            password.as_bytes(),
            salt.as_ref(),
            &mut digest,
            &mut self.memory,
        )?;
        Ok(Output::new(&digest)?)
    }
}

#[cfg(test)]
mod tests {
    use argon2::PasswordVerifier;

    use super::*;

    #[test]
    fn hashes_are_full_strength_argon2id_that_the_library_accepts() {
        let mut hasher = Hasher::full_strength();
        let stored = hasher.hash("tinderbox").unwrap();
        assert!(stored.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{stored}");
        Argon2::default().verify_password(b"tinderbox", stored.as_str()).unwrap();
        assert!(hasher.verify("tinderbox", &stored).unwrap());
        assert!(!hasher.verify("Tinderbox", &stored).unwrap());
    }
}
