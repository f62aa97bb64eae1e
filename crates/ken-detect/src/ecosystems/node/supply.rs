//! Signatures, release age and licences, as each manager tells them.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use serde_json::Value;

use super::{manager, outdated};
use crate::command::Command;
use crate::query::{self, Asked, Gap, Output, Parsed, Query};
use crate::scope::Scope;
use crate::security::{Finding, Licensed, Supply};

pub(super) fn of(scope: Scope<'_>) -> Supply<'_> {
    if query::require_dependencies(scope).is_err() {
        return Supply::default();
    }
    Supply {
        signatures: Some(signatures(scope)),
        release_age: Some(release_age(scope)),
        licences: Some(licences(scope)),
    }
}

fn ask(scope: Scope<'_>, args: &str) -> Command {
    Command::new(scope.dir(), [scope.package.manager.name]).args(args.split(' '))
}

fn signatures(scope: Scope<'_>) -> Asked<'_, Finding> {
    let manager = scope.package.manager.name;
    let sample =
        outdated::view(scope, "dist.signatures").filter(|_| matches!(manager, "npm" | "pnpm"));
    let sample =
        sample.ok_or_else(|| Gap::unsupported(format!("{manager} cannot verify them here")))?;
    let is_installed = scope.files().is_dir(&scope.package.file("node_modules"));
    Ok(Query::of_several(
        [ask(scope, "audit signatures --json"), sample],
        move |[audit, sample]| {
            read_signatures(audit).map_err(|gap| match gap {
                _ if sample.status == 0 && sample.stdout.trim().is_empty() => unsigned_registry(),
                _ if !is_installed && manager == "npm" => {
                    Gap::not_installed("the dependencies are not installed")
                }
                _ if gap.cause.contains("from a supported registry") => unsigned_registry(),
                gap => gap,
            })
        },
    ))
}

fn unsigned_registry() -> Gap {
    Gap::unsupported("the registry does not sign packages")
}

fn read_signatures(output: &Output) -> Parsed<Finding> {
    #[derive(Deserialize)]
    struct Report {
        audited: Option<usize>,
        invalid: Vec<Signed>,
        missing: Vec<Signed>,
    }
    #[derive(Deserialize)]
    struct Signed {
        name: String,
        version: String,
    }

    // Before it knew the subcommand, pnpm ran the usual audit.
    if output.json::<Value>()?["advisories"].is_object() {
        return Err(Gap::unsupported("this version of pnpm cannot verify them"));
    }
    let Report { audited, invalid, missing } = output.json()?;
    let findings =
        [("invalid", invalid), ("missing", missing)].into_iter().flat_map(|(signature, all)| {
            all.into_iter().map(move |it| Finding::Signature {
                package: format!("{}@{}", it.name, it.version),
                signature,
            })
        });
    let findings = output.explained_by(findings)?;
    if findings.is_empty() && audited == Some(0) { Err(unsigned_registry()) } else { Ok(findings) }
}

fn release_age(scope: Scope<'_>) -> Asked<'_, Finding> {
    let manager = &scope.package.manager;
    let unless_set = |value: Option<&str>, setting| {
        let is_set = value.is_some_and(|it| it.contains(|digit| matches!(digit, '1'..='9')));
        Ok(Vec::from_iter((!is_set).then_some(Finding::NoReleaseAge { setting })))
    };
    let (key, setting) = match manager.name {
        "npm" => ("min-release-age", "min-release-age in .npmrc"),
        "pnpm" => ("minimumReleaseAge", "minimumReleaseAge in pnpm-workspace.yaml"),
        "bun" => {
            let value = scope
                .files()
                .toml(&scope.package.file("bunfig.toml"))
                .at("install.minimumReleaseAge");
            return Ok(Query::settled(unless_set(
                value.text(),
                "install.minimumReleaseAge in bunfig.toml",
            )));
        }
        _ if manager::is_yarn_classic(manager) => {
            return Err(Gap::unsupported("yarn classic has no such setting"));
        }
        _ => ("npmMinimalAgeGate", "npmMinimalAgeGate in .yarnrc.yml"),
    };
    Ok(Query::new(ask(scope, "config get").args([key]), move |output| {
        unless_set(output.succeeded()?.stdout.lines().last(), setting)
    }))
}

fn licences(scope: Scope<'_>) -> Asked<'_, Licensed> {
    let manager = &scope.package.manager;
    let (args, parser): (_, fn(&Output) -> _) = match manager.name {
        "npm" => ("query .prod --package-lock-only", npm_licences),
        "pnpm" => ("licenses list --json --prod --recursive", grouped_licences),
        "bun" => ("pm licenses --json --prod", grouped_licences),
        _ if manager::is_yarn_classic(manager) => {
            ("licenses list --json --production --no-progress", yarn_licences)
        }
        _ => return Err(Gap::unsupported("modern yarn cannot list them")),
    };
    let own: HashSet<&str> = scope.packages().map(|package| package.name.as_str()).collect();
    Ok(Query::new(ask(scope, args), move |output| {
        let mut all = parser(output.succeeded()?)?;
        all.retain(|it| {
            !own.contains(&*it.package) && !it.package.starts_with("workspace-aggregator-")
        });
        Ok(all)
    }))
}

#[derive(Deserialize)]
struct Listed {
    name: Option<String>,
    #[serde(default)]
    location: String,
    #[serde(default)]
    license: Value,
}

fn npm_licences(output: &Output) -> Parsed<Licensed> {
    let installed =
        output.json::<Vec<Listed>>()?.into_iter().filter(|it| it.location.contains("node_modules"));
    let licensed = installed.filter_map(|Listed { name, license, .. }| {
        let licence = license.as_str().or(license["type"].as_str()).unwrap_or_default().to_owned();
        Some(Licensed { package: name?, licence })
    });
    Ok(licensed.collect())
}

fn grouped_licences(output: &Output) -> Parsed<Licensed> {
    if output.stdout.starts_with("No licenses in packages found") {
        return Ok(Vec::new());
    }
    let groups: BTreeMap<String, Vec<Listed>> = output.json()?;
    let licensed = groups.into_iter().flat_map(|(licence, all)| {
        all.into_iter()
            .filter_map(move |it| Some(Licensed { package: it.name?, licence: licence.clone() }))
    });
    Ok(licensed.collect())
}

fn yarn_licences(output: &Output) -> Parsed<Licensed> {
    let rows = outdated::yarn_table(output, ["Name", "License"])?;
    Ok(rows.into_iter().map(|[package, licence]| Licensed { package, licence }).collect())
}
