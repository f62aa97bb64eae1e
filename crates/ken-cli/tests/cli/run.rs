//! `ken NAME`.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use insta::assert_snapshot;

use crate::support::{Fixture, KEN, Terminal};

const SHOW_ARGUMENTS: &str = r#"printf '[%s]' "$(basename "$PWD")" "$@"; echo"#;

fn workspace() -> Fixture {
    Fixture::new(
        r#"
        -- package.json --
        {"workspaces": ["a", "b"], "scripts": {"hello": "x", "ship": "x"}, "opi": {"scripts": {"ship": {"confirm": true}}}}
        -- a/package.json --
        {"scripts": {"hello": "x", "test": "vitest", "dev": "vite", "build": "tsup"}}
        -- b/package.json --
        {"scripts": {"test": "jest", "dev": "vite", "compile": "tsup"}}
        "#,
    )
}

#[test]
fn arguments_arrive_as_they_were_given() {
    let project = workspace().stand_in("npm", SHOW_ARGUMENTS);
    assert_snapshot!(project.ken(&["hello", "--", "a b", "", "--", "--json", "$HOME"]), @r"
    status: 0
    --- stdout
    [project][run][hello][--][a b][][--][--json][$HOME]
    --- stderr
    $ npm run hello -- 'a b' '' -- --json '$HOME'
    ");
    assert_eq!(project.ken(&["hello", "--help"]).stdout, "[project][run][hello][--][--help]\n");
    let bytes = project.command(KEN).arg("hello").arg(OsStr::from_bytes(b"\xff")).output().unwrap();
    assert!(bytes.stdout.ends_with(b"[\xff]\n"));
}

#[test]
fn a_members_task_runs_in_its_folder_and_is_meant_from_there() {
    let project = workspace().stand_in("npm", SHOW_ARGUMENTS);
    assert_eq!(project.ken(&["a/hello"]).stdout, "[a][run][hello]\n");
    assert_eq!(project.ken(&["-C", "a", "hello"]).stdout, "[a][run][hello]\n");
}

#[test]
fn ken_becomes_the_task() {
    let project = workspace().stand_in("npm", "read line; echo $$ $line; exit 7");
    let run = project.run("sh", &["-c", r#"echo $$; echo typed >in; exec "$0" hello <in"#, KEN]);
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!((run.status, lines[1]), (7, &*format!("{} typed", lines[0])));
}

#[test]
fn the_task_has_the_terminal_and_gets_ctrl_c() {
    let script = "trap 'echo caught; exit 3' INT; [ -t 0 ] && [ -t 1 ] && echo ready; while :; do sleep 0.1; done";
    let project = workspace().stand_in("npm", script);
    let mut terminal = Terminal::start(project.command(KEN).arg("hello"), 80, 24);
    terminal.wait_for("ready");
    terminal.send("\x03");
    assert_eq!(terminal.finish().exit_code(), 3);

    // With several commands, the first one cleans up and the second never starts.
    let mut terminal = Terminal::start(project.command(KEN).arg("test"), 80, 24);
    terminal.wait_for("ready");
    terminal.send("\x03");
    assert!(terminal.finish().signal().is_some());
    assert_eq!(
        (terminal.screen().matches("ready").count(), terminal.screen().contains("caught")),
        (1, true)
    );
}

#[test]
fn a_check_runs_every_command_and_a_build_stops_at_the_first_failure() {
    let project = workspace().stand_in("npm", r#"[ "$(basename "$PWD")" = b ] || exit 7"#);
    assert_snapshot!(project.ken(&["test"]), @r"
    status: 1
    --- stdout
    --- stderr
    $ cd a && npm run test -- --run
    $ cd b && npm run test

    ✗ failed  cd a && npm run test -- --run
    ✓ passed  cd b && npm run test
    ");
    let build = project.ken(&["build"]);
    assert_eq!((build.status, &*build.stderr), (7, "$ cd a && npm run build\n"));
}

#[test]
fn a_check_does_not_pass_over_a_broken_member() {
    let project = workspace().stand_in("npm", "echo ran");
    project.write("b/package.json", "{ broken");
    let run = project.ken(&["test"]);
    assert_eq!((run.status, &*run.stdout), (1, "ran\n"));
    assert!(run.stderr.contains("hint: mend b/package.json:1: invalid JSON"), "{run}");
    project.ken(&["a/test"]).ok();
}

#[test]
fn several_commands_take_no_arguments() {
    assert_snapshot!(workspace().ken(&["test", "-t", "x"]), @r"
    status: 2
    --- stdout
    --- stderr
    error: `test` runs 2 commands, so it cannot pass arguments on
      hint: run `ken a/test`
      hint: run `ken b/test`
    ");
}

#[test]
fn dev_asks_which_and_only_at_a_terminal() {
    let project = workspace().stand_in("npm", SHOW_ARGUMENTS);
    assert_eq!(project.ken(&["dev"]).status, 2);
    let mut terminal = Terminal::start(project.command(KEN).arg("dev"), 80, 24);
    terminal.wait_for("[1-2]");
    terminal.send("2\n");
    terminal.wait_for("[b][run][dev]");
}

#[test]
fn a_typo_runs_nothing() {
    let project = workspace().stand_in("helo", "echo ran").stand_in("npm", "echo ran");
    assert_snapshot!(project.ken(&["helo"]), @r"
    status: 2
    --- stdout
    --- stderr
    error: no task or role is named `helo`
      hint: did you mean `ken hello`?
      hint: what exists: dev, build, test, ship, install, hello, b/compile
    ");
}

#[test]
fn a_missing_manager_is_named_with_its_reason() {
    let project = Fixture::new("-- package.json --\n{\"packageManager\": \"bun@1\"}")
        .env("PATH", "/nonexistent");
    assert_snapshot!(project.ken(&["install"]), @r"
    status: 1
    --- stdout
    --- stderr
    $ bun install
    error: `bun` is not installed
      hint: it was chosen because package.json:1 declares bun
    ");
}

#[test]
fn confirmation_needs_a_terminal_or_yes() {
    let project = workspace().stand_in("npm", "echo ran");
    let refused = project.ken(&["ship"]);
    assert_eq!((refused.status, &*refused.stdout), (2, ""));
    assert_eq!(project.ken(&["--yes", "ship"]).stdout, "ran\n");
}

#[test]
fn a_dry_run_only_prints() {
    let project = workspace().stand_in("npm", "echo ran");
    assert_eq!(
        project.ken(&["--dry-run", "a/test", "x y"]).ok().stdout,
        "cd a && npm run test -- --run 'x y'\n"
    );
    assert_eq!(project.ken(&["--dry-run", "--json", "test"]).json()["commands"][1]["cwd"], "b");
}

#[test]
fn a_tool_that_only_lists_its_findings_fails() {
    let status = |script| {
        Fixture::new("-- go.mod --\nmodule a")
            .stand_in("gofmt", script)
            .ken(&["format-check"])
            .status
    };
    assert_eq!([status("true"), status("echo a.go"), status("exit 2")], [0, 1, 2]);
}

#[test]
fn an_active_environment_serves_only_where_the_project_has_none() {
    let project =
        Fixture::new("-- requirements.txt --\nruff\n-- active/bin/ruff --\n#!/bin/sh\necho active");
    let project = project.stand_in("ruff", "echo system");
    assert!(project.ken(&["lint"]).stderr.contains("run `ken install` first"));
    let active = project.root.join("active").display().to_string();
    let project = project.env("VIRTUAL_ENV", active);
    assert_eq!(project.ken(&["lint"]).stdout, "active\n");
    project.add("-- .venv/bin/ruff --\n#!/bin/sh\necho own");
    assert_eq!(project.ken(&["lint"]).stdout, "own\n");
}

#[test]
fn install_copies_the_sample_settings_once() {
    let project = Fixture::new(
        "
        -- package.json --
        {}
        -- .gitignore --
        .env
        -- .env.example --
        KEY=sample
        -- README.md --
        Run `cp .env.example .env` first.
        ",
    )
    .stand_in("npm", "true");
    let settings = || project.run("cat", &[".env"]).stdout;
    assert_snapshot!(project.ken(&["install", "--offline"]), @r"
    status: 0
    --- stdout
    --- stderr
    $ npm install --offline
    $ test -e .env || cp .env.example .env
    ");
    assert_eq!(settings(), "KEY=sample\n");

    project.run("sh", &["-c", "echo KEY=mine >.env"]);
    assert_eq!(project.ken(&["install"]).status, 0);
    assert_eq!(settings(), "KEY=mine\n");
}
