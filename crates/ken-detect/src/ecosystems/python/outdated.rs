//! Outdated dependencies under uv and poetry. Both list nothing when the index refuses them, so a
//! dry run of an upgrade goes with each: it fails then, and else tells what the ranges allow.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::launch;
use super::requirement::{List, normalise};
use crate::command::Command;
use crate::package::Package;
use crate::query::{self, Asked, Gap, Output, Parsed, Query};
use crate::scope::Scope;
use crate::tree::Node;
use crate::updates::{Edit, Move, Reach, Update};

pub(super) fn query(scope: Scope<'_>) -> Asked<'_, Update> {
    let command = |line: &str| Command::new(scope.dir(), line.split(' '));
    match scope.package.manager.name {
        "uv" => {
            let direct: HashSet<&str> =
                query::outside_dependencies(scope).map(|it| &*it.name).collect();
            let tree = command("uv tree --outdated --depth 1 --frozen --all-groups --universal");
            let upgrade = command("uv lock --upgrade --dry-run");
            Ok(Query::of_several([tree, upgrade], move |[tree, upgrade]| {
                uv(tree, upgrade, &direct)
            }))
        }
        "poetry" => {
            let show = command("poetry show --outdated --top-level --format json");
            Ok(Query::of_several([show, command("poetry update --dry-run")], poetry))
        }
        _ => Err(Gap::cannot_list_updates(scope)),
    }
}

/// Reads `├── zero[extra] v0.1.0 (group: x) (latest: v0.2.0)` and `Update zero v0.1.0 -> v0.1.1`.
fn uv(tree: &Output, upgrade: &Output, direct: &HashSet<&str>) -> Parsed<Update> {
    let lines = tree.succeeded()?.stdout.lines();
    if tree.stdout.trim().is_empty() || upgrade.succeeded()?.stderr.is_empty() {
        return Err(tree.failure());
    }
    let wanted: HashMap<&str, &str> = (upgrade.stderr.lines())
        .filter_map(|line| {
            Some((line.strip_prefix("Update ")?.split(' ').next()?, line.rsplit_once(" v")?.1))
        })
        .collect();
    let updates = lines.filter_map(|line| {
        let mut words = line.trim_start_matches(|it: char| !it.is_ascii_alphanumeric()).split(' ');
        let name = words.next()?.split('[').next().filter(|name| direct.contains(name))?;
        let current = words.find_map(|word| {
            word.strip_prefix('v').filter(|it| it.starts_with(char::is_numeric))
        })?;
        let latest = line.split_once("(latest: v")?.1.split(')').next()?;
        Update::new(name, current, wanted.get(name).copied(), latest)
    });
    Ok(updates.collect())
}

fn poetry([show, upgrade]: [&Output; 2]) -> Parsed<Update> {
    #[derive(Deserialize)]
    struct Listed {
        name: String,
        version: String,
        latest_version: String,
    }

    let listed: Vec<Listed> = show.succeeded()?.json()?;
    // `- Installing beta (1.1.0)`, or `- Updating beta (1.0.0 -> 1.1.0)`.
    let operations = upgrade.succeeded()?.stdout.lines().filter_map(|line| {
        let (operation, versions) = line.trim_start().strip_prefix("- ")?.split_once(" (")?;
        Some((operation.rsplit(' ').next()?, versions.split(')').next()?.rsplit(' ').next()?))
    });
    let wanted: HashMap<&str, &str> = operations.collect();
    // A version with a space in it goes on with a commit or a path.
    let published = listed.iter().filter(|it| !it.version.contains(' '));
    let update = |it: &Listed| {
        Update::new(&it.name, &it.version, wanted.get(&*it.name).copied(), &it.latest_version)
    };
    Ok(published.filter_map(update).collect())
}

pub(super) fn edits(scope: Scope<'_>, to: Move<'_>) -> Vec<Edit> {
    let name = &to.update.name;
    match (scope.package.manager.name, to.reach) {
        ("uv", Reach::InRange) => {
            let line =
                if has_environment(scope) { "uv sync --inexact --all-packages" } else { "uv lock" };
            vec![Edit::new(
                Command::new(scope.dir(), line.split(' ')),
                format!("--upgrade-package={name}"),
            )]
        }
        (_, Reach::InRange) => {
            vec![Edit::new(Command::new(scope.dir(), ["poetry", "update"]), name)]
        }
        (_, Reach::Latest) => {
            scope.packages().flat_map(|package| raises(scope, package, to)).collect()
        }
    }
}

/// An environment follows an update, so that checks see the new versions. None is made for it.
fn has_environment(scope: Scope<'_>) -> bool {
    scope.files().is_dir(&launch::virtual_environment(scope.package).dir)
}

/// Adds the dependency again to each list that has it, with its extras and its marker.
fn raises(scope: Scope<'_>, package: &Package, to: Move<'_>) -> Vec<Edit> {
    let name = &to.update.name;
    let pyproject = scope.files().toml(&package.file("pyproject.toml"));
    let add = Command::new(&package.dir, [package.manager.name, "add"]);
    let add =
        add.args((package.manager.name == "uv" && !has_environment(scope)).then_some("--no-sync"));
    let mut edits = Vec::new();
    for (option, list) in lists(pyproject) {
        let requirements = list.texts().filter_map(|text| raised(text, to));
        // In poetry's own tables, anything but a plain range would be lost.
        let ranges = list
            .entries()
            .filter(|(key, node)| normalise(key) == *name && !node.is_map() && !node.is_list());
        let all = requirements.chain(ranges.map(|_| format!("{name}@^{}", to.version)));
        edits.extend(all.map(|it| Edit::new(add.clone().args(option.clone()), it)));
    }
    edits
}

/// Each list of dependencies, with the option that makes `add` write to it.
fn lists(pyproject: &Node) -> impl Iterator<Item = (Option<String>, &Node)> {
    let named = |key, option: &'static str| {
        pyproject
            .at(key)
            .entries()
            .map(move |(name, list)| (Some(format!("--{option}={name}")), list))
    };
    let main =
        ["project.dependencies", "tool.poetry.dependencies"].map(|key| (None, pyproject.at(key)));
    (main.into_iter().chain([(Some("--dev".to_owned()), pyproject.at("tool.uv.dev-dependencies"))]))
        .chain(named("project.optional-dependencies", "optional"))
        .chain(named("dependency-groups", "group"))
        .chain(
            named("tool.poetry.group", "group")
                .map(|(option, group)| (option, &group["dependencies"])),
        )
}

fn raised(requirement: &str, to: Move<'_>) -> Option<String> {
    let old = List::Main.requirement(requirement, "", 0).filter(|it| it.name == to.update.name)?;
    let (range, marker) = requirement.split_at(requirement.find(';').unwrap_or(requirement.len()));
    let operator = ["==", "~="].into_iter().find(|it| range.contains(it)).unwrap_or(">=");
    let extras = if old.features.is_empty() {
        String::new()
    } else {
        format!("[{}]", old.features.join(","))
    };
    (!range.contains('@')).then(|| format!("{}{extras}{operator}{}{marker}", old.name, to.version))
}
