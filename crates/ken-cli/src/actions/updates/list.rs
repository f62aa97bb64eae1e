//! The outdated dependencies of each workspace.

use ken_detect::Project;
use ken_detect::query::{Answer, Outcome as Found};
use ken_detect::updates::{Jump, Reach, Update};
use serde::Serialize;

use crate::actions::answers;
use crate::output::{View, style};

/// An update of the workspace with this index, and how far to take it.
pub(super) type Offer<'a> = (usize, &'a Update, Reach);

#[derive(Serialize)]
pub(super) struct Updates {
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
pub(super) struct Section {
    ecosystem: &'static str,
    manager: &'static str,
    path: String,
    #[serde(flatten)]
    pub answer: Answer<Update>,
}

impl Updates {
    pub(super) fn of(project: &Project, answers: Vec<Answer<Update>>) -> Self {
        let sections =
            project.workspaces().iter().zip(answers).map(|(workspace, answer)| Section {
                ecosystem: workspace.ecosystem(),
                manager: workspace.root.manager.name,
                path: workspace.root.dir.clone(),
                answer,
            });
        Self { sections: sections.collect() }
    }

    pub(super) fn is_unchecked(&self) -> bool {
        self.sections.iter().any(|section| section.answer.outcome.is_unchecked())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (usize, &Update)> {
        let sections = self.sections.iter().enumerate();
        sections
            .flat_map(|(index, it)| it.answer.outcome.findings().iter().map(move |it| (index, it)))
    }

    pub(super) fn offers(&self, reach: Reach) -> Vec<Offer<'_>> {
        let moving = self.all().filter(|(_, update)| update.target(reach).is_some());
        moving.map(|(index, update)| (index, update, reach)).collect()
    }
}

impl View for Updates {
    fn text(&self) -> String {
        if self.sections.is_empty() {
            return "The project has no package manifest.\n".to_owned();
        }
        let section =
            |it: &Section| answers::section(&format!("Updates ({})", it.name()), &it.lines());
        self.sections.iter().map(section).collect::<Vec<_>>().join("\n")
    }
}

impl Section {
    pub(super) fn name(&self) -> String {
        answers::workspace_name(self.ecosystem, &self.path)
    }

    fn lines(&self) -> Vec<String> {
        let updates = match &self.answer.outcome {
            Found::Clean => return vec![format!("{} everything is current", style::good("✓"))],
            Found::Gap(gap) => return answers::gap_lines(gap),
            Found::Findings { findings, .. } => findings,
        };
        let mut lines = Vec::new();
        let mut group = None;
        for (update, row) in
            updates.iter().zip(answers::columns(&updates.iter().map(cells).collect::<Vec<_>>()))
        {
            let breaks = update.jump == Jump::Breaking;
            if group.replace(breaks) != Some(breaks) {
                lines.push(if breaks {
                    style::caution("Breaking")
                } else {
                    style::good("Compatible")
                });
            }
            lines.push(format!("  {row}"));
        }
        lines
    }
}

fn cells(update: &Update) -> [String; 4] {
    let range = match &update.wanted {
        None => "outside the range".to_owned(),
        Some(wanted) if update.is_held_back() => format!("the range allows {wanted}"),
        Some(_) => String::new(),
    };
    [update.name.clone(), update.current.clone(), format!("→ {}", update.latest), range]
}
