use super::{Reach, Update};
use crate::project::Project;
use crate::testing::{answer, told};

fn outdated(fixture: &str, outputs: &[(i32, &str, &str)]) -> Vec<String> {
    let project = Project::in_memory(fixture);
    let answer = answer(&project.outdated(&project.workspaces()[0]), outputs);
    told(&answer, |it| {
        format!("{} {} {} {}", it.name, it.current, it.wanted.as_deref().unwrap_or("-"), it.latest)
    })
}

/// The commands that take these dependencies from 1.0.0 to 2.0.0.
fn raising(fixture: &str, names: &[&str]) -> Vec<String> {
    let project = Project::in_memory(fixture);
    let updates: Vec<Update> =
        names.iter().filter_map(|it| Update::new(it, "1.0.0", None, "2.0.0")).collect();
    let chosen: Vec<_> = updates.iter().map(|it| (it, Reach::Latest)).collect();
    project
        .update_commands(&project.workspaces()[0], &chosen)
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn npm_is_not_believed_about_what_is_not_installed() {
    let fixture = "-- package.json --\n{\"devDependencies\": {\"a\": \"1\"}}\n";
    assert!(outdated(fixture, &[(0, "{}", "")])[0].starts_with("Failed: a is not installed"));

    let installed = format!("{fixture}-- node_modules/a/package.json --\n");
    assert_eq!(outdated(&installed, &[(0, "{}", "")]), [""; 0]);
    let twice = r#"{"a": [{"current": "1.0.0", "wanted": "1.1.0", "latest": "2.0.0"},
        {"current": "2.0.0", "wanted": "2.0.0", "latest": "2.0.0"}]}"#;
    assert_eq!(outdated(&installed, &[(1, twice, "")]), ["a 1.0.0 1.1.0 2.0.0"]);
}

#[test]
fn cargo_tells_a_direct_crate_from_its_other_versions() {
    let fixture = "-- Cargo.toml --\n[package]\nname = 'x'\n[dependencies]\na = '1'\nb = '2'";
    let log = "Updating crates.io index
        Removing a v1.0.0\nRemoving a v2.0.0\nAdding a v1.1.0 (available: v2.1.0, requires Rust 2)\nAdding a v2.1.0
        Unchanged b v1.0.0 (available: v2.0.0)\nUpdating c v1.0.0 -> v1.0.1";
    assert_eq!(outdated(fixture, &[(0, "", log)]), ["a 1.0.0 1.1.0 2.1.0"]);
    assert_eq!(
        outdated(fixture, &[(0, "", "Locking 0 packages")]),
        ["Failed: Cargo asked no registry"]
    );
}

#[test]
fn go_without_a_proxy_knows_nothing() {
    let fixture = "-- go.mod --\nmodule x\nrequire a.com/a v1.0.0";
    let told = outdated(fixture, &[(0, r#"{"Path": "a.com/a"}"#, ""), (0, "off\n", "")]);
    assert_eq!(told, ["Failed: GOPROXY is off, so Go asked no one"]);
}

#[test]
fn npm_keeps_each_ranges_list_and_style() {
    let fixture = r#"-- package.json --
{"workspaces": ["m"], "dependencies": {"a": "^1.0.0", "b": "^1.0.0", "c": "npm:d@1"}}
-- m/package.json --
{"devDependencies": {"a": "1.0.0"}}"#;
    assert_eq!(
        raising(fixture, &["a", "b", "c", "--global"]),
        [
            "npm install '--save-prefix=^' a@2.0.0 b@2.0.0",
            "npm install --workspace=m -D --save-exact a@2.0.0"
        ]
    );
}

#[test]
fn cargo_keeps_renames_and_leaves_inherited_ranges() {
    let fixture = "-- Cargo.toml --
[package]\nname = 'x'\n[workspace.dependencies]\nb = '1'\n[dependencies]\nb.workspace = true
[target.'cfg(unix)'.dev-dependencies]\nother = { package = 'a', version = '=1.0.0' }";
    assert_eq!(
        raising(fixture, &["a", "b"]),
        ["cargo add --dev --rename=other '--target=cfg(unix)' a@=2.0.0"]
    );
}

#[test]
fn uv_keeps_extras_and_markers() {
    let fixture = "-- uv.lock --\n-- pyproject.toml --
[project]\ndependencies = ['A[x]>=1,<2; os_name == \"nt\"']\n[dependency-groups]\nlint = ['b==1.0.0']";
    assert_eq!(
        raising(fixture, &["a", "b"]),
        [
            r#"uv add --no-sync 'a[x]>=2.0.0; os_name == "nt"'"#,
            "uv add --no-sync --group=lint b==2.0.0"
        ]
    );
}
