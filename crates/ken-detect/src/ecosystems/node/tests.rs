use crate::role::Role;
use crate::testing::{dependencies, lines, members, report};

fn workspace(manager: &str, second_script: &str) -> String {
    format!(
        r#"
-- package.json --
{{"packageManager": "{manager}", "workspaces": ["a", "b"]}}
-- pnpm-workspace.yaml --
packages: [a, b]
-- a/package.json --
{{"scripts": {{"test": "jest"}}}}
-- b/package.json --
{{"scripts": {{"test": "{second_script}"}}}}
"#
    )
}

#[test]
fn one_line_covers_the_members_where_one_can() {
    for (manager, line) in [
        ("npm@11", "npm run test --workspaces --if-present"),
        ("pnpm@10", "pnpm -r run test"),
        ("yarn@1.22", "yarn workspaces run test"),
        ("yarn@4.1", "yarn workspaces foreach -At run test"),
        ("bun@1", "bun run --filter '*' test"),
    ] {
        assert_eq!(lines(&workspace(manager, "mocha"), Role::Test), [line]);
    }
}

#[test]
fn a_member_that_watches_or_has_a_placeholder_is_not_swept_in() {
    let watching = lines(&workspace("pnpm@10", "vitest"), Role::Test);
    assert_eq!(watching, ["cd a && pnpm run test", "cd b && pnpm run test --run"]);
    assert_eq!(lines(&workspace("pnpm@10", "exit 1"), Role::Test), ["cd a && pnpm run test"]);
}

#[test]
fn members_that_a_root_script_filters_out_follow_it() {
    let root = r#""scripts": {"test": "pnpm --filter a test"}, "workspaces""#;
    let fixture = workspace("pnpm@10", "mocha").replace(r#""workspaces""#, root);
    assert_eq!(lines(&fixture, Role::Test), ["pnpm run test", "cd b && pnpm run test"]);
}

#[test]
fn a_member_with_tests_but_no_script_follows_a_root_script() {
    let root =
        r#""scripts": {"test": "pnpm -r test"}, "devDependencies": {"jest": "29"}, "workspaces""#;
    let fixture =
        workspace("pnpm@10", "x").replace(r#""workspaces""#, root).replace(r#""test": "x""#, "");
    assert_eq!(
        lines(&(fixture + "-- b/a.test.js --"), Role::Test),
        ["pnpm run test", "cd b && pnpm exec jest"]
    );
}

#[test]
fn installs_are_frozen_only_with_a_committed_lock_file() {
    for (files, line) in [
        ("-- package-lock.json --", "npm ci"),
        ("-- package-lock.json --\n-- .gitignore --\n*-lock.json", "npm install"),
        ("-- yarn.lock --", "yarn install --frozen-lockfile"),
        ("-- yarn.lock --\n__metadata:", "yarn install --immutable"),
    ] {
        assert_eq!(lines(&format!("-- package.json --\n{{}}\n{files}"), Role::Install), [line]);
    }
}

#[test]
fn a_second_lock_file_costs_a_warning() {
    let report = report("-- package.json --\n{}\n-- yarn.lock --\n-- pnpm-lock.yaml --");
    assert_eq!(
        report.warnings[0].to_string(),
        "yarn.lock: is yarn's, but pnpm-lock.yaml decides for pnpm"
    );
}

#[test]
fn aliases_and_catalogs_resolve_and_addresses_are_no_versions() {
    let fixture = r#"
        -- package.json --
        {"dependencies": {"a": "npm:@b/c@^2", "react": "catalog:", "d": "git+https://u:token@example.com/d"}}
        -- pnpm-workspace.yaml --
        catalog: {react: ^19.0.0}
    "#;
    assert_eq!(
        dependencies(fixture),
        ["Production @b/c ^2", "Production react ^19.0.0", "Production d"]
    );
}

#[test]
fn lerna_lists_members_where_the_manager_does_not() {
    let fixture = "-- package.json --\n{}\n-- lerna.json --\n{}\n-- packages/a/package.json --\n{}";
    assert_eq!(members(fixture), ["packages/a"]);
    assert_eq!(report(fixture).monorepo.unwrap().kind, "lerna");
}

#[test]
fn a_tsconfig_of_references_alone_is_built_rather_than_passed_unread() {
    let fixture = r#"
        -- package.json --
        {"scripts": {"typecheck": "tsc --noEmit"}, "devDependencies": {"typescript": "5"}}
        -- tsconfig.json --
        {"files": [], "references": [{"path": "./tsconfig.app.json"}]}
    "#;
    assert_eq!(lines(fixture, Role::Typecheck), ["npm exec --offline --no -- tsc -b"]);
}

#[test]
fn components_count_as_their_packages_language() {
    let fixture = "-- package.json --\n{}\n-- tsconfig.json --\n-- src/App.vue --";
    assert_eq!(report(fixture).languages, ["typescript"]);
}

#[test]
fn the_manifest_names_the_manager_and_its_version() {
    for (field, version) in [
        (r#""packageManager": "pnpm@9.1.0+sha512.abc""#, Some("9.1.0")),
        (r#""volta": {"pnpm": "9.1.0"}"#, Some("9.1.0")),
        (r#""engines": {"pnpm": ">=9", "npm": "use-pnpm"}"#, Some(">=9")),
        (r#""scripts": {"preinstall": "npx only-allow pnpm"}"#, None),
    ] {
        let found =
            crate::testing::report(&format!("-- package.json --\n{{{field}}}")).technologies;
        assert_eq!((found[0].name.as_str(), found[0].version.as_deref()), ("pnpm", version));
    }
}

#[test]
fn a_manifest_that_only_sets_the_module_type_is_no_package() {
    let fixture = "-- package.json --\n{\"type\": \"module\"}\n-- a.js --\n\
        -- src/old/package.json --\n{\"type\": \"commonjs\"}\n-- src/old/b.js --";
    assert_eq!(lines(fixture, Role::Install), ["npm install"]);
}

fn pnpm_package(scripts: &serde_json::Value, dependencies: &[&str]) -> String {
    let dependencies: serde_json::Map<_, _> =
        dependencies.iter().map(|&name| (name.to_owned(), "1".into())).collect();
    let manifest = serde_json::json!({ "scripts": scripts, "devDependencies": dependencies });
    format!("-- pnpm-lock.yaml --\n-- eslint.config.js --\n-- package.json --\n{manifest}\n")
}

#[test]
fn every_linter_of_a_fixing_script_is_kept() {
    let lint = |script: &str, dependencies: &[&str]| {
        lines(&pnpm_package(&serde_json::json!({ "lint": script }), dependencies), Role::Lint)
    };
    assert_eq!(
        lint(
            "oxlint --fix && eslint . --fix && stylelint a.css",
            &["oxlint", "eslint", "stylelint"]
        ),
        ["pnpm exec oxlint", "pnpm exec eslint .", "pnpm exec stylelint a.css"]
    );
    assert_eq!(
        lint("vue-cli-service lint", &["@vue/cli-service", "eslint"]),
        ["pnpm exec vue-cli-service lint --no-fix"]
    );
}

#[test]
fn a_refused_test_script_still_gives_the_runner_its_settings() {
    let test = |script: &str, runner: &str| {
        let scripts = serde_json::json!({ "pretest": "eslint --fix .", "test": script });
        lines(&pnpm_package(&scripts, &[runner]), Role::Test)
    };
    assert_eq!(
        test("TZ=UTC mocha -r ts-node/register 'src/**/*.spec.ts'", "mocha"),
        ["TZ=UTC pnpm exec mocha -r ts-node/register 'src/**/*.spec.ts'"]
    );
    assert_eq!(test("vitest -u --dom", "vitest"), ["pnpm exec vitest run --dom"]);
}

#[test]
fn tests_of_the_build_s_output_are_built_first() {
    let test = |script: &str| {
        let scripts = serde_json::json!({ "build": "node build.js", "test": script });
        lines(&(pnpm_package(&scripts, &[]) + "-- .gitignore --\ndist/"), Role::Test)
    };
    assert_eq!(test("node --test dist/a.test.js"), ["pnpm run build && pnpm run test"]);
    for script in ["vitest run --exclude dist", "pnpm build && node --test dist"] {
        assert_eq!(test(script), ["pnpm run test"], "{script}");
    }
}

#[test]
fn a_type_check_leaves_no_javascript_behind() {
    let package = pnpm_package(&serde_json::json!({ "typecheck": "tsc" }), &["typescript"]);
    let with = |options: &str| {
        let config = format!("-- tsconfig.json --\n{{\"compilerOptions\": {{{options}}}}}");
        lines(&format!("{package}{config}"), Role::Typecheck)
    };
    assert_eq!(with(""), ["pnpm exec tsc --noEmit"]);
    assert_eq!(with("\"noEmit\": true"), ["pnpm run typecheck"]);
}

#[test]
fn the_prisma_client_is_generated_once() {
    let install = |name: &str| {
        let scripts = serde_json::json!({ name: "prisma generate" });
        lines(&pnpm_package(&scripts, &["prisma"]), Role::Install).split_off(1)
    };
    assert_eq!(install("db:generate"), ["pnpm exec prisma generate"]);
    assert_eq!(install("postinstall"), [""; 0]);
}

#[test]
fn a_lock_file_that_pnpm_cannot_freeze_is_not_frozen() {
    let install = |manifest: &str, format: &str| {
        let lock = format!("-- pnpm-lock.yaml --\nlockfileVersion: {format}");
        lines(&format!("-- package.json --\n{manifest}\n{lock}"), Role::Install)
    };
    assert_eq!(install("{}", "'6.0'"), ["pnpm install"]);
    assert_eq!(install("{}", "'9.0'"), ["pnpm install --frozen-lockfile"]);
    let pinned = r#"{"packageManager": "pnpm@7.33.0"}"#;
    assert_eq!(install(pinned, "5.4"), ["pnpm install --frozen-lockfile"]);
}

#[test]
fn eslint_is_told_to_read_its_old_configuration_while_it_can() {
    let lint = |version: &str| {
        let manifest = serde_json::json!({ "devDependencies": { "eslint": version } });
        lines(
            &format!("-- pnpm-lock.yaml --\n-- .eslintrc --\n-- package.json --\n{manifest}"),
            Role::Lint,
        )
    };
    assert_eq!(lint("^8.57"), ["pnpm exec eslint ."]);
    assert_eq!(lint("^9"), ["ESLINT_USE_FLAT_CONFIG=false pnpm exec eslint ."]);
    assert_eq!(lint("10.0.0"), [""; 0]);
}
