//! `runewire serve`: puts a shard, its transports and a runtime together.

mod http;
mod log;
mod metrics;
mod process;

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use runewire_core::ClientVersion;
use runewire_core::service::Service;
use runewire_hub::Hub;
use runewire_hub::transport::{ProxyProtocol, WebSocket};
use runewire_shard::terrain::{ClientFiles, OpenGround, Terrain};
use runewire_shard::{Builder, Health, Rules, Shard};

use crate::settings::{DataArgs, Runtime, Server, Settings};
use crate::signals;
use crate::storage::Storage;
use crate::world::starter;

#[derive(Debug, Default, clap::Args)]
#[command(after_help = "\
Examples:
  runewire serve
  runewire serve --listen 0.0.0.0:2593 --client-files ~/uo
  runewire config > shard.toml && runewire serve --config shard.toml
  runewire serve --database postgres://runewire@db/runewire --name Atlantic
  RUST_LOG=warn runewire serve --runtime std")]
pub(crate) struct Args {
    /// What supplies sockets and timers [default: smol]
    #[arg(long)]
    runtime: Option<Runtime>,
    /// How many threads carry smol's sockets; with 1, the game's own [default: by the cores]
    #[arg(long, value_name = "N")]
    io_threads: Option<NonZeroUsize>,
    /// The address and port to listen on [default: 127.0.0.1:2593]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    #[command(flatten)]
    pub(crate) data: DataArgs,
    /// With a database: wait while another process runs this shard, and take over when it stops
    #[arg(long, conflicts_with = "login_only")]
    standby: bool,
    /// With a database: answer logins, and hold no world
    #[arg(long)]
    login_only: bool,
    /// Your Ultima Online folder, for walls, water and heights [default: open ground]
    #[arg(long, value_name = "DIR")]
    client_files: Option<PathBuf>,
    /// Log each packet's name and bytes, with passwords and keys blanked
    #[arg(long)]
    log_packets: bool,
    /// Serve Prometheus metrics at http://ADDR/metrics, and a health check at /healthz
    #[arg(long, value_name = "ADDR")]
    metrics: Option<SocketAddr>,
}

pub(crate) fn run(
    args: Args,
    settings: Settings,
    rules: impl FnOnce() -> Rules,
) -> anyhow::Result<ExitCode> {
    let (mut config, file) = (settings.for_shard(), settings.server);
    let server = Server {
        runtime: args.runtime.unwrap_or(file.runtime),
        io_threads: args.io_threads.or(file.io_threads),
        listen: args.listen.unwrap_or(file.listen),
        client_files: args.client_files.or(file.client_files),
        log_packets: args.log_packets || file.log_packets,
        standby: args.standby || file.standby && !args.login_only,
        login_only: args.login_only || file.login_only && !args.standby,
        metrics: args.metrics.or(file.metrics),
        ..file
    };
    ensure!(
        server.websocket || server.forwarding_proxies.is_empty(),
        "forwarding_proxies needs websocket = true, as only a WebSocket has X-Forwarded-For"
    );
    ensure!(
        !(server.standby && server.login_only),
        "a process cannot be both standby and login_only"
    );
    ensure!(
        server.database.is_some() || !(server.standby || server.login_only),
        "--standby and --login-only need a database; give --database or set RUNEWIRE_DATABASE"
    );
    process::share_one_heap();
    let _log = log::start(server.log_packets)?;
    process::raise_file_limit();
    if let (Runtime::Std, Some(capacity)) = (server.runtime, runewire_std::most_connections()) {
        process::fit_to_threads(&mut config.connections, capacity);
    }

    let mut rules = rules();
    if server.starter_town {
        starter::add_to(&mut rules);
    }
    let builder = Shard::builder(config.clone()).rules(rules);
    let (ground, builder) = match &server.client_files {
        Some(folder) => {
            ClientFiles::open(folder).map(|files| (files.describe(), builder.terrain(files)))?
        }
        None => (OpenGround.describe(), builder),
    };
    let storage = Storage::at(&server, &config.cluster)?;
    let (hub, listener) = open(builder, &storage, &server)?;
    let (saving, health) = (hub.game().save_status(), hub.game().health());
    let metrics = server.metrics.map(|address| metrics::serve(address, &hub)).transpose()?;

    let data = match (server.database.is_some(), health.has_world()) {
        (false, _) => storage.to_string(),
        (true, true) => format!("{storage}, as the shard {}", config.shard.name),
        (true, false) if server.standby => {
            format!("{storage}, as a standby for {}", config.shard.name)
        }
        (true, false) => format!("{storage}, for logins only"),
    };
    let auto_create = config.accounts.auto_create;
    let greeting = greeting(&server, listener.local_addr()?, &data, &ground, auto_create, metrics);
    let proxies = server.trusted_proxies.clone();
    match server.websocket {
        true => serve(
            &server,
            listener,
            ProxyProtocol::new(
                WebSocket::new(hub).with_forwarding_proxies(server.forwarding_proxies.clone()),
                proxies,
            ),
            &greeting,
            &health,
        )?,
        false => serve(&server, listener, ProxyProtocol::new(hub, proxies), &greeting, &health)?,
    }
    if let Some(failure) = health.failure() {
        bail!(failure);
    }
    ensure!(saving.lag().is_zero(), "the last {:.1?} of play could not be saved", saving.lag());
    tracing::info!("saved and stopped");
    Ok(ExitCode::SUCCESS)
}

fn open(
    builder: Builder,
    storage: &Storage,
    server: &Server,
) -> anyhow::Result<(Hub<Shard>, TcpListener)> {
    let listen = || {
        TcpListener::bind(&server.listen)
            .with_context(|| format!("cannot listen on {}", server.listen))
    };
    match storage {
        Storage::Folder(data) => Ok((builder.open(data)?, listen()?)),
        #[cfg(feature = "postgres")]
        Storage::Postgres(database) => {
            use runewire_shard::Role;

            let role = match server {
                Server { login_only: true, .. } => Role::LoginOnly,
                Server { standby: true, .. } => Role::Standby,
                _ => Role::Shard,
            };
            // First, as other processes must be told the port.
            let listener = listen()?;
            Ok((builder.join(database, role, listener.local_addr()?)?, listener))
        }
    }
}

fn serve(
    settings: &Server,
    listener: TcpListener,
    service: impl Service + Send,
    greeting: &str,
    health: &Health,
) -> anyhow::Result<()> {
    match settings.runtime {
        Runtime::Smol => {
            let mut server = runewire_smol::Server::new(listener)?;
            if let Some(count) = settings.io_threads {
                server = server.io_threads(count);
            }
            let stopper = server.stopper();
            announce(greeting, health, move || stopper.stop())?;
            server.run(service)?;
        }
        Runtime::Std => {
            let server = runewire_std::Server::new(listener)?;
            let stopper = server.stopper();
            announce(greeting, health, move || stopper.stop())?;
            server.run(service)?;
        }
    }
    Ok(())
}

/// In this order, so that whoever has read the greeting can rely on a clean stop.
fn announce(
    greeting: &str,
    health: &Health,
    stop: impl Fn() + Clone + Send + 'static,
) -> anyhow::Result<()> {
    health.on_failure(stop.clone());
    signals::on_stop(stop).context("cannot handle signals")?;
    // Nobody reading is no reason to stop serving.
    let _ = io::stdout().write_all(greeting.as_bytes());
    Ok(())
}

fn greeting(
    server: &Server,
    bound: SocketAddr,
    data: &str,
    ground: &str,
    auto_create: bool,
    metrics: Option<SocketAddr>,
) -> String {
    let runtime = format!("{:?}", server.runtime).to_lowercase();
    let (port, version) = (bound.port(), ClientVersion::MODERN);
    let ip =
        if bound.ip().is_unspecified() { "THIS-MACHINE".into() } else { bound.ip().to_string() };
    let metrics =
        metrics.map(|address| format!("Metrics: http://{address}/metrics\n")).unwrap_or_default();
    let heights = if server.client_files.is_none() { "; --client-files DIR adds them" } else { "" };
    let program = std::env::current_exe().unwrap_or_else(|_| "runewire".into());
    let program = program.file_stem().unwrap_or_default().display();
    let play = match cfg!(feature = "play") {
        true => format!("With no game files, try `{program} play` in another terminal. "),
        false => String::new(),
    };
    let accounts = match auto_create {
        true => "Log in with any name and password; the first login creates the account.".into(),
        false => format!("Create accounts with `{program} account add NAME`."),
    };
    format!(
        "Runewire is listening on {bound} ({runtime} runtime).\n\
         Data: {data}\n\
         Terrain: {ground}{heights}\n\
         {metrics}\n\
         In ClassicUO, set the server to {ip} and the port to {port}, or start it with:\n    \
         -ip {ip} -port {port} -clientversion {version}\n\
         {accounts}\n\
         {play}Ctrl-C saves and stops.\n"
    )
}
