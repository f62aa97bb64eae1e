//! Member lists, held against what the real managers resolve.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Fixture;

fn assert_members(project: &Fixture, theirs: impl IntoIterator<Item = String>, count: usize) {
    let relative = |path: String| path.trim_start_matches("[ROOT]").trim_matches('/').to_owned();
    let theirs: BTreeSet<String> =
        theirs.into_iter().map(relative).filter(|it| !matches!(&**it, "" | ".")).collect();
    let ours = field(project.report()["members"].as_array().unwrap(), "path");
    assert_eq!(ours.into_iter().collect::<BTreeSet<_>>(), theirs);
    assert_eq!(theirs.len(), count);
}

fn field<'a>(items: impl IntoIterator<Item = &'a Value>, key: &str) -> Vec<String> {
    items.into_iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

fn node_workspace(root_fields: &str) -> Fixture {
    let project = Fixture::new(&format!(
        "-- package.json --\n{{\"name\": \"root\", \"private\": true, {root_fields}}}"
    ));
    for dir in [
        "libs/a",
        "libs/old",
        "libs/.hidden",
        "apps/x/web",
        "apps/x/node_modules/y",
        "cli",
        "other",
    ] {
        let name = dir.replace(['/', '.', '_'], "");
        project.write(
            &format!("{dir}/package.json"),
            format!(r#"{{"name": "{name}", "version": "1.0.0"}}"#),
        );
    }
    project
}

const PATTERNS: &str = r#"["./libs/*", "!libs/old", "apps/**", "{cli,none}/"]"#;

#[test]
#[ignore = "needs scripts/test-live"]
fn npm_and_pnpm_agree() {
    let project = node_workspace(&format!(r#""workspaces": {PATTERNS}"#));
    project.run("npm", &["install", "--offline"]).ok();
    let listed = project.run("npm", &["query", ".workspace"]).ok().json();
    assert_members(&project, field(listed.as_array().unwrap(), "location"), 3);

    let project = node_workspace(r#""version": "1.0.0""#);
    project.write("pnpm-workspace.yaml", format!("packages: {PATTERNS}"));
    let listed = project.run("pnpm", &["ls", "-r", "--depth=-1", "--json"]).ok().json();
    assert_members(&project, field(listed.as_array().unwrap(), "path"), 3);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn both_yarns_agree() {
    let project = node_workspace(&format!(r#""workspaces": {PATTERNS}"#)).with_tools("yarn4/bin");
    project.add("-- yarn.lock --\n-- .yarnrc.yml --");
    let lines = project.run("yarn", &["workspaces", "list", "--json"]).ok().stdout;
    let listed: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_members(&project, field(&listed, "location"), 3);

    let project = node_workspace(r#""workspaces": {"packages": ["libs/!(old)", "apps/*/web"]}"#)
        .with_tools("yarn1/bin");
    project.add("-- yarn.lock --");
    let listed = project.run("yarn", &["--silent", "workspaces", "info"]).ok().json();
    assert_members(&project, field(listed.as_object().unwrap().values(), "location"), 2);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn cargo_agrees() {
    let project = Fixture::new(
        "-- Cargo.toml --\n[workspace]\nmembers = ['libs/*', 'cli/']\nexclude = ['libs/old']",
    );
    for (dir, more) in [
        ("libs/a", "dev-dependencies.b.path = '../../deep/b'"),
        ("libs/old", ""),
        ("cli", ""),
        ("deep/b", ""),
        ("other", ""),
    ] {
        let name = dir.rsplit('/').next().unwrap();
        project.add(&format!(
            "-- {dir}/Cargo.toml --\npackage.name = '{name}'\n{more}\n-- {dir}/src/lib.rs --"
        ));
    }
    let metadata =
        project.run("cargo", &["metadata", "--no-deps", "--format-version=1"]).ok().json();
    let manifests = field(metadata["packages"].as_array().unwrap(), "manifest_path");
    assert_members(&project, manifests.iter().map(|it| it.replace("Cargo.toml", "")), 3);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn uv_agrees() {
    let workspace = "[tool.uv.workspace]\nmembers = ['libs/*', 'cli']\nexclude = ['libs/old']";
    let project = Fixture::new("");
    for (dir, name, more) in [
        (".", "root", workspace),
        ("libs/a", "a", ""),
        ("libs/old", "old", ""),
        ("cli", "cli", ""),
        ("other", "other", ""),
    ] {
        project.write(
            &format!("{dir}/pyproject.toml"),
            format!("[project]\nname = '{name}'\nversion = '1'\n{more}"),
        );
    }
    let listed = project.run("uv", &["workspace", "list", "--paths"]).ok().stdout;
    assert_members(&project, listed.lines().map(str::to_owned), 2);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn go_agrees() {
    let project = Fixture::new(
        "-- go.work --\ngo 1.22\nuse ./a // one\nuse (\n\t\"./deep/b\"\n\t// ./other\n)",
    );
    for dir in ["a", "deep/b", "other"] {
        project.write(&format!("{dir}/go.mod"), format!("module example.com/{dir}\ngo 1.22\n"));
    }
    let listed = project.run("go", &["list", "-m", "-f", "{{.Dir}}"]).ok().stdout;
    assert_members(&project, listed.lines().map(str::to_owned), 2);
}
