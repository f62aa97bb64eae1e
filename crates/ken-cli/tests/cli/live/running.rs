//! Tasks and roles, run through the real managers and runners.

use crate::support::Fixture;

const ARGUMENTS: [&str; 5] = ["--flag", "a b", "", "--", "$HOME"];
const SHOW: &str = "-- show --\n#!/bin/sh\nprintf '[%s]' \"$@\"\nexit 7\n";

fn assert_hands_over(project: &Fixture, name: &str) {
    let run = project.ken(&[&[name][..], &ARGUMENTS].concat());
    assert!(
        run.stdout.contains("[--flag][a b][][--][$HOME]") && !run.stdout.contains("[--][--flag]"),
        "{run}"
    );
    assert_eq!(run.status, 7, "{run}");
}

#[test]
#[ignore = "needs scripts/test-live"]
fn every_node_manager_passes_arguments_and_the_status_on() {
    let managers = [
        ("bin", ""),
        ("bin", "-- pnpm-workspace.yaml --\npackages: [a]"),
        ("pnpm10/bin", "-- pnpm-workspace.yaml --\npackages: [a]"),
        ("bin", "-- bunfig.toml --"),
        ("yarn1/bin", "-- CONTRIBUTING.md --\nRun `yarn install`."),
        ("yarn4/bin", "-- .yarnrc.yml --\nenableImmutableInstalls: false"),
    ];
    for (tools, marker) in managers {
        // `audit` and `check` are also the names of the managers' own commands.
        let project = Fixture::new(&format!(
            r#"{SHOW}{marker}
-- package.json --
{{"private": true, "workspaces": ["a"], "scripts": {{"audit": "./show"}}}}
-- a/package.json --
{{"name": "a", "version": "1.0.0", "scripts": {{"check": "../show"}}}}"#
        ))
        .with_tools(tools);
        project.ken(&["install"]).ok();
        assert_hands_over(&project, "audit");
        assert_hands_over(&project, "a/check");
    }
}

#[test]
#[ignore = "needs scripts/test-live"]
fn just_and_task_pass_arguments_and_the_status_on() {
    let project = Fixture::new(&format!(
        "{SHOW}-- justfile --\nset positional-arguments\na *args:\n    ./show \"$@\"\n\
         -- Taskfile.yml --\nversion: '3'\ntasks:\n  b: ./show {{{{.CLI_ARGS}}}}"
    ));
    assert_hands_over(&project, "a");
    assert_hands_over(&project, "b");
}

/// The suite passes as it is, and fails once `1 + 1` in `file` is wrong.
fn assert_really_tests(files: &str, file: &str) {
    let project = Fixture::new(files);
    project.ken(&["install"]).ok();
    project.ken(&["test"]).ok();
    project.ken(&["syntax"]).ok();
    project.write(file, project.read(file).replace("1 + 1", "1 + 1 + 1"));
    assert_ne!(project.ken(&["test"]).status, 0);
    project
        .write(file.replace("test_", "").replace("_test", "").replace(".test", "").as_str(), "(");
    assert_ne!(project.ken(&["syntax"]).status, 0);
}

const PYTEST: &str = "-- sums.py --\nTWO = 2\n-- test_sums.py --\nimport sums\ndef test_sum(): assert 1 + 1 == sums.TWO";

#[test]
#[ignore = "needs scripts/test-live"]
fn python_managers_install_what_the_tests_need() {
    let project =
        "-- pyproject.toml --\n[project]\nname = 'a'\nversion = '1'\nrequires-python = '>=3.9'\n";
    for manifest in [
        "-- requirements-dev.txt --\npytest==8.3.5\n".to_owned(),
        format!("{project}[tool.uv]\n[dependency-groups]\nqa = ['pytest==8.3.5']\n"),
        format!(
            "{project}[tool.poetry]\npackage-mode = false\ngroup.qa = {{ optional = true, dependencies.pytest = '8.3.5' }}\n\
             -- poetry.toml --\nvirtualenvs.in-project = true\n"
        ),
    ] {
        assert_really_tests(&(manifest + PYTEST), "test_sums.py");
    }
}

#[test]
#[ignore = "needs scripts/test-live"]
fn go_tests_every_module_of_a_workspace() {
    let files = "
        -- go.work --
        go 1.22
        use (
            ./a
            ./b
        )
        -- a/go.mod --
        module example.com/a
        -- a/a.go --
        package a
        -- b/go.mod --
        module example.com/b
        -- b/b_test.go --
        package b
        import \"testing\"
        func TestSum(t *testing.T) { if 1 + 1 != 2 { t.Fail() } }
    ";
    assert_really_tests(files, "b/b_test.go");
}

#[test]
#[ignore = "needs scripts/test-live"]
fn node_runs_its_own_test_runner() {
    let test = "require('node:test')('sum', () => require('assert').equal(1 + 1, 2));";
    assert_really_tests(
        &format!("-- package.json --\n{{}}\n-- src/sum.js --\n-- src/sum.test.js --\n{test}"),
        "src/sum.test.js",
    );
}
