//! Bring your own runtime: `runtime.rs` carries any `Service` on tokio, here the standard shard.
//!
//! Run it with `cargo run --example tokio_runtime`. Ctrl-C saves and stops.

mod runtime;

use std::sync::Arc;

use runewire_shard::{Config, Shard};
use tokio::net::TcpListener;
use tokio::sync::Notify;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let interrupted = Arc::new(Notify::new());
    let handler = Arc::clone(&interrupted);
    ctrlc::set_handler(move || handler.notify_one())?;

    let shard = Shard::builder(Config::default()).open("runewire-data")?;
    let listener = TcpListener::bind("127.0.0.1:2593").await?;
    println!("listening on {}", listener.local_addr()?);
    runtime::run(listener, shard, interrupted.notified()).await;
    Ok(())
}
