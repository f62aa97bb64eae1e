//! Deno's members and tasks, held against the real program.

use std::collections::BTreeSet;

use crate::support::Fixture;

const WORKSPACE: &str = r#"
-- deno.jsonc --
{
  "workspace": ["./core", "./addons/*"], // one of them has only a package.json
  "tasks": {
    "first": "echo first",
    "say": { "command": "echo said", "dependencies": ["first"] },
  },
}
-- core/deno.json --
{ "tasks": { "where": "pwd", "test": "deno test --allow-read" } }
-- core/core_test.ts --
Deno.test("reads", () => { Deno.readTextFileSync("deno.json"); });
-- addons/csv/package.json --
{ "name": "csv", "scripts": { "where": "pwd" } }
-- addons/notes/README.md --
"#;

#[test]
#[ignore = "needs scripts/test-live"]
fn deno_agrees_on_members_and_tasks() {
    let project = Fixture::new(WORKSPACE).env("DENO_NO_UPDATE_CHECK", "1").env("NO_COLOR", "1");
    let visited = project.run("deno", &["task", "--recursive", "where"]).ok().stdout;
    let theirs: BTreeSet<&str> =
        visited.lines().filter_map(|it| it.split("[ROOT]/").nth(1)).collect();
    let report = project.report();
    let members = report["members"].as_array().unwrap().iter();
    assert_eq!(members.map(|it| it["path"].as_str().unwrap()).collect::<BTreeSet<_>>(), theirs);
    assert_eq!(theirs.len(), 2);

    assert_eq!(project.ken(&["say", "a b", "--flag"]).ok().stdout, "first\nsaid a b --flag\n");
    assert!(project.ken(&["test"]).ok().stdout.contains("1 passed"));
    project.write("addons/csv/csv_test.ts", "Deno.test('fails', () => { throw 1; });\n");
    assert_eq!(project.ken(&["test"]).status, 1);
}
