//! What to run where no task fits: the tools that the project declares.

use std::cmp::Reverse;

use super::ini::Ini;
use super::provision::{Provision, provider, run};
use super::{install, launch, packaging, suite};
use crate::ci::{self, Hook, Witness};
use crate::command::Command;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::package::Dependency;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

/// Rows of `tools.toml` by role, best first.
const LINTERS: &[&str] = &["ruff check", "flake8", "pylint"];
const TYPE_CHECKERS: &[&str] = &["mypy", "pyright", "basedpyright", "ty check", "pyrefly check"];
const FORMATTERS: &[&str] = &["black", "ruff format", "yapf"];
const BUILD: &str = "python -m build";

/// Compiles in memory, since `compileall` would write beside the source.
const PARSE: &str = concat!(
    r#"import pathlib, sys; [compile(f.read_bytes(), f, "exec") for d in sys.argv[1:] "#,
    r#"for f in pathlib.Path(d).glob("*.py" if d == "." else "**/*.py")]"#,
);

pub(super) fn of(scope: Scope<'_>, role: Role) -> Vec<Convention> {
    let mut found: Vec<_> = own_members(scope, role).flat_map(|it| of_one(it, role)).collect();
    if found.is_empty() {
        let apart = (role == Role::Test).then(|| suite::members_tested_apart(scope));
        let scopes = [scope].into_iter().chain(apart.into_iter().flatten());
        found.extend(scopes.flat_map(|scope| of_one(scope, role)));
    }
    found
}

/// The members of a workspace whose root neither has the role's tool nor configures it. These tools
/// read only the configuration of the folder that they start in.
fn own_members(scope: Scope<'_>, role: Role) -> impl Iterator<Item = Scope<'_>> {
    let root = scope.only(scope.package);
    let is_left_to_them = scope.with_members
        && match role {
            Role::Test => {
                provider(root, "pytest").is_none()
                    && suite::pytest_config(root).is_none()
                    && suite::test_file(root).is_none()
            }
            Role::Typecheck => {
                !root.files().toml(&root.package.manifest)["project"].exists()
                    && of_one(root, role).is_empty()
            }
            _ => false,
        };
    scope.packages().skip(1).filter(move |_| is_left_to_them).map(move |it| scope.only(it))
}

fn of_one(scope: Scope<'_>, role: Role) -> Vec<Convention> {
    let convention = match role {
        Role::Install => install::convention(scope),
        Role::Dev => django(scope, "runserver"),
        Role::Build => build(scope),
        Role::Test => suite::convention(scope),
        Role::Lint | Role::Format | Role::FormatCheck if let Some(it) = hatch_fmt(scope, role) => {
            Some(it)
        }
        Role::Lint => return checkers(scope, role, LINTERS),
        Role::Typecheck => return checkers(scope, role, TYPE_CHECKERS),
        Role::Format | Role::FormatCheck => checkers(scope, role, FORMATTERS).into_iter().next(),
        Role::Bench => scope.dependency("pytest-benchmark").map(|plugin| {
            let command = run(scope, Some(plugin), ["pytest", "--benchmark-only"]);
            Convention::new(command, plugin.evidence())
        }),
        Role::Syntax => {
            Some(scope.source_dirs("python")).filter(|dirs| !dirs.is_empty()).map(|dirs| {
                let command = run(scope, None, ["python", "-c", PARSE]).args(dirs);
                Convention::new(command, scope.manifest("Python parses its source"))
            })
        }
    };
    convention.into_iter().collect()
}

/// The rows of all the tools that the roles may need.
pub(super) fn tools() -> impl Iterator<Item = &'static str> {
    [&["pytest"], LINTERS, TYPE_CHECKERS, FORMATTERS, &[BUILD]].into_iter().flatten().copied()
}

/// What the roles need although no manifest lists it.
pub(super) fn undeclared_tools(scope: Scope<'_>) -> Vec<String> {
    let provision =
        |key| if key == "pytest" { suite::pytest(scope) } else { Provision::of(scope, key) };
    let mut all: Vec<String> = Vec::new();
    for provision in tools().filter_map(provision) {
        let is_new =
            |it: &&String| !all.iter().any(|old| old.split('=').next() == it.split('=').next());
        let new: Vec<String> = provision.requirements().iter().filter(is_new).cloned().collect();
        all.extend(new);
    }
    all
}

/// The tool that the project shows most use of, and then any other that it enforces.
fn checkers(scope: Scope<'_>, role: Role, keys: &[&'static str]) -> Vec<Convention> {
    let mut found: Vec<_> =
        keys.iter().filter_map(|&key| Some((key, Provision::of(scope, key)?))).collect();
    found.sort_by_cached_key(|(key, provision)| {
        let is_run = scope.seen(key).any(|it| it.witness != Some(Witness::PreCommit));
        let is_hooked = scope.seen(key).next().is_some();
        // Two linters can both run, but of two formatters the hook's has shaped the code.
        let is_own_linter = role == Role::Lint && provision.dependency().is_some();
        Reverse((is_run, is_own_linter, is_hooked))
    });
    let wanted = found
        .into_iter()
        .enumerate()
        .filter(|(place, (key, _))| *place == 0 || scope.enforces(key, role));
    let conventions = wanted.map(|(_, (key, provision))| {
        let hook = ci::hooks(scope.files()).find(|hook| hook.line == key);
        let is_about_fixing = |it: &str| it.ends_with("-fix") || it.ends_with("-fixes");
        let options = hook.iter().flat_map(Hook::args);
        let options = options.filter(|it| scope.dir() == path::ROOT && !is_about_fixing(it));
        let paths = default_paths(scope, key);
        let args: Vec<&str> = options.chain(paths.iter().map(String::as_str)).collect();
        let (mut words, seen) = scope.fitted(key, role, &args);
        words.extend(launch::flag_to_skip_environment(scope, &words).map(str::to_owned));
        Convention::new(provision.run(scope, words), provision.evidence).citing(seen)
    });
    conventions.collect()
}

/// Hatch's own linter and formatter, where the project uses them.
fn hatch_fmt(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let run = (scope.package.manager.name == "hatch").then(|| scope.seen("hatch fmt").next())??;
    let part = if role == Role::Lint { "--linter" } else { "--formatter" };
    let command = Command::new(scope.dir(), ["hatch", "fmt", part]);
    let command = command.args(role.is_check().then_some("--check"));
    Some(Convention::new(command, run.evidence.because("runs hatch fmt")))
}

pub(super) fn default_paths(scope: Scope<'_>, key: &str) -> Vec<String> {
    let tool = &scope.files().toml(&scope.package.file("pyproject.toml"))["tool"];
    let sets_for_mypy = |setting: &str| {
        let mut files = ["mypy.ini", ".mypy.ini", "setup.cfg"].into_iter();
        let ini = |name| Ini::parse(scope.files().text(&scope.package.file(name)));
        tool["mypy"][setting].exists() || files.any(|it| !ini(it).value("mypy", setting).is_empty())
    };
    match key {
        "mypy" if ["files", "packages", "modules"].into_iter().any(sets_for_mypy) => Vec::new(),
        // Tests are seldom typed, and their `conftest.py` files clash.
        "mypy" => {
            let paths = scope.source_dirs("python");
            let is_all = paths.is_empty() || paths.iter().any(|it| it == path::ROOT);
            if is_all || sets_for_mypy("exclude") { vec![path::ROOT.to_owned()] } else { paths }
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

/// A command of Django's `manage.py`, which finds tests only from its own folder.
pub(super) fn django(scope: Scope<'_>, subcommand: &str) -> Option<Convention> {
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
        "poetry" if !packaging::poetry_can_install_itself(scope.files(), package) => return None,
        manager @ ("poetry" | "pdm" | "hatch") => Command::new(scope.dir(), [manager, "build"]),
        _ => Provision::of(scope, BUILD)?.run(scope, BUILD.split(' ')),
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
