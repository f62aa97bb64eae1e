//! `ken --init` and `ken --drift`.

use ken_detect::Project;
use ken_detect::drift::{self, Change, Drift, RecordError};
use serde::Serialize;

use crate::args::Args;
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, markdown, style};

pub(super) fn init(args: &Args, project: &Project) -> Outcome {
    let files = project.record().map_err(Failure::new)?;
    output::warn(&project.warnings());
    for (name, text) in files.iter().filter(|_| !args.dry_run) {
        ken_ops::write::replace(project.root(), &project.root().join(name), text.as_bytes())
            .map_err(|error| Failure::new(format!("cannot write {name}: {error}")))?;
    }
    let files = files.into_iter().map(|(name, _)| name).collect();
    output::show(&Recorded { files, dry_run: args.dry_run }, args.format())?;
    Ok(0)
}

pub(super) fn compare(args: &Args, project: &Project) -> Outcome {
    let drift = project.drift();
    output::warn(&project.warnings());
    let drift = drift.map_err(|error| match error {
        RecordError::Newer(_) => Failure::new(error),
        _ => Failure::new(error).hint("run `ken --init` to record the project as it is"),
    })?;
    output::show(&drift, args.format())?;
    Ok(drift.drifted.into())
}

#[derive(Serialize)]
struct Recorded {
    files: Vec<&'static str>,
    dry_run: bool,
}

impl View for Recorded {
    fn text(&self) -> String {
        self.files.iter().map(|file| format!("{} {file}\n", output::wrote(self.dry_run))).collect()
    }
}

impl View for Drift {
    fn text(&self) -> String {
        if !self.drifted {
            return format!("{} The project matches {}.\n", style::good("✓"), drift::FILE);
        }
        let mut text =
            format!("{} The project has drifted from {}.\n", style::bad("✗"), drift::FILE);
        for Change { subject, before, after, .. } in &self.changes {
            text += &format!("\n{}\n", style::bold(subject));
            for (sign, values) in [(style::bad("-"), before), (style::good("+"), after)] {
                text.extend(values.iter().map(|it| format!("  {sign} {}\n", style::plain(it))));
            }
        }
        text + &format!("\n{}\n", style::dim("If that is intended, run `ken --init` again."))
    }

    fn markdown(&self) -> String {
        if !self.drifted {
            return format!("The project matches `{}`.\n", drift::FILE);
        }
        let cell = |values: &[String]| {
            values.iter().map(|it| markdown::code(it)).collect::<Vec<_>>().join(", ")
        };
        let rows = self
            .changes
            .iter()
            .map(|it| [markdown::text(&it.subject), cell(&it.before), cell(&it.after)]);
        format!(
            "## Drift from `{}`\n\n{}",
            drift::FILE,
            markdown::table(["Subject", "Before", "After"], rows)
        )
    }
}
