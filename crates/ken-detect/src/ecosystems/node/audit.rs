//! The audits of npm, pnpm, both yarns and bun, which have five shapes between them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::manager;
use crate::command::Command;
use crate::query::{self, Asked, Output, Parsed, Query};
use crate::scope::Scope;
use crate::security::{Advisory, Severity};

pub(super) fn query(scope: Scope<'_>) -> Asked<'_, Advisory> {
    let manager = &scope.package.manager;
    query::require_dependencies(scope)?;
    let (args, parser): (_, fn(&Output) -> _) = match manager.name {
        // Offline, npm asks no one and reports nothing.
        "npm" => ("audit --json --include=dev --no-offline", npm),
        "pnpm" => ("audit --json", pnpm),
        "bun" => ("audit --json", bun),
        _ if manager::is_yarn_classic(manager) => ("audit --json", yarn_classic),
        _ => ("npm audit --json --all --recursive --no-deprecations", yarn),
    };
    Ok(Query::new(Command::new(scope.dir(), [manager.name]).args(args.split(' ')), parser))
}

/// An advisory as the registry writes it, under the names that each manager gives its fields.
#[derive(Deserialize)]
struct Entry {
    #[serde(default, alias = "source", alias = "ID")]
    id: Value,
    #[serde(alias = "URL")]
    url: Option<String>,
    #[serde(alias = "Issue")]
    title: Option<String>,
    #[serde(alias = "Severity")]
    severity: Option<String>,
    #[serde(default, rename = "Tree Versions")]
    versions: Vec<String>,
}

impl Entry {
    fn against(self, package: &str) -> Advisory {
        let page = self.url.as_deref().and_then(|url| url.rsplit('/').next());
        let number = || self.id.as_str().map_or_else(|| self.id.to_string(), str::to_owned);
        Advisory {
            package: package.to_owned(),
            id: page.filter(|it| it.starts_with("GHSA-")).map_or_else(number, str::to_owned),
            severity: Severity::named(self.severity.as_deref()),
            versions: self.versions,
            title: self.title,
            remedy: None,
        }
    }
}

fn npm(output: &Output) -> Parsed<Advisory> {
    #[derive(Deserialize)]
    struct Report {
        vulnerabilities: BTreeMap<String, Vulnerability>,
    }
    #[derive(Deserialize)]
    struct Vulnerability {
        severity: Option<String>,
        via: Vec<Via>,
        #[serde(default, rename = "fixAvailable")]
        fix: Value,
    }
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Via {
        Dependency(String),
        Advisory(Entry),
    }

    let mut advisories = Vec::new();
    for (package, Vulnerability { severity, via, fix }) in output.json::<Report>()?.vulnerabilities
    {
        let remedy = match (fix["name"].as_str(), fix["version"].as_str()) {
            (Some(name), Some(version)) => Some(format!("update {name} to {version}")),
            _ => (fix == true).then(|| "run `npm audit fix`".to_owned()),
        };
        let advisory = |via| match via {
            Via::Advisory(entry) => entry.against(&package),
            Via::Dependency(name) => Advisory {
                package: package.clone(),
                severity: Severity::named(severity.as_deref()),
                id: format!("through {name}"),
                ..Advisory::default()
            },
        };
        advisories
            .extend(via.into_iter().map(|it| Advisory { remedy: remedy.clone(), ..advisory(it) }));
    }
    output.explained_by(advisories)
}

/// The older, fuller form of an advisory, which pnpm and yarn classic relay.
#[derive(Deserialize)]
struct FullEntry {
    module_name: String,
    patched_versions: Option<String>,
    #[serde(default)]
    findings: Vec<Value>,
    #[serde(flatten)]
    entry: Entry,
}

impl From<FullEntry> for Advisory {
    fn from(full: FullEntry) -> Self {
        let versions =
            full.findings.iter().filter_map(|it| Some(it["version"].as_str()?.to_owned()));
        Self {
            versions: versions.collect(),
            // No version is below 0.0.0, which is how the registry says that there is no fix.
            remedy: Self::fixed_in(full.patched_versions.filter(|it| it != "<0.0.0")),
            ..full.entry.against(&full.module_name)
        }
    }
}

fn pnpm(output: &Output) -> Parsed<Advisory> {
    #[derive(Deserialize)]
    struct Report {
        advisories: BTreeMap<String, FullEntry>,
    }
    output.explained_by(output.json::<Report>()?.advisories.into_values().map(Advisory::from))
}

fn bun(output: &Output) -> Parsed<Advisory> {
    let report: BTreeMap<String, Vec<Entry>> = output.json()?;
    let of = |(name, entries): (String, Vec<Entry>)| {
        entries.into_iter().map(move |it| it.against(&name))
    };
    output.explained_by(report.into_iter().flat_map(of))
}

fn yarn(output: &Output) -> Parsed<Advisory> {
    #[derive(Deserialize)]
    struct Line {
        value: String,
        children: Entry,
    }
    output.explained_by(
        output.json_stream::<Line>()?.into_iter().map(|it| it.children.against(&it.value)),
    )
}

/// Its status is a mask of severities, so only the closing summary shows that the audit ran.
fn yarn_classic(output: &Output) -> Parsed<Advisory> {
    let lines: Vec<Value> = output.json_stream()?;
    if !lines.iter().any(|line| line["type"] == "auditSummary") {
        return Err(output.failure());
    }
    let advisories = lines.iter().filter(|line| line["type"] == "auditAdvisory");
    let read = |line: &Value| FullEntry::deserialize(&line["data"]["advisory"]).map(Advisory::from);
    let advisories: Vec<_> =
        advisories.map(read).collect::<Result<_, _>>().map_err(|_| output.failure())?;
    if advisories.is_empty() {
        output.succeeded()?;
    }
    Ok(advisories)
}
