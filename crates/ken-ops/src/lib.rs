//! Runs, writes and deletes. This crate carries out what [`ken_detect`] describes, and names no
//! ecosystem.

pub mod launch;
mod platform;
pub mod run;
pub mod write;
