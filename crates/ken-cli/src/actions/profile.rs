//! `ken --profile`.

use ken_detect::profile::{Basis, Candidate, Selection};
use ken_detect::{Evidence, Project};
use ken_ops::profile::Notes;
use serde::Serialize;

use crate::args::{Args, Format};
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, counted, markdown, prompt, style};

const QUESTION: &str = "Which profile fits this repository?";

pub(super) fn show(args: &Args, project: &Project) -> Outcome {
    let notes = Notes { context: args.context.as_deref(), status: args.status.as_deref() };
    let mut selection = notes.select(project).map_err(Failure::new)?;
    output::warn(&project.warnings());
    if selection.basis == Basis::Tie && prompt::can_ask() {
        let options: Vec<String> = selection.candidates.iter().map(option).collect();
        if let Some(index) = prompt::choose(QUESTION, &options)? {
            selection = selection.answered(index);
        }
    }
    let edits = notes.edits(project, &selection).map_err(Failure::new)?;
    let mut files = Vec::new();
    for edit in &edits {
        if !args.dry_run {
            edit.apply().map_err(Failure::new)?;
        }
        files.push(edit.file.to_string_lossy().into_owned());
    }
    let status = i32::from(selection.basis == Basis::Tie);
    let outcome = Profile { selection, files, dry_run: args.dry_run };
    output::show(&outcome, args.format())?;
    if args.format() == Format::Text {
        outcome.explain();
    }
    Ok(status)
}

fn option(candidate: &Candidate) -> String {
    let markers: Vec<String> = candidate.evidence.iter().map(Evidence::place).collect();
    let size = counted(candidate.source_files, "source file");
    format!("{} ({}; {size})", candidate.profile, markers.join(", "))
}

#[derive(Serialize)]
struct Profile {
    #[serde(flatten)]
    selection: Selection,
    /// The files that were written, or would be.
    files: Vec<String>,
    dry_run: bool,
}

impl Profile {
    /// Tells the rest on stderr, so that a script gets the name alone.
    fn explain(&self) {
        output::say(style::dim(format!("profile: {}", self.selection.summary())));
        for file in &self.files {
            output::say(style::dim(format!("{} {file}", output::wrote(self.dry_run))));
        }
    }
}

impl View for Profile {
    fn text(&self) -> String {
        match &self.selection.profile {
            Some(name) => style::plain(name) + "\n",
            None if self.selection.basis == Basis::Tie => self.markdown(),
            None => "none\n".to_owned(),
        }
    }

    fn markdown(&self) -> String {
        let Selection { basis, candidates, evidence, .. } = &self.selection;
        if *basis == Basis::Tie {
            let options = candidates.iter().zip(1..);
            let options =
                options.map(|(it, at)| format!("{at}. {}\n", markdown::text(&option(it))));
            return format!(
                "## {QUESTION}\n\n{}\nAnswer by setting `Profile` in the context file, or `profile` in `ken.yaml`.\n",
                options.collect::<String>()
            );
        }
        let evidence = evidence.iter().map(|it| format!("- {}\n", markdown::text(&it.to_string())));
        let summary = markdown::text(&self.selection.summary());
        format!("Profile: {summary}\n\n{}", evidence.collect::<String>())
    }
}
