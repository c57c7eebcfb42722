//! A connection that is made again whenever it has failed.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tokio::runtime::Runtime;
use tokio::task::{AbortHandle, yield_now};
use tokio_postgres::config::SslMode;
use tokio_postgres::{Client, Row};

use super::session::{Fault, Session, within};
use super::{Parameter, Server};
use crate::error::Error;
use crate::health::Health;

/// Several threads may use it at once. Their statements then share round trips.
pub(crate) struct Link {
    server: Arc<Server>,
    /// It has no thread: callers drive it while they wait. `None` only while it is dropped.
    runtime: Option<Runtime>,
    current: tokio::sync::Mutex<Option<Arc<Connection>>>,
    /// The SQL that each new connection starts with.
    setup: String,
    health: Option<Arc<Health>>,
}

pub(super) struct Connection {
    pub(super) client: Client,
    socket: AbortHandle,
    has_failed: AtomicBool,
    /// How many outages came before it. One made before the last may lead nowhere.
    outages: u64,
}

impl Connection {
    pub(super) fn close(&self) {
        self.has_failed.store(true, Relaxed);
        self.socket.abort();
    }
}

impl Link {
    pub(super) fn new(server: Arc<Server>) -> Result<Self, Error> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let has_own_schema =
            server.url.config.get_options().is_some_and(|it| it.contains("search_path"));
        let milliseconds = server.timeout.as_millis().min(i32::MAX as u128);
        // The timeouts end what a frozen or departed process has left running or locked.
        let setup = format!(
            "{} SET default_transaction_isolation = 'read committed'; SET jit = off;
            SET statement_timeout = {milliseconds};
            SET idle_in_transaction_session_timeout = {milliseconds};
            SET tcp_keepalives_idle = 60;",
            if has_own_schema { "" } else { r#"SET search_path = runewire, "$user", public;"# },
        );
        Ok(Self {
            server,
            runtime: Some(runtime.map_err(Error::Thread)?),
            current: None.into(),
            setup,
            health: None,
        })
    }

    pub(crate) fn server(&self) -> &Server {
        &self.server
    }

    /// Adds to what each new connection starts with.
    pub(crate) fn starting_with(mut self, sql: &str) -> Self {
        self.setup.push_str(sql);
        self
    }

    /// Makes every call fail at once while the database is known to be down.
    pub(crate) fn heeding(mut self, health: Arc<Health>) -> Self {
        self.health = Some(health);
        self
    }

    /// Runs one statement as a transaction of its own.
    pub(crate) fn query(
        &self,
        sql: &str,
        parameters: &[&dyn Parameter],
    ) -> Result<Vec<Row>, Error> {
        self.session(self.server.timeout)?.query(sql, parameters)
    }

    /// Calls on one connection, as a transaction needs, each of which may take up to `timeout`.
    pub(crate) fn session(&self, timeout: Duration) -> Result<Session<'_>, Error> {
        self.health.as_deref().map_or(Ok(()), Health::check_database)?;
        let config = &self.server.url.config;
        let hosts = config.get_hosts().len().max(1) as u32;
        let connection = self.block_on(within(self.connect_timeout() * hosts, self.connection()));
        Ok(Session {
            link: self,
            timeout,
            connection: connection.map_err(|fault| self.blame(fault))?,
        })
    }

    fn connect_timeout(&self) -> Duration {
        self.server.url.config.get_connect_timeout().copied().unwrap_or(self.server.timeout)
    }

    async fn connection(&self) -> Result<Arc<Connection>, Fault> {
        let outages = self.health.as_deref().map_or(0, Health::database_outages);
        let mut current = self.current.lock().await;
        // The first turn notices a socket that was closed while idle, and the second acts on that.
        yield_now().await;
        yield_now().await;
        if let Some(old) = current.take() {
            if !old.has_failed.load(Relaxed) && !old.client.is_closed() && old.outages == outages {
                return Ok(current.insert(old).clone());
            }
            old.close();
        }
        Ok(current.insert(self.connect(outages).await?.into()).clone())
    }

    async fn connect(&self, outages: u64) -> Result<Connection, Fault> {
        let (mut config, tls) = (self.server.url.config.clone(), &self.server.tls);
        config.connect_timeout(self.connect_timeout());
        let (client, socket) = match config.connect(tls.clone()).await {
            Err(error) if config.get_ssl_mode() == SslMode::Prefer => {
                config.ssl_mode(SslMode::Disable).connect(tls.clone()).await.map_err(|_| error)?
            }
            connected => connected?,
        };
        let socket = tokio::spawn(socket).abort_handle();
        let connection = Connection { client, socket, has_failed: false.into(), outages };
        connection.client.batch_execute(&self.setup).await?;
        Ok(connection)
    }

    pub(super) fn block_on<T>(&self, work: impl Future<Output = T>) -> T {
        self.runtime.as_ref().expect("it is taken only by `drop`").block_on(work)
    }

    pub(super) fn blame(&self, fault: Fault) -> Error {
        fault.at(self.server.to_string())
    }
}

/// One whose setup was given up on would otherwise keep its socket for as long as the server is silent.
impl Drop for Connection {
    fn drop(&mut self) {
        self.socket.abort();
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // An ordinary drop would wait for a name server that does not answer.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Link").field(&self.server.to_string()).finish()
    }
}
