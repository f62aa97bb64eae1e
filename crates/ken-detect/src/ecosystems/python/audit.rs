//! Advisories from uv, pip-audit or osv-scanner: whichever sees the versions that the project has.

use std::collections::HashSet;

use serde::Deserialize;

use super::{launch, requirement};
use crate::command::Command;
use crate::package::Package;
use crate::path;
use crate::query::{self, Asked, Gap, GapKind, Output, Parsed, Partial, Query};
use crate::scope::Scope;
use crate::security::{Advisory, Finding, Supply, osv};

pub(super) fn query(scope: Scope<'_>) -> Asked<'_, Advisory> {
    let (files, package) = (scope.files(), scope.package);
    let lists = requirement::files_in(files, scope.dir());
    if !may_hide_dependencies(scope, &lists) {
        query::require_dependencies(scope)?;
    }
    let (locked, installed) = (osv::of_lock_files(scope), of_environment(scope));
    match (package.manager.name, locked) {
        ("uv", locked) if files.is_file(&package.file("uv.lock")) => {
            let audit =
                Command::new(scope.dir(), "uv audit --frozen --output-format json".split(' '));
            Ok(Query::new(audit, uv).installed_by("install the latest uv").or(locked).or(installed))
        }
        ("conda" | "pixi", _) => Err(Gap::unsupported("ken knows no auditor for conda packages")),
        (_, Some(locked)) => Ok(locked.or(installed)),
        ("pip", _) if !lists.is_empty() => {
            // A `.in` file is only the source of the pinned list beside it.
            let is_compiled = |file: &str| {
                file.strip_suffix(".in").is_some_and(|it| lists.contains(&format!("{it}.txt")))
            };
            let lists = lists.iter().filter(|file| !is_compiled(file));
            Ok(pip_audit(
                scope,
                lists.map(|it| format!("--requirement={}", path::relative(scope.dir(), it))),
            ))
        }
        ("pip" | "hatch", _)
            if files.toml(&package.file("pyproject.toml")).at("project.dependencies").exists() =>
        {
            Ok(installed.unwrap_or_else(|| pip_audit(scope, [path::ROOT.to_owned()])))
        }
        _ => installed
            .ok_or_else(|| Gap::not_installed("there is no lock file and no environment to audit")),
    }
}

/// What a build computes does not show among the dependencies, nor does one that is only an address.
fn may_hide_dependencies(scope: Scope<'_>, lists: &[String]) -> bool {
    let files = scope.files();
    let computes = |package: &Package| {
        let dynamic = files.toml(&package.file("pyproject.toml")).at("project.dynamic").items();
        files.is_file(&package.file("setup.py"))
            || dynamic.iter().filter_map(|it| it.text()).any(|it| it.ends_with("dependencies"))
    };
    let mut lines = lists.iter().filter_map(|file| files.text(file)).flat_map(str::lines);
    scope.packages().any(computes)
        || lines.any(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
}

/// The audit of what the project's own virtual environment holds.
fn of_environment(scope: Scope<'_>) -> Option<Query<'_, Advisory>> {
    let files = scope.files();
    let environment = launch::virtual_environment(scope.package).dir;
    let lib = path::join(&environment, "lib");
    let versions = files.folder(&lib).folders().map(|it| path::join(&lib, it));
    let places = versions
        .chain([path::join(&environment, "Lib")])
        .map(|it| path::join(&it, "site-packages"));
    let is_filled = |dir: &String| {
        files.folder(dir).folders().any(|it| it.ends_with(".dist-info") && !it.starts_with("pip-"))
    };
    let place = places.into_iter().find(is_filled)?;
    Some(pip_audit(scope, [format!("--path={}", path::relative(scope.dir(), &place))]))
}

fn pip_audit(scope: Scope<'_>, sources: impl IntoIterator<Item = String>) -> Query<'_, Advisory> {
    let options = "pip-audit --format json --progress-spinner off".split(' ').map(str::to_owned);
    let words: Vec<String> = options.chain(sources).collect();
    let query = |command| {
        let own: HashSet<String> =
            scope.packages().map(|it| requirement::normalise(&it.name)).collect();
        Query::partial(command, move |output| pip_audit_report(output, &own))
    };
    let on_path =
        query(Command::new(scope.dir(), &words)).installed_by("run `pipx install pip-audit`");
    match scope.package.dependency("pip-audit") {
        Some(provider) => query(launch::run(scope.files(), scope.package, Some(provider), words))
            .installed_by(query::INSTALL)
            .or(Some(on_path)),
        None => on_path,
    }
}

#[derive(Deserialize)]
struct Audited {
    name: String,
    version: Option<String>,
    skip_reason: Option<String>,
    #[serde(default)]
    vulns: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    summary: Option<String>,
    fix_versions: Vec<String>,
}

impl Entry {
    fn against(self, package: &Audited) -> Advisory {
        Advisory {
            package: package.name.clone(),
            versions: package.version.iter().cloned().collect(),
            severity: None,
            id: self.id,
            title: self.summary,
            remedy: Advisory::fixed_in(self.fix_versions),
        }
    }
}

/// pip-audit passes when it has skipped a dependency, as it does when the index refuses it.
fn pip_audit_report(output: &Output, own: &HashSet<String>) -> Result<Partial<Advisory>, Gap> {
    #[derive(Deserialize)]
    struct Report {
        dependencies: Vec<Audited>,
    }

    let mut advisories = Vec::new();
    let mut skipped = Vec::new();
    for mut package in output.json::<Report>()?.dependencies {
        advisories
            .extend(std::mem::take(&mut package.vulns).into_iter().map(|it| it.against(&package)));
        let reason =
            package.skip_reason.filter(|_| !own.contains(&requirement::normalise(&package.name)));
        skipped.extend(reason.map(|reason| (package.name, reason)));
    }
    let gap = skipped.split_first().map(|((name, reason), others)| {
        let more = (!others.is_empty()).then(|| format!(" and {} more", others.len()));
        Gap::quoting(&format!("pip-audit skipped {name}{}", more.unwrap_or_default()), reason)
    });
    Ok((output.explained_by(advisories)?, gap))
}

fn uv(output: &Output) -> Parsed<Advisory> {
    #[derive(Deserialize)]
    struct Report {
        vulnerabilities: Vec<Vulnerability>,
    }
    #[derive(Deserialize)]
    struct Vulnerability {
        dependency: Audited,
        #[serde(flatten)]
        entry: Entry,
    }

    if ["unrecognized subcommand", "unexpected argument"]
        .iter()
        .any(|it| output.stderr.contains(it))
    {
        return Err(Gap::new(GapKind::ToolMissing, "this version of uv cannot audit"));
    }
    let report: Report = output.json()?;
    output
        .explained_by(report.vulnerabilities.into_iter().map(|it| it.entry.against(&it.dependency)))
}

/// Only uv has a release age.
pub(super) fn supply(scope: Scope<'_>) -> Supply<'_> {
    let settings = |file, key| scope.files().toml(&scope.package.file(file)).at(key).exists();
    let is_set =
        settings("uv.toml", "exclude-newer") || settings("pyproject.toml", "tool.uv.exclude-newer");
    let finding = Finding::NoReleaseAge { setting: "tool.uv.exclude-newer in pyproject.toml" };
    let query = Query::settled(Ok(Vec::from_iter((!is_set).then_some(finding))));
    Supply {
        release_age: (scope.package.manager.name == "uv").then_some(Ok(query)),
        ..Supply::default()
    }
}
