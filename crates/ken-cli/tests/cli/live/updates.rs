//! Real managers list what is outdated, and take the updates.

use super::registry::{Locked, assert_unchecked, findings};
use crate::support::{KEN, Terminal};

const UPDATES: &[&str] = &["--updates", "--json"];
const FIELDS: &[&str] = &["name", "jump", "current", "wanted", "latest"];
const OUTDATED: [&str; 3] = [
    "alpha patch 1.0.0 1.0.1 1.0.1",
    "beta breaking 1.0.0 1.1.0 2.0.0",
    "zero breaking 0.1.0 null 0.2.0",
];

#[track_caller]
fn lists(project: &Locked) {
    assert_unchecked(&project.ken("refusing", UPDATES));
    assert_eq!(findings(&project.ken("clean", UPDATES).json()["sections"][0], FIELDS), OUTDATED);
}

/// Takes what the ranges allow, and then raises them at a terminal. `entry` is how the lock file
/// writes a package with a version.
#[track_caller]
fn updates(project: &Locked, lock_file: &str, entry: fn(&str, &str) -> String) {
    let assert_locked = |versions: [&str; 3], shown: &str| {
        let lock = project.0.read(lock_file);
        for (name, version) in ["alpha", "beta", "zero"].into_iter().zip(versions) {
            assert!(
                lock.contains(&entry(name, version)),
                "no {name} {version} in\n{lock}\n{shown}"
            );
        }
    };
    assert_unchecked(&project.ken("refusing", UPDATES));
    assert_locked(["1.0.0", "1.0.0", "0.1.0"], "");

    let run = project.ken("clean", &["--updates", "--yes", "--json"]).ok();
    assert_locked(["1.0.1", "1.1.0", "0.1.0"], &run.stderr);
    assert_eq!(
        findings(&run.json()["sections"][0], &["name", "current"]),
        ["beta 1.1.0", "zero 0.1.0"]
    );

    let mut terminal = Terminal::start(&project.command("clean", &[KEN, "--updates"]), 100, 60);
    terminal.wait_for("Raise the ranges");
    terminal.send("j\r");
    assert!(terminal.finish().success(), "{}", terminal.screen());
    assert_locked(["1.0.1", "2.0.0", "0.2.0"], &terminal.screen());
}

fn tarball(name: &str, version: &str) -> String {
    format!("/{name}-{version}.tgz")
}

fn with_at_sign(name: &str, version: &str) -> String {
    format!("{name}@{version}")
}

fn table(name: &str, version: &str) -> String {
    format!("name = \"{name}\"\nversion = \"{version}\"")
}

#[test]
#[ignore = "needs scripts/test-live"]
fn npm_updates() {
    let project = Locked::node("npm", "bin");
    updates(&project, "package-lock.json", tarball);
    assert!(project.0.root.join("linted").exists(), "the commit workflow did not run");
}

#[test]
#[ignore = "needs scripts/test-live"]
fn pnpm_updates() {
    updates(&Locked::node("pnpm", "bin"), "pnpm-lock.yaml", with_at_sign);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn older_pnpm_lists() {
    lists(&Locked::node("pnpm", "pnpm10/bin"));
}

#[test]
#[ignore = "needs scripts/test-live"]
fn bun_updates() {
    updates(&Locked::node("bun", "bin"), "bun.lock", with_at_sign);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn yarn_classic_updates() {
    updates(&Locked::node("yarn", "yarn1/bin"), "yarn.lock", tarball);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn cargo_updates() {
    updates(&Locked::cargo(), "Cargo.lock", table);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn uv_updates() {
    updates(&Locked::uv(), "uv.lock", table);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn poetry_lists() {
    lists(&Locked::poetry());
}

#[test]
#[ignore = "needs scripts/test-live"]
fn go_updates() {
    let project = Locked::go();
    project.0.write("go.mod", project.0.read("go.mod").replace(" // indirect", ""));
    project.0.add("-- x.go --\npackage x\n\nimport (\n\t_ \"example.com/alpha\"\n\t_ \"example.com/beta\"\n\t_ \"example.com/zero\"\n)");
    assert_unchecked(&project.ken("refusing", UPDATES));
    let run = project.ken("clean", &["--updates", "--yes", "--json"]);
    assert_eq!(
        findings(&run.json()["sections"][0], FIELDS),
        ["example.com/zero breaking v0.1.0 null v0.2.0"]
    );
    assert!(project.0.read("go.mod").contains("example.com/beta v1.1.0"), "{run}");
}
