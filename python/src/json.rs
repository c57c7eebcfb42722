//! Values cross to Python and back as JSON, so that they are just what `decode --json` prints.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use serde::Serialize;
use serde_json::Value;

use crate::arguments::wrong_type;

pub(crate) fn to_python<'py>(
    py: Python<'py>,
    value: &impl Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    let text = serde_json::to_string(value).map_err(value_error)?;
    py.import("json")?.call_method1("loads", (text,))
}

pub(crate) fn from_python(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    let py = value.py();
    let options = [("default", wrap_pyfunction!(as_hex, py)?)].into_py_dict(py)?;
    let text: String =
        py.import("json")?.call_method("dumps", (value,), Some(&options))?.extract()?;
    serde_json::from_str(&text).map_err(value_error)
}

#[pyfunction]
fn as_hex<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    value.call_method0("hex").map_err(|_| wrong_type("what JSON can hold, or bytes", value))
}

fn value_error(error: serde_json::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}
