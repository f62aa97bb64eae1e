//! Which manager a project uses. A build backend says nothing about that.

use super::requirement;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::Manager;
use crate::{ci, path};

const LOCK_FILES: [(&str, &str); 5] = [
    ("uv.lock", "uv"),
    ("poetry.lock", "poetry"),
    ("pdm.lock", "pdm"),
    ("pixi.lock", "pixi"),
    ("Pipfile.lock", "pipenv"),
];

const OWN_FILES: [(&str, &str); 3] =
    [("pixi.toml", "pixi"), ("Pipfile", "pipenv"), ("uv.toml", "uv")];

/// Tables of `pyproject.toml` that only the manager itself reads.
const TABLES: [(&str, &str); 8] = [
    ("tool.pixi", "pixi"),
    ("tool.poetry", "poetry"),
    ("tool.pdm.scripts", "pdm"),
    ("tool.pdm.dev-dependencies", "pdm"),
    ("tool.pdm.distribution", "pdm"),
    ("tool.uv", "uv"),
    ("tool.hatch.envs", "hatch"),
    ("envs", "hatch"),
];

pub(super) fn detect(files: &Files, manifest: &str) -> Manager {
    let dir = path::parent(manifest);
    let by_file = |&(name, manager): &(&str, &'static str), kind: &str| {
        Some(Manager::new(
            manager,
            Evidence::of(files.find(dir, &[name])?, format!("is {manager}'s {kind}")),
        ))
    };
    let pyproject = path::join(dir, "pyproject.toml");
    let tables = TABLES.iter().filter_map(|&(key, name)| {
        let file = if key == "envs" { path::join(dir, "hatch.toml") } else { pyproject.clone() };
        let table = files.toml(&file).at(key).present()?;
        Some(Manager::new(name, Evidence::at(file, table.line, format!("configures {name}"))))
    });
    let declared: Vec<Manager> =
        OWN_FILES.iter().filter_map(|it| by_file(it, "own file")).chain(tables).collect();
    let locks: Vec<Manager> = LOCK_FILES.iter().filter_map(|it| by_file(it, "lock file")).collect();
    let agreed = locks.iter().find(|lock| declared.iter().any(|it| it.name == lock.name));
    let has_project = files.toml(&pyproject)["project"].exists();
    let usable_lock = locks.iter().find(|it| has_project || it.name != "uv");
    let mut manager = agreed
        .or(usable_lock)
        .or(declared.first())
        .cloned()
        .unwrap_or_else(|| undeclared(files, manifest, has_project));

    for lock in locks {
        if lock.name == manager.name {
            manager.lock_file = Some(lock.evidence.file).filter(|file| !files.is_ignored(file));
        } else {
            let reason = format!(
                "is {}'s, but {} decides for {}",
                lock.name,
                manager.evidence.place(),
                manager.name
            );
            files.warn(lock.evidence.because(reason));
        }
    }
    manager
}

fn undeclared(files: &Files, manifest: &str, has_project: bool) -> Manager {
    let dir = path::parent(manifest);
    let in_ci = |lines: &[&'static str]| ci::most_used(files, lines);
    if let Some(file) = files.find(dir, &["environment.yml", "environment.yaml"])
        && (file == manifest || in_ci(&["conda", "mamba", "micromamba"]).is_some())
    {
        return Manager::new("conda", Evidence::of(file, "is a conda environment"));
    }
    let candidates =
        ["uv run", "uv sync", "poetry install", "pdm install", "hatch run", "hatch test"];
    // `uv run` also serves an environment that was filled from requirements files.
    let candidates = &candidates[usize::from(!requirement::files_in(files, dir).is_empty())..];
    match has_project.then(|| in_ci(candidates)).flatten() {
        Some((line, evidence)) => Manager::new(line.split(' ').next().unwrap_or(line), evidence),
        None => Manager::new("pip", Evidence::of(manifest, "names no other manager than pip")),
    }
}
