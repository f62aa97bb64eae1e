use super::Harm::{self, Commands, Description, Everything};
use crate::project::Project;
use crate::role::Role;
use crate::testing::{lines, report};

fn mistakes(yaml: &str) -> Vec<(Harm, String)> {
    let project = Project::in_memory(&format!("-- ken.yaml --\n{yaml}"));
    assert_eq!(project.warnings().len(), project.config().mistakes.len());
    project.config().mistakes.iter().map(|it| (it.harm, it.warning.to_string())).collect()
}

#[test]
fn an_override_replaces_one_role_of_one_language() {
    let fixture = "\
-- ken.yaml --
verification:
  go:
    test: cd app && gotestsum
    type: go vet ./a
-- go.mod --
module a
-- a.go --
-- b.go --
-- core/Cargo.toml --
[package]
name = 'core'
-- core/src/lib.rs --
";
    assert_eq!(lines(fixture, Role::Test), ["cd app && gotestsum", "cd core && cargo test"]);
    assert_eq!(lines(fixture, Role::Typecheck)[0], "go vet ./a");
    assert_eq!(lines(fixture, Role::Build)[0], "go build ./...");
}

#[test]
fn ignored_paths_add_nothing() {
    let fixture = "-- ken.yaml --\nignore: [old/]\n-- old/go.mod --\nmodule a\n-- old/a.go --";
    assert_eq!(report(fixture).ecosystems, [""; 0]);
}

#[test]
fn lists_keep_their_lines() {
    let yaml =
        "-- ken.yaml --\nclean: tmp\nskip: [docs]\nworkflows:\n  quick:\n    - lint\n    - test";
    let project = Project::in_memory(yaml);
    let config = project.config();
    let words = config.clean.iter().chain(&config.skip).chain(&config.workflows[0].steps);
    let words: Vec<_> = words.map(|it| (it.text.as_str(), it.evidence.line.unwrap())).collect();
    assert_eq!(words, [("tmp", 1), ("docs", 2), ("lint", 5), ("test", 6)]);
}

#[test]
fn empty_files_and_blocks_are_no_mistake() {
    for yaml in ["", "# nothing\n", "schema_version: 2\nverification:\ntasks:\n  a:\nskip: []"] {
        assert_eq!(mistakes(yaml), []);
    }
}

#[test]
#[rustfmt::skip]
fn each_mistake_names_its_line_and_cause() {
    let cases = [
        ("\nverfication: {}", Commands, "2: unknown key `verfication`; the nearest valid one is `verification`"),
        ("verification:\n  pyton: {}", Commands, "2: unknown language `pyton`; the nearest valid one is `python`"),
        ("verification:\n  go:\n    tests: a", Commands, "3: unknown role `tests`; the nearest valid one is `test`"),
        ("verification:\n  go:\n    test: [a, b]", Commands, "3: `test` needs text here"),
        ("verification:\n  go:\n    test:", Commands, "3: `test` needs text here"),
        ("verification:\n  go: go test", Commands, "2: `go` must be a map of keys and values"),
        ("verification:\n  go: {type: a, typecheck: b}", Commands, "2: `type` means `typecheck`, which is set as well"),
        ("skip: docs\nskip: test", Commands, "2: `skip` is set twice"),
        ("tasks:\n  a: {confirm: yes}", Commands, "2: `confirm` must be true or false"),
        ("tasks:\n  a: {favorite: 1}", Description, "2: `favorite` must be true or false"),
        ("workflows:\n  quick: []", Commands, "2: the workflow `quick` has no steps"),
        ("detection:\n  rules:\n    go:\n      a: {priority: 1}", Description, "4: `a` needs `signals`, a list of dependencies"),
        ("profile: rust", Description, "1: unknown profile `rust`; the nearest valid one is `rust-crate`"),
        ("schema_version: 1", Commands, "1: `schema_version` must be 2"),
        ("schema_version: 3\nnovel: 1", Everything, "1: schema_version 3 needs a newer ken; this one reads version 2"),
    ];
    for (yaml, harm, message) in cases {
        assert_eq!(mistakes(yaml), [(harm, format!("ken.yaml:{message}"))]);
    }
    let broken = mistakes("a:\n\tb: c");
    assert!(matches!(&broken[..], [(Commands, it)] if it.contains("invalid YAML: tab")), "{broken:?}");
}

#[test]
fn the_template_is_valid_with_and_without_its_examples() {
    let uncommented = super::TEMPLATE.lines().map(|line| match line.strip_prefix('#') {
        Some(example) if !example.starts_with(' ') || example.starts_with("  ") => example,
        _ => line,
    });
    let uncommented = uncommented.collect::<Vec<_>>().join("\n");
    assert!(uncommented.contains("\nworkflows:\n  quick"));
    assert_eq!([mistakes(super::TEMPLATE), mistakes(&uncommented)], [[], []]);
}
