//! `ken --detect`.

use std::path::Path;

use ken_detect::{Project, Report};

use super::{cannot_enter, config, current_project, kept};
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
/// How many commands of one role the summary shows.
const COMMANDS: usize = 2;

impl View for Report {
    fn text(&self) -> String {
        let mut text =
            format!("{}  {}\n\n", style::bold(&self.name), style::dim(&self.project_root));
        for (label, value) in facts(self).into_iter().filter(|(_, value)| !value.is_empty()) {
            text += &format!(
                "  {}{}\n",
                style::dim(style::pad(label, LABEL)),
                style::shorten(&value, COLUMNS - LABEL - 2)
            );
        }
        text.push('\n');
        for (role, commands) in &self.commands {
            for (index, command) in commands.iter().take(COMMANDS).enumerate() {
                let label =
                    style::name(style::pad(if index == 0 { role.name() } else { "" }, LABEL));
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
        let without: Vec<&str> = self
            .commands
            .iter()
            .filter(|(_, it)| it.is_empty())
            .map(|(role, _)| role.name())
            .collect();
        if !without.is_empty() {
            text += &format!(
                "  {}\n",
                style::dim(format!("{}{}", style::pad("none for", LABEL), without.join(", ")))
            );
        }
        text
    }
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
    vec![
        ("languages", report.languages.join(", ")),
        ("ecosystems", if ecosystems.is_empty() { "none".to_owned() } else { ecosystems }),
        ("monorepo", monorepo.unwrap_or_default()),
    ]
}
