//! What a server counts, for Prometheus.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use sqlx::PgPool;

const SECONDS: [f64; 9] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 5.0];

pub struct Metrics {
    pub connections: Gauge,
    requests: Family<Answered, Counter>,
    durations: Family<Route, Histogram>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Route {
    method: &'static str,
    route: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    status: u16,
    #[prometheus(flatten)]
    route: Route,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            connections: Gauge::default(),
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(SECONDS)),
        }
    }
}

impl Metrics {
    pub fn count_request(&self, method: &'static str, route: &str, status: u16, took: Duration) {
        let route = Route { method, route: route.to_owned() };
        self.durations.get_or_create(&route).observe(took.as_secs_f64());
        self.requests.get_or_create(&Answered { status, route }).inc();
    }

    /// In the OpenMetrics text format.
    pub async fn report(&self, db: &PgPool, database_is_up: bool) -> String {
        let mut registry = Registry::with_prefix("emberwake");
        registry.register("requests", "Requests answered", self.requests.clone());
        registry.register("request_duration_seconds", "Time to answer", self.durations.clone());
        registry.register("connections", "Open client connections", self.connections.clone());
        let mut gauge =
            |name, help, value: i64| registry.register(name, help, ConstGauge::new(value));
        gauge("database_up", "Whether the database answers", database_is_up.into());
        gauge("database_connections", "Connections in the pool", db.size().into());
        let counts = sqlx::query!(
            r#"select (select count(*) from jobs where failed_at is null and run_at <= now()) as "due!",
                      (select count(*) from jobs where failed_at is not null) as "failed!",
                      (select count(*) from runs where status = 'live') as "live!""#
        );
        if database_is_up && let Ok(counts) = counts.fetch_one(db).await {
            gauge("jobs_due", "Jobs waiting for any server", counts.due);
            gauge("jobs_failed", "Jobs given up on", counts.failed);
            gauge("live_runs", "Runs that have not ended", counts.live);
        }
        let mut report = String::new();
        text::encode(&mut report, &registry).expect("a string can be written to");
        report
    }
}
