//! The Prometheus endpoint, and a load balancer's check.

use std::fmt;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use anyhow::Context;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric, text};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use runewire_hub::{Hub, Metrics, Traffic};
use runewire_shard::{Health, SaveStatus, Shard};

use super::http::{self, PLAIN_TEXT, Page};

const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Answers scrapes on threads of its own, and gives the address that it is bound to.
pub(super) fn serve(address: SocketAddr, hub: &Hub<Shard>) -> anyhow::Result<SocketAddr> {
    let listener =
        TcpListener::bind(address).with_context(|| format!("cannot serve metrics on {address}"))?;
    let bound = listener.local_addr()?;
    let mut registry = Registry::with_prefix("runewire");
    let (saving, health) = (hub.game().save_status(), hub.game().health());
    registry.register_collector(Box::new(Counts {
        hub: hub.metrics(),
        saving,
        health: health.clone(),
    }));
    let metrics = move || {
        let mut body = String::new();
        text::encode(&mut body, &registry).map(|()| body).map_err(|error| error.to_string())
    };
    let verdict = move || health.problem().map_or(Ok("ok\n".into()), |problem| Err(problem + "\n"));
    let pages = vec![
        Page { path: "/metrics", content_type: CONTENT_TYPE, render: Box::new(metrics) },
        Page { path: "/healthz", content_type: PLAIN_TEXT, render: Box::new(verdict) },
    ];
    http::serve(listener, pages)?;
    Ok(bound)
}

#[derive(Debug)]
struct Counts {
    hub: Arc<Metrics>,
    saving: Arc<SaveStatus>,
    health: Arc<Health>,
}

impl Collector for Counts {
    fn encode(&self, mut out: DescriptorEncoder<'_>) -> fmt::Result {
        let Self { hub, saving, health } = self;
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
        for (name, help, is_so) in [
            (
                "database_up",
                "Whether the database passed its last check.",
                !health.is_database_down(),
            ),
            ("world_held", "Whether this process runs a world.", health.has_world()),
        ] {
            single(&mut out, name, help, &ConstGauge::new(i64::from(is_so)))?;
        }
        single(
            &mut out,
            "database_outages",
            "Times that the database went down.",
            &ConstCounter::new(health.database_outages()),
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
