//! `R CMD`, and the lines of R that run the project's tools.

use super::description;
use crate::command::{Command, Step};
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::package::{Dependency, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

const PARSE_SOURCE: &str =
    r#"for (file in list.files("R", "[.][Rr]$", full.names = TRUE)) parse(file)"#;

pub(super) fn of(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let is_package = scope.package.version.is_some();
    match role {
        Role::Install => install(scope),
        Role::Dev => {
            let app = file(scope, &["app.R", "server.R"], "is a Shiny app")?;
            Some(rscript(scope, "shiny::runApp()", app))
        }
        Role::Build => is_package.then(|| {
            Convention::new(
                Command::of(scope.dir(), build()),
                scope.manifest("describes a package"),
            )
        }),
        Role::Test => test(scope, is_package),
        Role::Lint => {
            // lintr returns its findings, and exits 0.
            let function = if is_package { "lint_package" } else { "lint_dir" };
            let code = format!(
                "lints <- lintr::{function}(); print(lints); quit(status = length(lints) > 0)"
            );
            Some(rscript(
                scope,
                &code,
                scope.config(&[".lintr", ".lintr.R"]).or_else(|| dependency(scope, "lintr"))?,
            ))
        }
        Role::Format | Role::FormatCheck => formatter(scope, role == Role::FormatCheck, is_package),
        Role::Syntax => {
            Some(rscript(scope, PARSE_SOURCE, file(scope, &["R/*.R", "R/*.r"], "is R source")?))
        }
        Role::Typecheck | Role::Bench => None,
    }
}

fn rscript(scope: Scope<'_>, code: &str, evidence: Evidence) -> Convention {
    Convention::new(Command::new(scope.dir(), ["Rscript", "-e", code]), evidence)
}

fn file(scope: Scope<'_>, names: &[&str], reason: &str) -> Option<Evidence> {
    scope.files().find(scope.dir(), names).map(|file| Evidence::of(file, reason))
}

fn dependency(scope: Scope<'_>, name: &str) -> Option<Evidence> {
    scope.dependency(name).map(Dependency::evidence)
}

fn install(scope: Scope<'_>) -> Option<Convention> {
    if let Some(lock_file) = &scope.package.manager.lock_file {
        return Some(rscript(
            scope,
            "renv::restore()",
            Evidence::of(lock_file, "is renv's lock file"),
        ));
    }
    let code = "remotes::install_deps(dependencies = TRUE)";
    (path::name(&scope.package.manifest) == description::NAME)
        .then(|| rscript(scope, code, scope.manifest("lists the packages to install")))
}

fn build() -> Step {
    Step::new(["R", "CMD", "build", "."])
}

/// Checks the built archive, as CRAN does. The manual is left out, since it needs LaTeX.
pub(super) fn check(package: &Package) -> Option<Command> {
    let archive = format!("{}_{}.tar.gz", package.name, package.version.as_ref()?);
    let words = ["R", "CMD", "check", "--no-manual", &path::as_argument(&archive)];
    Some(Command::new(&package.dir, words).after([build()]))
}

fn test(scope: Scope<'_>, is_package: bool) -> Option<Convention> {
    if let Some(evidence) = file(scope, &["tests/testthat/test*"], "is a testthat test") {
        let code = if is_package {
            "testthat::test_local()"
        } else {
            r#"testthat::test_dir("tests/testthat")"#
        };
        return Some(rscript(scope, code, evidence));
    }
    // tinytest, RUnit and plain scripts all need the package installed, which the check does apart.
    let evidence = file(scope, &["tests/*.R", "tests/*.r"], "is run by R CMD check")?;
    Some(Convention::new(check(scope.package)?, evidence))
}

fn formatter(scope: Scope<'_>, is_check: bool, is_package: bool) -> Option<Convention> {
    if let Some(config) = scope.config(&["air.toml", ".air.toml"]) {
        let command = Command::new(scope.dir(), ["air", "format", "."]);
        return Some(Convention::new(command.args(is_check.then_some("--check")), config));
    }
    let function = if is_package { "style_pkg" } else { "style_dir" };
    let code = format!("styler::{function}({})", if is_check { r#"dry = "fail""# } else { "" });
    Some(rscript(scope, &code, dependency(scope, "styler")?))
}
