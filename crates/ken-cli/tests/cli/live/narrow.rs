//! `--for` and `--changed`, held against the real tools.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Fixture, KEN};

/// Runs the tests for a path. Each test leaves a file in `ran/`, and these are returned.
fn ran(project: &Fixture, path: &str) -> Vec<String> {
    let marks = project.root.join("ran");
    fs::create_dir(&marks).unwrap();
    let mut ken = project.command(KEN);
    project.finish(ken.env("RAN", &marks).args(["--for", path, "test"])).ok();
    let names =
        fs::read_dir(&marks).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let names: BTreeSet<String> = names.collect();
    fs::remove_dir_all(marks).unwrap();
    names.into_iter().collect()
}

#[test]
#[ignore = "needs scripts/test-live"]
fn javascript_runners_run_one_file() {
    let project = Fixture::new("-- pnpm-workspace.yaml --\npackages: [vitest, jest, node, bun]");
    let tools = r#""devDependencies": {"vitest": "3.2.4", "vite": "6.3.5", "jest": "30.2.0"}"#;
    project.write("package.json", format!("{{{tools}}}"));
    let runners = [
        ("vitest", "vitest --globals", ""),
        ("jest", "jest", ""),
        ("node", "node --test src/*.test.js", "const { test } = require('node:test');"),
        ("bun", "bun test", ""),
    ];
    for (dir, script, import) in runners {
        project.write(
            &format!("{dir}/package.json"),
            format!(r#"{{"scripts": {{"test": "{script}"}}}}"#),
        );
        let mut files =
            vec![("src/a.test.js", "a"), ("src/b.test.js", "b"), ("more/src/a.test.js", "deep")];
        files.extend((dir != "node").then_some(("src/a.test.jsx", "longer")));
        for (file, mark) in files {
            let body = format!("require('node:fs').writeFileSync(process.env.RAN + '/{mark}', '')");
            project.write(
                &format!("{dir}/{file}"),
                format!("{import} test('t', () => {{ {body} }});"),
            );
        }
    }
    project.run("pnpm", &["install", "--ignore-scripts"]).ok();
    for (dir, ..) in runners {
        assert_eq!(ran(&project, &format!("{dir}/src/a.test.js")), ["a"], "{dir}");
        assert_eq!(ran(&project, &format!("{dir}/more")), ["deep"], "{dir}");
    }
}

#[test]
#[ignore = "needs scripts/test-live"]
fn pytest_runs_one_file() {
    let project = Fixture::new(
        "-- pyproject.toml --\n[project]\nname = 'a'\nversion = '1'\n[tool.uv]\n\
         [dependency-groups]\ndev = ['pytest==8.3.5']\n-- Makefile --\ntest:\n\tuv run pytest -q tests\n",
    );
    for name in ["a", "b"] {
        let test = format!("import os\ndef test_it(): open(os.environ['RAN'] + '/{name}', 'w')");
        project.write(&format!("tests/test_{name}.py"), test);
    }
    assert_eq!(ran(&project, "tests/test_a.py"), ["a"]);
    assert_eq!(ran(&project, "tests"), ["a", "b"]);
}

#[test]
#[ignore = "needs scripts/test-live"]
fn cargo_and_go_run_one_file() {
    let project = Fixture::new(
        "-- Cargo.toml --\n[workspace]\nmembers = ['x']\n\
         -- x/Cargo.toml --\n[package]\nname = 'x'\nedition = '2021'\n-- go/go.mod --\nmodule x\ngo 1.21\n",
    );
    for (file, mark) in [("src/lib.rs", "lib"), ("tests/a.rs", "a"), ("tests/b.rs", "b")] {
        let body =
            format!(r#"std::fs::write(std::env::var("RAN").unwrap() + "/{mark}", "").unwrap()"#);
        project.write(&format!("x/{file}"), format!("#[test] fn it() {{ {body} }}"));
    }
    for (file, name) in [("a", "TestA"), ("b", "TestAB")] {
        let body = format!(r#"os.WriteFile(os.Getenv("RAN")+"/{file}", nil, 0o600)"#);
        let test = format!(
            "package p\nimport (\"os\"; \"testing\")\nfunc {name}(t *testing.T) {{ {body} }}"
        );
        project.write(&format!("go/p/{file}_test.go"), test);
    }
    assert_eq!(ran(&project, "x/tests/a.rs"), ["a"]);
    assert_eq!(ran(&project, "go/p/a_test.go"), ["a"]);
}

fn names<'a>(packages: impl IntoIterator<Item = &'a Value>) -> BTreeSet<String> {
    packages.into_iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

fn selected(project: &Fixture) -> BTreeSet<String> {
    names(project.ken(&["--changed=HEAD~1", "--json"]).ok().json()["packages"].as_array().unwrap())
}

#[test]
#[ignore = "needs scripts/test-live"]
fn pnpm_selects_the_same_members() {
    let project = Fixture::new("-- pnpm-workspace.yaml --\npackages: ['p/**']");
    project.write("package.json", r#"{"name": "hub"}"#);
    let members = [
        ("core", ""),
        ("ui", r#", "dependencies": {"core": "workspace:^"}"#),
        ("ui/demo", r#", "devDependencies": {"ui": "workspace:*"}"#),
        ("alias", r#", "dependencies": {"other": "workspace:core@*"}"#),
        ("path", r#", "dependencies": {"other": "workspace:../ui"}"#),
        ("released", r#", "dependencies": {"core": "^1.0.0"}"#),
    ];
    for (dir, more) in members {
        let name = dir.rsplit('/').next().unwrap();
        let manifest = format!(r#"{{"name": "{name}", "version": "1.0.0"{more}}}"#);
        project.write(&format!("p/{dir}/package.json"), manifest);
    }
    project.write("pnpm-lock.yaml", "lockfileVersion: '9.0'\n");
    project.commit();
    for (dir, _) in members {
        project.write(&format!("p/{dir}/index.js"), "");
        project.commit();
        let theirs =
            project.run("pnpm", &["--filter", "...[HEAD~1]", "ls", "--depth=-1", "--json"]);
        assert_eq!(selected(&project), names(theirs.ok().json().as_array().unwrap()), "{dir}");
    }
}
