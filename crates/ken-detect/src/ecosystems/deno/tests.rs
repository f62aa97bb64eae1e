use crate::role::Role;
use crate::testing::{dependencies, lines, members, report, tasks};

#[test]
fn imports_are_named_by_their_registry() {
    let fixture = r#"
-- deno.json --
{ "imports": {
  "fs": "jsr:@std/fs@^1.0.1/walk", "view/": "npm:/preact@10/", "~/": "./src/",
  "$fresh/": "https://deno.land/x/fresh@1.7.3/", "signals": "https://esm.sh/*@preact/signals@1.2.2",
  "other": "https://example.com/mod.ts?token=1", "odd": 7
} }"#;
    assert_eq!(
        dependencies(fixture),
        [
            "Production jsr:@std/fs ^1.0.1",
            "Production preact 10",
            "Production deno.land/x/fresh 1.7.3",
            "Production @preact/signals 1.2.2"
        ]
    );
    let found: Vec<_> = report(fixture).technologies.into_iter().map(|it| it.name).collect();
    assert!(["fresh", "preact"].iter().all(|name| found.contains(&name.to_string())), "{found:?}");
}

#[test]
fn a_separate_import_map_counts() {
    let fixture = r#"
-- deno.jsonc --
{ "importMap": "./map.json" }
-- map.json --
{ "imports": { "zod": "npm:zod" } }"#;
    assert_eq!(dependencies(fixture), ["Production zod"]);
}

#[test]
fn a_broken_configuration_names_its_line() {
    let report = report("-- deno.json --\n{\n\"tasks\": }");
    assert_eq!(report.ecosystems, ["deno"]);
    assert_eq!((report.warnings[0].path.as_str(), report.warnings[0].line), ("deno.json", Some(2)));
}

#[test]
fn a_task_is_judged_with_its_dependencies() {
    let fixture = r#"
-- deno.json --
{ "tasks": {
  "fix": "deno fmt",
  "lint": { "command": "deno lint", "dependencies": ["fix"] },
  "unit": "deno test -R",
  "test": { "dependencies": ["unit"] },
  "build": "deno run -A npm:vite build --watch"
} }"#;
    assert_eq!(lines(fixture, Role::Lint), ["deno lint"]);
    assert_eq!(lines(fixture, Role::Test), ["deno task test"]);
    assert!(lines(fixture, Role::Build).is_empty());
}

#[test]
fn tests_get_the_permissions_that_ci_grants_and_no_others() {
    let bare = "-- deno.json --\n{}\n-- mod_test.ts --\n";
    assert_eq!(lines(bare, Role::Test), ["deno test"]);
    let ci = "-- .gitlab-ci.yml --\ntest:\n  script: deno test --allow-net --coverage=out";
    assert_eq!(lines(&format!("{bare}{ci}"), Role::Test), ["deno test --allow-net"]);
    assert!(lines("-- deno.json --\n{}\n-- latest.ts --", Role::Test).is_empty());
}

#[test]
fn a_members_own_task_runs_its_tests() {
    let fixture = r#"
-- deno.json --
{ "workspace": { "members": ["./a", "./libs/*"] } }
-- a/deno.json --
{ "tasks": { "test": "deno test -A" } }
-- libs/b/package.json --
{ "name": "b" }
-- libs/b/b.test.ts --
-- libs/notes/README.md --"#;
    assert_eq!(members(fixture), ["a", "libs/b"]);
    assert_eq!(report(fixture).ecosystems, ["deno"]);
    assert_eq!(lines(fixture, Role::Test), ["cd a && deno task test", "cd libs/b && deno test"]);
    assert_eq!(lines(fixture, Role::Lint), ["deno lint"]);
}

#[test]
fn the_lock_file_decides_who_runs_a_package_json() {
    let both = r#"
-- deno.json --
{ "name": "@demo/lib" }
-- package.json --
{ "scripts": { "test": "vitest run" }, "devDependencies": { "vitest": "3" } }
"#;
    assert_eq!(report(both).ecosystems, ["node"]);

    let with_deno = format!("{both}-- deno.lock --\n");
    assert_eq!(report(&with_deno).ecosystems, ["deno"]);
    assert_eq!(tasks(&with_deno), ["deno:test"]);
    assert_eq!(dependencies(&with_deno), ["Development vitest 3"]);
    assert_eq!(lines(&with_deno, Role::Install), ["deno install --frozen"]);

    assert_eq!(report(&format!("{with_deno}-- pnpm-lock.yaml --")).ecosystems, ["node"]);
}
