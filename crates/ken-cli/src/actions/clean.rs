//! `ken --clean`: lists artefact folders, and removes those that are chosen.

use indicatif::HumanBytes;
use ken_detect::Project;
use ken_detect::clean::{Candidates, Kind};
use ken_ops::clean::{self, Folder, Survey};
use serde::Serialize;

use super::{answers, menu};
use crate::args::Args;
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, counted, style};
use crate::terminal::Progress;
use crate::terminal::picker::{self, Item};

pub(super) fn run(args: &Args, project: &Project) -> Outcome {
    let Candidates { folders, refused } = project.clean_candidates();
    output::warn(&project.warnings());
    output::warn(&refused);
    let survey = {
        let _progress = Progress::start("Measuring");
        clean::survey(project.root(), folders)
    };
    let mut view = Cleaning::of(survey.map_err(|error| {
        Failure::new(error).hint("nothing was removed, since only git can tell what is tracked")
    })?);
    let asks = !args.yes && !args.dry_run && menu::is_wanted(args);
    let chosen = if asks && !view.folders.is_empty() { view.choose()? } else { view.proven() };
    if args.dry_run {
        chosen.iter().for_each(|&index| view.folders[index].state = State::WouldRemove);
    } else if asks || args.yes {
        view.remove(project, &chosen);
    }
    output::show(&view, args.format())?;
    if !asks && !args.yes && !chosen.is_empty() {
        output::say(style::dim(
            "Nothing was removed. `ken --clean --yes` removes the proven build output.",
        ));
    }
    let has_failed = view.folders.iter().any(|it| matches!(it.state, State::Failed { .. }));
    Ok(i32::from(has_failed || !refused.is_empty()))
}

#[derive(Serialize)]
struct Cleaning {
    folders: Vec<Row>,
    total_bytes: u64,
    removed_bytes: u64,
    kept: Vec<Kept>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    folder: Folder,
    #[serde(flatten)]
    state: State,
}

#[derive(PartialEq, Serialize)]
#[serde(tag = "state", rename_all = "kebab-case")]
enum State {
    Listed,
    WouldRemove,
    Removed,
    Failed { error: String },
}

#[derive(Serialize)]
struct Kept {
    path: String,
    reason: String,
}

impl Cleaning {
    fn of(Survey { folders, kept }: Survey) -> Self {
        Self {
            total_bytes: folders.iter().map(|folder| folder.bytes).sum(),
            removed_bytes: 0,
            folders: folders
                .into_iter()
                .map(|folder| Row { folder, state: State::Listed })
                .collect(),
            kept: kept
                .into_iter()
                .map(|(path, it)| Kept { path, reason: it.to_string() })
                .collect(),
        }
    }

    fn proven(&self) -> Vec<usize> {
        let is_proven = |&index: &usize| self.folders[index].folder.candidate.is_proven_output();
        (0..self.folders.len()).filter(is_proven).collect()
    }

    fn choose(&self) -> Result<Vec<usize>, Failure> {
        let items =
            self.folders.iter().map(|Row { folder: Folder { candidate, bytes, .. }, .. }| {
                let about = if candidate.kind == Kind::Dependencies {
                    "dependencies"
                } else {
                    &candidate.evidence.reason
                };
                let item = Item::new(&candidate.path, format!("{}  {about}", size(*bytes)));
                Item { is_ticked: candidate.is_proven_output(), ..item }
            });
        let question =
            format!("Remove which folders? They take {} in all.", HumanBytes(self.total_bytes));
        Ok(picker::several(&question, items.collect())?.unwrap_or_default())
    }

    fn remove(&mut self, project: &Project, chosen: &[usize]) {
        let progress = Progress::start("");
        for &index in chosen {
            let Row { folder, state } = &mut self.folders[index];
            progress.set(format!("Removing {}", folder.candidate.path));
            *state = match clean::remove(project.root(), folder) {
                Ok(()) => {
                    self.removed_bytes += folder.bytes;
                    State::Removed
                }
                Err(error) => State::Failed { error: error.to_string() },
            };
        }
    }

    fn section(&self, heading: &str, belongs: impl Fn(&Folder) -> bool) -> Option<String> {
        let rows =
            self.folders.iter().filter(|row| belongs(&row.folder)).map(|Row { folder, state }| {
                let note = match state {
                    State::Listed => folder.candidate.evidence.reason.clone(),
                    State::WouldRemove => "would be removed".to_owned(),
                    State::Removed => "removed".to_owned(),
                    State::Failed { error } => format!("could not be removed: {error}"),
                };
                [size(folder.bytes), folder.candidate.path.clone(), note]
            });
        table(heading, &rows.collect::<Vec<_>>())
    }

    fn summary(&self) -> String {
        if self.folders.is_empty() {
            return "Nothing to clean.\n".to_owned();
        }
        let total = format!(
            "{} in {}",
            HumanBytes(self.total_bytes),
            counted(self.folders.len(), "folder")
        );
        match self.removed_bytes {
            0 => format!("{} {total}\n", style::bold("Total")),
            bytes => format!("{} {} of {total}\n", style::good("Removed"), HumanBytes(bytes)),
        }
    }
}

impl View for Cleaning {
    fn text(&self) -> String {
        let is_output = |folder: &Folder| folder.candidate.kind == Kind::Output;
        let kept: Vec<_> =
            self.kept.iter().map(|it| [it.path.clone(), it.reason.clone()]).collect();
        let parts = [
            self.section("Build output", |it| it.candidate.is_proven_output()),
            self.section("Ignored, and may hold data", |it| {
                is_output(it) && !it.candidate.is_proven_output()
            }),
            self.section("Dependencies", |it| !is_output(it)),
            table("Not offered", &kept),
            Some(self.summary()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

fn table<const N: usize>(heading: &str, rows: &[[String; N]]) -> Option<String> {
    (!rows.is_empty()).then(|| answers::section(heading, &answers::columns(rows)))
}

fn size(bytes: u64) -> String {
    format!("{:>11}", HumanBytes(bytes).to_string())
}
