//! Tests that drive real package managers and tools.

mod completion;
mod clients;
mod deno;
mod health;
mod looking;
mod members;
mod native;
mod registry;
mod narrow;
mod running;
mod security;
mod updates;
