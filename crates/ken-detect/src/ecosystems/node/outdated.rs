//! Outdated dependencies. Most managers list nothing when the registry refuses them, so each
//! parser looks for the signs of that first.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use serde_json::Value;

use super::manager;
use crate::command::Command;
use crate::path;
use crate::query::{self, Asked, Gap, Output, Parsed, Query};
use crate::scope::Scope;
use crate::updates::Update;

const NO_ANSWER: &str = "the registry did not answer for every package";

pub(super) fn query(scope: Scope<'_>) -> Asked<'_, Update> {
    let manager = &scope.package.manager;
    let ask = |args: &str| Command::new(scope.dir(), [manager.name]).args(args.split(' '));
    let everywhere = scope.with_members.then_some("--recursive");
    Ok(match manager.name {
        "npm" => {
            let args =
                "outdated --json --include=dev --no-offline --no-update-notifier --loglevel=http";
            let absent = not_installed(scope);
            let has_modules = scope.files().is_dir(&scope.package.file("node_modules"));
            Query::new(ask(args), move |output| match (npm(output)?, absent) {
                (found, Some(name)) if has_modules || found.is_empty() => Err(uninstalled(name)),
                (found, _) => Ok(found),
            })
        }
        "pnpm" => {
            let latest = ask("outdated --json").args(everywhere);
            let wanted = latest.clone().args(["--compatible"]);
            match view(scope, "name") {
                // It falls back on its cache in silence, which `view` does not.
                Some(sample) => {
                    Query::of_several([latest, wanted, sample], |[latest, wanted, sample]| {
                        pnpm(latest, wanted).and_then(|found| sample.succeeded().map(|_| found))
                    })
                }
                None => {
                    Query::of_several([latest, wanted], |[latest, wanted]| pnpm(latest, wanted))
                }
            }
        }
        "bun" => Query::new(ask("outdated --no-cache").args(everywhere).env("NO_COLOR", "1"), bun),
        _ if manager::is_yarn_classic(manager) => Query::new(ask("outdated --json"), yarn),
        _ => {
            let gap = Gap::unsupported("modern yarn cannot list outdated packages");
            return Err(gap.remedy("choose in its own list, with `yarn upgrade-interactive`"));
        }
    })
}

/// Asks the registry for one field of one of the workspace's dependencies.
pub(super) fn view(scope: Scope<'_>, field: &str) -> Option<Command> {
    let published = query::outside_dependencies(scope).filter(|it| it.version.is_some());
    // Scoped packages are the likeliest to come from another registry.
    let sample = published.min_by_key(|it| it.name.starts_with('@'))?;
    Some(Command::new(
        scope.dir(),
        [scope.package.manager.name, "view", &sample.name, field, "--json"],
    ))
}

/// A dependency that no `node_modules` holds. npm passes over most of those without a word.
fn not_installed(scope: Scope<'_>) -> Option<&str> {
    let files = scope.files();
    scope.packages().find_map(|package| {
        let manifest = files.json(&package.manifest);
        let needed =
            ["dependencies", "devDependencies"].into_iter().flat_map(|key| manifest[key].entries());
        let is_installed = |name: &str| {
            let mut places = path::ancestors(&package.dir)
                .map(|dir| path::join(dir, &format!("node_modules/{name}")));
            places.any(|place| files.is_dir(&place) || files.is_file(&place))
        };
        let is_optional = |name: &str| manifest["optionalDependencies"][name].exists();
        needed.map(|(name, _)| name).find(|name| !is_installed(name) && !is_optional(name))
    })
}

fn uninstalled(name: &str) -> Gap {
    Gap::not_installed(format!("{name} is not installed, and npm compares only what is"))
}

#[derive(Deserialize)]
struct Versions {
    current: Option<String>,
    wanted: String,
    latest: String,
}

fn npm(output: &Output) -> Parsed<Update> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Dependents {
        One(Versions),
        Several(Vec<Versions>),
    }

    let report: BTreeMap<String, Dependents> = output.json()?;
    let is_refusal =
        |line: &&str| line.starts_with("npm http fetch GET 4") || line.ends_with("(cache stale)");
    if let Some(line) = output.stderr.lines().find(is_refusal) {
        return Err(Gap::quoting(NO_ANSWER, line));
    }
    let mut updates = Vec::new();
    for (key, dependents) in output.explained_by(report)? {
        // An alias is written `alias:name@range`.
        let name = key.split(':').next().unwrap_or(&key);
        let all = match dependents {
            Dependents::One(one) => vec![one],
            Dependents::Several(all) => all,
        };
        for Versions { current, wanted, latest } in all {
            let current = current.ok_or_else(|| uninstalled(name))?;
            updates.extend(Update::new(name, &current, Some(&wanted), &latest));
        }
    }
    Ok(updates)
}

/// pnpm's own `wanted` is the locked version. What the range allows is `latest` under `--compatible`.
fn pnpm(latest: &Output, wanted: &Output) -> Parsed<Update> {
    let read = |output: &Output| {
        if let Some(line) = output
            .stdout
            .lines()
            .chain(output.stderr.lines())
            .find(|it| it.contains("ERR_PNPM_FETCH"))
        {
            return Err(Gap::quoting(NO_ANSWER, line));
        }
        let report = output.explained_by(output.json::<BTreeMap<String, Versions>>()?)?;
        let entries = report.into_iter().map(|(mut name, it)| {
            // A package that is there in two versions is keyed `name@version`.
            name.truncate(name.rfind('@').filter(|&at| at > 0).unwrap_or(name.len()));
            ((name, it.current.unwrap_or(it.wanted)), it.latest)
        });
        Ok(entries.collect::<HashMap<_, _>>())
    };
    let (latest, wanted) = (read(latest)?, read(wanted)?);
    let updates = latest.iter().filter_map(|(key @ (name, current), latest)| {
        Update::new(name, current, wanted.get(key).map(String::as_str), latest)
    });
    Ok(updates.collect())
}

fn yarn(output: &Output) -> Parsed<Update> {
    let rows =
        output.explained_by(yarn_table(output, ["Package", "Current", "Wanted", "Latest"])?)?;
    let published = rows.iter().filter(|[.., latest]| latest != "exotic");
    let update = |[name, current, wanted, latest]: &[String; 4]| {
        Update::new(name, current, Some(wanted), latest)
    };
    Ok(published.filter_map(update).collect())
}

/// The named columns of the table that yarn classic prints, if it prints one.
pub(super) fn yarn_table<const N: usize>(
    output: &Output,
    columns: [&str; N],
) -> Parsed<[String; N]> {
    #[derive(Deserialize)]
    struct Table {
        head: Vec<String>,
        body: Vec<Vec<Value>>,
    }

    let lines: Vec<Value> = output.json_stream()?;
    let Some(line) = lines.iter().find(|line| line["type"] == "table") else {
        return Ok(Vec::new());
    };
    let Table { head, body } = Table::deserialize(&line["data"]).map_err(|_| output.failure())?;
    let cell = |row: &[Value], column: &str| {
        Some(row.get(head.iter().position(|it| it == column)?)?.as_str()?.to_owned())
    };
    let row = |row: Vec<Value>| {
        columns.iter().filter_map(|it| cell(&row, it)).collect::<Vec<_>>().try_into()
    };
    body.into_iter().map(row).collect::<Result<_, _>>().map_err(|_| output.failure())
}

fn bun(output: &Output) -> Parsed<Update> {
    let mut lines = output.succeeded()?.stdout.lines().filter(|line| !line.trim().is_empty());
    if !lines.next().is_some_and(|banner| banner.starts_with("bun outdated")) {
        return Err(output.failure());
    }
    let mut updates = Vec::new();
    for line in lines.filter(|line| !line.starts_with("|-") && !line.starts_with("Note:")) {
        // A cell's first word leaves out `(dev)`, and the star of a version that is too young.
        let cells: Vec<&str> =
            line.split('|').filter_map(|cell| cell.split_whitespace().next()).collect();
        match cells[..] {
            ["Package", ..] => {}
            [name, current, wanted, latest, ..] => {
                updates.extend(Update::new(name, current, Some(wanted), latest));
            }
            _ => return Err(output.failure()),
        }
    }
    Ok(updates)
}
