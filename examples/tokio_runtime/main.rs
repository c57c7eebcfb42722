//! Bring your own runtime: `runtime.rs` carries any `Service` on tokio.
//!
//! Run it with `cargo run --example tokio_runtime`. It echoes what it is sent until Ctrl-C.

mod echo;
mod runtime;

use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::sync::Notify;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let interrupted = Arc::new(Notify::new());
    let handler = Arc::clone(&interrupted);
    ctrlc::set_handler(move || handler.notify_one())?;

    let listener = TcpListener::bind("127.0.0.1:2593").await?;
    println!("listening on {}", listener.local_addr()?);
    runtime::run(listener, echo::Echo::default(), interrupted.notified()).await;
    Ok(())
}
