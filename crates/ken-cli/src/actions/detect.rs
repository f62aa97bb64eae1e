//! `ken --detect`.

use std::path::Path;

use ken_detect::report::{Technology, Usage};
use ken_detect::{Project, Report};

use super::{cannot_enter, config, current_project, kept, report_page};
use crate::args::{Args, Format};
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, counted, style};

pub(super) fn show(args: &Args, path: Option<&Path>) -> Outcome {
    // In `--detect --json PATH`, the path has been taken for a task's name.
    let path = match (path, args.words.as_slice()) {
        (path, []) => path,
        (None, [word]) => Some(Path::new(word)),
        _ => return Err(Failure::usage("`--detect` takes one folder, and options go before it")),
    };
    let project = match path {
        Some(root) => {
            root.read_dir().map_err(|error| cannot_enter(root, &error))?;
            let project = kept(Project::open(root, &args.options()));
            config::check(args, project)?;
            project
        }
        None => current_project(args)?,
    };
    let report = project.report();
    if args.format() == Format::Text {
        output::warn(&report.warnings);
    }
    output::show(&report, args.format())?;
    std::mem::forget(report);
    Ok(0)
}

const LABEL: usize = 14;
const COLUMNS: usize = 80;
const VALUE: usize = COLUMNS - LABEL - 2;
/// How many commands of one role the summary shows.
const COMMANDS: usize = 2;
/// The lines that sum up the technologies, each with its categories. The rest go on a last line.
const GROUPS: [(&str, &[&str]); 6] = [
    ("frameworks", &["frontend", "backend", "mobile", "desktop", "game", "custom"]),
    ("data", &["datastore", "database", "queue"]),
    ("testing", &["testing"]),
    ("checks", &["typing", "linting"]),
    ("build tools", &["build", "build-native"]),
    ("delivery", &["ci", "cloud", "container", "infrastructure"]),
];

impl View for Report {
    fn text(&self) -> String {
        let title = format!("{}  {}\n", style::bold(&self.name), style::dim(&self.project_root));
        let stack = self.stack.iter().map(|(language, it)| {
            let leaders = [&it.framework, &it.test_framework, &it.orm, &it.router];
            (language, leaders.into_iter().flatten().cloned().collect::<Vec<_>>())
        });
        let stack = stack.filter(|(_, leaders)| !leaders.is_empty());
        let stack = stack.map(|(language, it)| ("stack", format!("{language}: {}", it.join(", "))));
        let facts = facts(self).into_iter().chain(stack);
        let facts = facts.map(|(label, value)| line(label, &value)).collect();
        let blocks = [title, facts, technologies(self), commands(self)];
        blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn markdown(&self) -> String {
        report_page::page(self, facts(self))
    }
}

fn line(label: &str, value: &str) -> String {
    format!("  {}{}\n", style::dim(style::pad(label, LABEL)), style::shorten(value, VALUE))
}

fn technologies(report: &Report) -> String {
    let group = |it: &Technology| {
        let own = GROUPS.iter().find(|(_, categories)| categories.contains(&it.category.as_str()));
        own.map_or("also", |&(label, _)| label)
    };
    let lines = GROUPS.iter().map(|&(label, _)| label).chain(["also"]).filter_map(|label| {
        let members = report.technologies.iter().filter(|it| group(it) == label);
        let names = members.map(|it| match it.usage {
            Some(Usage::Imported) => format!("{}*", it.name),
            _ => it.name.clone(),
        });
        let names: Vec<String> = names.collect();
        (!names.is_empty()).then(|| line(label, &fitted(&names)))
    });
    let is_verified = report.technologies.iter().any(|it| it.usage.is_some());
    let legend = is_verified.then(|| line("", "* imported; the others are only declared"));
    lines.chain(legend).collect()
}

/// As many of the names as fit on a line, and the number of the rest.
fn fitted(names: &[String]) -> String {
    let first = |count: usize| match names.len() - count {
        0 => names.join(", "),
        rest => format!("{} and {rest} more", names[..count].join(", ")),
    };
    let mut choices = (1..=names.len().min(VALUE)).rev().map(first);
    choices.find(|text| style::width(text) <= VALUE).unwrap_or_else(|| first(1))
}

fn commands(report: &Report) -> String {
    let mut text = String::new();
    for (role, commands) in &report.commands {
        for (index, command) in commands.iter().take(COMMANDS).enumerate() {
            let label = style::name(style::pad(if index == 0 { role.name() } else { "" }, LABEL));
            let rest = commands.len().saturating_sub(COMMANDS);
            let more = if index + 1 == COMMANDS && rest > 0 {
                style::dim(format!("  and {rest} more"))
            } else {
                String::new()
            };
            text += &format!(
                "  {label}{}{more}\n",
                style::shorten(&command.run, 2 * COLUMNS - LABEL - 16)
            );
        }
    }
    let without = report.commands.iter().filter(|(_, commands)| commands.is_empty());
    let without: Vec<&str> = without.map(|(role, _)| role.name()).collect();
    if !without.is_empty() {
        let none = format!("{}{}", style::pad("none for", LABEL), without.join(", "));
        text += &format!("  {}\n", style::dim(none));
    }
    text
}

fn facts(report: &Report) -> Vec<(&'static str, String)> {
    let ecosystems = report.ecosystems.iter().map(|name| {
        let manager =
            report.packages.iter().find(|it| it.ecosystem == *name).map(|it| it.manager.as_str());
        manager
            .filter(|it| it != name && !it.is_empty())
            .map_or_else(|| name.clone(), |it| format!("{name} ({it})"))
    });
    let ecosystems = ecosystems.collect::<Vec<_>>().join(", ");
    let monorepo = report.monorepo.as_ref().map(|it| {
        let kinds =
            [&it.kind].into_iter().chain(&it.nested).map(String::as_str).collect::<Vec<_>>();
        let size = match report.members.len() {
            0 => counted(report.packages.len(), "package"),
            members => counted(members, "member"),
        };
        format!("{}, {size}", kinds.join(" over "))
    });
    let facts = [
        ("languages", report.languages.join(", ")),
        ("ecosystems", if ecosystems.is_empty() { "none".to_owned() } else { ecosystems }),
        ("monorepo", monorepo.unwrap_or_default()),
        ("profile", report.profile.clone().unwrap_or_default()),
    ];
    facts.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}
