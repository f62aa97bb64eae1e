//! How `--security` and `--updates` show what stand-in tools say.

use insta::assert_snapshot;

use crate::support::{Fixture, KEN, Terminal};

const BUN: &str = "-- bun.lock --\n-- package.json --\n{\"dependencies\": {\"a\": \"^1.0.0\"}}\n";
const LEAK: &str =
    r#"echo '[{"RuleID": "token", "File": "a.js", "StartLine": 2, "Secret": "VALUE"}]'; exit 1"#;

#[test]
fn security_has_a_section_for_each_question() {
    let bun = r#"case $1 in
audit) echo '{"a": [{"id": 1, "severity": "high"}, {"id": 2, "severity": "high"}, {"id": 3, "severity": "low"}]}'; exit 1 ;;
pm) echo '{"MIT": [{"name": "a"}], "GPL-3.0-only": [{"name": "b\u001b[2J"}]}' ;;
esac"#;
    let fixture = Fixture::new(&format!("{BUN}-- .gitleaks.toml --"))
        .stand_in("bun", bun)
        .stand_in("gitleaks", LEAK);
    assert_snapshot!(fixture.ken(&["--security"]), @r"
    status: 1
    --- stdout
    Dependencies (node)
      ✗ high  a  1, 2
      ! low   a  3

    Secrets
      ✗ a.js:2: token

    Signatures (node)
      – not applicable: bun cannot verify them here

    Release age (node)
      ! no minimum is set: install.minimumReleaseAge in bunfig.toml would set one

    Licences (node)
      ! GPL-3.0-only  1 package  copyleft: b\u{1b}[2J
      · MIT           1 package

    ✗ failed  2 failing findings
    --- stderr
    ");
}

#[test]
fn a_low_advisory_passes() {
    let fixture = Fixture::new(BUN)
        .stand_in("bun", r#"echo '{"a": [{"id": 3, "severity": "low"}]}'; exit 1"#);
    assert_eq!(
        fixture.ken(&["--security", "--json"]).ok().json()["sections"][0]["outcome"],
        "findings"
    );
}

#[test]
fn a_missing_auditor_fails_with_its_remedy() {
    let fixture = Fixture::new("-- Cargo.toml --\n[package]\nname = 'a'\n-- Cargo.lock --")
        .env("PATH", "/nowhere");
    let run = fixture.ken(&["--security", "--json"]);
    let section = &run.json()["sections"][0];
    assert_eq!((run.status, &section["outcome"]), (1, &"tool-missing".into()));
    assert_eq!(section["remedy"], "run `cargo install --locked cargo-audit`");
}

const OUTDATED: &str = r#"[ "$1" = outdated ] || exit 0
printf '%s\n' 'bun outdated v1' '| Package | Current | Update | Latest |' \
  '| zero (dev) | 0.1.0 | 0.1.0 | 0.2.0 |' '| a | 1.0.0 | 1.1.0 | 2.0.0 |' '| b | 1.0.0 | 1.0.1 | 1.0.1 |'"#;

#[test]
fn updates_are_split_by_jump() {
    assert_snapshot!(Fixture::new(BUN).stand_in("bun", OUTDATED).ken(&["--updates"]), @"
    status: 1
    --- stdout
    Updates (node)
      Compatible
        b     1.0.0  → 1.0.1
      Breaking
        a     1.0.0  → 2.0.0  the range allows 1.1.0
        zero  0.1.0  → 0.2.0  outside the range
    --- stderr
    ");
}

#[test]
fn a_manager_that_moves_nothing_is_found_out() {
    let fixture = Fixture::new(BUN).stand_in("bun", OUTDATED);
    assert_eq!(fixture.ken(&["--updates", "--yes", "--dry-run"]).ok().stdout, "bun update b a\n");
    let run = fixture.ken(&["--updates", "--yes"]);
    assert!(run.status == 1 && run.stdout.contains("✗ b is not at 1.0.1"), "{run}");
}

#[test]
fn health_shows_where_a_secret_is_and_not_its_value() {
    let fixture = Fixture::new("-- .gitleaks.toml --\n-- a.js --").stand_in("gitleaks", LEAK);
    let run = fixture.ken(&["--health"]);
    assert!(run.status == 1 && run.stdout.contains("a.js:2: token"), "{run}");
    assert!(!format!("{run}{}", fixture.ken(&["--health", "--json"])).contains("VALUE"));

    fixture.write(".gitignore", "a.js");
    fixture.ken(&["--health"]).ok();
    fixture.git(&["add", "-f", "a.js"]);
    assert_eq!(fixture.ken(&["--health"]).status, 1);
}

#[test]
fn the_menu_opens_each_area() {
    let fixture = Fixture::new(BUN).stand_in("bun", OUTDATED);
    for (key, text) in
        [("S", "Release age"), ("U", "Choose per package"), ("C", "Nothing to clean")]
    {
        let mut terminal = Terminal::start(&fixture.command(KEN), 100, 40);
        terminal.wait_for("install");
        terminal.send(key);
        terminal.wait_for(text);
    }
}

#[test]
fn packages_can_be_chosen_one_by_one() {
    let fixture = Fixture::new(BUN).stand_in("bun", &format!("echo \"$@\" >> calls\n{OUTDATED}"));
    let mut terminal = Terminal::start(fixture.command(KEN).arg("--updates"), 100, 40);
    terminal.wait_for("Choose per package");
    terminal.send("k\r");
    terminal.wait_for("Update which?");
    terminal.send("j j \r");
    terminal.finish();
    let calls = fixture.read("calls");
    let updates: Vec<&str> = calls.lines().filter(|it| it.starts_with("update")).collect();
    assert_eq!(updates, ["update --latest a"]);
}
