//! The trace that `--verbose` asks for.

use std::sync::OnceLock;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Registry, fmt, reload};

use crate::output;

/// A subscriber cannot be removed, so its level is what starts and ends a trace.
static LEVEL: OnceLock<reload::Handle<LevelFilter, Registry>> = OnceLock::new();

/// Traces on standard error until it is dropped.
pub(crate) struct Trace(());

impl Trace {
    pub(crate) fn start(verbosity: u8) -> Option<Self> {
        let level = match verbosity {
            0 => return None,
            1 => LevelFilter::INFO,
            2 => LevelFilter::DEBUG,
            _ => LevelFilter::TRACE,
        };
        set_level(level);
        Some(Self(()))
    }
}

impl Drop for Trace {
    fn drop(&mut self) {
        set_level(LevelFilter::OFF);
    }
}

fn set_level(level: LevelFilter) {
    let handle = LEVEL.get_or_init(|| {
        let (filter, handle) = reload::Layer::new(level);
        let lines = fmt::layer()
            .with_writer(output::stderr)
            .log_internal_errors(false)
            .with_timer(fmt::time::uptime())
            .with_span_events(FmtSpan::CLOSE)
            .with_target(false);
        // A program that embeds this one may have a subscriber already, which then gets the events.
        let _ = Registry::default().with(filter).with(lines).try_init();
        handle
    });
    let _ = handle.reload(level);
}
