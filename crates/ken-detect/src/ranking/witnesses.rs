//! What CI and the docs add to a ranking.

use serde_json::{Value, json};

use crate::project::Project;
use crate::role::Role;
use crate::testing::{lines, losers};

fn ci(runs: &[&str]) -> String {
    let steps: Vec<Value> = runs.iter().map(|run| json!({ "run": run })).collect();
    let workflow = json!({ "on": "push", "jobs": { "a": { "steps": steps } } });
    format!("\n-- .github/workflows/ci.yml --\n{workflow}\n")
}

fn package(scripts: &Value) -> String {
    format!("-- package-lock.json --\n-- package.json --\n{}", json!({ "scripts": scripts }))
}

#[test]
fn the_everyday_checks_that_ci_runs_side_by_side_all_count() {
    let scripts = json!({
        "lint:js": "eslint .", "lint:css": "stylelint a.css", "lint:md": "markdownlint .",
        "test:api": "jest api", "test:web": "jest web", "test:web:ci": "jest --ci web",
        "test:integration": "jest integration",
    });
    let runs = ["lint:js", "lint:css", "test:api", "test:web", "test:web:ci", "test:integration"];
    let runs = runs.map(|name| format!("npm run {name}"));
    let fixture = package(&scripts) + &ci(&runs.each_ref().map(String::as_str));
    assert_eq!(lines(&fixture, Role::Lint), ["npm run lint:js", "npm run lint:css"]);
    assert_eq!(lines(&fixture, Role::Test), ["npm run test:api", "npm run test:web"]);
}

#[test]
fn an_entry_script_wins_once_ci_calls_it() {
    let fixture = "-- go.mod --\nmodule x\n-- scripts/test.sh --\n#!/bin/sh\ngo test -race ./...";
    assert_eq!(losers(fixture, Role::Test), ["scripts/test.sh: neither CI nor the docs call it"]);
    let called = fixture.to_owned() + &ci(&["./scripts/test.sh"]);
    assert_eq!(lines(&called, Role::Test), ["scripts/test.sh"]);
}

#[test]
fn stale_evidence_is_among_the_losers() {
    let guide = "\n-- CONTRIBUTING.md --\nRun `npm run test:all`, or `yarn test`.";
    let project = Project::in_memory(&(package(&json!({ "test": "jest" })) + guide));
    let losers = project.explain("test").unwrap().losers.into_iter();
    assert_eq!(
        losers.map(|it| format!("{}: {}", it.subject, it.evidence[0].reason)).collect::<Vec<_>>(),
        [
            "npm run test:all: calls `test:all`, which does not exist",
            "yarn test: names another manager than the project's"
        ]
    );
}

#[test]
fn a_cargo_task_follows_ci_in_its_tests_and_its_toolchain() {
    let project = "-- Cargo.toml --\n[package]\nname = 'x'\n-- tests/it.rs --\n-- rustfmt.toml --\n\
        -- Makefile --\ntest:\n\tcargo test --lib";
    assert_eq!(lines(project, Role::Test), ["make test"]);
    let fixture = project.to_owned() + &ci(&["cargo test", "cargo +nightly fmt -- --check"]);
    assert_eq!(lines(&fixture, Role::Test), ["cargo test"]);
    assert_eq!(lines(&fixture, Role::FormatCheck), ["cargo +nightly fmt --check"]);
}

#[test]
fn a_build_system_or_a_manifest_that_is_only_on_offer_adds_no_command() {
    let project = "-- CMakeLists.txt --\nproject(x)\n-- a.c --\n-- b.c --\n-- WORKSPACE --\n\
        -- BUILD.bazel --\n-- version.py --\n-- package.json --\n{\"name\": \"x\"}";
    let install = |runs| lines(&(project.to_owned() + &ci(runs)), Role::Install);
    assert_eq!(install(&["cmake -B build"]), [""; 0]);
    assert_eq!(
        install(&["cmake -B build", "cmake --build build", "bazel build"]),
        ["bazel fetch //..."]
    );
}

#[test]
fn a_runner_s_checks_count_side_by_side_too() {
    let makefile = "-- go.mod --\nmodule x\n-- Makefile --\nlint-go:\n\trevive ./...\n\
        lint-static:\n\tstaticcheck ./...";
    let fixture = makefile.to_owned() + &ci(&["make lint-go", "make lint-static"]);
    assert_eq!(lines(&fixture, Role::Lint), ["make lint-static", "make lint-go"]);
}

#[test]
fn a_package_s_own_tests_come_before_those_that_it_only_starts() {
    let scripts = json!({ "test": "ng test", "ci:backend:test": "mvn verify" });
    let fixture = package(&scripts) + &ci(&["npm run ci:backend:test"]);
    assert_eq!(lines(&fixture, Role::Test)[0], "npm run test -- --watch=false");
}
