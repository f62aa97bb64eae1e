use crate::role::Role;
use crate::testing::{lines, losers};

/// An npm package with these scripts and every usual tool.
fn package(scripts: &str) -> String {
    let tools = r#"{"vitest": "3", "jest": "29", "eslint": "9", "prettier": "3", "next": "15"}"#;
    format!(
        "-- package.json --\n{{\"scripts\": {{{scripts}}}, \"devDependencies\": {tools}}}\n\
         -- eslint.config.js --\n"
    )
}

#[test]
fn the_body_decides_the_role_whatever_the_name() {
    let fixture = package(r#""format": "prettier --check .", "verify": "eslint src""#);
    assert_eq!(lines(&fixture, Role::FormatCheck), ["npm run format"]);
    assert_eq!(lines(&fixture, Role::Lint), ["npm run verify"]);
    assert_eq!(lines(&fixture, Role::Format), ["npm exec --offline --no -- prettier --write ."]);
}

#[test]
fn a_watcher_is_told_to_end_unless_a_sibling_does_by_itself() {
    assert_eq!(lines(&package(r#""test": "vitest""#), Role::Test), ["npm run test -- --run"]);
    let both = package(r#""test": "vitest", "test:ci": "vitest run""#);
    assert_eq!(lines(&both, Role::Test), ["npm run test:ci"]);
    let configured = package(r#""test": "vitest""#) + "-- vitest.config.ts --\n  watch: false,";
    assert_eq!(lines(&configured, Role::Test), ["npm run test"]);
}

#[test]
fn a_fixing_script_lends_its_paths_to_the_check() {
    let fixture = package(r#""lint": "eslint '{src,test}/**/*.ts' --fix""#);
    assert_eq!(
        lines(&fixture, Role::Lint),
        ["npm exec --offline --no -- eslint '{src,test}/**/*.ts'"]
    );
    assert_eq!(
        losers(&fixture, Role::Lint),
        ["npm run lint: rewrites files (`eslint {src,test}/**/*.ts --fix`)"]
    );
}

#[test]
fn tidying_a_generated_file_does_not_narrow_the_check() {
    let fixture = package(r#""schema": "codegen && prettier --write src/schema.d.ts""#);
    assert_eq!(
        lines(&fixture, Role::FormatCheck),
        ["npm exec --offline --no -- prettier --check ."]
    );
}

#[test]
fn a_build_never_deploys_or_migrates() {
    let fixture = package(r#""build": "prisma migrate deploy && next build""#);
    assert_eq!(lines(&fixture, Role::Build), ["npm exec --offline --no -- next build"]);
}

#[test]
fn placeholders_and_swallowed_failures_lose() {
    for (script, reason) in [
        ("echo none && exit 1", "is a placeholder"),
        ("jest || true", "cannot fail on findings (`jest`)"),
    ] {
        let fixture = package(&format!(r#""test": "{script}""#));
        assert_eq!(losers(&fixture, Role::Test), [format!("npm run test: {reason}")]);
    }
}

#[test]
fn ci_picks_among_like_candidates_unless_it_names_another_manager() {
    let with_ci = |line: &str| {
        let workflow = format!("on: push\njobs:\n  a:\n    steps:\n      - run: {line}");
        let scripts = package(r#""test:api": "jest api", "test:lib": "jest lib""#);
        lines(
            &format!(
                "{scripts}-- package-lock.json --\n-- .github/workflows/ci.yml --\n{workflow}"
            ),
            Role::Test,
        )
    };
    assert_eq!(with_ci("npm run test:lib"), ["npm run test:lib"]);
    assert_eq!(with_ci("yarn test:lib"), ["npm run test:api"]);
}

const GO_AND_WEB: &str = r#"
-- go.mod --
module example.com/app
-- main.go --
-- store.go --
-- web/package.json --
{"scripts": {"test": "jest"}}
-- web/app.js --
"#;

#[test]
fn what_a_make_target_leaves_out_follows_it() {
    let with_recipe =
        |recipe: &str| lines(&format!("{GO_AND_WEB}-- Makefile --\ntest:\n\t{recipe}"), Role::Test);
    assert_eq!(with_recipe("go test ./..."), ["make test", "cd web && npm run test"]);
    assert_eq!(with_recipe("go test ./... && cd web && npm test"), ["make test"]);
    assert_eq!(
        with_recipe("docker compose run app go test ./..."),
        ["go test ./...", "cd web && npm run test"]
    );
}

#[test]
fn install_never_means_a_system_install() {
    let fixture =
        format!("{GO_AND_WEB}-- Makefile --\ninstall:\n\tgo mod download\n\tgo install .");
    assert_eq!(lines(&fixture, Role::Install), ["go mod download", "cd web && npm install"]);
}

#[test]
fn a_root_script_that_drives_the_other_packages_stands_for_them() {
    let scripts = r#"{"test": "npm test --prefix web"}"#;
    let fixture = format!("{GO_AND_WEB}-- package.json --\n{{\"scripts\": {scripts}}}");
    assert_eq!(lines(&fixture, Role::Test), ["npm run test", "go test ./..."]);
    assert_eq!(
        lines(&fixture, Role::Install),
        ["go mod download", "cd web && npm install", "npm install"]
    );
}

#[test]
fn docs_and_tooling_take_no_part() {
    let fixture = format!(
        "{GO_AND_WEB}-- docs/package.json --\n{{\"scripts\": {{\"test\": \"jest\"}}}}\n-- docs/a.js --"
    );
    assert_eq!(lines(&fixture, Role::Test), ["go test ./...", "cd web && npm run test"]);
}

#[test]
fn tests_in_another_language_at_the_root_run_if_ci_runs_them() {
    let with_ci = |line: &str| {
        let fixture = format!(
            "-- go.mod --\nmodule example.com/app\n-- main.go --\n\
             -- requirements.txt --\npytest\n-- tests/test_cli.py --\n\
             -- .github/workflows/ci.yml --\non: push\njobs:\n  a:\n    steps:\n      - run: {line}"
        );
        lines(&fixture, Role::Test)
    };
    assert_eq!(with_ci("pytest tests"), ["go test ./...", ".venv/bin/python -m pytest"]);
    assert_eq!(with_ci("go test ./..."), ["go test ./..."]);
}

#[test]
fn install_fetches_the_submodules_that_ci_does() {
    let with_checkout = |submodules: &str| {
        let fixture = format!(
            "-- go.mod --\nmodule example.com/app\n-- .gitmodules --\n\
             -- .github/workflows/ci.yml --\non: push\njobs:\n  a:\n    steps:\n      \
             - {{ uses: actions/checkout@v4, with: {{ submodules: {submodules} }} }}"
        );
        lines(&fixture, Role::Install)
    };
    for wanted in ["true", "recursive"] {
        assert_eq!(
            with_checkout(wanted),
            ["go mod download", "git submodule update --init --recursive"]
        );
    }
    assert_eq!(with_checkout("false"), ["go mod download"]);
}
