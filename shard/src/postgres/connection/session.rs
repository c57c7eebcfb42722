//! Blocking calls on one connection.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, TryStreamExt};
use tokio_postgres::Row;
use tokio_postgres::error::{DbError, Severity};
use tokio_postgres::types::{ToSql, Type};

use super::link::Connection;
use super::{Link, Parameter};
use crate::error::Error;

pub(crate) struct Statement {
    pub(crate) sql: String,
    pub(crate) parameters: Vec<Box<dyn Parameter>>,
}

impl From<String> for Statement {
    fn from(sql: String) -> Self {
        Self { sql, parameters: Vec::new() }
    }
}

pub(crate) struct Session<'a> {
    pub(super) link: &'a Link,
    pub(super) connection: Arc<Connection>,
    pub(super) timeout: Duration,
}

impl Session<'_> {
    pub(crate) fn query(
        &self,
        sql: &str,
        parameters: &[&dyn Parameter],
    ) -> Result<Vec<Row>, Error> {
        let parameters = typed(parameters.iter().copied());
        self.run(within(self.timeout, self.connection.client.query_typed(sql, &parameters)))
    }

    /// Runs any number of statements that take no parameters.
    pub(crate) fn script(&self, sql: &str) -> Result<(), Error> {
        self.run(within(self.timeout, self.connection.client.batch_execute(sql)))
    }

    /// Takes rows as they arrive. The timeout is for each.
    pub(crate) fn for_each_row(
        &self,
        sql: &str,
        parameters: &[&dyn Parameter],
        mut take: impl FnMut(&Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let query = self.connection.client.query_typed_raw(sql, typed(parameters.iter().copied()));
        self.run(async {
            let mut rows = pin!(within(self.timeout, query).await?);
            while let Some(row) = within(self.timeout, rows.try_next()).await? {
                if let Err(refusal) = take(&row) {
                    return Ok(Err(refusal));
                }
            }
            Ok(Ok(()))
        })?
    }

    /// Sends all the statements before it waits for the first, so they cost one round trip. The
    /// timeout is for each. After a failure the connection is closed, which ends its transaction.
    pub(crate) fn pipeline(&self, statements: &[Statement]) -> Result<(), Error> {
        let outcome = self.run(async {
            let mut answers = Vec::new();
            for Statement { sql, parameters } in statements {
                let mut answer = Box::pin(async move {
                    let parameters = typed(parameters.iter().map(Box::as_ref));
                    self.connection.client.execute_typed(sql, &parameters).await
                });
                // The driver queues a statement when it is first polled.
                if (&mut answer).now_or_never().transpose()?.is_none() {
                    answers.push(answer);
                }
            }
            for answer in answers {
                within(self.timeout, answer).await?;
            }
            Ok(())
        });
        outcome.inspect_err(|_| self.close())
    }

    fn run<T>(&self, work: impl Future<Output = Result<T, Fault>>) -> Result<T, Error> {
        self.link.block_on(work).map_err(|fault| {
            if fault.refusal().is_none_or(|it| it.parsed_severity() != Some(Severity::Error)) {
                self.close();
            }
            self.link.blame(fault)
        })
    }

    fn close(&self) {
        self.connection.close();
        self.link.block_on(tokio::task::yield_now());
    }
}

fn typed<'a>(all: impl Iterator<Item = &'a dyn Parameter>) -> Vec<(&'a (dyn ToSql + Sync), Type)> {
    all.map(Parameter::typed).collect()
}

pub(super) async fn within<T, E: Into<Fault>>(
    timeout: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, Fault> {
    tokio::time::timeout(timeout, work)
        .await
        .map_err(|_| Fault::Silence(timeout))?
        .map_err(Into::into)
}

#[derive(Debug)]
pub(super) enum Fault {
    Driver(tokio_postgres::Error),
    Silence(Duration),
}

impl From<tokio_postgres::Error> for Fault {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Driver(error)
    }
}

impl Fault {
    fn refusal(&self) -> Option<&DbError> {
        if let Self::Driver(error) = self { error.as_db_error() } else { None }
    }

    pub(super) fn at(self, server: String) -> Error {
        let why = match (&self, self.refusal()) {
            // Its detail may quote a row, and so a password's hash.
            (_, Some(refusal)) => refusal.message().into(),
            (Self::Silence(timeout), _) => format!("no answer in {timeout:?}"),
            (Self::Driver(error), _) => match std::error::Error::source(error) {
                Some(cause) => format!("{error}: {cause}"),
                None => error.to_string(),
            },
        };
        Error::storage(Failure {
            server,
            why,
            state: self.refusal().map(|it| it.code().code().into()),
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{server}: {why}")]
struct Failure {
    server: String,
    why: String,
    state: Option<String>,
}

/// The code with which the server refused a statement.
pub(crate) fn sql_state(error: &Error) -> Option<&str> {
    let Error::Storage { cause } = error else { return None };
    cause.downcast_ref::<Failure>()?.state.as_deref()
}
