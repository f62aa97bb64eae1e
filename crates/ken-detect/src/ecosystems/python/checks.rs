//! Python's part in the health checks.

use super::{conventions, launch, provision};
use crate::analysis::has_flag;
use crate::checks::{Drift, Need, Proof, Rules, Site, Work};
use crate::command::{Command, Lookup};
use crate::role::Role;
use crate::scope::Scope;

pub(super) static RULES: Rules = Rules {
    switches: &[("UV_NO_SYNC", "1"), ("PIXI_FROZEN", "true"), ("PIXI_NO_INSTALL", "true")],
    needs,
    // These build an environment when they start.
    takes_turns: |site| ["hatch", "nox", "tox"].iter().any(|it| site.mentions(it)),
    installers: &[
        ("hatch", "pipx install hatch"),
        ("pdm", "pipx install pdm"),
        ("pipenv", "pipx install pipenv"),
        ("poetry", "pipx install poetry"),
        ("uv", "pipx install uv"),
    ],
    error_statuses: &[("pytest", &[3, 4]), ("ruff check", &[2]), ("vulture", &[2])],
    errors: &[("Failed to spawn", "a program is not installed")],
    drift,
    dead_code,
    ..Rules::USUAL
};

/// Fails unless the interpreter's own environment has the program.
const HAS_PROGRAM: &str = "import shutil, sys, sysconfig; \
                           sys.exit(not shutil.which(sys.argv[1], path=sysconfig.get_path('scripts')))";

/// Every manager's `run` falls through to `PATH`, where another version of the tool may pass.
fn needs(site: &Site<'_>) -> Vec<Need> {
    let (scope, root) = (site.scope, &site.scope.workspace.root);
    let declared = site.programs().filter(|it| provision::provider(scope, it).is_some());
    let in_venv = |variables: &'static [&'static str]| {
        move |program: &str| {
            let files = [format!(".venv/bin/{program}"), format!(".venv/Scripts/{program}.exe")];
            let paths = files.map(|file| Proof::Path(root.file(&file)));
            Need::tool(
                program,
                paths.into_iter().chain(variables.iter().map(|it| Proof::Variable(it))),
            )
        }
    };
    match root.manager.name {
        "uv" if site.mentions("uv run") && !has_own_environment(site) => {
            const ELSEWHERE: &str = "UV_PROJECT_ENVIRONMENT";
            // Even without syncing, `uv run` would create it.
            let folder = [Proof::Path(root.file(".venv")), Proof::Variable(ELSEWHERE)];
            let environment = Need { is_strict: true, ..Need::dependencies(folder) };
            declared.map(in_venv(&[ELSEWHERE])).chain([environment]).collect()
        }
        "pip" if site.command.main.lookup == Lookup::Activated => {
            declared.map(in_venv(launch::virtual_environment(root).variables)).collect()
        }
        // Only the manager knows where it keeps the environment.
        manager @ ("poetry" | "pdm" | "pipenv" | "conda") if site.mentions(manager) => {
            let asked = |program: &str| {
                let words = ["python", "-c", HAS_PROGRAM, program].map(str::to_owned).to_vec();
                Need::tool(
                    program,
                    [Proof::Succeeds(launch::run(scope.files(), root, None, words))],
                )
            };
            declared.map(asked).collect()
        }
        "pixi" if site.mentions("pixi") => {
            vec![Need::dependencies([Proof::Path(root.file(".pixi/envs"))])]
        }
        _ => Vec::new(),
    }
}

/// Whether the task has uv put its tools somewhere else than in the project's environment.
fn has_own_environment(site: &Site<'_>) -> bool {
    let flags = ["--with", "--isolated", "--no-project", "--active"];
    site.uses().iter().flat_map(|run| &run.wrappers).any(|(_, args)| has_flag(args, &flags))
}

fn drift(scope: Scope<'_>) -> Vec<Work> {
    let (ask, says, mend): (_, &[&str], _) = match scope.package.manager.name {
        "uv" => ("uv lock --check", &["needs to be updated"], "uv lock"),
        "poetry" => ("poetry check --lock", &["changed significantly"], "poetry lock"),
        "pdm" => ("pdm lock --check", &["Lockfile"], "pdm lock"),
        "pipenv" => ("pipenv verify", &["out-of-date"], "pipenv lock"),
        _ => return Vec::new(),
    };
    Drift { ask, says, mend }.if_locked(scope)
}

fn dead_code(scope: Scope<'_>) -> Option<Command> {
    let provider = provision::provider(scope, "vulture")?;
    let pyproject = scope.files().toml(&scope.package.file("pyproject.toml"));
    let is_configured = pyproject.at("tool.vulture.paths").exists();
    let paths =
        if is_configured { Vec::new() } else { conventions::default_paths(scope, "vulture") };
    let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
    Some(provision::run(scope, Some(provider), scope.fitted("vulture", Role::Lint, &paths).0))
}
