//! Running a tool in the environment that really holds it.

use super::requirement::List;
use super::{conventions, install, suite};
use crate::analysis::{ToolUse, positionals};
use crate::command::{Command, Environment, Lookup, Step};
use crate::ecosystems::Offer;
use crate::files::Files;
use crate::package::{Dependency, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

/// The wrappers that put a command in the project's environment.
const RUNNERS: &[&str] = &[
    "uv run",
    "uvx",
    "uv tool run",
    "poetry run",
    "pdm run",
    "pipenv run",
    "hatch run",
    "pixi run",
    "conda run",
    "pipx run",
    "pdm",
    "pipenv",
    "hatch",
    "pixi",
];

pub(super) fn virtual_environment(package: &Package) -> Environment {
    Environment { dir: package.file(".venv"), variables: &["VIRTUAL_ENV", "CONDA_PREFIX"] }
}

/// Runs `words` in the package's environment. `provider` is the dependency that brings the tool.
pub(super) fn run(
    files: &Files,
    package: &Package,
    provider: Option<&Dependency>,
    mut words: Vec<String>,
) -> Command {
    let list = provider.map_or(List::Main, List::of);
    let manager = package.manager.name;
    let mut command = Command::new(&package.dir, [manager, "run"]);
    match (manager, list) {
        ("pip", _) => {
            let step = Step::new(words).found(Lookup::InEnvironment);
            return Command::of(&package.dir, step).within(virtual_environment(package));
        }
        ("uv", List::Group(group)) if !install::is_default_group(files, package, group) => {
            command = command.args(["--group", group]);
        }
        ("uv", List::Extra(extra)) => command = command.args(["--extra", extra]),
        ("hatch", List::Environment(name)) if name != "default" => {
            words[0] = format!("{name}:{}", words[0]);
        }
        ("pixi", List::Environment(feature)) => {
            command = command.args(
                pixi_environment(files, package, feature).into_iter().flat_map(|it| ["-e", it]),
            );
        }
        ("conda", _) => {
            command = command.args(["--no-capture-output"]).args(conda_target(files, package));
        }
        _ => {}
    }
    command.args(words)
}

/// The option that names the package's conda environment.
pub(super) fn conda_target<'a>(files: &'a Files, package: &Package) -> [&'a str; 2] {
    let name = files.yaml(&package.manager.evidence.file)["name"].text();
    name.filter(|it| !it.starts_with('-') && *it != "base")
        .map_or(["--prefix", "./.conda"], |it| ["--name", it])
}

fn pixi_environment<'a>(files: &'a Files, package: &Package, feature: &str) -> Option<&'a str> {
    let own = files.toml(&package.file("pixi.toml")).present();
    let pixi = own.unwrap_or_else(|| files.toml(&package.file("pyproject.toml")).at("tool.pixi"));
    let mut environments = pixi["environments"].entries();
    let (name, _) = environments
        .find(|(_, it)| it.texts().chain(it["features"].texts()).any(|it| it == feature))?;
    Some(name)
}

/// The flag that a run of flake8 over the whole folder needs, or it would lint `.venv` too.
pub(super) fn flag_to_skip_environment(scope: Scope<'_>, words: &[String]) -> Option<&'static str> {
    let (_, args) = words.split_first().filter(|(program, _)| *program == "flake8")?;
    if scope.package.manager.name != "pip" || args.iter().any(|it| it.contains('$')) {
        return None;
    }
    let files = scope.files();
    let paths = positionals(args, &[]).filter_map(|(_, word)| path::resolve(scope.dir(), word));
    let mut paths = paths.filter(|it| files.is_dir(it) || it.ends_with(".py")).peekable();
    let is_whole = paths.peek().is_none() || paths.any(|it| it == scope.dir());
    let configs = [".flake8", "setup.cfg", "tox.ini"].map(|it| files.text(&scope.package.file(it)));
    let says = |text: &str| {
        args.iter()
            .map(String::as_str)
            .chain(configs.into_iter().flatten())
            .any(|it| it.contains(text))
    };
    // Either flag would replace the project's own setting of that name.
    let flag = if says("extend-exclude") { "--exclude=.venv" } else { "--extend-exclude=.venv" };
    (is_whole && !says(".venv")).then_some(flag)
}

/// The script by which a task activates another environment than `.venv`, without creating it.
fn missing_environment<'a>(tools: &[&'a ToolUse]) -> Option<&'a str> {
    let creates =
        |it: &&ToolUse| matches!(it.tool.key, "python -m venv" | "virtualenv" | "uv venv");
    let activations =
        tools.iter().take_while(|it| !creates(it)).filter(|it| it.tool.key == "activate");
    activations.map(|it| it.program.as_str()).find(|it| !it.contains(".venv/") && !it.contains('$'))
}

pub(super) fn fit(scope: Scope<'_>, role: Role, offer: Offer<'_>) -> Result<Command, String> {
    let Offer { task, mut command, tools } = offer;
    let root = &scope.workspace.root;
    let manager = root.manager.name;
    if role == Role::Install {
        return install::vet(scope, tools).map(|()| command);
    }
    let words: Vec<&str> = command.main.words().collect();
    let is_isolated = words.iter().any(|it| matches!(*it, "tox" | "nox"));
    if is_isolated && !conventions::of(scope, role).is_empty() {
        return Err("builds an environment of its own, though the project's has the tool".into());
    }
    // If CI calls the task as it is, the rest is left out on purpose.
    if role == Role::Test
        && !scope.project.usage().is_run_by_ci(task)
        && let Some(file) = suite::missed_test(scope, tools)
    {
        return Err(format!("leaves out {file}"));
    }
    let mut here = tools.iter().filter(|run| run.dir == scope.dir());
    if role == Role::Lint && here.any(|run| flag_to_skip_environment(scope, &run.words).is_some()) {
        return Err("would lint `.venv` too".into());
    }
    if let Some(script) = missing_environment(tools) {
        return Err(format!("runs `{script}`, which `install` does not make"));
    }
    if is_isolated || words[0] == manager || command.environment.is_some() {
        return Ok(command);
    }
    let is_manager = |tool: &ToolUse| {
        tool.words[0] != "pip" && super::INFO.managers.contains(&tool.words[0].as_str())
    };
    let mut installs = tools.iter().filter(|it| it.serves(Role::Install));
    if let Some(foreign) = installs.find(|it| is_manager(it) && it.words[0] != manager) {
        return Err(format!("installs with another manager than {manager} (`{}`)", foreign.line()));
    }
    let mut bare = tools.iter().filter(|it| {
        !it.is_wrapped_by(RUNNERS) && !is_manager(it) && !it.program.contains(".venv/")
    });
    let Some(first) =
        bare.clone().find(|it| it.serves(role)).or(bare.next().filter(|_| manager == "pip"))
    else {
        return Ok(command);
    };
    if manager != "pip" || first.program.contains("env/bin/") {
        return Err(format!("runs `{}` outside the project's environment", first.program));
    }
    command.main.lookup = Lookup::Activated;
    Ok(command.within(virtual_environment(root)))
}
