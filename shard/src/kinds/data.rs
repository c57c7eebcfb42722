use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::Error;

/// The `data` table of a kind, which is for your own game: damage, loot, a price.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct KindData(toml::Table);

impl KindData {
    /// The table as a type of yours. A kind without one has an empty table.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        self.0.clone().try_into().map_err(|fault| Error::Invalid(format!("a kind's data: {fault}")))
    }
}
