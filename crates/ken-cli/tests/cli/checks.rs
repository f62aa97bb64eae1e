//! Health and workflows, with shell lines and stand-ins for the tools.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::support::{Fixture, KEN, Terminal};

/// A committed project whose roles are these lines of shell.
pub(crate) fn with_roles(roles: &[(&str, &str)]) -> Fixture {
    let lines = roles.iter().map(|(role, line)| format!("    {role}: {}\n", Value::from(*line)));
    let project = Fixture::new(
        "-- package.json --\n{\"name\": \"a\", \"version\": \"1.0.0\"}\n-- notes --\nold",
    );
    project
        .write("ken.yaml", format!("verification:\n  javascript:\n{}", lines.collect::<String>()));
    project.commit();
    project
}

fn only(project: &Fixture, check: &str) -> Value {
    project.ken(&["--check", check, "--json"]).json()["checks"][0].clone()
}

#[test]
fn four_outcomes_are_told_apart() {
    let project =
        with_roles(&[("lint", "true"), ("test", "seq 100; exit 3"), ("typecheck", "no-such-tool")]);
    let outcomes = ["lint: passed", "typecheck: could-not-run", "test: findings"];
    assert_eq!(project.outcomes("health"), (1, outcomes.map(String::from).into()));
    assert_eq!(only(&project, "docs")["outcome"], "not-applicable");

    let text = project.ken(&["--health"]).stdout;
    assert!(text.contains("  │ 15\n  ┆ … more lines left out\n  │ 76\n"), "{text}");
    assert!(text.contains("  │ 100\n  rerun: seq 100; exit 3\n"), "{text}");
    assert!(text.contains("health failed  1 with findings · 1 could not run · 1 passed"), "{text}");
}

#[test]
fn a_run_without_a_check_fails() {
    let run = Fixture::new("-- package.json --\n{}").ken(&["--health"]);
    assert!(run.status == 1 && run.stdout.contains("the project has no check to run"), "{run}");
}

#[test]
fn a_declared_tool_must_be_the_projects_own() {
    let manifest = r#"{"scripts": {"lint": "eslint ."}, "devDependencies": {"eslint": "9"}}"#;
    let project = Fixture::new(&format!("-- package.json --\n{manifest}"))
        .stand_in("npm", "exit ${STATUS:-0}");
    let lint = only(&project, "lint");
    assert_eq!([&lint["outcome"], &lint["remedy"]], ["could-not-run", "npm install"]);

    project.write("node_modules/.bin/eslint", "");
    assert_eq!(only(&project, "lint")["outcome"], "passed");
    let project = project.env("STATUS", "1");
    assert_eq!(only(&project, "lint")["outcome"], "findings");
    assert_eq!(only(&project.env("STATUS", "2"), "lint")["outcome"], "could-not-run");
}

#[test]
fn a_tool_that_make_cannot_find_is_no_finding() {
    let project = Fixture::new("-- Makefile --\ntest:\n\tno-such-tool --all");
    assert_eq!(only(&project, "test")["outcome"], "could-not-run");
}

#[test]
fn changing_a_tracked_file_fails_even_if_it_was_changed_before() {
    let project = with_roles(&[("lint", "echo more >> notes; touch untracked"), ("test", "true")]);
    for _ in 0..2 {
        let lint = only(&project, "lint");
        assert_eq!([&lint["outcome"], &lint["reason"]], ["findings", "it changed tracked files"]);
        assert_eq!(lint["changed_files"], serde_json::json!(["notes"]));
    }
    assert_eq!(only(&project, "test")["outcome"], "passed");
}

#[test]
fn results_stream_and_a_terminal_shows_what_runs() {
    let project = with_roles(&[("lint", "true"), ("test", "until [ -e go ]; do sleep 0.05; done")]);
    let mut terminal = Terminal::start(project.command(KEN).arg("--health"), 80, 24);
    assert!(terminal.wait_for("1/2  test").contains("✓ lint"));
    project.write("go", "");
    assert!(terminal.finish().success());
    assert!(!terminal.screen().contains("1/2"));
}

#[test]
fn a_tools_output_cannot_drive_the_terminal() {
    let project = with_roles(&[("test", r"printf '9%%\r\033[31mred\033]0;title\007\n'; false")]);
    assert_eq!(only(&project, "test")["output"], "red\n");
}

#[test]
fn the_gates_ask_git() {
    let project = with_roles(&[("test", "true"), ("build", "true")]);
    assert_eq!(only(&project, "up-to-date")["outcome"], "not-applicable");
    project.write("notes", "new");
    project.publish();
    assert_eq!([project.outcomes("push").0, project.outcomes("release").0], [0, 0]);

    project.git(&["tag", "v1.0.0"]);
    project.git(&["reset", "-q", "HEAD~"]);
    let push = ["clean-tree: findings", "up-to-date: findings", "test: passed", "build: passed"];
    assert_eq!(project.outcomes("push"), (1, push.map(String::from).into()));
    assert_eq!(only(&project, "untagged")["reason"], "1.0.0 is already tagged as v1.0.0");
}

#[test]
fn a_task_in_a_workflow_needs_consent_and_the_steps_before_it() {
    let project = Fixture::new(
        "-- Makefile --\ntest:\n\town-suite\nship:\n\ttouch shipped\n\
         -- ken.yaml --\nworkflows: {out: [test, ship]}\ntasks: {ship: {confirm: true}}",
    )
    .stand_in("own-suite", "[ -e fixed ]");
    let status = |args: &[&str]| project.ken(&[&["--check", "out"], args].concat()).status;
    assert_eq!([status(&[]), status(&["--yes"])], [2, 1]);
    project.write("fixed", "");
    assert_eq!(status(&["--dry-run"]), 0);
    assert!(!project.root.join("shipped").exists());
    assert_eq!(status(&["--yes"]), 0);
    assert!(project.root.join("shipped").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_no_child_behind() {
    let script = "#!/bin/sh\ntrap '' TERM INT\nsleep 600 & a=$!\nsetsid sleep 600 &\n\
                  echo $$ $a $! > ids.new; mv ids.new ids; wait";
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let project = with_roles(&[("test", "./stubborn")]);
        project.write("stubborn", script);
        let mut ken = project.command(KEN).arg("--health").stdout(Stdio::null()).spawn().unwrap();
        while !project.root.join("ids").exists() {
            assert!(ken.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        project.run("sh", &["-c", &format!("kill -s {name} {}", ken.id())]).ok();
        assert_eq!(ken.wait().unwrap().signal(), Some(number));
        for id in project.read("ids").split_whitespace() {
            let state = std::fs::read_to_string(format!("/proc/{id}/stat"));
            assert!(state.as_ref().map_or(true, |it| it.contains(") Z ")), "{state:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_gigabyte_of_output_costs_no_memory() {
    let project = with_roles(&[(
        "test",
        "head -c 1000000000 /dev/zero; echo; grep VmHWM /proc/$PPID/status; false",
    )]);
    let test = only(&project, "test");
    let peak = test["output"].as_str().unwrap().split_whitespace().nth_back(1).unwrap();
    assert!(peak.parse::<u32>().unwrap() < 50_000, "{peak} kB");
}

#[cfg(target_os = "linux")]
#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let project = with_roles(&[("test", "kill -s HUP $PPID; sleep 0.2")]);
    project.run("nohup", &[KEN, "--health"]).ok();
}

#[test]
fn a_tool_that_never_gave_its_answer_has_no_findings() {
    let project = with_roles(&[("lint", "./notes"), ("test", "kill -s KILL $$")]);
    let outcomes = ["lint: could-not-run", "test: could-not-run"];
    assert_eq!(project.outcomes("health"), (1, outcomes.map(String::from).into()));
}

#[test]
fn a_task_does_not_follow_a_named_check_that_has_no_command() {
    let project = Fixture::new(
        "-- Makefile --\nship:\n\ttouch shipped\n-- ken.yaml --\nworkflows: {health: [test, ship]}",
    );
    let outcomes = ["test: could-not-run", "ship: could-not-run"];
    assert_eq!(project.outcomes("health"), (1, outcomes.map(String::from).into()));
    assert!(project.ken(&["--health"]).stdout.contains("an earlier step failed"));
    assert!(!project.root.join("shipped").exists());
}
