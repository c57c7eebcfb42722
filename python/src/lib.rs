//! The compiled part of the Python package `runewire`. The docs of what it exports are docstrings.
//!
//! `package/runewire` has its stubs, and the plain classes that it returns and raises.

mod arguments;
mod bot;
mod errors;
mod game_files;
mod gump;
mod json;
mod packets;
mod records;
mod snapshot;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::bot::Bot;
    #[pymodule_export]
    use crate::game_files::GameFiles;
    #[pymodule_export]
    use crate::gump::Gump;
    #[pymodule_export]
    use crate::packets::{decode, encode};
    #[pymodule_export]
    use crate::records::{Records, read};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
