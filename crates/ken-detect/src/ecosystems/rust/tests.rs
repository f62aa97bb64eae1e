use crate::role::Role;
use crate::testing::{dependencies, lines, losers, members, report};

const WORKSPACE: &str = "
-- Cargo.toml --
[package]
name = 'app'
[dependencies]
web = { workspace = true, optional = true }
helper = { path = 'helper' }
[workspace]
members = ['crates/*', 'old/kept']
exclude = ['crates/skipped', 'old']
[workspace.dependencies]
web = { package = 'axum', version = '0.8' }
-- src/main.rs --
-- helper/Cargo.toml --
-- crates/a/Cargo.toml --
-- crates/skipped/Cargo.toml --
-- old/kept/Cargo.toml --
";

fn with_ci(line: &str) -> String {
    format!(
        "{WORKSPACE}-- .github/workflows/ci.yml --\non: push\njobs: {{a: {{steps: [{{run: '{line}'}}]}}}}"
    )
}

#[test]
fn members_are_those_that_cargo_resolves() {
    assert_eq!(members(WORKSPACE), ["crates/a", "helper", "old/kept"]);
    assert_eq!(report(WORKSPACE).packages[0].depends_on, ["helper"]);
}

#[test]
fn inherited_dependencies_have_their_real_names() {
    assert_eq!(dependencies(WORKSPACE), ["Production helper", "Optional axum 0.8"]);
}

#[test]
fn features_and_the_runner_need_evidence() {
    assert_eq!(lines(WORKSPACE, Role::Test), ["cargo test --workspace"]);
    assert_eq!(
        lines(&with_ci("cargo test --all-features"), Role::Test),
        ["cargo test --workspace --all-features"]
    );
    assert_eq!(
        lines(&with_ci("cargo test -p a --all-features"), Role::Test),
        ["cargo test --workspace"]
    );
    assert_eq!(
        lines(&with_ci("cargo nextest run -F x && cargo test --doc"), Role::Test),
        ["cargo nextest run --workspace --features x", "cargo test --workspace --doc"]
    );
}

#[test]
fn a_member_that_ci_leaves_out_and_tests_apart_is_tested_apart() {
    let with_apart = |line: &str| {
        let fixture = format!(
            "-- Cargo.toml --\n[workspace]\nmembers = ['a', 'b']\n\
             -- a/Cargo.toml --\npackage.name = 'a'\n-- b/Cargo.toml --\npackage.name = 'b'\n\
             -- .github/workflows/ci.yml --\non: push\njobs:\n  a:\n    steps:\n      \
             - run: cargo test --workspace --exclude b && {line}"
        );
        lines(&fixture, Role::Test)
    };
    let suite = "cargo test --workspace --exclude=b";
    for line in ["cargo test -p b", "cargo test --manifest-path b/Cargo.toml"] {
        assert_eq!(with_apart(line), [suite, "cargo test --package=b"]);
    }
    assert_eq!(with_apart("cargo test -p b --target wasm32-wasip1"), [suite]);
}

#[test]
fn clippy_denies_warnings_unless_ci_does_not() {
    assert_eq!(
        lines(WORKSPACE, Role::Lint),
        ["cargo clippy --workspace --all-targets -- -D warnings"]
    );
    assert_eq!(lines(&with_ci("cargo clippy"), Role::Lint), ["cargo clippy --workspace"]);
}

#[test]
fn a_target_that_skips_members_loses() {
    let fixture = format!("{WORKSPACE}-- Makefile --\ntest:\n\tcargo test");
    assert_eq!(
        losers(&fixture, Role::Test),
        ["make test: leaves out some of the workspace's members"]
    );
}

#[test]
fn no_test_target_is_left_out() {
    let package = "-- Cargo.toml --\n[package]\nname = 'x'\n";
    let with = |flags: &str| {
        lines(&format!("{package}-- Makefile --\ntest:\n\tcargo test {flags}"), Role::Test)
    };
    assert_eq!(with("--test it"), ["cargo test"]);
    assert_eq!(with("--lib --test it"), ["make test"]);
    let gated = package.to_owned() + &"[[test]]\nrequired-features = ['full']\n".repeat(2);
    assert_eq!(lines(&gated, Role::Test), ["cargo test --features=full"]);
}
