//! `ken --security`: advisories, secrets, signatures, release age and licences.

use std::collections::BTreeSet;

use ken_detect::Project;
use ken_detect::query::{Answer, Outcome as Found};
use ken_detect::security::{Finding, Licence, Severity, Subject, Terms, Topic, Vulnerable};
use serde::Serialize;

use super::answers;
use crate::args::Args;
use crate::failure::Outcome;
use crate::output::{self, View, counted, style};

/// How many advisories or versions a line names. JSON has them all.
const NAMED: usize = 4;

pub(super) fn show(args: &Args, project: &Project) -> Outcome {
    let (subjects, queries): (Vec<_>, Vec<_>) =
        project.security().into_iter().map(|it| (it.subject, it.query)).unzip();
    output::warn(&project.warnings());
    if args.dry_run {
        return answers::dry_run(args, "security", &queries);
    }
    let answered = subjects.into_iter().zip(answers::ask(project, &queries));
    let sections: Vec<Section> =
        answered.map(|(subject, answer)| Section { subject, answer }).collect();
    let passed = sections.iter().all(|it| it.subject.topic.passes(&it.answer.outcome));
    output::show(&Security { passed, sections }, args.format())?;
    Ok(i32::from(!passed))
}

#[derive(Serialize)]
struct Security {
    passed: bool,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    answer: Answer<Finding>,
}

impl View for Security {
    fn text(&self) -> String {
        let sections = self.sections.iter().map(|it| answers::section(&it.heading(), &it.lines()));
        sections.chain([self.verdict() + "\n"]).collect::<Vec<_>>().join("\n")
    }
}

impl Security {
    fn verdict(&self) -> String {
        let outcomes = || self.sections.iter().map(|it| &it.answer.outcome);
        let failing = outcomes().flat_map(Found::findings).filter(|it| it.fails()).count();
        let unchecked = outcomes().filter(|it| it.is_unchecked()).count();
        let mut parts = Vec::new();
        parts.extend((failing > 0).then(|| counted(failing, "failing finding")));
        parts.extend(
            (unchecked > 0)
                .then(|| format!("{} could not be checked", counted(unchecked, "section"))),
        );
        let mut deciding = self.sections.iter().filter(|it| !it.subject.topic.only_informs());
        let verdict = match self.passed {
            false => style::bad("✗ failed"),
            true if deciding.all(|it| it.answer.outcome.gap().is_some()) => {
                style::dim("– nothing was audited or scanned")
            }
            true => style::good("✓ passed"),
        };
        format!("{verdict}  {}", parts.join(", ")).trim_end().to_owned()
    }
}

impl Section {
    /// The topic's name, and what it means to find nothing.
    fn wording(&self) -> (&'static str, &'static str) {
        match self.subject.topic {
            Topic::Dependencies => ("Dependencies", "no known vulnerabilities"),
            Topic::Secrets => ("Secrets", "none found"),
            Topic::Signatures => ("Signatures", "all verified"),
            Topic::ReleaseAge => ("Release age", "new versions are held back"),
            Topic::Licences => ("Licences", "no production dependencies"),
        }
    }

    fn heading(&self) -> String {
        let (topic, _) = self.wording();
        match self.subject.ecosystem {
            Some(ecosystem) => {
                format!("{topic} ({})", answers::workspace_name(ecosystem, &self.subject.path))
            }
            None => topic.to_owned(),
        }
    }

    fn lines(&self) -> Vec<String> {
        match &self.answer.outcome {
            Found::Clean => vec![format!("{} {}", style::good("✓"), self.wording().1)],
            Found::Gap(gap) => answers::gap_lines(gap),
            Found::Findings { findings, incomplete } => {
                let lines = answers::columns(&findings.iter().map(cells).collect::<Vec<_>>());
                let marked =
                    findings.iter().zip(lines).map(|(it, line)| format!("{} {line}", mark(it)));
                marked.chain(incomplete.iter().flat_map(answers::gap_lines)).collect()
            }
        }
    }
}

fn mark(finding: &Finding) -> String {
    match finding {
        Finding::Licence(Licence { terms: Terms::Other, .. }) => style::dim("·"),
        _ if finding.fails() => style::bad("✗"),
        _ => style::caution("!"),
    }
}

fn cells(finding: &Finding) -> [String; 3] {
    let none = String::new;
    match finding {
        Finding::Vulnerable(Vulnerable { package, versions, severity, advisories, remedies }) => {
            let ids = some_of(advisories.keys());
            [
                severity.map_or("no severity", Severity::name).to_owned(),
                format!("{package} {}", some_of(versions.iter())).trim_end().to_owned(),
                if remedies.is_empty() { ids } else { format!("{ids}: {}", joined(remedies)) },
            ]
        }
        Finding::Secret(secret) => [secret.to_string(), none(), none()],
        Finding::Signature { package, signature } => {
            [(*signature).to_owned(), package.clone(), none()]
        }
        Finding::NoReleaseAge { setting } => {
            [format!("no minimum is set: {setting} would set one"), none(), none()]
        }
        Finding::Licence(Licence { licence, terms, packages }) => {
            let names = match terms {
                Terms::Copyleft => format!("copyleft: {}", joined(packages)),
                Terms::Unknown => format!("unknown: {}", joined(packages)),
                Terms::Other => none(),
            };
            [licence.clone(), counted(packages.len(), "package"), names]
        }
    }
}

fn joined(names: &BTreeSet<String>) -> String {
    names.iter().map(String::as_str).collect::<Vec<_>>().join(", ")
}

fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = names.len().saturating_sub(NAMED);
    let named = names.take(NAMED).map(String::as_str).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{named} and {more} more") } else { named }
}
