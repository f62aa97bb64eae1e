//! Tests of the `ken` binary. Those under `live` drive real tools, and run through
//! `scripts/test-live`.
#![cfg(unix)]

mod agents_md;
mod bad_input;
mod cases;
mod clean;
mod config;
mod dependencies;
mod detect;
mod drift;
mod live;
mod mcp;
mod narrow;
mod profile;
mod report;
mod run;
mod scan;
mod support;
