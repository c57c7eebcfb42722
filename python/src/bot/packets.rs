//! Packets that a bot sends and hears.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use runewire_core::packet::Side;
use runewire_inspect::{Secrets, decode};

use super::Bot;
use crate::arguments::{Named, wrong_type};
use crate::{json, packets};

#[pymethods]
impl Bot {
    /// Sends any packet at once: bytes, or whatever `encode` takes.
    #[pyo3(signature = (packet, fields=None))]
    fn send(&self, packet: &Bound<'_, PyAny>, fields: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let (sender, version) = (Some(Named(Side::Client)), Some(Named(self.version)));
        let bytes = match (packet.extract::<Cow<'_, [u8]>>(), fields) {
            (Ok(bytes), None) => bytes,
            _ => packets::encode(packet, fields, sender, version)?.into(),
        };
        self.call(packet.py(), |bot| bot.send_bytes(&bytes))
    }

    /// Calls `observer` with each packet that comes from now on, as `decode` gives it, or with a
    /// dict of `error` and `bytes`. It runs in mid-call, so it may not use the bot. `None` ends it.
    fn on_packet(&self, py: Python<'_>, observer: Option<Py<PyAny>>) -> PyResult<()> {
        let Some(observer) = observer else {
            return self.call(py, |bot| {
                bot.on_packet(|_| {});
                Ok(())
            });
        };
        if !observer.bind(py).is_callable() {
            return Err(wrong_type("a function", observer.bind(py)));
        }
        let (stop, version) = (self.stop.clone(), self.version);
        let show = move |py: Python<'_>, bytes: &[u8]| {
            let packet = match decode(bytes, Some(Side::Server), version, Secrets::Hidden) {
                Ok(packet) => json::to_python(py, &packet)?,
                Err(fault) => {
                    let error = json::to_python(py, &fault)?;
                    error.set_item("bytes", PyBytes::new(py, bytes).call_method0("hex")?)?;
                    error
                }
            };
            observer.call1(py, (packet,)).map(drop)
        };
        self.call(py, |bot| {
            bot.on_packet(move |incoming| {
                stop.run(|| Python::try_attach(|py| show(py, incoming.bytes)).unwrap_or(Ok(())));
            });
            Ok(())
        })
    }
}
