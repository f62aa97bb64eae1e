//! Tasks that look like checks, but would pass falsely, rewrite a file or never end.

use serde_json::{Value, json};

use crate::role::Role;
use crate::testing::{lines, losers, warnings};

/// Why the script of the role's name loses, if it does.
fn verdict(role: Role, script: &str) -> Option<String> {
    let scripts = json!({ role.name(): script, "inner": "eslint ." });
    let fixture = format!(
        "-- package.json --\n{}\n-- run.sh --\neslint . \"$@\"\n\
         -- lax.sh --\nset -e\nset +e\njest\necho done\n",
        json!({ "scripts": scripts })
    );
    let prefix = format!("npm run {role}: ");
    losers(&fixture, role).iter().find_map(|it| it.strip_prefix(&prefix).map(str::to_owned))
}

#[track_caller]
fn assert_lose(role: Role, scripts: &[&str], reason: &str) {
    for script in scripts {
        let verdict = verdict(role, script);
        assert!(verdict.as_ref().is_some_and(|it| it.starts_with(reason)), "{script}: {verdict:?}");
    }
}

#[test]
fn a_fixing_flag_is_seen_whatever_it_is_given_to() {
    let scripts = [
        "bespoke --fix",
        "gts fix",
        "node lint.js --fix",
        "./run.sh --fix",
        "run-s 'inner -- --fix'",
        "npx -c 'eslint --fix .'",
        "nx run-many -t lint --fix",
        "eslint . && find src -exec prettier --write {} +",
    ];
    assert_lose(Role::Lint, &scripts, "rewrites files");
}

#[test]
fn watching_is_seen_whatever_watches() {
    let scripts =
        ["bespoke --watch", "node --watch t.js", "vitest run --watch", "timeout 9m ava -w"];
    assert_lose(Role::Test, &scripts, "never ends");
}

#[test]
fn no_test_may_fail_unnoticed() {
    let scripts = [
        "jest a; jest b",
        "jest || rm -rf tmp",
        "jest & mocha & wait",
        "[ -d a ] || exit 1; jest || true",
        "for d in a b; do jest $d; done",
        "./lax.sh",
    ];
    assert_lose(Role::Test, &scripts, "cannot fail");
    assert_lose(Role::Test, &["node t.js || true"], "runs no test tool");
    assert_lose(Role::Lint, &["eslint .; stylelint a.css"], "cannot fail");
    for sound in ["jest || exit", "if [ -n \"$CI\" ]; then jest --ci; else jest; fi"] {
        assert_eq!(verdict(Role::Test, sound), None, "{sound}");
    }
}

#[test]
fn a_run_on_what_changed_is_no_check() {
    assert_lose(Role::Test, &["jest -o", "vitest run --changed"], "checks only a part");
    let scripts = ["turbo test --affected", "lerna run test --since main", "pnpm -F '[main]' test"];
    assert_lose(Role::Test, &scripts, "covers only what changed");
}

fn workspace(root: &str, [a, b]: [Value; 2]) -> String {
    let manifest = |name: &str, scripts: Value| json!({ "name": name, "scripts": scripts, "devDependencies": { "turbo": "2", "nx": "21" } });
    format!(
        "-- pnpm-workspace.yaml --\npackages: [a, b]\n-- package.json --\n{}\n\
         -- a/package.json --\n{}\n-- b/package.json --\n{}\n",
        manifest("root", json!({ "test": root })),
        manifest("a", a),
        manifest("b", b),
    )
}

#[test]
fn a_member_that_the_root_leaves_out_follows_it() {
    for (root, a, b) in [
        ("pnpm --filter a test", "node t.js", "node t.js"),
        ("lerna run test --ignore b", "jest", "jest"),
        ("jest a", "jest", "jest"),
        ("jest", "jest", "mocha"),
    ] {
        let fixture = workspace(root, [a, b].map(|it| json!({ "test": it })));
        assert_eq!(
            lines(&fixture, Role::Test),
            ["pnpm run test", "cd b && pnpm run test"],
            "{root}"
        );
    }
    let mixed = workspace("pnpm -r test", ["jest", "node t.js"].map(|it| json!({ "test": it })));
    assert_eq!(lines(&mixed, Role::Test), ["pnpm run test"]);
}

#[test]
fn what_a_pipeline_depends_on_runs_too() {
    let scripts = json!({ "test": "jest", "tidy": "prettier --write ." });
    let tasks = json!({ "test": { "dependsOn": ["ready"] }, "ready": { "dependsOn": ["^tidy"] } });
    for (root, file, key) in [
        ("turbo test", "turbo.json", "tasks"),
        ("nx run-many -t test", "nx.json", "targetDefaults"),
    ] {
        let members = workspace(root, [scripts.clone(), scripts.clone()]);
        let fixture = format!("{members}-- {file} --\n{}", json!({ key: tasks }));
        assert_eq!(lines(&fixture, Role::Test), ["pnpm -r run test"], "{root}");
    }
}

#[test]
fn wireit_is_read_through() {
    let manifest =
        json!({ "scripts": { "test": "wireit" }, "wireit": { "test": { "command": "jest -u" } } });
    assert_eq!(
        losers(&format!("-- package.json --\n{manifest}"), Role::Test),
        ["npm run test: rewrites files (`jest -u`)"]
    );
}

const GO: &str =
    "-- go.mod --\nmodule x\n-- a/a_test.go --\n-- b/b_test.go --\n-- test/e_test.go --\n";

#[test]
fn a_runner_s_settings_can_spoil_a_sound_recipe() {
    let phony = "Makefile --\n.PHONY: test\n";
    for file in [
        "Makefile --\ntest:\n\tgo test ./...".to_owned(),
        format!("{phony}.IGNORE:\ntest:\n\tgo test ./..."),
        format!("{phony}MAKEFLAGS += -i\ntest:\n\tgo test ./..."),
        format!("{phony}.ONESHELL:\ntest:\n\tgo test ./...\n\techo done"),
        format!("{phony}test: F = -update\ntest:\n\tgo test ./... $(F)"),
        format!("{phony}F = -v\nF = -update\ntest:\n\tgo test ./... $(F)"),
        format!("{phony}test:\n\tgo test ./a/..."),
        "justfile --\ntest:\n just a b\na:\n go test ./...\nb:\n gofmt -w .".to_owned(),
        "Taskfile.yml --\ntasks: {test: {watch: true, cmds: [go test ./...]}}".to_owned(),
    ] {
        assert_eq!(lines(&format!("{GO}-- {file}"), Role::Test), ["go test ./..."], "{file}");
    }
    let sound = format!("{GO}-- {phony}.RECIPEPREFIX = >\ntest:\n> go test ./a/... ./b");
    assert_eq!(lines(&sound, Role::Test), ["make test"]);
}

#[test]
fn a_manifest_path_picks_one_crate() {
    let fixture = "-- Cargo.toml --\n[workspace]\nmembers = ['a', 'b']\n\
        -- a/Cargo.toml --\n[package]\nname = 'a'\n-- b/Cargo.toml --\n[package]\nname = 'b'\n\
        -- Makefile --\ntest:\n\tcargo test --manifest-path a/Cargo.toml";
    assert_eq!(lines(fixture, Role::Test), ["cargo test --workspace"]);
}

#[test]
fn a_member_outside_the_testpaths_is_tested_apart() {
    let project = "-- uv.lock --\n-- tests/test_a.py --\n\
        -- pyproject.toml --\n[project]\nname = 'x'\ndependencies = ['pytest']\n";
    let workspace = format!(
        "{project}[tool.uv.workspace]\nmembers = ['m']\n[tool.pytest.ini_options]\ntestpaths = ['tests']\n\
         -- m/pyproject.toml --\n[project]\nname = 'm'\n-- m/tests/test_m.py --"
    );
    assert_eq!(
        lines(&workspace, Role::Test),
        ["uv run python -m pytest", "cd m && uv run python -m pytest"]
    );
}

#[test]
fn work_that_multiplies_ends_in_a_warning() {
    let goals = format!("-- Makefile --\ntest:\n\tmvn {}", "test ".repeat(5_000));
    assert!(warnings(&goals)[0].contains("too long to follow"));
    let wide =
        format!("-- Makefile --\nA = {}\nx:\n{}", "a".repeat(10_000), "\t$(A)\n".repeat(1_000));
    assert!(warnings(&wide)[0].contains("expands to too much"));
}

#[test]
fn a_sourced_script_and_its_arguments_are_followed() {
    let scripts = [
        ". ./run.sh --fix",
        "source run.sh --fix",
        "\"$(dirname \"$0\")/run.sh\" --fix",
        "command eslint --fix .",
        "F=--fix sh -c 'eslint $F .'",
        "eslint ${F:---fix} .",
        "FIX=1 node lint.js",
    ];
    assert_lose(Role::Lint, &scripts, "rewrites files");
    assert_lose(Role::Test, &["export UPDATE_SNAPSHOTS=true; jest"], "rewrites files");
    for sound in [
        "./run.sh src",
        ". .venv/bin/activate && . ./.env && eslint .",
        "command -v prettier && eslint .",
        "NO_UPDATE_NOTIFIER=1 FIX=0 eslint .",
    ] {
        assert_eq!(verdict(Role::Lint, sound), None, "{sound}");
    }
}

#[test]
fn a_script_s_arguments_reach_the_tool_that_takes_them() {
    let fixture = |args: &str| {
        let manifest = json!({ "scripts": { "test": format!("bash -e t.sh {args}") } });
        format!("-- package.json --\n{manifest}\n-- t.sh --\nvitest \"$@\"\necho done")
    };
    assert_eq!(lines(&fixture("--run"), Role::Test), ["npm run test"]);
    assert_eq!(
        losers(&fixture("--run -u"), Role::Test),
        ["npm run test: rewrites files (`vitest --run -u`)"]
    );
}

#[test]
fn a_status_that_only_steers_the_script_is_lost() {
    let scripts =
        ["set -e; if jest; then echo good; else echo bad; fi", "concurrently -s first jest mocha"];
    assert_lose(Role::Test, &scripts, "cannot fail");
    assert_eq!(verdict(Role::Test, "concurrently -k -s first 'node server.js' mocha"), None);
}

#[test]
fn what_one_task_gives_another_counts() {
    let make = |call: &str| {
        format!(
            "Makefile --\n.PHONY: test\nG ?= -v\ntest:\n\t{call}\nx:\n\tgo test ./... $(F) $(G)"
        )
    };
    let task = |step: &str| {
        format!(
            "Taskfile.yml --\ntasks:\n test: {step}\n x: 'go test ./... {{{{.F}}}} {{{{.CLI_ARGS}}}}'"
        )
    };
    for file in [
        make("$(MAKE) x F=-update"),
        make("$(MAKE) x G=--fix"),
        make("$(MAKE) x UPDATE=1"),
        make("$(MAKE) -i x"),
        make("$(MAKE) -n x"),
        task("{deps: [{task: x, vars: {F: -update}}]}"),
        task("task x -- -update"),
        "justfile --\ntest: (x '-update')\nx *f:\n go test ./... {{f}}".to_owned(),
        "justfile --\ntest: (x '--fix')\nx f='':\n go test ./... {{f}}\n echo done".to_owned(),
        "mise.toml --\ntasks.test.depends = ['x -update']\ntasks.x = 'go test ./...'".to_owned(),
    ] {
        assert_eq!(lines(&format!("{GO}-- {file}"), Role::Test), ["go test ./..."], "{file}");
    }
    let sound = format!("{GO}-- {}", make("$(MAKE) x F=-race"));
    assert_eq!(lines(&sound, Role::Test), ["make test"]);
    let sound = format!("{GO}-- justfile --\ntest: (x '-race')\nx *f:\n go test ./... {{{{f}}}}");
    assert_eq!(lines(&sound, Role::Test), ["just test"]);
}

#[test]
fn tests_picked_by_name_are_only_a_part() {
    let with = |flags: &str| {
        let makefile = format!("-- Makefile --\n.PHONY: test\ntest:\n\tgo test {flags} ./...");
        lines(&format!("{GO}{makefile}"), Role::Test)
    };
    assert_eq!(with("-run TestParser"), ["go test ./..."]);
    for all in ["-run .", "-run=^Test", "-run $(ONLY)"] {
        assert_eq!(with(all), ["make test"], "{all}");
    }
    assert_lose(Role::Test, &["jest -t cart"], "checks only a part");
}

#[test]
fn an_nx_target_that_fixes_is_no_check() {
    let fixture = |scripts: Value, target: Value| {
        let manifest =
            json!({ "scripts": scripts, "devDependencies": { "nx": "21", "eslint": "9" } });
        format!(
            "-- package.json --\n{manifest}\n-- eslint.config.js --\n\
             -- nx.json --\n{}\n-- apps/a/project.json --\n{}",
            json!({ "targetDefaults": { "lint": {} } }),
            json!({ "targets": { "lint": target } }),
        )
    };
    for target in [json!({ "command": "eslint --fix ." }), json!({ "options": { "fix": true } })] {
        for scripts in [json!({}), json!({ "lint": "nx run-many -t lint" })] {
            let found = lines(&fixture(scripts, target.clone()), Role::Lint);
            assert_eq!(found, ["npm exec --offline --no -- eslint ."], "{target}");
        }
    }
    let sound = fixture(json!({}), json!({ "command": "eslint ." }));
    assert_eq!(lines(&sound, Role::Lint), ["npm exec --offline --no -- nx run-many -t lint"]);
}

#[test]
fn no_role_overwrites_a_developer_s_settings() {
    let scripts = ["cp .env.test .env && jest", "mv .env.example api/.env.local; jest"];
    assert_lose(Role::Test, &scripts, "overwrites your own settings");
    assert_eq!(verdict(Role::Dev, "cp .env.development .env && vite"), None);
    assert_lose(Role::Dev, &["cp .env.example .env && vite"], "overwrites");
    for sound in [
        "cp .env dist/.env; jest",
        "cp -n .env.test .env; jest",
        "[ -f .env ] || cp .env.test .env; jest",
    ] {
        assert_eq!(verdict(Role::Test, sound), None, "{sound}");
    }
}

#[test]
fn only_a_test_of_the_settings_themselves_guards_them() {
    let scripts = ["[ -f package.json ] && cp a .env; jest", "echo A=1 >.env; jest"];
    assert_lose(Role::Test, &scripts, "overwrites your own settings");
    assert_eq!(verdict(Role::Test, "echo A=1 >>.env; jest 2>&1 >log"), None);
    let guarded = "Taskfile.yml --\ntasks:\n test: {deps: [env], cmds: [go test ./...]}\n \
        env: {cmds: [cp a .env], status: [test -f .env]}";
    assert_eq!(lines(&format!("{GO}-- {guarded}"), Role::Test), ["task test --exit-code"]);
}

#[test]
fn a_flag_that_is_set_elsewhere_or_outside_ci_still_fixes() {
    let lint = |script: &str| {
        let manifest = json!({ "scripts": { "lint": "./lint.sh" } });
        let files = format!("-- lint.sh --\n{script}\neslint $F .\n-- flags.sh --\nF=--fix");
        lines(&format!("-- package.json --\n{manifest}\n{files}"), Role::Lint)
    };
    assert_eq!(lint(". ./flags.sh"), [""; 0]);
    assert_eq!(lint("F=\nif [ -z \"$CI\" ]; then F=--fix; fi"), [""; 0]);
    assert_eq!(lint("F=\nif [ \"$1\" = fix ]; then F=--fix; fi"), ["npm run lint"]);
    assert_eq!(verdict(Role::Test, "AUTO_UPDATE_SCHEMA=true jest"), None);
}

#[test]
fn a_member_whose_check_would_fix_is_still_checked() {
    let member = |lint: &str| json!({ "scripts": { "lint": lint }, "devDependencies": { "eslint": "8" }, "eslintConfig": {} });
    let fixture = format!(
        "-- pnpm-workspace.yaml --\npackages: [a, b]\n-- package.json --\n{{}}\n\
         -- a/package.json --\n{}\n-- b/package.json --\n{}",
        member("eslint ."),
        member("eslint src --fix"),
    );
    assert_eq!(
        lines(&fixture, Role::Lint),
        ["cd a && pnpm run lint", "cd b && pnpm exec eslint src"]
    );
}

#[test]
fn a_go_target_that_is_less_or_more_than_the_role_loses() {
    let with = |role: Role, recipe: &str| {
        let makefile = format!("-- Makefile --\n{role}:\n\t{recipe}");
        lines(&format!("{GO}-- .golangci.yml --\n{makefile}"), role)
    };
    for recipe in ["go vet ./...", "golangci-lint run --new-from-rev=HEAD~1"] {
        assert_eq!(with(Role::Lint, recipe), ["golangci-lint run ./..."], "{recipe}");
    }
    let release = "GOOS=linux go build . && GOOS=darwin go build .";
    assert_eq!(with(Role::Build, release), ["go build ./..."]);
    assert_eq!(with(Role::Build, "goreleaser build --snapshot"), ["go build ./..."]);
    assert_eq!(with(Role::Build, &release.replace("darwin", "js")), ["make build"]);
    assert_eq!(with(Role::Lint, "go vet ./... && ./bin/own-linter"), ["make lint"]);
    let versioned = "go build -ldflags $(shell git tag --points-at HEAD) .";
    assert_eq!(with(Role::Build, versioned), ["make build"]);
    let importing = format!("{GO}-- justfile --\nimport 'gone.just'\ntest:\n go test -race ./...");
    assert_eq!(lines(&importing, Role::Test), ["go test ./..."]);
}
