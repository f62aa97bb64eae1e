//! Turns the data files under `src/` into static tables, so that nothing is parsed at start-up.
#![expect(clippy::disallowed_methods, reason = "a build script reads and writes files")]

mod catalogue;
mod rows;
mod tools;

use std::path::Path;
use std::{env, fs};

fn main() {
    let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    let write = |name: &str, code: String| {
        fs::write(Path::new(&out).join(name), code).expect("OUT_DIR is writable");
    };
    write("catalogue.rs", catalogue::tables());
    write("tools.rs", tools::table());
    write("aliases.rs", tools::aliases());
}
