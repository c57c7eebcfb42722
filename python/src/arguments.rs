//! Python's arguments, as the types that the libraries take.

use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use runewire_client::{Model, Redirects};
use runewire_core::ClientVersion;
use runewire_core::packet::Side;
use runewire_core::wire::{Point, Serial};
use runewire_inspect::Secrets;

/// A serial, or anything that has one.
pub(crate) struct Thing(pub(crate) Serial);

/// `(x, y)` or `(x, y, z)`.
#[derive(Clone, Copy)]
pub(crate) struct Tile(u16, u16, Option<i8>);

pub(crate) enum ThingOrTile {
    Thing(Serial),
    Tile(Tile),
}

/// Amounts of wares, as a mapping or as pairs.
pub(crate) struct Order(pub(crate) Vec<(Serial, u16)>);

/// A number of seconds, or `None` for no end.
pub(crate) struct Seconds(pub(crate) Duration);

/// A value that Python gives as text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Named<T>(pub(crate) T);

impl Tile {
    pub(crate) fn or_level_with(self, here: Point) -> Point {
        Point::new(self.0, self.1, self.2.unwrap_or(here.z))
    }
}

impl Seconds {
    pub(crate) const ENDLESS: Self = Self(Duration::MAX);
}

pub(crate) fn secrets(reveal: bool) -> Secrets {
    if reveal { Secrets::Revealed } else { Secrets::Hidden }
}

pub(crate) fn wrong_type(expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let name = value.get_type().name();
    name.map_or_else(|it| it, |it| PyTypeError::new_err(format!("expected {expected}, not {it}")))
}

fn one_of<T: Copy>(value: &Bound<'_, PyAny>, choices: &[(&str, T)]) -> PyResult<Named<T>> {
    let given: String = value.extract()?;
    let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
    choice.map(|(_, value)| Named(*value)).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|(name, _)| name));
        PyValueError::new_err(format!("expected one of {names:?}, not {given:?}"))
    })
}

macro_rules! arguments {
    ($($type:ty => |$value:ident| $body:expr;)*) => {$(
        impl FromPyObject<'_, '_> for $type {
            type Error = PyErr;

            fn extract($value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                $body
            }
        }
    )*};
}

arguments! {
    Thing => |value| {
        let serial = value.getattr_opt("serial")?.unwrap_or_else(|| value.to_owned());
        match serial.is_instance_of::<PyInt>() {
            true => Ok(Self(Serial(serial.extract()?))),
            false => Err(wrong_type("a serial, or something that has one", &value)),
        }
    };
    Tile => |value| match value.len() {
        Ok(length @ (2 | 3)) => {
            let z = (length == 3).then(|| value.get_item(2)?.extract()).transpose()?;
            Ok(Self(value.get_item(0)?.extract()?, value.get_item(1)?.extract()?, z))
        }
        _ => Err(wrong_type("(x, y) or (x, y, z)", &value)),
    };
    ThingOrTile => |value| match value.len() {
        Ok(_) => value.extract().map(Self::Tile),
        Err(_) => value.extract().map(|Thing(serial)| Self::Thing(serial)),
    };
    Order => |value| {
        let pairs = value.getattr_opt("items")?.map_or(Ok(value.to_owned()), |it| it.call0())?;
        let line = |pair: Bound<'_, PyAny>| pair.extract().map(|(Thing(it), amount)| (it, amount));
        pairs.try_iter()?.map(|pair| line(pair?)).collect::<PyResult<_>>().map(Self)
    };
    Seconds => |value| match value.extract::<Option<f64>>()? {
        None => Ok(Self::ENDLESS),
        Some(time @ 0.0..) => Ok(Duration::try_from_secs_f64(time).map_or(Self::ENDLESS, Self)),
        Some(time) => Err(PyValueError::new_err(format!("expected 0 or more seconds, not {time}"))),
    };
    Named<ClientVersion> => |value| {
        let text: String = value.extract()?;
        text.parse().map(Self).map_err(|why| PyValueError::new_err(format!("{text:?}: {why}")))
    };
    Named<Side> => |value| one_of(&value, &[("client", Side::Client), ("server", Side::Server)]);
    Named<Model> => |value| {
        one_of(&value, &[("active", Model::Active), ("passive", Model::Passive), ("off", Model::Off)])
    };
    Named<Redirects> => |value| {
        use Redirects::{Follow, Guarded, Ignore};
        one_of(&value, &[("guarded", Guarded), ("follow", Follow), ("ignore", Ignore)])
    };
}
