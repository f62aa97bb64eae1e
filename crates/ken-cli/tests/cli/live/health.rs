//! Health with real tools: each project passing, failing and with a stale lock file.

use crate::support::Fixture;

/// Asserts the checks that do not pass, and that none of them changed or added a file.
#[track_caller]
fn assert_failing(project: &Fixture, workflow: &str, expected: &[&str]) {
    project.git(&["add", "-A"]);
    let before = project.git(&["status", "--porcelain"]);
    let (status, mut outcomes) = project.outcomes(workflow);
    outcomes.retain(|line| !line.ends_with(": passed"));
    assert_eq!(outcomes, expected, "{}", project.ken(&["--check", workflow]));
    assert_eq!(status, i32::from(!expected.is_empty()));
    assert_eq!(project.git(&["status", "--porcelain"]), before);
}

fn edit(project: &Fixture, file: &str, old: &str, new: &str) {
    project.write(file, project.read(file).replace(old, new));
}

#[test]
#[ignore = "needs scripts/test-live"]
fn rust() {
    let project = Fixture::new(
        "-- .gitignore --\ntarget\n-- Cargo.toml --\n[package]\nname = 'a'\nversion = '1.0.0'\nedition = '2024'",
    );
    project.write("src/lib.rs", "/// One.\npub fn one() -> u8 {\n    1\n}\n\n#[test]\nfn it() {\n    assert_eq!(one(), 1);\n}\n");
    project.ken(&["install"]).ok();
    assert_failing(&project, "health", &[]);

    edit(
        &project,
        "src/lib.rs",
        "One.\npub fn one() -> u8 {\n    1",
        "[Two].\npub fn one() -> u8 { return 2;",
    );
    assert_failing(
        &project,
        "health",
        &["format-check: findings", "lint: findings", "test: findings", "docs: findings"],
    );
    edit(&project, "Cargo.toml", "1.0.0", "1.1.0");
    assert_failing(&project, "lockfile", &["lockfile: findings"]);
    assert_failing(&project, "test", &["test: could-not-run"]);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn pnpm() {
    let project = Fixture::new(
        r#"-- .gitignore --
node_modules
-- pnpm-workspace.yaml --
packages: [a, b]
-- package.json --
{"scripts": {"format:check": "prettier --check a/*.js"}, "devDependencies": {"prettier": "3.3.3"}}
-- a/package.json --
{"name": "a", "scripts": {"test": "node --test"}}
-- b/package.json --
{"name": "b", "scripts": {"test": "node --test"}}"#,
    );
    for member in ["a", "b"] {
        project.write(&format!("{member}/it.test.js"), "require(\"assert\").ok(true);\n");
    }
    project.run("pnpm", &["install", "--lockfile-only"]).ok();
    // pnpm drops a comment whenever it saves the file.
    project.write("pnpm-lock.yaml", project.read("pnpm-lock.yaml") + "# kept\n");
    assert_failing(&project, "health", &["format-check: could-not-run"]);
    assert!(!project.root.join("node_modules/.bin").exists());
    project.ken(&["install"]).ok();
    assert_failing(&project, "health", &[]);

    edit(&project, "a/it.test.js", "true", " false");
    edit(&project, "package.json", "3.3.3", "^3.3.3");
    assert_failing(
        &project,
        "health",
        &["lockfile: findings", "format-check: findings", "a/test: findings"],
    );
}

#[test]
#[ignore = "needs scripts/test-live"]
fn uv() {
    let project = Fixture::new(
        "-- .gitignore --\n__pycache__\n-- pyproject.toml --\n[project]\nname = 'a'\nversion = '1'\n\
         requires-python = '>=3.10'\n[dependency-groups]\ndev = ['pytest==8.3.3', 'ruff==0.6.9']",
    );
    // The project's own must run, or none.
    let project = project.stand_in("ruff", "exit 0");
    project.write("test_a.py", "def test_it():\n    assert True\n");
    project.run("uv", &["lock"]).ok();
    assert_failing(
        &project,
        "health",
        &["format-check: could-not-run", "lint: could-not-run", "test: could-not-run"],
    );
    assert!(!project.root.join(".venv").exists());
    project.ken(&["install"]).ok();
    assert_failing(&project, "health", &[]);

    edit(&project, "test_a.py", "True", " missing");
    edit(&project, "pyproject.toml", "ruff==", "ruff>=");
    assert_failing(
        &project,
        "health",
        &["lockfile: findings", "format-check: findings", "lint: findings", "test: findings"],
    );
}

#[test]
#[ignore = "needs scripts/test-live"]
fn go_and_its_push() {
    let project =
        Fixture::new("-- go.mod --\nmodule example.com/a\n\ngo 1.23\n-- go.sum --").with_ken();
    project
        .write("main.go", "package main\n\nfunc one() int { return 1 }\n\nfunc main() { one() }\n");
    project.write(
        "main_test.go",
        "package main\n\nimport \"testing\"\n\nfunc TestOne(t *testing.T) {\n\tif one() != 1 {\n\t\tt.Fail()\n\t}\n}\n",
    );
    project.run("go", &["mod", "tidy"]).ok();
    project.publish();
    assert_failing(&project, "push", &[]);

    edit(&project, "main.go", "return 1", "return  2; return 1");
    assert_failing(
        &project,
        "health",
        &["format-check: findings", "lint, typecheck: findings", "test: findings"],
    );
    project.ken(&["--hooks"]).ok();
    project.commit();
    let push = project.run("git", &["push"]);
    assert!(push.status != 0 && push.stdout.contains("--- FAIL: TestOne"), "{push}");

    project.write("b/go.mod", "module example.com/b\n");
    edit(
        &project,
        "go.mod",
        "go 1.23",
        "go 1.23\n\nrequire example.com/b v0.0.0\n\nreplace example.com/b => ./b",
    );
    assert_failing(&project, "lockfile", &["lockfile: findings"]);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn npm_bun_and_deno_see_drift_and_run_no_script() {
    for (manager, marker) in
        [("npm", ""), ("bun", "-- bunfig.toml --"), ("deno", "-- deno.json --\n{}")]
    {
        let manifest = r#"{"scripts": {"prepare": "touch ran"}, "dependencies": {"ms": "2.1.1"}}"#;
        let project = Fixture::new(&format!(
            "-- .gitignore --\nnode_modules\n-- package.json --\n{manifest}\n{marker}"
        ));
        project.run(manager, &["install"]).ok();
        let _ = std::fs::remove_file(project.root.join("ran"));
        assert_failing(&project, "lockfile", &[]);
        edit(&project, "package.json", "2.1.1", "^2.1.1");
        assert_failing(&project, "lockfile", &["lockfile: findings"]);
    }
}
