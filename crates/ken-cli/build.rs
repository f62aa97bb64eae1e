//! Links the release binary at a fixed address on Linux.
//!
//! Otherwise the loader rewrites every pointer in the tables of tools and arguments at each start,
//! which is a large part of what starting a task costs. The libraries, heap and stack stay
//! randomised, and ken has no unsafe code.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|it| it == value);
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|it| it.contains("crt-static"));
    if is("PROFILE", "release") && is("TARGET", "x86_64-unknown-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
