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
