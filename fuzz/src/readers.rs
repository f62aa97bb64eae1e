//! Fuzzes every hand-written reader at once: `cargo fuzz run readers -- -max_len=2048`.
#![no_main]

#[path = "../../crates/ken-detect/tests/any_text/every_reader.rs"]
mod every_reader;

libfuzzer_sys::fuzz_target!(|text: &str| every_reader::read(text));
