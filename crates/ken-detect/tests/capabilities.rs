//! `detect_capabilities`, on real folders.
#![expect(clippy::disallowed_methods, reason = "the tests lay out their own projects")]

use std::fs;

use ken_detect::{Capabilities, detect_capabilities, fixture_files};

const CRATE: &str = "-- Cargo.toml --\n[package]\nname = 'a'\n";
const CLIPPY: &str = "cargo clippy --all-targets --all-features";

fn detect(fixture: &str) -> Capabilities {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in fixture_files(fixture) {
        let file = root.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    detect_capabilities(root.path())
}

/// The primary ecosystem, then the test, lint and bench commands.
fn answers(found: &Capabilities) -> [&str; 4] {
    [found.primary.as_deref().unwrap_or("none"), &found.test, &found.lint, &found.bench]
}

fn notes_say(found: &Capabilities, text: &str) -> bool {
    found.notes.iter().any(|note| note.contains(text))
}

fn members(found: &Capabilities) -> Vec<(&str, &str)> {
    found.members.iter().map(|member| (&*member.name, &*member.path)).collect()
}

#[test]
fn an_empty_folder_has_no_commands() {
    assert_eq!(answers(&detect("")), ["none", "", "", ""]);
}

#[test]
fn an_empty_folder_is_no_monorepo() {
    let found = detect("");
    assert_eq!((found.is_monorepo, members(&found)), (false, vec![]));
}

#[test]
fn a_missing_folder_gets_one_note() {
    let found = detect_capabilities("no/such/folder");
    assert_eq!((answers(&found), found.notes.len()), (["none", "", "", ""], 1));
}

#[test]
fn a_crate_always_gets_clippy() {
    let found = detect(CRATE);
    assert_eq!(answers(&found), ["rust", "cargo test", CLIPPY, ""]);
    assert!(notes_say(&found, "ALWAYS"));
}

#[test]
fn a_crate_alone_is_no_monorepo() {
    let found = detect(CRATE);
    assert_eq!((found.is_monorepo, members(&found)), (false, vec![]));
}

#[test]
fn a_benches_folder_gives_cargo_bench() {
    let found = detect(&format!("{CRATE}-- benches/a.rs --"));
    assert_eq!(found.bench, "cargo bench");
    assert!(notes_say(&found, "benches/"));
}

#[test]
fn criterion_gives_cargo_bench() {
    assert_eq!(
        detect(&format!("{CRATE}[dev-dependencies]\ncriterion = '0.5'")).bench,
        "cargo bench"
    );
}

#[test]
fn a_bench_section_gives_cargo_bench() {
    assert_eq!(detect(&format!("{CRATE}[[bench]]\nname = 'b'")).bench, "cargo bench");
}

#[test]
fn scripts_run_through_the_lock_files_manager() {
    let scripts = r#"{"scripts": {"test": "x", "lint": "y", "bench": "z"}}"#;
    let found = detect(&format!("-- package.json --\n{scripts}\n-- bun.lock --"));
    assert_eq!(answers(&found), ["node", "bun run test", "bun run lint", "bun run bench"]);
    assert!(notes_say(&found, "package manager: bun"));
    assert_eq!(
        detect(&format!("-- package.json --\n{scripts}\n-- yarn.lock --")).lint,
        "yarn lint"
    );
}

#[test]
fn an_oxlint_configuration_gives_oxlint() {
    let found = detect("-- package.json --\n{}\n-- oxlint.config.ts --");
    assert_eq!(answers(&found), ["node", "", "oxlint", ""]);
}

#[test]
fn a_biome_configuration_gives_biome() {
    assert_eq!(detect("-- package.json --\n{}\n-- biome.json --").lint, "biome lint .");
}

#[test]
fn a_tests_folder_gives_pytest() {
    assert_eq!(
        answers(&detect("-- pyproject.toml --\n-- tests/a --")),
        ["python", "pytest", "", ""]
    );
}

#[test]
fn a_go_module_gets_test_and_vet() {
    assert_eq!(
        answers(&detect("-- go.mod --\nmodule a")),
        ["go", "go test ./...", "go vet ./...", ""]
    );
}

#[test]
fn rust_comes_before_node() {
    let found =
        detect(&format!("{CRATE}-- package.json --\n{{\"scripts\": {{\"test\": \"jest\"}}}}"));
    assert_eq!(found.ecosystems, ["rust", "node"]);
    assert_eq!(answers(&found), ["rust", "cargo test", CLIPPY, ""]);
}

#[test]
fn a_broken_manifest_still_marks_its_ecosystem() {
    assert_eq!(answers(&detect("-- package.json --\n{ not json")), ["node", "", "", ""]);
}

#[test]
fn a_cargo_workspace_lists_its_members() {
    let found = detect(
        "
        -- Cargo.toml --
        workspace.members = ['libs/bridge', 'crates/*']
        -- libs/bridge/Cargo.toml --
        package.name = 'the-bridge'
        -- crates/core/Cargo.toml --
        package.name = 'the-core'
        -- crates/notes/README.md --
        ",
    );
    assert!(found.is_monorepo);
    assert_eq!(members(&found), [("the-core", "crates/core"), ("the-bridge", "libs/bridge")]);
}

#[test]
fn a_node_workspace_lists_its_members() {
    let found = detect(
        r#"
        -- package.json --
        {"workspaces": ["packages/*"]}
        -- packages/a/package.json --
        {"name": "@x/a"}
        -- packages/b/package.json --
        {}
        "#,
    );
    assert!(found.is_monorepo);
    assert_eq!(members(&found), [("@x/a", "packages/a"), ("b", "packages/b")]);
}
