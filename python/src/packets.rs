//! One packet, from bytes to a dict and back.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping, PyString};
use runewire_core::ClientVersion;
use runewire_core::packet::Side;

use crate::arguments::{Named, secrets, wrong_type};
use crate::{errors, json};

/// One whole packet, given as bytes or hex, as the dict that `runewire decode --json` prints.
///
/// `sender` is needed only for an opcode that both sides send. Raises `DecodeError`.
#[pyfunction]
#[pyo3(signature = (data, sender=None, client_version=None, *, reveal=false))]
pub(crate) fn decode<'py>(
    data: &Bound<'py, PyAny>,
    sender: Option<Named<Side>>,
    client_version: Option<Named<ClientVersion>>,
    reveal: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let py = data.py();
    let data = match data.is_instance_of::<PyString>() {
        true => (py.get_type::<PyBytes>().call_method1("fromhex", (data,)))
            .map_err(|error| errors::exception("DecodeError", error.value(py), &[]))?,
        false => data.clone(),
    };
    let bytes: Cow<'_, [u8]> = data.extract().map_err(|_| wrong_type("bytes or hex", &data))?;
    let (sender, version) = (sender.map(|it| it.0), client_version.unwrap_or_default().0);
    let packet = runewire_inspect::decode(&bytes, sender, version, secrets(reveal));
    json::to_python(py, &packet.map_err(|fault| errors::of_packet("DecodeError", &fault))?)
}

/// The bytes of a packet, given as a dict from `decode`, or as a name and `fields`.
///
/// Another `client_version` than it was decoded for translates it. Raises `EncodeError`.
#[pyfunction]
#[pyo3(signature = (packet, fields=None, *, sender=None, client_version=None))]
pub(crate) fn encode(
    packet: &Bound<'_, PyAny>,
    fields: Option<&Bound<'_, PyAny>>,
    sender: Option<Named<Side>>,
    client_version: Option<Named<ClientVersion>>,
) -> PyResult<Vec<u8>> {
    let (name, fields) = match (packet.cast::<PyMapping>(), fields) {
        (Ok(packet), None) => {
            let get = |key| packet.call_method1("get", (key,));
            (get("name")?, Some(get("fields")?))
        }
        _ => (packet.clone(), fields.cloned()),
    };
    let name: String = name.extract().map_err(|_| wrong_type("the name of a packet", &name))?;
    let fields = fields.as_ref().map(json::from_python).transpose()?.unwrap_or_default();
    let (sender, version) = (sender.map(|it| it.0), client_version.unwrap_or_default().0);
    runewire_inspect::encode(&name, &fields, sender, version)
        .map_err(|fault| errors::of_packet("EncodeError", &fault))
}
