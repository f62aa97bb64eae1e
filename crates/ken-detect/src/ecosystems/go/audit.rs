//! Advisories from govulncheck.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::conventions;
use crate::query::{Output, Parsed, Query};
use crate::scope::Scope;
use crate::security::{Advisory, osv};

pub(super) fn query(scope: Scope<'_>) -> Query<'_, Advisory> {
    let is_declared = scope.package.dependency("golang.org/x/vuln/cmd/govulncheck").is_some();
    let words = ["go", "tool", "govulncheck", "-json"];
    let command = conventions::on_packages(scope, if is_declared { &words } else { &words[2..] });
    let query = Query::new(command, parse);
    query
        .installed_by("run `go install golang.org/x/vuln/cmd/govulncheck@latest`")
        .or(osv::of_lock_files(scope))
}

#[derive(Deserialize)]
struct Message {
    config: Option<IgnoredAny>,
    osv: Option<Entry>,
    finding: Option<Finding>,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    summary: Option<String>,
}

#[derive(Deserialize)]
struct Finding {
    osv: String,
    fixed_version: Option<String>,
    /// From the vulnerable symbol to the project's own code.
    trace: Vec<Frame>,
}

#[derive(Deserialize)]
struct Frame {
    module: String,
    version: Option<String>,
    function: Option<String>,
}

/// With JSON it exits 0 whatever it finds. Like its own text report, this counts an advisory only
/// if the project's code reaches a vulnerable function.
fn parse(output: &Output) -> Parsed<Advisory> {
    let messages: Vec<Message> = output.succeeded()?.json_stream()?;
    if !messages.iter().any(|message| message.config.is_some()) {
        return Err(output.failure());
    }
    let entries = messages.iter().filter_map(|message| message.osv.as_ref());
    let titles: HashMap<&str, &str> =
        entries.filter_map(|it| Some((&*it.id, it.summary.as_deref()?))).collect();
    let advisories = messages.iter().filter_map(|message| {
        let finding = message.finding.as_ref()?;
        let called = finding.trace.first().filter(|frame| frame.function.is_some())?;
        Some(Advisory {
            package: called.module.clone(),
            versions: called.version.iter().cloned().collect(),
            severity: None,
            id: finding.osv.clone(),
            title: titles.get(&*finding.osv).map(|&title| title.to_owned()),
            remedy: Advisory::fixed_in(finding.fixed_version.clone()),
        })
    });
    Ok(advisories.collect())
}
