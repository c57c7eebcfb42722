//! Where the settings say that the data is.

use std::fmt;
use std::path::PathBuf;

use runewire_shard::ClusterConfig;

use crate::settings::{Server, Settings};

pub(crate) enum Storage {
    Folder(PathBuf),
    #[cfg(feature = "postgres")]
    Postgres(runewire_shard::Postgres),
}

impl Storage {
    pub(crate) fn of(settings: &Settings) -> anyhow::Result<Self> {
        Self::at(&settings.server, &settings.cluster)
    }

    /// A URL outranks a folder.
    #[cfg_attr(
        not(feature = "postgres"),
        expect(unused_variables, reason = "only a server is timed")
    )]
    pub(crate) fn at(server: &Server, timings: &ClusterConfig) -> anyhow::Result<Self> {
        match &server.database {
            None => Ok(Self::Folder(server.data.clone())),
            #[cfg(feature = "postgres")]
            Some(url) => Ok(Self::Postgres(runewire_shard::Postgres::open(&url.0, timings)?)),
            #[cfg(not(feature = "postgres"))]
            Some(_) => anyhow::bail!(
                "a database is named, but this program was built without the `postgres` feature"
            ),
        }
    }
}

impl fmt::Display for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(data) => data.display().fmt(f),
            #[cfg(feature = "postgres")]
            Self::Postgres(database) => database.fmt(f),
        }
    }
}
