//! Tests that drive real package managers and tools.
