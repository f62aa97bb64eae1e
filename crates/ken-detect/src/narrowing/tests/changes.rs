use super::{CARGO, PNPM};
use crate::{Affected, Project};

fn affected(project: &Project, files: &str) -> Affected {
    project.affected(&files.split_whitespace().map(str::to_owned).collect::<Vec<_>>())
}

fn selected(fixture: &str, files: &str) -> String {
    let packages = affected(&Project::in_memory(fixture), files).packages;
    packages.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(" ")
}

fn lines(fixture: &str, files: &str, name: &str) -> String {
    let project = Project::in_memory(fixture);
    let (runnable, _) = project.resolve_affected(name, &affected(&project, files)).unwrap();
    runnable.commands.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

#[test]
fn dependents_follow_what_they_depend_on() {
    let packages = affected(&Project::in_memory(PNPM), "packages/core/src/gone.ts").packages;
    let found: Vec<_> = packages.iter().map(|it| (&*it.name, &*it.reason)).collect();
    assert_eq!(found, [("core", "packages/core/src/gone.ts changed"), ("app", "depends on core")]);
}

#[test]
fn a_members_name_from_the_registry_is_no_link_unless_patched() {
    assert_eq!(selected(CARGO, "crates/b/src/lib.rs"), "b a");
    let patched =
        CARGO.replace("[workspace]", "[patch.crates-io]\nb.path = 'crates/b'\n[workspace]");
    assert_eq!(selected(&patched, "crates/b/src/lib.rs"), "b a c");
    let linking = PNPM.replace("packages: [", "linkWorkspacePackages: true\npackages: [");
    assert_eq!(selected(&linking, "packages/core/src/a.ts"), "core app old");
}

#[test]
fn shared_files_and_deleted_members_select_everything() {
    for file in
        ["pnpm-lock.yaml", "tsconfig.base.json", "packages/gone/index.js", "../.editorconfig"]
    {
        assert_eq!(lines(PNPM, file, "test"), "pnpm run test", "{file}");
    }
    assert_eq!(lines(CARGO, "Cargo.lock", "test"), "cargo test --workspace");
}

#[test]
fn prose_at_the_root_needs_only_what_may_read_it() {
    assert_eq!(lines(PNPM, "README.md", "test"), "");
    assert_eq!(lines(PNPM, "README.md", "lint"), "pnpm run lint");
    assert_eq!(lines(CARGO, "README.md", "lint"), "");
    assert_eq!(lines(CARGO, "", "test"), "");
}

#[test]
fn members_run_their_own_tasks_in_build_order() {
    let each =
        |name| format!("cd packages/core && pnpm run {name}; cd packages/app && pnpm run {name}");
    assert_eq!(lines(PNPM, "packages/core/src/a.ts", "test"), each("test"));
    assert_eq!(lines(PNPM, "packages/core/src/a.ts", "build"), each("build"));
    assert_eq!(lines(PNPM, "packages/old/index.js", "test"), "");
    assert_eq!(lines(PNPM, "packages/core/src/a.ts", "docs"), "cd packages/core && pnpm run docs");
    assert_eq!(lines(PNPM, "packages/old/index.js", "docs"), "");
}

#[test]
fn the_roots_command_stays_where_it_does_more() {
    assert_eq!(lines(PNPM, "packages/old/index.js", "lint"), "pnpm run lint");
    assert_eq!(lines(PNPM, "packages/old/index.js", "install"), "pnpm install --frozen-lockfile");
    for script in ["pnpm -r build && pnpm -r test", "node run-tests.js"] {
        let fixture = PNPM.replace("pnpm -r test", script);
        assert_eq!(lines(&fixture, "packages/app/src/a.js", "test"), "pnpm run test", "{script}");
    }
}

#[test]
fn a_root_runner_is_given_the_folders_of_members_without_a_task() {
    let fixture = PNPM.replace("pnpm -r test", "vitest run").replace(r#""test": "jest", "#, "");
    assert_eq!(lines(&fixture, "packages/app/src/a.js", "test"), "pnpm run test packages/app/");
    assert_eq!(lines(&fixture, "packages/old/index.js", "test"), "pnpm run test");
    let with_own_tests = fixture + "-- tests/all.test.js --\n";
    assert_eq!(lines(&with_own_tests, "packages/app/src/a.js", "test"), "pnpm run test");
}

#[test]
fn turbo_is_given_filters_and_keeps_its_pipeline() {
    let fixture = PNPM.replace("pnpm -r test", "turbo run test");
    assert_eq!(
        lines(&fixture, "packages/app/a.js", "test"),
        "pnpm run test --filter=./packages/app"
    );
}

#[test]
fn cargo_takes_one_line_and_keeps_its_exclusions() {
    assert_eq!(lines(CARGO, "crates/b/src/lib.rs", "test"), "cargo test --package=b --package=a");
    let ci = "-- .github/workflows/ci.yml --\non: push\njobs: {t: {steps: [{run: cargo test --workspace --exclude a}]}}";
    assert_eq!(
        lines(&format!("{CARGO}{ci}"), "crates/b/src/lib.rs", "test"),
        "cargo test --package=b"
    );
}

#[test]
fn a_root_crate_is_a_package_like_any_other() {
    let root =
        CARGO.replace("[workspace]", "[package]\nname = 'top'\nversion = '1.0.0'\n[workspace]");
    let fixture = root + "-- src/main.rs --\n";
    assert_eq!(lines(&fixture, "src/main.rs", "test"), "cargo test --package=top");
    assert_eq!(lines(&fixture, "rustfmt.toml", "test"), "cargo test --workspace");
}

const SEVERAL: &str = "
-- api/Cargo.toml --
[package]
name = 'api'
[dependencies]
util = { path = '../util' }
sys = { path = '../vendor/sys' }
-- api/src/lib.rs --
-- util/Cargo.toml --
[package]
name = 'util'
-- util/src/lib.rs --
-- web/go.mod --
module web
-- web/main.go --
";

#[test]
fn workspaces_depend_on_each_other_by_path() {
    assert_eq!(selected(SEVERAL, "util/src/lib.rs"), "util api");
    assert_eq!(lines(SEVERAL, "web/main.go", "test"), "cd web && go test ./...");
    assert_eq!(selected(SEVERAL, "proto/api.proto"), "util web api");
    assert_eq!(selected(SEVERAL, "README.md"), "");
}

#[test]
fn one_target_for_several_workspaces_is_split_only_if_it_can_be_read() {
    let make = |more| {
        let body = "cd api && cargo test\n\tcd util && cargo test\n\tcd web && go test ./...";
        format!("{SEVERAL}-- Makefile --\ntest:\n\t{more}{body}\n")
    };
    assert_eq!(lines(&make(""), "web/main.go", "test"), "cd web && go test ./...");
    assert_eq!(lines(&make("./prepare\n\t"), "web/main.go", "test"), "make test");
}

#[test]
fn an_override_runs_whole_for_its_language() {
    let config = "-- ken.yaml --\nschema_version: 2\nverification:\n  go:\n    test: ./check\n";
    let fixture = format!("{SEVERAL}{config}");
    assert_eq!(lines(&fixture, "web/main.go", "test"), "./check");
    assert_eq!(lines(&fixture, "api/src/lib.rs", "test"), "cd api && cargo test");
}

#[test]
fn a_sibling_folder_of_the_repository_counts_if_a_manifest_points_out() {
    assert_eq!(selected(SEVERAL, "../other/src/lib.rs"), "");
    assert_eq!(selected(&SEVERAL.replace("../vendor", "../../other"), "../other/sys/a.rs"), "api");
}

#[test]
fn go_work_links_modules_by_their_imports_alone() {
    let fixture = "-- go.work --\nuse ./a\nuse ./b\nuse ./c\n-- a/go.mod --\nmodule x/a\n\
        -- a/a.go --\nimport (\n\t\"x/b/util\"\n)\n-- b/go.mod --\nmodule x/b\n-- b/util/u.go --\n\
        -- c/go.mod --\nmodule x/c\n-- c/c.go --\n";
    assert_eq!(
        lines(fixture, "b/util/u.go", "test"),
        "cd b && go test ./...; cd a && go test ./..."
    );
}

#[test]
fn a_cycle_ends() {
    let fixture = CARGO.replace("name = 'b'", "name = 'b'\n[dev-dependencies]\na.path = '../a'");
    assert_eq!(selected(&fixture, "crates/a/src/lib.rs"), "a b");
}

#[test]
fn a_hoisted_member_is_linked_by_its_imports_alone() {
    let fixture = r#"
-- package.json --
{"workspaces": ["a", "b"]}
-- a/package.json --
{"name": "@x/a"}
-- b/package.json --
{"name": "b"}
-- b/src/b.js --
import { a } from '@x/a/util';
"#;
    assert_eq!(selected(fixture, "a/util.js"), "@x/a b");
}

#[test]
fn maven_takes_its_modules_in_one_reactor() {
    let module = |name, needs| {
        format!(
            "-- {name}/pom.xml --\n<project><groupId>x</groupId><artifactId>{name}</artifactId>{needs}</project>\n"
        )
    };
    let needs_a = "<dependencies><dependency><groupId>x</groupId><artifactId>a</artifactId></dependency></dependencies>";
    let root = "-- pom.xml --\n<project><modules><module>a</module><module>b</module><module>c</module></modules></project>\n";
    let fixture =
        [root.to_owned(), module("a", ""), module("b", needs_a), module("c", "")].concat();
    assert_eq!(lines(&fixture, "a/src/main/java/A.java", "test"), "mvn test -pl a,b -am");
}

#[test]
fn a_readme_that_a_crate_includes_is_tested_with_it() {
    let root = "-- crates/c/src/lib.rs --\n";
    let including = format!("{root}#![doc = include_str!(\"../../../README.md\")]\n");
    let fixture = CARGO.replace(root, &including);
    assert_eq!(lines(&fixture, "README.md", "test"), "cargo test --package=c");
}
