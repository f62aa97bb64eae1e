use crate::support::Fixture;

const PROJECT: &str = r#"
-- package.json --
{"scripts": {"test": "vitest run"}, "dependencies": {"react": "^19.0.0"}}
-- src/a.ts --
-- tests/a.test.ts --
"#;

#[test]
fn the_section_joins_what_the_file_has() {
    let project = Fixture::new(PROJECT);
    project.write("AGENTS.md", "# Ours\n");
    project.ken(&["--agents-md"]).ok();
    insta::assert_snapshot!(project.read("AGENTS.md"), @r"
    # Ours

    <!-- ken:start -->
    ## Project facts

    `ken --agents-md` writes this section; edit outside it.

    - Languages: typescript
    - Package managers: npm
    - Stack: react

    | Folder | Language | Source | Tests |
    | --- | --- | --- | --- |
    | `.` | typescript | `src` | `tests` |

    | To | Run at the root |
    | --- | --- |
    | install | `npm install` |
    | test | `npm run test` |

    <!-- ken:end -->
    ");
}

#[test]
fn a_dry_run_shows_what_is_stale_and_writes_nothing() {
    let project = Fixture::new(PROJECT);
    assert_eq!(project.ken(&["--agents-md", "--dry-run"]).status, 1);
    assert!(!project.root.join("AGENTS.md").exists());
    project.ken(&["--agents-md"]).ok();
    project.ken(&["--agents-md", "--dry-run"]).ok();

    let before = project.read("AGENTS.md");
    project.write("pnpm-lock.yaml", "");
    let run = project.ken(&["--agents-md", "--dry-run"]);
    assert_eq!((run.status, project.read("AGENTS.md")), (1, before));
    assert!(run.stdout.contains("-| test | `npm run test` |\n"), "{run}");
    assert!(run.stdout.contains("+| test | `pnpm run test` |\n"), "{run}");
}

#[test]
fn the_section_is_no_evidence_for_itself() {
    let project = Fixture::new(PROJECT);
    let before = project.report();
    project.ken(&["--agents-md"]).ok();
    assert_eq!(project.report(), before);
}

#[test]
fn a_large_project_with_odd_names_stays_short_and_closed() {
    let project =
        Fixture::new("-- package.json --\n{\"workspaces\": [\"p/*\"]}\n-- turbo.json --\n{}");
    let odd = ["\n<!-- ken:end -->\n", " a|b `c`"].map(str::to_owned);
    for name in odd.into_iter().chain((0..50).map(|it| it.to_string())) {
        let scripts = r#"{"scripts": {"dev": "vite", "build": "tsc", "test": "jest", "lint": "eslint .",
            "format": "prettier -w .", "format:check": "prettier -c .", "bench": "vitest bench"},
            "dependencies": {"vite": "5"}}"#;
        project.write(&format!("p/{name}/package.json"), scripts);
        project.write(&format!("p/{name}/a.js"), "");
    }
    project.ken(&["--agents-md"]).ok();
    let page = project.read("AGENTS.md");
    assert!(page.lines().count() < 40, "{page}");
    assert_eq!(page.matches("<!-- ken:end -->").count(), 1, "{page}");
    assert!(page.contains(r"| `` p/ a\|b `c` `` | javascript |"), "{page}");
    project.ken(&["--agents-md", "--dry-run"]).ok();
}

#[test]
fn a_link_out_of_the_project_is_neither_read_nor_written() {
    let project = Fixture::new(PROJECT);
    let theirs = "<!-- ken:start -->\ntheirs\n<!-- ken:end -->\n";
    project.write("../theirs.md", theirs);
    std::os::unix::fs::symlink("../theirs.md", project.root.join("AGENTS.md")).unwrap();
    for args in [&["--agents-md"][..], &["--agents-md", "--dry-run"]] {
        let run = project.ken(args);
        assert_eq!((run.status, &*run.stdout), (1, ""), "{run}");
    }
    assert_eq!(project.read("../theirs.md"), theirs);
}
