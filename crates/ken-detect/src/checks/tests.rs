use super::{Plan, Proof, Work};
use crate::project::Project;

fn plan(fixture: &str, workflow: &str) -> Plan {
    let project = Project::in_memory(fixture);
    project.plan(&project.workflow(workflow).unwrap(), &project)
}

/// Each check that has something to say, as `label: command or reason`.
fn lines(fixture: &str, workflow: &str) -> Vec<String> {
    let line = |check: super::Check| match &check.work {
        Work::Run(run) => Some(format!("{}: {}", check.label(), run.command)),
        Work::Found { reason, .. } | Work::NotApplicable(reason) => {
            Some(format!("{}: ({reason})", check.label()))
        }
        Work::Impossible(reason) => Some(format!("{}: cannot run: {reason}", check.label())),
        Work::NoTool => None,
        _ => Some(check.label()),
    };
    plan(fixture, workflow).checks.into_iter().filter_map(line).collect()
}

const CRATE: &str =
    "-- Cargo.toml --\n[package]\nname = 'a'\nversion = '1.2.0'\n-- Cargo.lock --\n";

const MEMBERS: &str = r#"-- pnpm-workspace.yaml --
packages: [a, b]
-- a/package.json --
{"name": "a", "version": "1.0.0", "scripts": {"test": "jest", "build": "tsup"}}
-- b/package.json --
{"name": "b", "version": "2.0.0", "scripts": {"test": "mocha", "build": "tsup"}}
"#;

#[test]
fn cargo_never_writes_a_committed_lock_file() {
    assert_eq!(
        lines(CRATE, "release"),
        [
            "clean-tree",
            "untagged",
            "lockfile: cargo update --workspace --locked",
            "format-check: cargo fmt --check",
            "lint: cargo clippy --all-targets --locked -- -D warnings",
            "typecheck: cargo check --locked",
            "test: cargo test --locked",
            "docs: RUSTDOCFLAGS='-D warnings' cargo doc --no-deps --locked",
            "build: cargo build --locked",
        ]
    );
    assert_eq!(
        lines(&format!("{CRATE}-- .gitignore --\nCargo.lock"), "test"),
        ["test: cargo test"]
    );
}

#[test]
fn a_commit_leaves_out_the_tests_and_dead_code() {
    let names: Vec<String> = plan(CRATE, "commit").checks.into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["lockfile", "format-check", "lint", "typecheck", "docs", "secrets"]);
}

#[test]
fn members_are_checked_apart_unless_a_tool_orders_them() {
    let fixture = format!("{MEMBERS}-- package.json --\n{{}}");
    assert_eq!(
        lines(&fixture, "test"),
        ["a/test: cd a && pnpm run test", "b/test: cd b && pnpm run test"]
    );
    assert_eq!(lines(&fixture, "build"), ["build: pnpm -r run build"]);

    let turbo = r#"-- package.json --
{"devDependencies": {"turbo": "2"}}
-- turbo.json --
{"tasks": {"test": {}}}"#;
    assert_eq!(lines(&format!("{MEMBERS}{turbo}"), "test"), ["test: pnpm exec turbo run test"]);
}

#[test]
fn one_command_for_two_steps_runs_once() {
    let lines = lines("-- go.mod --\nmodule a\n-- a.go --", "push");
    assert!(lines.contains(&"lint, typecheck: go vet ./...".to_owned()), "{lines:?}");
    assert_eq!(lines.last().unwrap(), "build: go build -o=/dev/null ./...");
}

#[test]
fn a_tool_under_make_still_needs_the_projects_environment() {
    let fixture = "-- Makefile --\nlint:\n\tuv run ruff check .\n-- uv.lock --\n-- pyproject.toml --\n\
                   [project]\nname = 'a'\n[dependency-groups]\ndev = ['ruff']";
    let plan = plan(fixture, "lint");
    let run = plan.checks[0].run().unwrap();
    assert_eq!(run.command.to_string(), "make lint");
    assert!(run.switches.contains(&("UV_NO_SYNC", "1")));
    assert!(
        run.needs[0].is_strict
            && run.needs[0].proofs.contains(&Proof::Path(".venv/bin/ruff".into()))
    );
    // Make exits 2 for findings too.
    assert!(run.reading.error_statuses.is_empty());
}

#[test]
fn npm_and_bun_lock_files_are_held_against_the_manifest() {
    let locks = [("package-lock.json", "packages"), ("bun.lock", "workspaces")];
    for (file, key) in locks {
        let line = |declared: &str| {
            let lock = format!(r#"{{"{key}": {{"": {{"dependencies": {{"ms": "2.1.1"}}}}}}}}"#);
            let manifest = format!(r#"{{"dependencies": {{{declared}}}}}"#);
            lines(&format!("-- {file} --\n{lock}\n-- package.json --\n{manifest}"), "lockfile")
                .concat()
        };
        assert!(line(r#""ms": "2.1.1""#).contains("--dry-run"));
        let stale = format!("lockfile: ({file} has ms@2.1.1, which package.json does not)");
        assert_eq!([line(r#""ms": "^2.1.1""#), line("")], [&*stale; 2]);
        assert!(line(r#""ms": "2.1.1", "b": "1""#).contains("lacks b"));
    }
}

#[test]
fn a_manager_that_cannot_be_asked_says_so_and_checks_nothing() {
    let fixture = "-- package.json --\n{}\n-- yarn.lock --";
    assert_eq!(lines(fixture, "health"), ["lockfile: (yarn has no read-only way to ask)"]);
    assert!(plan(fixture, "push").checks_nothing);
    assert!(!plan(fixture, "clean-tree").checks_nothing);
}

#[test]
fn other_managers_are_asked_about_their_lock_files() {
    let projects = [
        ("composer.json --\n{}", "composer.lock", "composer validate"),
        ("deno.json --\n{}", "deno.lock", "deno install --frozen"),
        ("pubspec.yaml --\nname: a", "pubspec.lock", "dart pub get --enforce-lockfile"),
        ("Gemfile --\ngem 'a'", "Gemfile.lock", "BUNDLE_FROZEN=true ruby"),
        ("pyproject.toml --\n[tool.poetry]", "poetry.lock", "poetry check --lock"),
    ];
    for (manifest, lock, start) in projects {
        let locked = lines(&format!("-- {manifest}\n-- {lock} --"), "lockfile").concat();
        assert!(locked.starts_with(&format!("lockfile: {start}")), "{locked}");
        assert_eq!(lines(&format!("-- {manifest}"), "lockfile"), [""; 0]);
    }
}

#[test]
fn dead_code_needs_the_projects_own_tool() {
    let knip = "-- package.json --\n{\"devDependencies\": {\"knip\": \"5\"}}";
    assert_eq!(lines(knip, "dead-code"), ["dead-code: npm exec --offline --no -- knip"]);
    assert_eq!(lines(CRATE, "dead-code"), [""; 0]);
}

#[test]
fn a_plain_tag_counts_only_for_a_version_that_all_share() {
    let tags = |fixture: &str| Project::in_memory(fixture).releases()[0].tags.clone();
    assert!(tags(CRATE).contains(&"v1.2.0".to_owned()));
    let own = tags(&format!("{MEMBERS}-- package.json --\n{{\"version\": \"0.0.0\"}}"));
    assert!(own.contains(&"a@1.0.0".to_owned()) && !own.contains(&"v1.0.0".to_owned()));
}

#[test]
fn a_workflow_holds_checks_workflows_and_tasks() {
    let fixture = format!(
        "{CRATE}-- Makefile --\nspell:\n\t./spell\n-- ken.yaml --\nskip: [docs, typecheck]\n\
         workflows:\n  mine: [commit, lint, spell]\n  typo: [lint, tset]\n  endless: [format]"
    );
    let mine = lines(&fixture, "mine");
    assert_eq!(mine[4..], ["docs: (ken.yaml:1 skips it)", "spell: make spell"]);

    let project = Project::in_memory(&fixture);
    let error = |name| project.workflow(name).unwrap_err().to_string();
    assert_eq!(error("typo"), "ken.yaml:4: unknown step `tset`; the nearest valid one is `test`");
    assert_eq!(error("endless"), "ken.yaml:5: `format` checks nothing, so it cannot be a step");
    assert_eq!(error("psuh"), "unknown workflow `psuh`; the nearest valid one is `push`");
}

#[test]
fn an_unknown_check_cannot_be_skipped() {
    let project = Project::in_memory("-- ken.yaml --\nskip: [tests]");
    let mistake = project.config().mistakes[0].warning.to_string();
    assert_eq!(mistake, "ken.yaml:1: unknown check `tests`; the nearest valid one is `test`");
}

#[test]
fn a_named_role_or_workflow_must_have_something_to_run() {
    let steps = |config: &str| {
        lines(&format!("-- Makefile --\nship:\n\t./ship\n-- ken.yaml --\n{config}"), "out")
    };
    for name in ["test", "build", "health"] {
        let lack = format!("{name}: cannot run: the project has no command for it");
        assert_eq!(
            steps(&format!("workflows: {{out: [{name}, ship]}}")),
            [&lack, "ship: make ship"]
        );
    }
    assert_eq!(
        steps("skip: [test]\nworkflows: {out: [test, secrets, ship]}"),
        ["test: (ken.yaml:1 skips it)", "ship: make ship"]
    );
}

#[test]
fn a_replaced_workflow_is_replaced_as_a_step_too() {
    let fixture = "-- Makefile --\nlint:\n\t./lint\nspell:\n\t./spell\n-- ken.yaml --\n\
                   workflows: {commit: [commit, spell], push: [commit], out: [commit, push]}";
    assert_eq!(lines(fixture, "out"), ["lint: make lint", "spell: make spell"]);
}

#[test]
fn a_member_with_a_broken_manifest_is_not_passed_over() {
    let fixture = MEMBERS.replace(r#"{"name": "b""#, "<<<<<<< HEAD\n{");
    let health = lines(&fixture, "health");
    assert!(
        health[0].starts_with("b/manifest: cannot run: b/package.json:1: invalid"),
        "{health:?}"
    );
    assert_eq!(lines(&fixture, "clean-tree"), ["clean-tree"]);
}
