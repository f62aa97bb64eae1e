use crate::project::Project;
use crate::testing::report;

const BASE: &str = r#"
-- package.json --
{ "version": "1.0.0", "workspaces": ["apps/*"], "dependencies": { "vue": "^3.0.0", "lodash": "4" } }
-- apps/web/package.json --
{ "name": "web" }
-- apps/web/src/a.js --
"#;

/// The changes from `BASE` to `now`, as `subject: before > after`.
fn changes(now: &str) -> Vec<String> {
    let (_, record) = Project::in_memory(BASE).record().unwrap().remove(0);
    let drift = Project::in_memory(&format!("{now}\n-- ken.lock --\n{record}")).drift().unwrap();
    assert_eq!([drift.before, drift.after], [BASE, now].map(|it| report(it).fingerprint));
    assert_eq!(drift.drifted, report(BASE).fingerprint != report(now).fingerprint);
    let changes = drift.changes.iter();
    changes
        .map(|it| format!("{}: {} > {}", it.subject, it.before.join(", "), it.after.join(", ")))
        .collect()
}

#[test]
fn versions_plain_libraries_and_more_files_are_no_drift() {
    let bumped =
        BASE.replace("1.0.0", "2.0.0").replace("^3.0.0", "^4.0.0").replace("lodash", "ramda");
    assert_eq!(changes(&(bumped + "-- apps/web/src/b.js --")), [""; 0]);
}

#[test]
fn each_change_is_named_with_its_before_and_after() {
    assert_eq!(changes(&BASE.replace("vue", "react")), ["frameworks: vue > react"]);
    assert_eq!(
        changes(&BASE.replace("/src/", "/lib/"))[0],
        "source folders: apps/web/src > apps/web/lib"
    );
    let member = format!("{BASE}-- apps/api/package.json --\n{{}}");
    assert_eq!(changes(&member), ["packages:  > api in apps/api (node)"]);
    let command = format!("{BASE}-- ken.yaml --\nverification: {{javascript: {{test: x}}}}");
    assert_eq!(changes(&command), ["test commands:  > x"]);
}
