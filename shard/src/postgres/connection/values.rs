//! Values on their way to and from the server.

use tokio_postgres::Row;
use tokio_postgres::types::{FromSql, ToSql, Type};

use crate::error::Error;

/// A value that knows its SQL type, so that a statement takes one round trip and not two.
pub(crate) trait Parameter {
    fn typed(&self) -> (&(dyn ToSql + Sync), Type);
}

macro_rules! parameters {
    ($($sql:ident: $($rust:ty),+;)*) => {
        $($(impl Parameter for $rust {
            fn typed(&self) -> (&(dyn ToSql + Sync), Type) {
                (self, Type::$sql)
            }
        })+)*
    };
}

parameters! {
    BOOL: bool;
    BOOL_ARRAY: Vec<bool>;
    BYTEA: &[u8];
    FLOAT8: f64;
    INET: std::net::IpAddr, Option<std::net::IpAddr>;
    INT4: i32, Option<i32>;
    INT8: i64;
    INT8_ARRAY: Vec<i64>, Vec<Option<i64>>;
    TEXT: &str, String;
    TEXT_ARRAY: &[String], Vec<&str>, Vec<String>, Vec<Option<String>>;
}

/// Reads a row without the panic of [`Row::get`].
pub(crate) trait Columns {
    fn column<'a, T: FromSql<'a>>(&'a self, index: usize) -> Result<T, Error>;
}

impl Columns for Row {
    fn column<'a, T: FromSql<'a>>(&'a self, index: usize) -> Result<T, Error> {
        self.try_get(index).map_err(Error::storage)
    }
}
