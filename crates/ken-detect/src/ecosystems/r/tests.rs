use crate::role::Role;
use crate::testing::{dependencies, lines, report};

const PACKAGE: &str = "
-- DESCRIPTION --
Package: demo
Version: 1.2.0
Description: Imports: nothing,
  really.
Depends: R (>= 4.1), methods
Imports:
    rlang (>=
      1.1.0),
    cli,
Suggests: testthat (>= 3.0.0)
Enhances: zoo
Config/Needs/website: tidyverse/tidytemplate
-- R/demo.R --
";

#[test]
fn dependency_fields_may_break_their_lines_anywhere() {
    assert_eq!(
        dependencies(PACKAGE),
        [
            "Production methods",
            "Production rlang >= 1.1.0",
            "Production cli",
            "Development testthat >= 3.0.0",
            "Development tidytemplate",
            "Optional zoo"
        ]
    );
    assert!(report(PACKAGE).warnings.is_empty());
}

#[test]
fn the_test_command_follows_the_framework() {
    let with = |file| lines(&format!("{PACKAGE}-- {file} --"), Role::Test);
    assert_eq!(with("tests/testthat/test-a.R"), ["Rscript -e 'testthat::test_local()'"]);
    assert_eq!(
        with("tests/tinytest.R"),
        ["R CMD build . && R CMD check --no-manual demo_1.2.0.tar.gz"]
    );
    assert!(lines(PACKAGE, Role::Test).is_empty());
}

#[test]
fn lintr_is_made_to_fail() {
    assert!(lines(PACKAGE, Role::Lint).is_empty());
    let configured = format!("{PACKAGE}-- .lintr --");
    assert!(lines(&configured, Role::Lint)[0].ends_with("quit(status = length(lints) > 0)'"));
}

#[test]
fn renv_marks_a_project_that_is_no_package() {
    let fixture = "-- renv.lock --\n{}\n-- app.R --";
    assert_eq!(lines(fixture, Role::Install), ["Rscript -e 'renv::restore()'"]);
    assert_eq!(lines(fixture, Role::Dev), ["Rscript -e 'shiny::runApp()'"]);
    assert!(lines(fixture, Role::Build).is_empty());
}

#[test]
fn a_description_is_rs_only_by_its_fields() {
    assert!(report("-- DESCRIPTION --\nName: signal\nDepends: octave").ecosystems.is_empty());
}

#[test]
fn a_stray_line_is_a_warning() {
    let warning = &report("-- DESCRIPTION --\nPackage: a\nTitle: One\nand two").warnings[0];
    assert!(warning.to_string().starts_with("DESCRIPTION:3: invalid DESCRIPTION"));
}
