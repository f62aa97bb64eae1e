//! `ken --profile`.

use crate::support::{Fixture, KEN, Terminal};

const BOTH: [&str; 5] = ["--profile", "--context", "ws/context.md", "--status", "run/status.md"];
const TIED: &str = "-- go.mod --\nmodule a\n-- Cargo.toml --\n";

#[test]
fn the_profile_is_written_back_unless_the_run_is_dry() {
    let before = "# Repo\r\n- Profile:\r\n- Owner: x";
    let fixture = Fixture::new("-- go.mod --\nmodule a\n");
    fixture.write("ws/context.md", before);
    fixture.ken(&[&BOTH[..], &["--dry-run"]].concat()).ok();
    assert_eq!(fixture.read("ws/context.md"), before);
    assert!(!fixture.root.join("run").exists());

    assert_eq!(fixture.ken(&BOTH).ok().stdout, "go-module\n");
    assert_eq!(fixture.read("ws/context.md"), "# Repo\r\n- Profile: go-module\r\n- Owner: x");
    assert_eq!(fixture.read("run/status.md"), "Active Profile: go-module\n");
}

#[test]
fn the_context_file_overrides_all_else() {
    let fixture = Fixture::new(&format!("{TIED}-- ken.yaml --\nprofile: go-module\n"));
    fixture.write("ws/context.md", "Profile: profiles/house-style.md\n");
    fixture.write("run/status.md", "| Active Profile | old |\n");
    assert_eq!(fixture.ken(&BOTH).ok().stdout, "house-style\n");
    assert_eq!(fixture.read("ws/context.md"), "Profile: profiles/house-style.md\n");
    assert_eq!(fixture.read("run/status.md"), "| Active Profile | house-style |\n");
}

#[test]
fn one_file_can_hold_both_fields() {
    let fixture = Fixture::new("-- go.mod --\nmodule a\n");
    fixture.ken(&["--profile", "--context", "a.md", "--status", "a.md"]).ok();
    assert_eq!(fixture.read("a.md"), "Profile: go-module\nActive Profile: go-module\n");
}

#[test]
fn a_tie_without_a_terminal_prints_the_question() {
    let fixture = Fixture::new(TIED);
    insta::assert_snapshot!(fixture.ken(&BOTH), @r"
    status: 1
    --- stdout
    ## Which profile fits this repository?

    1. go-module (go.mod; 0 source files)
    2. rust-crate (Cargo.toml; 0 source files)

    Answer by setting `Profile` in the context file, or `profile` in `ken.yaml`.
    --- stderr
    profile: none, since several fit equally well
    ");
    assert!(!fixture.root.join("ws").exists());
    assert!(fixture.report()["profile"].is_null());
}

#[test]
fn a_tie_at_a_terminal_is_asked_and_remembered() {
    let fixture = Fixture::new(TIED);
    let mut terminal = Terminal::start(fixture.command(KEN).args(BOTH), 80, 24);
    terminal.wait_for("[1-2]");
    terminal.send("2\n");
    assert!(terminal.finish().success());
    assert_eq!(fixture.ken(&BOTH).ok().stdout, "rust-crate\n");
}

#[test]
fn a_project_without_markers_is_logged_each_time() {
    let fixture = Fixture::new("-- notes.txt --\n");
    for _ in 0..2 {
        assert_eq!(fixture.ken(&BOTH).ok().stdout, "none\n");
    }
    let log = fixture.read("ws/logs/profile-detection.log");
    assert_eq!(log.matches("profile none, since no markers").count(), 2, "{log}");
    assert!(!fixture.root.join("ws/context.md").exists());
}
