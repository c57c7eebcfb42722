//! The game's own folder.

use std::path::PathBuf;

use pyo3::prelude::*;
use runewire_client::files::{FileError, Messages};

use crate::errors;

/// The maps, messages and speech keywords in a client's folder, for any number of bots to share.
///
/// `language` is the ending of a `Cliloc` file. Raises `GameFilesError`.
#[pyclass(frozen, module = "runewire")]
pub(crate) struct GameFiles(pub(crate) runewire_client::GameFiles);

#[pymethods]
impl GameFiles {
    #[new]
    #[pyo3(signature = (folder, language=None))]
    pub(crate) fn new(py: Python<'_>, folder: PathBuf, language: Option<&str>) -> PyResult<Self> {
        let open = || {
            let files = runewire_client::GameFiles::open(&folder)?;
            Ok(match language {
                Some(language) => files.with_messages(Messages::open(&folder, language)?),
                None => files,
            })
        };
        py.detach(open)
            .map(Self)
            .map_err(|why: FileError| errors::exception("GameFilesError", why, &[]))
    }
}
