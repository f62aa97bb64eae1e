//! Advisories from cargo-audit, and licences from Cargo itself.

use std::collections::HashSet;

use serde::Deserialize;

use crate::command::Command;
use crate::query::{self, Asked, Gap, Output, Parsed, Query};
use crate::scope::Scope;
use crate::security::{Advisory, Licensed, Supply, osv};

pub(super) fn query(scope: Scope<'_>) -> Asked<'_, Advisory> {
    require_lock_file(scope)?;
    // Started by its own name, its absence shows without reading Cargo's complaint.
    let query =
        Query::new(Command::new(scope.dir(), ["cargo-audit", "audit", "--json"]), advisories);
    Ok(query.installed_by("run `cargo install --locked cargo-audit`").or(osv::of_lock_files(scope)))
}

/// Without one, the tools would write it.
fn require_lock_file(scope: Scope<'_>) -> Result<(), Gap> {
    if scope.files().is_file(&scope.package.file("Cargo.lock")) {
        return Ok(());
    }
    query::require_dependencies(scope)?;
    Err(Gap::failed("there is no Cargo.lock").remedy("run `cargo generate-lockfile`"))
}

#[derive(Deserialize)]
struct Report {
    vulnerabilities: Vulnerabilities,
}

#[derive(Deserialize)]
struct Vulnerabilities {
    list: Vec<Vulnerability>,
}

#[derive(Deserialize)]
struct Vulnerability {
    advisory: Entry,
    package: Crate,
    versions: Versions,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    title: Option<String>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
}

#[derive(Deserialize)]
struct Versions {
    patched: Vec<String>,
}

/// The report has a CVSS vector but no severity, and ken scores none.
fn advisories(output: &Output) -> Parsed<Advisory> {
    output.explained_by(output.json::<Report>()?.vulnerabilities.list.into_iter().map(|it| {
        Advisory {
            package: it.package.name,
            versions: vec![it.package.version],
            severity: None,
            id: it.advisory.id,
            title: it.advisory.title,
            remedy: Advisory::fixed_in(it.versions.patched),
        }
    }))
}

pub(super) fn supply(scope: Scope<'_>) -> Supply<'_> {
    let tree = "cargo tree --workspace --locked --all-features --edges normal --prefix none --format {p}|{l}";
    let own: HashSet<&str> = scope.packages().map(|package| package.name.as_str()).collect();
    let query = Query::new(Command::new(scope.dir(), tree.split(' ')), move |output| {
        let crates = output.succeeded()?.stdout.lines().filter_map(|line| {
            let package = line.split(' ').next().filter(|name| !own.contains(name))?.to_owned();
            Some(Licensed {
                package,
                licence: line.rsplit_once('|')?.1.trim_end_matches(" (*)").to_owned(),
            })
        });
        Ok(crates.collect())
    });
    let licences =
        query::require_dependencies(scope).ok().map(|()| require_lock_file(scope).map(|()| query));
    Supply { licences, ..Supply::default() }
}
