//! Tests of the `ken` binary. Those under `live` drive real tools, and run through
//! `scripts/test-live`.
#![cfg(unix)]

mod agents_md;
mod bad_input;
mod cases;
mod checks;
mod clean;
mod completion;
mod config;
mod dependencies;
mod detect;
mod drift;
mod hooks;
mod live;
mod mcp;
mod menu;
mod narrow;
mod profile;
mod report;
mod run;
mod scan;
mod support;
