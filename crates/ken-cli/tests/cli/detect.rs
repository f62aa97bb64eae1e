//! `ken --detect`.
