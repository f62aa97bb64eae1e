//! Runs, writes and deletes. This crate carries out what [`ken_detect`] describes, and names no
//! ecosystem.

pub mod ask;
pub mod capture;
pub mod changes;
pub mod checks;
pub mod clean;
pub mod git;
pub mod hooks;
pub mod launch;
mod platform;
pub mod profile;
mod repository;
pub mod run;
pub mod scan;
pub mod section;
pub mod signals;
pub mod write;
