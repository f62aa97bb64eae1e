//! `ken --list`.

use ken_detect::tasks::{Entry, Group, Listing};
use ken_detect::{Evidence, Project, Role};
use serde::Serialize;

use super::run::Line;
use crate::args::Args;
use crate::failure::Outcome;
use crate::output::{self, View, counted, markdown, style};

pub(super) fn show(args: &Args, project: &Project) -> Outcome {
    let listing = project.listing();
    output::warn(&project.warnings());
    output::show(&List::of(project, &listing), args.format())?;
    Ok(0)
}

#[derive(Serialize)]
pub(crate) struct List<'a> {
    project: String,
    #[serde(skip)]
    summary: String,
    tasks: Vec<Item<'a>>,
}

#[derive(Serialize)]
struct Item<'a> {
    name: &'a str,
    group: String,
    role: Option<Role>,
    description: Option<&'a str>,
    favorite: bool,
    confirm: bool,
    commands: Vec<Line>,
    evidence: &'a [Evidence],
    #[serde(skip)]
    about: String,
}

impl<'a> List<'a> {
    pub(crate) fn of(project: &Project, listing: &'a Listing) -> Self {
        let item = |entry: &'a Entry| {
            let (runnable, settings) = (&entry.runnable, &entry.runnable.settings);
            Item {
                name: &entry.name,
                group: entry.group.to_string(),
                role: runnable.role,
                description: settings.description.as_deref(),
                favorite: settings.favorite == Some(true),
                confirm: settings.confirm == Some(true),
                commands: runnable.commands.iter().map(Line::of).collect(),
                evidence: &runnable.evidence,
                about: about(entry),
            }
        };
        Self {
            project: project.name(),
            summary: summary(listing),
            tasks: listing.entries.iter().map(item).collect(),
        }
    }
}

/// What stands beside an entry's name: its description, its own text, or what it runs.
pub(crate) fn about(entry: &Entry) -> String {
    let lines =
        || entry.runnable.commands.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    entry.runnable.settings.description.clone().or_else(|| entry.body.clone()).unwrap_or_else(lines)
}

/// `12 tasks · 4 groups · 3 packages`
pub(crate) fn summary(listing: &Listing) -> String {
    let packages = listing.groups().filter(|(group, _)| matches!(group, Group::Package(_))).count();
    let mut parts = vec![
        counted(listing.entries.len(), "task"),
        counted(listing.groups().count() - packages, "group"),
    ];
    parts.extend((packages > 0).then(|| counted(packages, "package")));
    parts.join(" · ")
}

impl View for List<'_> {
    fn text(&self) -> String {
        const COLUMNS: usize = 100;
        let mut text = format!("{}  {}\n", style::bold(&self.project), style::dim(&self.summary));
        let width =
            self.tasks.iter().map(|it| style::width(it.name)).max().unwrap_or(0).min(COLUMNS / 3);
        for group in self.tasks.chunk_by(|a, b| a.group == b.group) {
            text += &format!("\n{}\n", style::bold(&group[0].group));
            for item in group {
                let about = style::dim(style::shorten(&item.about, COLUMNS - width - 4));
                text += &format!("  {}  {about}\n", style::name(style::pad(item.name, width)));
            }
        }
        text
    }

    fn markdown(&self) -> String {
        let rows = self.tasks.iter().map(|it| {
            [markdown::code(it.name), markdown::text(&it.group), markdown::text(&it.about)]
        });
        format!(
            "# {}\n\n{}",
            markdown::text(&self.project),
            markdown::table(["Task", "Group", "Does"], rows)
        )
    }
}
