//! Input that is broken or built to hurt ends in a warning, under a memory cap.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use crate::support::{Fixture, KEN, Run};

/// The processor time is only a bound that turns a runaway into a failure.
fn capped(project: &Fixture, args: &[&str]) -> Run {
    let limits = r#"ulimit -v 524288; ulimit -t 60; exec "$0" "$@""#;
    project.run("sh", &[&["-c", limits, KEN], args].concat())
}

fn warnings(project: &Fixture) -> Vec<String> {
    capped(project, &["--list"]).ok();
    let report = capped(project, &["--detect", "--json"]).ok().json();
    let warnings = report["warnings"].as_array().unwrap().iter();
    warnings
        .map(|it| format!("{}: {}", it["path"].as_str().unwrap(), it["reason"].as_str().unwrap()))
        .collect()
}

#[track_caller]
fn assert_warns(project: &Fixture, wanted: &[&str]) {
    let warnings = warnings(project);
    for text in wanted {
        assert!(warnings.iter().any(|it| it.contains(text)), "no `{text}` in {warnings:#?}");
    }
}

fn with_file(name: &str, content: impl AsRef<[u8]>) -> Fixture {
    let project = Fixture::new("");
    project.write(name, content);
    project
}

#[test]
fn a_huge_manifest_is_refused_and_still_marks_its_ecosystem() {
    let project = with_file("package.json", "");
    fs::File::create(project.root.join("package.json")).unwrap().set_len(8 << 30).unwrap();
    assert_warns(&project, &["package.json: not read: it is larger than"]);
    assert_eq!(project.report()["primary"], "node");
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    for (name, text) in [
        ("package.json", nested("[", "]")),
        ("Cargo.toml", format!("a = {}", nested("[", "]"))),
        ("pnpm-workspace.yaml", nested("[", "]")),
        ("Taskfile.yml", nested("- ", "")),
        ("pom.xml", nested("<a>", "</a>")),
    ] {
        assert_warns(&with_file(name, text), &[&format!("{name}: invalid")]);
    }
}

#[test]
fn aliases_and_entities_cannot_multiply() {
    let aliases: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert_warns(
        &with_file("pnpm-workspace.yaml", format!("a0: &a0 x\n{aliases}")),
        &["aliases repeat"],
    );
    let entities: String =
        (1..40).map(|n| format!("<!ENTITY a{n} '&a{0};&a{0};'>", n - 1)).collect();
    let pom = format!("<!DOCTYPE p [<!ENTITY a0 'x'>{entities}]><project>&a39;</project>");
    assert_warns(&with_file("pom.xml", pom), &["entity declarations"]);
}

#[test]
fn cycles_end() {
    let project = Fixture::new(
        r#"
        -- package.json --
        {"scripts": {"test": "npm run a && jest", "a": "npm test -- x && ./loop.sh"}}
        -- loop.sh --
        f() { f; ./loop.sh; }; f
        -- requirements.txt --
        -r requirements.txt
        -- Makefile --
        include Makefile
        A = $(A)
        lint: lint
        	$(A) $(MAKE) lint
        -- justfile --
        import 'justfile'
        -- Taskfile.yml --
        includes: {again: .}
        "#,
    );
    assert_eq!(warnings(&project), [""; 0]);
    assert_eq!(project.ken(&["--dry-run", "test"]).ok().stdout, "npm run test\n");
}

#[test]
fn scripts_that_double_at_every_step_end() {
    let scripts: String = (0..40)
        .map(|n| format!(r#""test{n}": "pnpm test{0} a && pnpm test{0} b","#, n + 1))
        .collect();
    let project =
        with_file("package.json", format!(r#"{{"scripts": {{{scripts} "test": "pnpm test0"}}}}"#));
    assert_eq!(warnings(&project), [""; 0]);
}

#[test]
fn tasks_that_all_call_each_other_are_cut_short() {
    let scripts: String = (0..400).map(|n| format!(r#""t{n}": "run-s t*","#)).collect();
    let project = with_file("package.json", format!(r#"{{"scripts": {{{scripts} "a": "b"}}}}"#));
    assert_warns(&project, &["the rest were not examined"]);
}

#[test]
fn a_flood_of_tasks_is_cut_short() {
    let rules: String = (0..100_000).map(|n| format!("t{n}:\n")).collect();
    assert_warns(&with_file("Makefile", rules), &["tasks, and the rest are left out"]);
}

#[test]
fn patterns_that_explode_or_escape_are_refused() {
    let patterns =
        format!(r#"["{}", "../*", "/etc", "{}x"]"#, "{a,b}".repeat(60), "**/".repeat(300));
    let project = with_file("package.json", format!(r#"{{"workspaces": {patterns}}}"#));
    project.write(&format!("{}x/package.json", "a/".repeat(40)), "{}");
    project.write("../other/package.json", "{}");
    assert_warns(
        &project,
        &["too many alternatives", "outside the project: ../*", "outside the project: /etc"],
    );
    assert_eq!(project.report()["members"].as_array().unwrap().len(), 1);
}

#[test]
fn pipes_devices_and_link_loops_are_not_opened() {
    let project = Fixture::new("");
    project.run("mkfifo", &["package.json", "Makefile", ".gitignore", "ken.yaml"]).ok();
    symlink("/dev/zero", project.root.join("Cargo.toml")).unwrap();
    symlink("go.mod", project.root.join("go.mod")).unwrap();
    symlink(".", project.root.join("again")).unwrap();
    assert_warns(
        &project,
        &[
            "package.json: not read: it is not a regular file",
            "Cargo.toml: not read: it links out",
            "go.mod: not read",
        ],
    );
}

#[test]
fn names_that_are_not_utf8_are_passed_over() {
    let project = with_file("package.json", r#"{"workspaces": ["*"]}"#);
    let folder = project.root.join(OsStr::from_bytes(b"caf\xe9"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("package.json"), "{}").unwrap();
    assert_warns(&project, &["not UTF-8"]);
    let inside =
        project.finish(project.command(KEN).current_dir(folder).args(["--detect", "--json"]));
    assert_eq!(inside.ok().json()["primary"], "node");
}

#[test]
fn a_folder_that_cannot_be_listed_costs_a_warning() {
    // Root may read anything, but nobody can open a path this long.
    let project = with_file("package.json", "{}");
    let script = r#"for _ in $(seq 20); do mkdir "$0" && cd -P "$0" || break; done 2>/dev/null"#;
    project.run("sh", &["-c", script, &"d".repeat(250)]);
    assert_warns(&project, &["cannot list the folder"]);
}

#[test]
fn no_escape_sequence_reaches_the_terminal() {
    let evil = r"\u001b]0;x\u0007\u009b2J";
    let manifest = format!(
        r#"{{"name": "{evil}", "scripts": {{"{evil}": "{evil}", "test": "jest {evil}"}},
        "scripts-info": {{"test": "{evil}"}}, "dependencies": {{"react": "{evil}"}}, "workspaces": ["/{evil}"]}}"#
    );
    let project = with_file("package.json", manifest);
    for format in ["text", "markdown", "json", "toon"] {
        for args in
            [&["--list"][..], &["--detect"], &["--why", "test"], &["--why", "react"], &["typo"]]
        {
            let run = project.ken(&[&["--format", format], args].concat());
            assert!(
                !run.to_string().contains(['\x1b', '\x07', '\u{9b}']),
                "{format} {args:?}: {run:?}"
            );
        }
    }
}

#[test]
fn odd_folder_names_are_safe_to_paste() {
    let project = Fixture::new("-- x --").stand_in("npm", r#"basename "$PWD""#);
    let names = ["$(rm x)", "-rf", "a; rm x", "it's"];
    for name in names {
        project.add(&format!("-- {name}/package.json --\n{{}}\n-- {name}/a.js --"));
    }
    let lines = project.ken(&["--dry-run", "install"]).ok().stdout;
    let ran: Vec<String> =
        lines.lines().map(|line| project.run("sh", &["-c", line]).ok().stdout).collect();
    assert_eq!(ran, names.map(|name| format!("{name}\n")));
    assert!(project.root.join("x").exists());
}
