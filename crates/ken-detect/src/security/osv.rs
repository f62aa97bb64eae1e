//! osv-scanner, which audits the lock files of many ecosystems.

use serde::Deserialize;

use super::{Advisory, Severity};
use crate::command::Command;
use crate::path;
use crate::query::{self, Asked, Gap, Output, Parsed, Query};
use crate::scope::Scope;

/// The status with which it says that the files list nothing.
const NO_PACKAGES: i32 = 128;

/// The audit of an ecosystem that has no auditor of its own.
pub(crate) fn audit(scope: Scope<'_>) -> Asked<'_, Advisory> {
    if let Some(query) = of_lock_files(scope) {
        return Ok(query);
    }
    let readable = scope.workspace.ecosystem.info().audited_files;
    if readable.is_empty() {
        return Err(Gap::unsupported(format!(
            "ken knows no auditor for {}",
            scope.package.manager.name
        )));
    }
    query::require_dependencies(scope)?;
    let remedy = format!("add one of these: {}", readable.join(", "));
    Err(Gap::failed("there is no lock file that osv-scanner reads").remedy(remedy))
}

/// The audit of those lock files of a workspace that osv-scanner reads, if it has any.
pub(crate) fn of_lock_files(scope: Scope<'_>) -> Option<Query<'_, Advisory>> {
    let names = scope.workspace.ecosystem.info().audited_files;
    let find = |dir| names.iter().filter_map(move |name| scope.files().find(dir, &[name]));
    let files = scope.packages().flat_map(|package| find(&package.dir));
    // What precedes a colon names the format, so an empty name keeps a colon in the path safe.
    let args: Vec<String> =
        files.map(|file| format!("--lockfile=:{}", path::relative(scope.dir(), &file))).collect();
    let command = Command::new(scope.dir(), ["osv-scanner", "scan", "source", "--format", "json"]);
    let declared = query::require_dependencies(scope);
    let parser = move |output: &Output| match output.status {
        NO_PACKAGES => declared.clone().and_then(|()| Err(output.failure())),
        _ => parse(output),
    };
    (!args.is_empty()).then(|| Query::new(command.args(args), parser))
}

#[derive(Deserialize)]
struct Report {
    results: Vec<Source>,
}

#[derive(Deserialize)]
struct Source {
    packages: Vec<Scanned>,
}

#[derive(Deserialize)]
struct Scanned {
    package: Named,
    #[serde(default)]
    vulnerabilities: Vec<Entry>,
}

#[derive(Default, Deserialize)]
struct Named {
    name: String,
    version: Option<String>,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    summary: Option<String>,
    #[serde(default)]
    affected: Vec<Affected>,
    #[serde(default)]
    database_specific: serde_json::Value,
}

#[derive(Deserialize)]
struct Affected {
    #[serde(default)]
    package: Named,
    #[serde(default)]
    ranges: Vec<Range>,
}

#[derive(Deserialize)]
struct Range {
    r#type: String,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    fixed: Option<String>,
}

fn parse(output: &Output) -> Parsed<Advisory> {
    let scanned = output.json::<Report>()?.results.into_iter().flat_map(|source| source.packages);
    output.explained_by(scanned.flat_map(|Scanned { package, vulnerabilities }| {
        vulnerabilities.into_iter().map(move |entry| advisory(&package, entry))
    }))
}

fn advisory(package: &Named, entry: Entry) -> Advisory {
    let affected = entry.affected.into_iter().filter(|it| it.package.name == package.name);
    let ranges = affected.flat_map(|it| it.ranges).filter(|range| range.r#type != "GIT");
    Advisory {
        package: package.name.clone(),
        versions: package.version.iter().cloned().collect(),
        severity: Severity::named(entry.database_specific["severity"].as_str()),
        id: entry.id,
        title: entry.summary,
        remedy: Advisory::fixed_in(ranges.flat_map(|it| it.events).filter_map(|it| it.fixed)),
    }
}
