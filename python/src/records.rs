//! The packets in a capture or a log.

use std::io::{self, Read};
use std::sync::Arc;

use parking_lot::Mutex;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use runewire_core::ClientVersion;
use runewire_core::packet::{Opcode, Side};
use runewire_inspect::{Options, read_from};

use crate::arguments::{Named, secrets};
use crate::{errors, json};

const READ_SIZE: usize = 64 << 10;

/// Iterates over the packets in a capture, a recording, a packet log or hex, as dicts.
///
/// `path` may also be an open file. What cannot be decoded raises `DecodeError`, or with
/// `strict=False` is a dict with an `error`.
#[pyfunction]
#[pyo3(signature = (
    path, sender=None, client_version=None, *, opcodes=None, reveal=false, annotate=false,
    strict=true,
))]
pub(crate) fn read(
    path: &Bound<'_, PyAny>,
    sender: Option<Named<Side>>,
    client_version: Option<Named<ClientVersion>>,
    opcodes: Option<&Bound<'_, PyAny>>,
    reveal: bool,
    annotate: bool,
    strict: bool,
) -> PyResult<Records> {
    let mut options = Options::default();
    options.from = sender.map(|it| it.0);
    options.client_version = client_version.map(|it| it.0);
    options.secrets = secrets(reveal);
    options.annotate = annotate;
    for opcode in opcodes.map(|it| it.try_iter()).transpose()?.into_iter().flatten() {
        options.opcodes.push(Opcode(opcode?.extract()?));
    }
    let file = File::open(path)?;
    let raised = file.raised.clone();
    Ok(Records { records: Mutex::new(read_from(file, &options)), raised, strict })
}

/// The iterator that `read` returns. It can go on after a `DecodeError`.
#[pyclass(frozen, module = "runewire")]
pub(crate) struct Records {
    records: Mutex<runewire_inspect::Records<File>>,
    raised: Raised,
    strict: bool,
}

#[pymethods]
impl Records {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let busy = || PyRuntimeError::new_err("the records are being read already");
        let record = self.records.try_lock().ok_or_else(busy)?.next().transpose();
        self.raised.lock().take().map_or(Ok(()), Err)?;
        let record = record.map_err(|error| errors::exception("DecodeError", error, &[]))?;
        match record.as_ref().and_then(|it| it.fault()) {
            Some(fault) if self.strict => Err(errors::of_packet("DecodeError", fault)),
            _ => record.map(|record| json::to_python(py, &record)).transpose(),
        }
    }
}

/// What a file has raised. The capture readers would pass it off as damage.
type Raised = Arc<Mutex<Option<PyErr>>>;

/// A Python file, whose reads release the GIL and end at Ctrl-C.
struct File {
    file: Py<PyAny>,
    is_ours: bool,
    unread: io::Cursor<Vec<u8>>,
    raised: Raised,
}

impl File {
    fn open(source: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, is_ours) = (source.py(), !source.hasattr("read")?);
        let file = match is_ours {
            true => {
                let path = py.import("os")?.call_method1("fspath", (source,))?;
                py.import("io")?.call_method1("open", (path, "rb"))?
            }
            false => source.clone(),
        };
        Ok(Self { file: file.unbind(), is_ours, unread: <_>::default(), raised: <_>::default() })
    }

    fn read_piece(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        let file = self.file.bind(py);
        // On a pipe, `read` would wait for the whole size.
        let method = if file.hasattr("read1")? { "read1" } else { "read" };
        let piece = file.call_method1(method, (READ_SIZE,))?;
        match piece.cast::<PyString>() {
            Ok(text) => Ok(text.to_string_lossy().into_owned().into()),
            Err(_) if piece.is_none() => Err(PyValueError::new_err("the file does not block")),
            Err(_) => piece.extract(),
        }
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let piece = Python::attach(|py| self.read_piece(py)).map_err(|error| {
                *self.raised.lock() = Some(error);
                io::ErrorKind::Other
            })?;
            self.unread = io::Cursor::new(piece);
        }
        self.unread.read(buffer)
    }
}

impl Drop for File {
    fn drop(&mut self) {
        if self.is_ours {
            // Closing a file that was only read loses nothing.
            Python::try_attach(|py| drop(self.file.call_method0(py, "close")));
        }
    }
}
