//! `ken --detect`, `--list` and `--why`, and finding the root.

use std::fs;
use std::process::Stdio;

use insta::assert_snapshot;

use crate::support::{Fixture, KEN};

const APP: &str = r#"
-- package.json --
{
  "name": "shop",
  "scripts": {"test": "vitest", "lint": "eslint . --fix", "db:seed": "node seed.js"},
  "scripts-info": {"db:seed": "Fill the database"},
  "devDependencies": {"vitest": "^3.0.0", "eslint": "^9.0.0"}
}
-- pnpm-lock.yaml --
-- eslint.config.js --
-- src/cart.ts --
"#;

#[test]
fn the_list_shows_roles_and_the_scripts_that_differ_from_them() {
    assert_snapshot!(Fixture::new(APP).ken(&["--list"]).ok().stdout, @r"
    shop  6 tasks · 3 groups

    Quality
      test       pnpm run test --run
      lint       pnpm exec eslint .
      pnpm:test  vitest
      pnpm:lint  eslint . --fix

    Maintenance
      install    pnpm install --frozen-lockfile

    db
      db:seed    Fill the database
    ");
}

#[test]
fn why_gives_the_winners_evidence_and_the_losers_reasons() {
    assert_snapshot!(Fixture::new(APP).ken(&["--why", "lint"]).ok().stdout, @r"
    lint (role)

    ✓ pnpm exec eslint .
        package.json:5  depends on eslint
        package.json:3  runs eslint this way

    ✗ pnpm run lint
        package.json:3  rewrites files (`eslint . --fix`)
    ");
}

#[test]
fn the_report_is_the_same_on_every_run() {
    let project = Fixture::new(APP);
    assert_eq!(project.report(), project.report());
    assert_eq!(project.report()["scanned_at"], "1970-01-01T00:00:00Z");
}

fn root_from(project: &Fixture, dir: &str) -> String {
    let report = project.ken(&["-C", dir, "--detect", "--json"]).ok().json();
    report["project_root"].as_str().unwrap().to_owned()
}

const NESTED: &str = r#"
-- Cargo.toml --
workspace.members = ["crates/*"]
-- crates/a/Cargo.toml --
-- crates/a/src/lib.rs --
-- tests/fixtures/app/package.json --
{}
-- web/package.json --
{}
-- notes/todo.md --
"#;

#[test]
fn the_root_is_the_outermost_folder_that_lists_the_package() {
    let project = Fixture::new(NESTED);
    for dir in ["crates/a/src", "web", "notes"] {
        assert_eq!(root_from(&project, dir), "[ROOT]", "{dir}");
    }
    assert_eq!(root_from(&project, "tests/fixtures/app"), "[ROOT]/tests/fixtures");
    assert_eq!(project.ken(&["--detect", "--json", "web"]).json()["project_root"], "[ROOT]/web");
}

#[test]
fn outside_a_repository_only_a_workspace_claims_a_package() {
    let project = Fixture::new(NESTED);
    fs::remove_dir_all(project.root.join(".git")).unwrap();
    assert_eq!(root_from(&project, "crates/a/src"), "[ROOT]");
    assert_eq!(root_from(&project, "web"), "[ROOT]/web");
}

#[test]
fn the_search_never_rises_into_the_home_folder() {
    let project = Fixture::new(NESTED);
    let home = project.root.display().to_string();
    assert_eq!(root_from(&project.env("HOME", home), "notes"), "[ROOT]/notes");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Fixture::new(APP);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = project
        .finish(project.command(KEN).args(["--detect", "--json"]).stdout(Stdio::from(writer)));
    assert_eq!((run.status, &*run.stderr), (0, ""));
}

#[test]
fn a_wrong_call_exits_2() {
    let project = Fixture::new(APP);
    for args in
        [&["--detect", "missing"][..], &["-C", "missing"], &["--list", "--detect"], &["--nope"]]
    {
        assert_eq!(project.ken(args).status, 2, "{args:?}");
    }
}
