//! The `ken` command. It reads the arguments and shows the answers; the libraries decide.

mod actions;
mod args;
mod failure;
mod output;
mod terminal;

use clap::Parser;

use crate::args::Args;

fn main() {
    let status = actions::dispatch(&Args::parse()).unwrap_or_else(|failure| failure.report());
    std::process::exit(status);
}
