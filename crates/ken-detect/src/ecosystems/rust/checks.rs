//! Cargo's part in the health checks.

use super::conventions;
use crate::checks::{Drift, Kind, Need, Proof, Rules, Site};
use crate::command::Command;
use crate::role::Role;
use crate::scope::Scope;

pub(super) static RULES: Rules = Rules {
    contained: locked,
    needs: subcommands,
    takes_turns: |site| site.task.is_some() || site.kind != Some(Kind::Role(Role::FormatCheck)),
    errors: &[
        (LOCK_IS_STALE, "Cargo.lock is out of date"),
        ("error: no such command", "a Cargo subcommand is not installed"),
    ],
    drift: |scope| DRIFT.if_locked(scope),
    docs,
    dead_code,
    ..Rules::USUAL
};

const LOCK_IS_STALE: &str = "--locked was passed";

/// Unlike `cargo metadata`, this downloads no crate.
const DRIFT: Drift = Drift {
    ask: "cargo update --workspace --locked",
    says: &[LOCK_IS_STALE],
    mend: "cargo update --workspace",
};

/// Subcommands that Cargo itself lacks, each with the line that installs it.
const EXTERNAL: [(&str, &str); 7] = [
    ("clippy", "rustup component add clippy"),
    ("fmt", "rustup component add rustfmt"),
    ("deny", "cargo install --locked cargo-deny"),
    ("insta", "cargo install --locked cargo-insta"),
    ("llvm-cov", "cargo install --locked cargo-llvm-cov"),
    ("machete", "cargo install --locked cargo-machete"),
    ("nextest", "cargo install --locked cargo-nextest"),
];

fn locked(site: &Site<'_>) -> Command {
    let mut command = site.command.clone();
    let subcommands = ["build", "check", "clippy", "doc", "nextest", "test"];
    let resolves = subcommands.into_iter().any(|name| site.runs(&["cargo", name]));
    if resolves && site.scope.workspace.root.manager.lock_file.is_some() {
        let step = &mut command.main;
        let end = step.args.iter().position(|arg| arg == "--").unwrap_or(step.args.len());
        step.args.insert(end, "--locked".to_owned());
    }
    command
}

fn subcommands(site: &Site<'_>) -> Vec<Need> {
    let is_run =
        |name: &str| site.tools.iter().any(|tool| tool.key.split(' ').take(2).eq(["cargo", name]));
    let need = |&(name, install): &(&str, &str)| {
        let probe = Command::new(site.scope.dir(), ["cargo", name, "--version"]);
        let need = Need::tool(&format!("cargo {name}"), [Proof::Succeeds(probe)]);
        // Cargo fails by itself without it, so only a failure is worth the question.
        Need { is_strict: false, ..need.installed_by(install) }
    };
    EXTERNAL.iter().filter(|(name, _)| is_run(name)).map(need).collect()
}

fn docs(scope: Scope<'_>) -> Option<Command> {
    let command = conventions::compiling(scope, "cargo doc", "").command.args(["--no-deps"]);
    let is_lenient = conventions::lenient_ci(scope, "cargo doc").is_some();
    Some(if is_lenient { command } else { command.env("RUSTDOCFLAGS", "-D warnings") })
}

fn dead_code(scope: Scope<'_>) -> Option<Command> {
    scope.seen("cargo machete").next()?;
    Some(Command::new(scope.dir(), scope.fitted("cargo machete", Role::Lint, &[]).0))
}
