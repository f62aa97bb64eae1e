//! What to run where no task fits: the tools that the project declares.

use super::requirement::{List, normalise};
use super::{install, launch};
use crate::command::Command;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::layout::is_test_file;
use crate::package::Dependency;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

/// Rows of `tools.toml` by role, best first. Each program's package has its name.
const LINTERS: &[&str] = &["ruff check", "flake8", "pylint"];
const TYPE_CHECKERS: &[&str] = &["mypy", "pyright", "basedpyright", "ty check", "pyrefly check"];
const FORMATTERS: &[&str] = &["black", "ruff format", "yapf"];

/// The packages whose programs the roles may need.
pub(super) const TOOLS: &[&str] = &[
    "pytest",
    "ruff",
    "flake8",
    "pylint",
    "mypy",
    "pyright",
    "basedpyright",
    "ty",
    "pyrefly",
    "black",
    "yapf",
    "build",
];

/// Compiles in memory, since `compileall` would write beside the source.
const PARSE: &str = concat!(
    r#"import pathlib, sys; [compile(f.read_bytes(), f, "exec") for d in sys.argv[1:] "#,
    r#"for f in pathlib.Path(d).glob("*.py" if d == "." else "**/*.py")]"#,
);

pub(super) fn of(scope: Scope<'_>, role: Role) -> Option<Convention> {
    match role {
        Role::Install => install::convention(scope),
        Role::Dev => django(scope, "runserver"),
        Role::Build => build(scope),
        Role::Test => tests(scope),
        Role::Lint => checker(scope, role, LINTERS),
        Role::Typecheck => checker(scope, role, TYPE_CHECKERS),
        Role::Format | Role::FormatCheck => checker(scope, role, FORMATTERS),
        Role::Bench => {
            let plugin = scope.dependency("pytest-benchmark")?;
            Some(Convention::new(
                run(scope, Some(plugin), ["pytest", "--benchmark-only"]),
                plugin.evidence(),
            ))
        }
        Role::Syntax => {
            let dirs = Some(scope.source_dirs("python")).filter(|dirs| !dirs.is_empty())?;
            Some(Convention::new(
                run(scope, None, ["python", "-c", PARSE]).args(dirs),
                scope.manifest("Python parses its source"),
            ))
        }
    }
}

pub(super) fn run<S: Into<String>>(
    scope: Scope<'_>,
    provider: Option<&Dependency>,
    words: impl IntoIterator<Item = S>,
) -> Command {
    // A member cannot name a group of its workspace's root.
    let provider = provider.filter(|it| path::parent(&it.file) == scope.dir());
    launch::run(scope.files(), scope.package, provider, words.into_iter().map(Into::into).collect())
}

/// The dependency that brings a tool: itself, from the list most readily installed, or a plugin of it.
pub(super) fn provider<'a>(scope: Scope<'a>, name: &str) -> Option<&'a Dependency> {
    let is_plugin = |it: &Dependency| {
        matches!(name, "pytest" | "flake8" | "pylint")
            && it.name.strip_prefix(name).is_some_and(|rest| rest.starts_with('-'))
    };
    let all =
        scope.packages().chain([&scope.workspace.root]).flat_map(|package| &package.dependencies);
    let effort = |it: &Dependency| match List::of(it) {
        List::Build => None,
        List::Tox if scope.package.manager.name != "pip" => None,
        List::File(file) if file.ends_with(".in") => None,
        List::Main | List::Group("dev") | List::Environment("default") => Some(0),
        List::Tox => Some(2),
        _ => Some(1),
    };
    let candidates = all.filter(|it| it.name == name || is_plugin(it));
    candidates
        .filter_map(|it| Some((effort(it)?, it)))
        .min_by_key(|(effort, it)| (*effort, it.name != name))
        .map(|(_, it)| it)
}

/// Why a tool counts as the project's, and the dependency that brings it if one does.
fn available<'a>(scope: Scope<'a>, name: &str) -> Option<(Option<&'a Dependency>, Evidence)> {
    if let Some(dependency) = provider(scope, name) {
        return Some((Some(dependency), dependency.evidence()));
    }
    // A pip project often names its tools only where CI installs them. `install` then adds them.
    let names_it = |arg: &String| {
        normalise(arg.split(['=', '<', '>', '~', '[']).next().unwrap_or(arg)) == name
    };
    let mut installs = scope.seen("pip install").filter(|_| scope.package.manager.name == "pip");
    let install = installs.find(|it| it.witness.is_some() && it.args().iter().any(names_it))?;
    Some((None, install.evidence.because(format!("installs {name}"))))
}

/// The tools that roles run although no manifest lists them.
pub(super) fn undeclared_tools(scope: Scope<'_>) -> impl Iterator<Item = String> {
    let is_used = move |name: &str| {
        if name == "pytest" { pytest(scope).is_some() } else { available(scope, name).is_some() }
    };
    TOOLS
        .iter()
        .filter(move |name| provider(scope, name).is_none() && is_used(name))
        .map(|&name| name.to_owned())
}

fn checker(scope: Scope<'_>, role: Role, keys: &[&'static str]) -> Option<Convention> {
    let program = |key: &'static str| key.split(' ').next().unwrap_or(key);
    let found: Vec<_> =
        keys.iter().filter_map(|&key| Some((key, available(scope, program(key))?))).collect();
    let in_use = found.iter().find(|(key, _)| scope.seen(key).next().is_some());
    let (key, (dependency, evidence)) = in_use.or(found.first())?;
    let paths = default_paths(scope, key);
    let (words, seen) =
        scope.fitted(key, role, &paths.iter().map(String::as_str).collect::<Vec<_>>());
    Some(Convention::new(run(scope, *dependency, words), evidence.clone()).citing(seen))
}

pub(super) fn default_paths(scope: Scope<'_>, key: &str) -> Vec<String> {
    let tool = &scope.files().toml(&scope.package.file("pyproject.toml"))["tool"];
    match key {
        "mypy" if ["files", "packages", "modules"].iter().any(|it| tool["mypy"][it].exists()) => {
            Vec::new()
        }
        "pyright" | "basedpyright" | "ty check" | "pyrefly check" => Vec::new(),
        // These would walk into the virtual environment.
        "flake8" | "pylint" | "vulture" | "yapf" => {
            let mut paths = scope.source_dirs("python");
            if let Some(own) = paths.iter().position(|it| it == path::ROOT) {
                let beside =
                    scope.files().folder(scope.dir()).files().filter(|it| it.ends_with(".py"));
                paths.splice(own..=own, beside.map(path::as_argument));
            }
            paths.extend((key == "yapf").then(|| "--recursive".to_owned()));
            paths
        }
        _ => vec![path::ROOT.to_owned()],
    }
}

fn test_file(scope: Scope<'_>) -> Option<String> {
    scope.find_file(|file| {
        file.ends_with(".py") && is_test_file(path::name(file)) && !file.ends_with("conftest.py")
    })
}

fn pytest_config(scope: Scope<'_>) -> Option<Evidence> {
    let file = scope.package.file("pyproject.toml");
    let table = scope.files().toml(&file).at("tool.pytest").present();
    let in_pyproject = table.map(|it| Evidence::at(&file, it.line, "configures pytest"));
    in_pyproject.or_else(|| scope.config(&["pytest.ini", "conftest.py", "tests/conftest.py"]))
}

/// The evidence that the tests are pytest's, and the dependency that brings it.
fn pytest(scope: Scope<'_>) -> Option<(Option<&Dependency>, Evidence)> {
    let written_for_it = || {
        let has_source = !scope.source_dirs("python").is_empty();
        let file = has_source.then(|| test_file(scope))??;
        let text = scope.files().head(&file, 4096)?;
        let is_pytest = text.contains("import pytest")
            || text.lines().any(|line| line.starts_with("def test_"));
        is_pytest.then(|| Evidence::of(file, "is written for pytest"))
    };
    let undeclared =
        || pytest_config(scope).or_else(written_for_it).map(|evidence| (None, evidence));
    available(scope, "pytest")
        .or_else(|| (scope.package.manager.name == "pip").then(undeclared).flatten())
}

fn tests(scope: Scope<'_>) -> Option<Convention> {
    let runs_pytest = scope.seen("pytest").next().is_some();
    let suits_django = runs_pytest
        || scope.dependency("pytest-django").is_some()
        || pytest_config(scope).is_some();
    if let Some(django) = django(scope, "test").filter(|_| !suits_django || pytest(scope).is_none())
    {
        return Some(django);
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
    if let Some((dependency, evidence)) = pytest(scope) {
        // pytest fails where it finds no test.
        file.as_ref().map(drop).or_else(|| pytest_config(scope).map(drop))?;
        // As a module it can import the project from its folder, which an application relies on.
        let as_module = !install::is_importable(scope.files(), scope.package);
        let words = if as_module { &["python", "-m", "pytest"][..] } else { &["pytest"] };
        return Some(Convention::new(run(scope, dependency, words.iter().copied()), evidence));
    }
    let file = file
        .filter(|file| scope.files().head(file, 4096).is_some_and(|it| it.contains("unittest")))?;
    // Discovery enters only folders that are packages.
    let folder = path::parent(&file);
    let start = (folder != scope.dir()
        && !scope.files().is_file(&path::join(folder, "__init__.py")))
    .then(|| ["-s".to_owned(), path::as_argument(&path::relative(scope.dir(), folder))]);
    let command = run(scope, None, ["python", "-m", "unittest", "discover"])
        .args(start.into_iter().flatten());
    Some(Convention::new(command, Evidence::of(file, "is written for unittest")))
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

/// A command of Django's `manage.py`, which finds tests only from its own folder.
fn django(scope: Scope<'_>, subcommand: &str) -> Option<Convention> {
    let mut dependencies = scope.package.dependencies.iter();
    dependencies.find(|it| it.name.starts_with("django") || it.name == "wagtail")?;
    let is_near = |file: &str| {
        path::strip(scope.dir(), file).is_some_and(|it| path::segments(it).count() <= 2)
    };
    let file =
        scope.find_file(|file| path::name(file) == "manage.py").filter(|file| is_near(file))?;
    let mut command = run(scope, None, ["python", "manage.py", subcommand]);
    path::parent(&file).clone_into(&mut command.dir);
    Some(Convention::new(command, Evidence::of(file, "runs Django's commands")))
}

fn build(scope: Scope<'_>) -> Option<Convention> {
    let package = scope.package;
    let pyproject = scope.files().toml(&package.file("pyproject.toml"));
    let opted_out = ["tool.poetry.package-mode", "tool.uv.package", "tool.pdm.distribution"];
    let backend = pyproject["build-system"]
        .present()
        .filter(|_| !opted_out.iter().any(|it| pyproject.at(it).is_false()))?;
    let command = match package.manager.name {
        "uv" => Command::new(scope.dir(), ["uv", "build"])
            .args(scope.with_members.then_some("--all-packages")),
        "poetry" if !install::poetry_can_install_itself(scope.files(), package) => return None,
        manager @ ("poetry" | "pdm" | "hatch") => Command::new(scope.dir(), [manager, "build"]),
        _ => run(scope, Some(provider(scope, "build")?), ["python", "-m", "build"]),
    };
    Some(Convention::new(
        command,
        Evidence::at(package.file("pyproject.toml"), backend.line, "names a build backend"),
    ))
}

/// A tool that is declared or merely configured.
pub(super) fn plain(scope: Scope<'_>, role: Role) -> Option<(String, Evidence)> {
    let files = scope.files();
    let tool = |line: &str, name: &str, configs: &[&str]| {
        let mentions = |manifest: &&str| {
            let sections = [format!("[tool.{name}"), format!("[{name}]"), format!("[tool:{name}]")];
            files
                .text(&scope.package.file(manifest))
                .is_some_and(|text| sections.iter().any(|it| text.contains(it)))
        };
        let section = || {
            ["pyproject.toml", "setup.cfg"]
                .iter()
                .find(|it| mentions(it))
                .and_then(|it| scope.config(&[it]))
        };
        let evidence = provider(scope, name)
            .map(Dependency::evidence)
            .or_else(|| scope.config(configs))
            .or_else(section)?;
        Some((line.to_owned(), evidence))
    };
    match role {
        Role::Test => tool("pytest", "pytest", &["test_*"]).or_else(|| {
            let folder = Some(scope.package.file("tests")).filter(|it| files.is_dir(it))?;
            Some(("pytest".to_owned(), Evidence::of(folder, "tests/ holds the tests")))
        }),
        Role::Lint => tool("ruff check .", "ruff", &["ruff.toml", ".ruff.toml"])
            .or_else(|| tool("flake8", "flake8", &[".flake8"])),
        Role::Bench => tool("pytest --benchmark-only", "pytest-benchmark", &[]),
        _ => None,
    }
}
