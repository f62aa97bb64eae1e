//! Tests that drive real package managers and tools.

mod looking;
mod members;
mod running;
