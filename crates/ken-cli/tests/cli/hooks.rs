//! The pre-push hook, with real pushes to a bare repository beside the project.

use std::fs;

use crate::checks::with_roles;
use crate::support::{Fixture, Run};

const HOOK: &str = ".git/hooks/pre-push";

/// Its test fails while the file `broken` exists, and wherever git's variables reach it.
fn project() -> Fixture {
    let project = with_roles(&[("test", r#"[ ! -e broken ] && [ -z "$GIT_DIR$GIT_INDEX_FILE" ]"#)]);
    project.write(".gitignore", "log\n");
    project.publish();
    project.with_ken()
}

fn push(project: &Fixture, file: &str) -> Run {
    project.write(file, project.git(&["rev-parse", "HEAD"]));
    project.commit();
    project.run("git", &["push"])
}

fn is_pushed(project: &Fixture) -> bool {
    project.git(&["rev-parse", "HEAD"])
        == project.git(&["-C", "../remote.git", "rev-parse", "main"])
}

#[test]
fn the_hook_stops_a_failing_push_until_it_is_removed() {
    let project = project();
    let change = |args: &[&str]| {
        project.ken(&[&["--json", "--hooks"], args].concat()).ok().json()["change"].clone()
    };
    assert_eq!(change(&["--dry-run"]), "installed");
    assert_eq!([change(&[]), change(&[])], ["installed", "already-installed"]);
    assert!(!project.read(HOOK).contains(project.root.to_str().unwrap()));
    push(&project, "fine").ok();

    let stopped = push(&project, "broken");
    assert!(
        stopped.status != 0 && stopped.stdout.contains("push failed") && !is_pushed(&project),
        "{stopped}"
    );
    assert_eq!([change(&["remove"]), change(&["remove"])], ["removed", "not-installed"]);
    assert!(!project.root.join(HOOK).exists());
    project.git(&["push"]);
}

#[test]
fn an_existing_hook_keeps_its_arguments_and_input_and_comes_back_unchanged() {
    let shell = "#!/bin/sh\n{ echo \"$1\"; cat; } > log\nexit 0\n";
    let other = "#!/usr/bin/env python3\nimport sys\nopen('log', 'w').write(sys.argv[1] + '\\n' + sys.stdin.read())\n";
    for existing in [shell, other] {
        let project = project();
        project.write(HOOK, existing);
        project.ken(&["--hooks"]).ok();
        project.ken(&["--hooks"]).ok();
        push(&project, "fine").ok();
        assert!(project.read("log").starts_with("origin\nrefs/heads/main "));
        assert_ne!(push(&project, "broken").status, 0);
        project.ken(&["--hooks", "remove"]).ok();
        assert_eq!(project.read(HOOK), existing);
    }
}

#[test]
fn without_ken_the_push_fails() {
    let project = project();
    project.ken(&["--hooks"]).ok();
    let project = project.env("PATH", "/usr/bin:/bin");
    let run = push(&project, "fine");
    assert!(run.stderr.contains("ken is not on PATH") && !is_pushed(&project), "{run}");
}

#[test]
fn a_worktree_is_checked_without_gits_variables() {
    let project = project();
    project.git(&["worktree", "add", "-q", "../other", "-b", "side"]);
    project.ken(&["-C", "../other", "--hooks"]).ok();
    let run = project.run("git", &["-C", "../other", "push", "origin", "side"]).ok();
    assert!(run.stdout.contains("push passed"), "{run}");
}

#[test]
fn a_project_in_a_subfolder_is_named_from_the_top() {
    let project = Fixture::new(
        "-- examples/it's/package.json --\n{\"scripts\": {\"test\": \"./suite\"}}\n-- README --",
    );
    project.publish();
    let project = project.with_ken().stand_in("npm", "echo \"in ${PWD##*/}\"; false");
    project.ken(&["-C", "examples/it's", "--hooks"]).ok();
    let run = push(&project, "fine");
    assert!(run.stdout.contains("│ in it's") && !is_pushed(&project), "{run}");
}

#[test]
fn husky_gets_the_hook_in_the_folder_that_it_keeps() {
    let project = project();
    project.add("-- .husky/_/pre-push --\n#!/bin/sh\nsh -e .husky/pre-push\n-- .husky/pre-push --\ntouch log");
    project.git(&["config", "core.hooksPath", ".husky/_"]);
    assert_eq!(project.ken(&["--hooks", "--json"]).ok().json()["file"], ".husky/pre-push");
    assert!(push(&project, "fine").ok().stdout.contains("push passed"));
    assert!(project.root.join("log").exists());
    assert_ne!(push(&project, "broken").status, 0);
}

#[test]
fn a_shared_hooks_folder_is_refused() {
    let project = project();
    let shared = project.root.with_file_name("shared");
    fs::create_dir(&shared).unwrap();
    let is_refused = || {
        let run = project.ken(&["--hooks"]);
        run.status == 1 && run.stderr.contains("shared with other repositories")
    };
    project.git(&["config", "core.hooksPath", "../shared"]);
    assert!(is_refused());
    project.git(&["config", "--unset", "core.hooksPath"]);
    fs::remove_dir_all(project.root.join(".git/hooks")).unwrap();
    std::os::unix::fs::symlink(&shared, project.root.join(".git/hooks")).unwrap();
    assert!(is_refused());
    assert_eq!(shared.read_dir().unwrap().count(), 0);
}

#[test]
fn a_hook_that_would_break_or_lose_lines_is_left_alone() {
    let project = project();
    project.write("every-hook", "#!/bin/sh\nexec \"checks/$(basename \"$0\")\"\n");
    std::os::unix::fs::symlink("../../every-hook", project.root.join(HOOK)).unwrap();
    let run = project.ken(&["--hooks"]);
    assert!(run.status == 1 && run.stderr.contains("depends on its own name"), "{run}");
    assert!(project.root.join(HOOK).is_symlink());

    fs::remove_file(project.root.join(HOOK)).unwrap();
    let unclosed = "#!/bin/sh\n# ken: begin .\nmine\n# ken: begin web\n# ken: end\n";
    project.write(HOOK, unclosed);
    for action in ["install", "remove"] {
        assert_eq!(project.ken(&["--hooks", action]).status, 1);
        assert_eq!(project.read(HOOK), unclosed);
    }
}

#[test]
fn a_project_without_checks_is_warned() {
    let run = Fixture::new("-- README --").ken(&["--hooks"]).ok();
    assert!(run.stderr.contains("stops every push"), "{run}");
}
