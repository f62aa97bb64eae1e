//! `--changed` against real repositories, and the paths that `--for` takes.

use crate::support::{Fixture, KEN};

const WORKSPACE: &str = r#"
-- package.json --
{"name": "hub", "workspaces": ["packages/*"]}
-- packages/app/package.json --
{"name": "app", "scripts": {"test": "jest"}, "dependencies": {"core": "*"}}
-- packages/app/a.test.js --
-- packages/core/package.json --
{"name": "core", "scripts": {"test": "jest"}}
-- packages/core/index.js --
export const core = 1;
-- packages/lone/package.json --
{"name": "lone", "scripts": {"test": "jest"}}
-- packages/lone/index.js --
export const lone = 1;
"#;

fn on_a_branch() -> Fixture {
    let project = Fixture::new(WORKSPACE).stand_in("npm", r#"echo "tested ${PWD##*/}""#);
    project.commit();
    project.git(&["switch", "-qc", "work"]);
    project
}

fn selected(project: &Fixture, args: &[&str]) -> Vec<String> {
    let found = project.ken(&[&["--json"], args].concat()).ok().json();
    let packages = found["packages"].as_array().unwrap().iter();
    packages.map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn only_the_affected_packages_run() {
    let project = on_a_branch();
    project.write("packages/core/né w.js", "");
    insta::assert_snapshot!(project.ken(&["--changed", "test"]), @r"
    status: 0
    --- stdout
    tested core
    tested app
    --- stderr
    1 file changed since main: 2 packages affected
      core  packages/core/né w.js changed
      app   depends on core
    $ cd packages/core && npm run test
    $ cd packages/app && npm run test

    ✓ passed  cd packages/core && npm run test
    ✓ passed  cd packages/app && npm run test
    ");
}

#[test]
fn no_change_runs_nothing_and_says_so() {
    let run = on_a_branch().ken(&["--changed", "test"]).ok();
    assert_eq!(run.stdout, "");
    assert!(run.stderr.contains("`test` has nothing to run"), "{run}");
}

#[test]
fn what_the_default_branch_did_meanwhile_does_not_count() {
    let project = on_a_branch();
    project.write("packages/app/b.js", "");
    project.commit();
    project.git(&["switch", "-q", "main"]);
    project.write("packages/lone/b.js", "");
    project.commit();
    project.git(&["switch", "-q", "work"]);
    assert_eq!(selected(&project, &["--changed"]), ["app"]);
    assert_eq!(selected(&project, &["--changed=main"]), ["app"]);
    assert_eq!(selected(&project, &["--changed=HEAD"]), [""; 0]);
}

#[test]
fn a_rename_counts_on_both_sides() {
    let project = on_a_branch();
    project.git(&["mv", "packages/lone/index.js", "packages/app/moved.js"]);
    project.commit();
    assert_eq!(selected(&project, &["--changed"]), ["lone", "app"]);
}

#[test]
fn before_the_first_commit_everything_is_new() {
    assert_eq!(selected(&Fixture::new(WORKSPACE), &["--changed"]).len(), 4);
}

#[test]
fn a_project_in_a_subfolder_sees_its_own_paths() {
    let project = Fixture::new(&WORKSPACE.replace("-- pack", "-- examples/shop/pack"));
    project.commit();
    project.add("-- examples/shop/packages/lone/b.js --\n-- elsewhere/packages/core/b.js --");
    assert_eq!(selected(&project, &["-C", "examples/shop", "--changed"]), ["lone"]);

    project.write(".gitignore", "examples\n");
    project.git(&["rm", "-rq", "--cached", "examples"]);
    assert_eq!(project.ken(&["-C", "examples/shop", "--changed"]).status, 1);
}

#[test]
fn a_base_that_cannot_be_found_is_an_error() {
    let project = on_a_branch();
    for revision in ["nowhere", "", "--output=x", "main..work", "^main"] {
        let run = project.ken(&[&format!("--changed={revision}"), "test"]);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{revision}: {run}");
    }
    project.git(&["branch", "-m", "main", "other"]);
    let run = project.ken(&["--changed", "test"]);
    assert!(run.status == 1 && run.stderr.contains("default"), "{run}");
    std::fs::remove_dir_all(project.root.join(".git")).unwrap();
    assert_eq!(project.ken(&["--changed", "test"]).status, 1);
}

#[test]
fn a_shallow_clone_without_the_base_is_an_error() {
    let project = on_a_branch();
    project.write("packages/app/b.js", "");
    project.commit();
    let address = format!("file://{}", project.root.display());
    project.git(&["clone", "-q", "--depth=1", &address, "../shallow"]);
    let fails = |flag| {
        let run = project.ken(&["-C", "../shallow", flag, "test"]);
        assert!(run.status == 1 && run.stderr.contains("shallow clone"), "{run}");
    };
    fails("--changed");
    fails("--changed=HEAD~1");
    project.git(&["-C", "../shallow", "fetch", "-q", "--depth=1", "origin", "main:base"]);
    assert_eq!(selected(&project, &["-C", "../shallow", "--changed=base"]), ["app"]);
}

#[test]
fn a_path_is_taken_from_the_current_folder() {
    let project = Fixture::new(WORKSPACE);
    let mut ken = project.command(KEN);
    ken.current_dir(project.root.join("packages/core"));
    let run =
        project.finish(ken.args(["--dry-run", "--for", "../app/a.test.js", "test", "-t", "x"]));
    assert_eq!(
        run.ok().stdout,
        "cd packages/app && npm run test -- --runTestsByPath a.test.js -t x\n"
    );
}

#[test]
fn a_path_must_be_in_the_project() {
    let project = Fixture::new(WORKSPACE);
    for path in ["packages/app/typo.test.js", ".."] {
        assert_eq!(project.ken(&["--for", path, "test"]).status, 2, "{path}");
    }
    assert_eq!(project.ken(&["--for", ".", "--list"]).status, 2);
}

#[test]
fn health_and_workflows_cover_what_changed() {
    let project = on_a_branch();
    project.add("-- node_modules/.bin/jest --\n#!/bin/sh\n-- .git/info/exclude --\nnode_modules");
    project.write("ken.yaml", "schema_version: 2\nworkflows:\n  mine: [lone/npm:test]\n");
    project.commit();
    let planned =
        |args: &[&str]| project.ken(&[&["--changed=HEAD", "--dry-run"], args].concat()).ok().stdout;
    let unchanged = project.ken(&["--changed=HEAD", "--health"]).ok();
    assert!(unchanged.stdout.contains("no change affects it"), "{unchanged}");
    assert!(!planned(&["--check", "mine"]).contains("npm run test"));

    project.write("packages/lone/b.js", "");
    for args in [&["--health"][..], &["--check", "push"], &["--check", "mine"]] {
        let plan = planned(args);
        assert!(plan.contains("cd packages/lone && npm run test"), "{plan}");
        assert!(!plan.contains("packages/core") && !plan.contains("--workspaces"), "{plan}");
    }
}

#[test]
fn the_call_that_a_refusal_suggests_is_as_narrow_as_the_one_typed() {
    let project = Fixture::new(
        "-- Makefile --\nship:\n\t./ship\n-- ken.yaml --\ntasks: {ship: {confirm: true}}",
    );
    let run = project.ken(&["--changed", "ship"]);
    assert!(run.status == 2 && run.stderr.contains("`ken --yes --changed ship`"), "{run}");
}
