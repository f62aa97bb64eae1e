//! Tests that drive real package managers and tools.

mod clients;
mod completion;
mod deno;
mod health;
mod looking;
mod members;
mod narrow;
mod native;
mod registry;
mod running;
mod security;
mod updates;
