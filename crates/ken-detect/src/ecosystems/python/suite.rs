//! The test command: which runner, in which folders, and with which of the project's settings.

use super::provision::{self, Provision, provider};
use super::requirement::List;
use super::{conventions, packaging};
use crate::analysis::{ToolUse, positionals};
use crate::ci::{self, Witness};
use crate::command::Command;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::layout::is_test_file;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

/// The options without which the tests may not start, or would include those that cannot run.
const OPTIONS: &[&str] = &["-c", "-m", "--ds", "--settings", "--import-mode"];

/// Folders of tests that a project leaves out of its everyday run on purpose.
const SPECIAL_SUITES: &[&str] =
    &["integ", "e2e", "functional", "accept", "bench", "perf", "system", "live", "smoke"];

pub(super) fn convention(scope: Scope<'_>) -> Option<Convention> {
    let runs_pytest = scope.seen("pytest").next().is_some();
    let suits_django = runs_pytest
        || scope.dependency("pytest-django").is_some()
        || pytest_config(scope).is_some();
    let django = conventions::django(scope, "test");
    if let Some(django) = django.filter(|_| !suits_django || pytest(scope).is_none()) {
        return Some(with_settings(scope, "manage.py test", django));
    }
    let file = test_file(scope);
    let hatch_test = scope.package.manager.name == "hatch"
        && provider(scope, "pytest")
            .is_none_or(|it| List::of(it) == List::Environment("hatch-test"));
    if let Some(file) = file.as_ref().filter(|_| hatch_test) {
        return Some(Convention::new(
            Command::new(scope.dir(), ["hatch", "test"]),
            Evidence::of(file, "is a test"),
        ));
    }
    if let Some(pytest) = pytest(scope) {
        // pytest fails where it finds no test.
        file.as_ref().map(drop).or_else(|| pytest_config(scope).map(drop))?;
        // As a module it can import the project from its folder, which an application relies on.
        let as_module = !packaging::is_importable(scope.files(), scope.package);
        let words = if as_module { &["python", "-m", "pytest"][..] } else { &["pytest"] };
        let command = pytest.run(scope, words.iter().copied());
        return Some(with_settings(scope, "pytest", Convention::new(command, pytest.evidence)));
    }
    let file = file
        .filter(|file| scope.files().head(file, 4096).is_some_and(|it| it.contains("unittest")))?;
    // Discovery enters only folders that are packages.
    let folder = path::parent(&file);
    let start = (folder != scope.dir()
        && !scope.files().is_file(&path::join(folder, "__init__.py")))
    .then(|| ["-s".to_owned(), path::as_argument(&path::relative(scope.dir(), folder))]);
    let command = provision::run(scope, None, ["python", "-m", "unittest", "discover"])
        .args(start.into_iter().flatten());
    let convention = Convention::new(command, Evidence::of(file, "is written for unittest"));
    Some(with_settings(scope, "unittest", convention))
}

/// Adds the variables and options on which all the project's own runs of the tests agree: those of
/// its `test` task, or else CI's.
fn with_settings(scope: Scope<'_>, key: &'static str, convention: Convention) -> Convention {
    let mut runs: Vec<&ToolUse> = scope.in_own_task(key, Role::Test).collect();
    if runs.is_empty() {
        runs.extend(scope.seen(key).filter(|run| run.witness == Some(Witness::Ci)));
    }
    let Some(first) = runs.first().filter(|run| run.dir == convention.command.dir) else {
        return convention;
    };
    let mut command = convention.command.clone();
    for (name, value) in agreed(&runs, ci::VARIABLES, ToolUse::variable) {
        command = command.env(name, value);
    }
    for (flag, value) in agreed(&runs, OPTIONS, only_value) {
        command = command.args([flag, value]);
    }
    let evidence =
        (command != convention.command).then(|| first.evidence.because("runs the tests this way"));
    Convention { command, ..convention }.citing(evidence)
}

/// Those of `names` that all the runs give one value, with that value.
fn agreed<'a>(
    runs: &[&'a ToolUse],
    names: &[&'static str],
    value_in: fn(&'a ToolUse, &str) -> Option<&'a str>,
) -> impl Iterator<Item = (&'static str, &'a str)> {
    names.iter().filter_map(move |&name| {
        let value = value_in(runs.first()?, name).filter(|value| suits_everyone(name, value))?;
        runs.iter().all(|run| value_in(run, name) == Some(value)).then_some((name, value))
    })
}

fn only_value<'a>(run: &'a ToolUse, flag: &str) -> Option<&'a str> {
    let [value] = run.values(&[flag])[..] else { return None };
    Some(value).filter(|it| !it.contains('$'))
}

/// Whether a setting neither picks a few tests nor belongs to CI's own machine.
fn suits_everyone(name: &str, value: &str) -> bool {
    match name {
        "-m" => value.starts_with("not "),
        "--ds" | "--settings" | "DJANGO_SETTINGS_MODULE" => value.contains("test"),
        _ => !value.is_empty() && !value.starts_with('/'),
    }
}

fn is_test(file: &str) -> bool {
    file.ends_with(".py") && is_test_file(path::name(file)) && !file.ends_with("conftest.py")
}

pub(super) fn test_file(scope: Scope<'_>) -> Option<String> {
    scope.find_file(is_test)
}

pub(super) fn pytest_config(scope: Scope<'_>) -> Option<Evidence> {
    let file = scope.package.file("pyproject.toml");
    let table = scope.files().toml(&file).at("tool.pytest").present();
    let in_pyproject = table.map(|it| Evidence::at(&file, it.line, "configures pytest"));
    in_pyproject.or_else(|| scope.config(&["pytest.ini", "conftest.py", "tests/conftest.py"]))
}

/// pytest, if the tests are for it.
pub(super) fn pytest(scope: Scope<'_>) -> Option<Provision<'_>> {
    let written_for_it = || {
        let has_source = !scope.source_dirs("python").is_empty();
        let file = has_source.then(|| test_file(scope))??;
        let text = scope.files().head(&file, 4096)?;
        let is_pytest = text.contains("import pytest")
            || text.lines().any(|line| line.starts_with("def test_"));
        is_pytest.then(|| Evidence::of(file, "is written for pytest"))
    };
    let undeclared =
        || pytest_config(scope).or_else(written_for_it).map(|it| Provision::added("pytest", it));
    Provision::of(scope, "pytest")
        .or_else(|| (scope.package.manager.name == "pip").then(undeclared).flatten())
}

/// The members with tests that the root's `testpaths` leave out.
pub(super) fn members_tested_apart(scope: Scope<'_>) -> Vec<Scope<'_>> {
    let pytest = scope.files().toml(&scope.package.file("pyproject.toml")).at("tool.pytest");
    let written = pytest.at("ini_options.testpaths").texts().chain(pytest["testpaths"].texts());
    // A pattern counts as the folder before its first wildcard.
    let tops = written.flat_map(str::split_whitespace).filter_map(|it| it.split('*').next());
    let tops: Vec<String> = tops.filter_map(|it| path::resolve(scope.dir(), it)).collect();
    let is_left_out = |dir: &str| {
        !tops.is_empty()
            && !tops.iter().any(|it| path::contains(it, dir) || path::contains(dir, it))
    };
    let members = scope.packages().skip(1).map(|member| scope.only(member));
    members.filter(|it| is_left_out(it.dir()) && test_file(*it).is_some()).collect()
}

/// An everyday test that a task leaves out by naming only some of the folders beside it.
pub(super) fn missed_test(scope: Scope<'_>, tools: &[&ToolUse]) -> Option<String> {
    let mut named = Vec::new();
    for run in tools.iter().filter(|it| it.serves(Role::Test)) {
        let words = positionals(run.args(), run.tool.valued).map(|(_, word)| word);
        let paths = words.filter_map(|word| path::resolve(&run.dir, word));
        let exists = |it: &String| scope.files().is_dir(it) || scope.files().is_file(it);
        let parts: Vec<String> = paths.filter(exists).collect();
        let is_part = |dir: &String| matches!(path::name(path::parent(dir)), "tests" | "test");
        if run.tool.key != "pytest" || parts.is_empty() || !parts.iter().all(is_part) {
            return None;
        }
        named.extend(parts);
    }
    let top = path::parent(named.first()?);
    scope.find_file(|file| {
        path::strip(top, file)
            .is_some_and(|it| !SPECIAL_SUITES.iter().any(|word| it.contains(word)))
            && is_test(file)
            && !named.iter().any(|dir| path::contains(dir, file))
    })
}
