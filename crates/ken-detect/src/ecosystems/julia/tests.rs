use crate::role::Role;
use crate::testing::{dependencies, lines, report};

const PACKAGE: &str = r#"
-- Project.toml --
name = "Demo"
uuid = "1"
[deps]
Parsers = "2"
[weakdeps]
Plots = "3"
[compat]
Parsers = "1, 2"
julia = "1.10"
-- test/Project.toml --
[deps]
Demo = "1"
Test = "4"
-- test/runtests.jl --
-- src/Demo.jl --
-- docs/Project.toml --
"#;

#[test]
fn versions_come_from_compat_and_test_dependencies_from_their_own_project() {
    assert_eq!(
        dependencies(PACKAGE),
        ["Production Parsers 1, 2", "Development Test", "Optional Plots"]
    );
    assert!(report(PACKAGE).monorepo.is_none());
}

#[test]
fn only_a_package_is_tested_through_pkg() {
    assert_eq!(lines(PACKAGE, Role::Test), ["julia --project -e 'using Pkg; Pkg.test()'"]);
    let environment = "-- Project.toml --\n[deps]\n-- test/runtests.jl --";
    assert_eq!(lines(environment, Role::Test), ["julia --project test/runtests.jl"]);
}

#[test]
fn the_formatter_needs_evidence() {
    assert!(lines(PACKAGE, Role::FormatCheck).is_empty());
    let configured = format!("{PACKAGE}-- .JuliaFormatter.toml --");
    assert!(lines(&configured, Role::FormatCheck)[0].contains("overwrite = false"));
}

#[test]
fn a_broken_project_names_its_line() {
    let report = report("-- Project.toml --\nname = 'A'\n[deps");
    assert_eq!(report.ecosystems, ["julia"]);
    assert!(report.warnings[0].to_string().starts_with("Project.toml:2: invalid TOML"));
}
