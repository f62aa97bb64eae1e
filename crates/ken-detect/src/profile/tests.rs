use super::Basis::{self, Markers, NoMarkers, Override, Readme, SourceCount, Tie};
use crate::project::Project;

/// Each of `files` is a path, with its text after a `=`.
fn project(files: &[&str]) -> Project {
    let files = files.iter().map(|file| file.split_once('=').unwrap_or((file, "")));
    Project::in_memory(
        &files.map(|(name, text)| format!("-- {name} --\n{text}\n")).collect::<String>(),
    )
}

fn selected(files: &[&str]) -> (String, Basis) {
    let selection = project(files).profile();
    (selection.profile.unwrap_or_default(), selection.basis)
}

#[test]
fn each_profile_has_its_markers() {
    let cases: &[(&[&str], &str)] = &[
        (&["pyproject.toml"], "python-package"),
        (&["setup.py"], "python-package"),
        (&["setup.cfg"], "python-package"),
        (&["package.json={}", "tsconfig.json={}"], "typescript-package"),
        (&["go.mod"], "go-module"),
        (&["DESCRIPTION=Package: a"], "r-package"),
        (&["Project.toml=name = 'A'\nuuid = '1'"], "julia-package"),
        (&["CMakeLists.txt", "src/a.cc", "src/b.c", "src/c.c"], "cpp-library"),
        (&["Makefile", "a.c", "a.h"], "c-library"),
        (&["meson.build", "a.c", "tests/a.cpp"], "c-library"),
        (&["CMakeLists.txt", "MODULE.bazel", "a.cc"], "cpp-library"),
        (&["pom.xml=<project/>", "src/main/java/A.java"], "jvm-project"),
        (&["a.ado"], "stata-project"),
        (&["a.do"], "stata-project"),
        (&["composer.json={}"], "php-project"),
        (&["Cargo.toml"], "rust-crate"),
        (&["package.json={}", "a.js"], "node-project"),
        (&["requirements.txt", "a.py"], "python-project"),
    ];
    for &(files, profile) in cases {
        assert_eq!(selected(files), (profile.to_owned(), Markers), "{files:?}");
    }
}

#[test]
fn half_a_marker_is_none() {
    let cases: &[&[&str]] = &[
        &["tsconfig.json={}"],
        &["DESCRIPTION=A tool."],
        &["Project.toml=name = 'A'"],
        &["Makefile"],
        &["all.do=redo-ifchange a"],
        &["api/go.mod", "api/a.go"],
    ];
    for files in cases {
        assert_eq!(selected(files), (String::new(), NoMarkers), "{files:?}");
    }
}

#[test]
fn source_count_decides_and_then_the_readme() {
    let with =
        |more: &[&str]| selected(&[&["go.mod", "a.go", "Cargo.toml", "src/lib.rs"], more].concat());
    assert_eq!(with(&["src/b.rs", "README.md=Go"]), ("rust-crate".into(), SourceCount));
    assert_eq!(with(&["tests/b.rs", "README.md=A Go tool"]), ("go-module".into(), Readme));
    assert_eq!(with(&["README=Rust, ready to go, go on"]), ("rust-crate".into(), Readme));
    assert_eq!(with(&["README.md=trusty"]), (String::new(), Tie));
    assert_eq!(with(&["ken.yaml=profile: go-module"]), ("go-module".into(), Override));
}

#[test]
fn a_tie_lists_the_level_candidates_in_order_and_leaves_the_report_without() {
    let project = project(&["Cargo.toml", "src/lib.rs", "go.mod", "setup.py", "a.py"]);
    let names: Vec<_> = project.profile().candidates.into_iter().map(|it| it.profile).collect();
    assert_eq!(names, ["python-package", "rust-crate"]);
    assert_eq!(project.report().profile, None);
    assert_eq!(project.profile().answered(1).profile.as_deref(), Some("rust-crate"));
}
