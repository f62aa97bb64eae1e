use std::fs;

use crate::support::{Fixture, KEN, Terminal};

const FOLDERS: [&str; 5] = ["target", "dist", "out", "node_modules", "build"];

fn built() -> Fixture {
    let fixture = Fixture::new(
        r#"-- Cargo.toml --
[package]
name = "a"
-- package.json --
{"devDependencies": {"vite": "1"}}
-- .gitignore --
dist
out
node_modules
-- build/source.js --"#,
    );
    fixture.commit();
    fixture.add(
        "-- target/CACHEDIR.TAG --\n-- out/results.csv --\n1\n-- node_modules/a/index.js --\n1",
    );
    fixture.write("dist/app.js", vec![1; 1 << 20]);
    fixture
}

fn remaining(fixture: &Fixture) -> Vec<&'static str> {
    FOLDERS.into_iter().filter(|it| fixture.root.join(it).exists()).collect()
}

fn listed(report: &serde_json::Value, key: &str) -> Vec<String> {
    report["folders"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it[key].as_str().unwrap().into())
        .collect()
}

#[test]
fn without_a_terminal_it_only_lists() {
    let fixture = built();
    fixture.ken(&["--clean", "--yes", "--dry-run"]).ok();
    let text = fixture.ken(&["--clean"]).ok().stdout;
    let headings: Vec<&str> =
        text.lines().filter(|it| it.starts_with(char::is_alphabetic)).collect();
    assert_eq!(headings[..3], ["Build output", "Ignored, and may hold data", "Dependencies"]);
    assert_eq!(remaining(&fixture), FOLDERS);
}

#[test]
fn yes_removes_only_proven_output() {
    let fixture = built();
    let report = fixture.ken(&["--clean", "--yes", "--json"]).ok().json();
    assert_eq!(listed(&report, "path")[0], "dist");
    assert_eq!(remaining(&fixture), ["out", "node_modules", "build"]);
}

#[test]
fn a_terminal_chooses() {
    let fixture = built();
    let mut terminal = Terminal::start(fixture.command(KEN).arg("--clean"), 100, 30);
    terminal.wait_for("node_modules");
    terminal.send(" k \r");
    assert!(terminal.finish().success());
    assert_eq!(remaining(&fixture), ["dist", "out", "build"]);
}

#[test]
fn sizes_are_those_of_du_and_count_once() {
    let fixture = built();
    fixture.add("-- ken.yaml --\nclean: [dist/inner, node_modules/a]\n-- dist/inner/a --\n1");
    fs::hard_link(fixture.root.join("dist/app.js"), fixture.root.join("dist/same.js")).unwrap();
    let report = fixture.ken(&["--clean", "--json"]).ok().json();
    let du = fixture.run("du", &["-skc", "target", "dist", "out", "node_modules"]).ok().stdout;
    let total: u64 = du.lines().last().unwrap().split('\t').next().unwrap().parse().unwrap();
    assert_eq!(report["total_bytes"].as_u64().unwrap().div_ceil(1024), total);
}

#[test]
fn a_failed_removal_is_reported_and_the_rest_go_on() {
    // The second question to git, just before the first removal, finds the folder tracked.
    let script = r#"PATH=${PATH#*:}
case "$*" in *"ls-files -z -- :(literal,icase)dist") git add -f dist ;; esac
exec git "$@""#;
    let fixture = built().stand_in("git", script);
    let run = fixture.ken(&["--clean", "--yes"]);
    assert!(
        run.status == 1 && run.stdout.contains("could not be removed: it holds tracked"),
        "{run}"
    );
    assert_eq!(remaining(&fixture), ["dist", "out", "node_modules", "build"]);
}

#[test]
fn a_path_out_of_the_project_is_refused() {
    let fixture = Fixture::new("-- ken.yaml --\nclean: [../other]\n-- ../other/file --\nmine");
    let run = fixture.ken(&["--clean", "--yes"]);
    assert!(run.status == 1 && run.stderr.contains("outside the project"), "{run}");
    assert!(fixture.root.join("../other/file").is_file());
}

#[test]
fn nothing_right_in_the_home_folder_is_offered() {
    let fixture = built();
    let home = fixture.root.to_str().unwrap().to_owned();
    let fixture = fixture.env("HOME", home);
    fixture.ken(&["--clean", "--yes"]).ok();
    assert_eq!(remaining(&fixture), FOLDERS);
}

#[test]
fn without_git_only_a_marker_counts_and_a_broken_git_stops_all() {
    let fixture = built();
    fs::remove_dir_all(fixture.root.join(".git")).unwrap();
    fixture.write(".git", "gitdir: gone");
    assert_eq!(fixture.ken(&["--clean", "--yes"]).status, 1);

    fs::remove_file(fixture.root.join(".git")).unwrap();
    assert_eq!(listed(&fixture.ken(&["--clean", "--json"]).ok().json(), "path"), ["target"]);
}
