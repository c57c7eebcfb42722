//! The libraries' errors, as the exceptions of `runewire.errors`.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use runewire_client::{Error, Failure, FaultKind};
use runewire_inspect::Fault;

use crate::snapshot::{Snapshot, variant};

/// A packet's fault may name one of the command's flags, for which Python has a keyword.
const KEYWORDS: [(&str, &str); 3] =
    [("--from", "sender="), ("--reveal", "reveal=True"), ("--client-version ", "client_version=")];

/// An exception of this class, with these attributes.
pub(crate) fn exception(
    class: &str,
    message: impl Display,
    attributes: &[(&str, &dyn Snapshot)],
) -> PyErr {
    let make = |py: Python<'_>| {
        let error = py.import("runewire.errors")?.call_method1(class, (message.to_string(),))?;
        let namespace = error.getattr("__dict__")?.cast_into::<PyDict>()?;
        for (name, value) in attributes {
            namespace.set_item(name, value.snapshot(py)?)?;
        }
        Ok(PyErr::from_value(error))
    };
    Python::attach(make).unwrap_or_else(|error| error)
}

pub(crate) fn of_packet(class: &str, fault: &Fault) -> PyErr {
    let (field, offset, line) = (fault.field(), fault.offset(), fault.line());
    let reword = |text: String, (flag, keyword): (&str, &str)| text.replace(flag, keyword);
    let message = KEYWORDS.into_iter().fold(fault.to_string(), reword);
    exception(class, message, &[("field", &field), ("offset", &offset), ("line", &line)])
}

pub(crate) fn of_bot(error: Error) -> PyErr {
    match &error {
        Error::Fault(fault) => {
            let class = match fault.kind {
                FaultKind::Refused(_) | FaultKind::Popup(_) => "LoginRefused",
                _ => "SessionError",
            };
            let (kind, stage) = (variant(&fault.kind), variant(&fault.stage));
            exception(class, fault, &[("kind", &kind), ("stage", &stage)])
        }
        Error::Address(..) => exception(
            "SessionError",
            error,
            &[("kind", &"bad_address"), ("stage", &"login_connection")],
        ),
        Error::Failed(failure) => {
            let said = if let Failure::Refused(said) = failure { said.as_deref() } else { None };
            exception("ActionFailed", failure, &[("kind", &variant(failure)), ("said", &said)])
        }
        Error::Send(_) => exception("EncodeError", error, &[]),
        Error::TimedOut => exception("TimedOut", error, &[]),
        _ => exception("Error", error, &[]),
    }
}
