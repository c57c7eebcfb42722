//! The Prometheus endpoint.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, ensure};
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric, text};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use runewire_hub::{Metrics, Traffic};
use runewire_shard::SaveStatus;

const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const LONGEST_REQUEST: usize = 8192;
/// Scrapes are answered one at a time, so none may take longer than this.
const PATIENCE: Duration = Duration::from_secs(2);

/// Answers scrapes on a thread of its own, and gives the address that it is bound to.
pub(super) fn serve(
    address: SocketAddr,
    hub: Arc<Metrics>,
    saving: Arc<SaveStatus>,
) -> anyhow::Result<SocketAddr> {
    let listener =
        TcpListener::bind(address).with_context(|| format!("cannot serve metrics on {address}"))?;
    let bound = listener.local_addr()?;
    let mut registry = Registry::with_prefix("runewire");
    registry.register_collector(Box::new(Counts { hub, saving }));
    thread::Builder::new().name("metrics".into()).spawn(move || {
        for socket in listener.incoming() {
            match socket {
                // A scraper that stalls or hangs up needs no answer.
                Ok(socket) => drop(answer(socket, &registry)),
                // Out of descriptors, most likely, which passes.
                Err(_) => thread::sleep(PATIENCE),
            }
        }
    })?;
    Ok(bound)
}

fn answer(mut socket: TcpStream, registry: &Registry) -> anyhow::Result<()> {
    let (mut request, mut length, start) = ([0; LONGEST_REQUEST], 0, Instant::now());
    let is_scrape = loop {
        socket.set_read_timeout(Some(PATIENCE.saturating_sub(start.elapsed())))?;
        let count = socket.read(&mut request[length..])?;
        ensure!(count > 0, "the request is cut short or too long");
        length += count;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut parsed = httparse::Request::new(&mut headers);
        if parsed.parse(&request[..length])?.is_complete() {
            break parsed.path.and_then(|path| path.split('?').next()) == Some("/metrics");
        }
    };
    let mut body = String::new();
    let status = if is_scrape {
        text::encode(&mut body, registry).map(|()| "200 OK")?
    } else {
        "404 Not Found"
    };
    let head = format!(
        "Content-Type: {CONTENT_TYPE}\r\nContent-Length: {}\r\nConnection: close",
        body.len()
    );
    socket.set_write_timeout(Some(PATIENCE))?;
    Ok(socket.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").as_bytes())?)
}

#[derive(Debug)]
struct Counts {
    hub: Arc<Metrics>,
    saving: Arc<SaveStatus>,
}

impl Collector for Counts {
    fn encode(&self, mut out: DescriptorEncoder<'_>) -> fmt::Result {
        let Self { hub, saving } = self;
        single(
            &mut out,
            "connections",
            "Connections open now.",
            &ConstGauge::new(hub.open_connections()),
        )?;
        single(
            &mut out,
            "accepted_connections",
            "Connections accepted.",
            &ConstCounter::new(hub.accepted_connections()),
        )?;
        single(
            &mut out,
            "save_lag_seconds",
            "Age of the oldest unsaved change.",
            &ConstGauge::new(saving.lag().as_secs_f64()),
        )?;
        single(
            &mut out,
            "save_failures",
            "Saves that failed.",
            &ConstCounter::new(saving.failures()),
        )?;

        let labels = |traffic: Traffic| {
            vec![("from", traffic.from.to_string()), ("opcode", traffic.opcode.to_string())]
        };
        family(
            &mut out,
            "packets",
            "Packets, by sender and opcode.",
            hub.traffic().map(|t| (labels(t), t.packets)),
        )?;
        family(
            &mut out,
            "packet_bytes",
            "Bytes before compression.",
            hub.traffic().map(|t| (labels(t), t.bytes)),
        )?;
        let refusals = hub
            .refusals()
            .into_iter()
            .map(|(reason, count)| (vec![("reason", reason.into())], count));
        family(&mut out, "refusals", "Refusals, by reason.", refusals)
    }
}

fn single(
    out: &mut DescriptorEncoder<'_>,
    name: &str,
    help: &str,
    metric: &dyn EncodeMetric,
) -> fmt::Result {
    metric.encode(out.encode_descriptor(name, help, None, metric.metric_type())?)
}

fn family(
    out: &mut DescriptorEncoder<'_>,
    name: &str,
    help: &str,
    mut counts: impl Iterator<Item = (Vec<(&'static str, String)>, u64)>,
) -> fmt::Result {
    let mut out = out.encode_descriptor(name, help, None, MetricType::Counter)?;
    counts.try_for_each(|(labels, count)| {
        ConstCounter::new(count).encode(out.encode_family(&labels)?)
    })
}
