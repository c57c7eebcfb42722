//! A gump, which keeps its Rust value so that it can be searched and answered.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use runewire_client::world;

use crate::snapshot::Snapshot;

/// A window that the server has laid out. `Bot.answer` answers it.
#[pyclass(frozen, eq, module = "runewire")]
#[derive(PartialEq)]
pub(crate) struct Gump(pub(crate) world::Gump);

#[pymethods]
impl Gump {
    /// The serial that an answer repeats.
    #[getter]
    fn serial(&self) -> u32 {
        self.0.serial.0
    }

    /// Its kind.
    #[getter]
    fn id(&self) -> u32 {
        self.0.id.0
    }

    /// Its texts, in the server's order.
    #[getter]
    fn texts(&self) -> Vec<&str> {
        self.0.texts().collect()
    }

    /// The numbers of the buttons that answer it.
    #[getter]
    fn buttons(&self) -> Vec<u32> {
        self.0.buttons().collect()
    }

    /// The text that each field starts with, by its id.
    #[getter]
    fn fields(&self) -> BTreeMap<u16, &str> {
        self.0.fields().collect()
    }

    /// Whether each check box and radio button starts on, by its id.
    #[getter]
    fn switches(&self) -> BTreeMap<u32, bool> {
        self.0.switches().collect()
    }

    /// All of these, with where they are.
    #[getter]
    fn controls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.0.controls.snapshot(py)
    }

    /// Whether some of it is missing, because it is damaged or too large.
    #[getter]
    fn is_truncated(&self) -> bool {
        self.0.is_truncated
    }

    /// The button nearest to the text that is `label`, or else to the first that contains it.
    fn button_beside(&self, label: &str) -> Option<u32> {
        self.0.button_beside(label)
    }

    fn __repr__(&self) -> String {
        format!("<Gump id={} texts={:?} buttons={:?}>", self.id(), self.texts(), self.buttons())
    }
}

impl Snapshot for world::Gump {
    fn snapshot<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Bound::new(py, Gump(self.clone())).map(Bound::into_any)
    }
}
