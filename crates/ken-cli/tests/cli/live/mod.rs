//! Tests that drive real package managers and tools.

mod deno;
mod looking;
mod members;
mod native;
mod registry;
mod running;
mod security;
mod updates;
