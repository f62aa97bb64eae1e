//! `ken --changed` and `ken --for PATH`.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path};

use ken_detect::{Affected, Project, Role, path};
use ken_ops::changes::{self, Changes, ChangesError};
use serde::Serialize;

use super::run::{self, Line};
use crate::args::Args;
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, counted, style};

/// How many selected packages are named before a run.
const NAMED: usize = 10;

/// What has changed, and what that affects.
#[derive(Serialize)]
pub(super) struct Selection {
    #[serde(flatten)]
    changes: Changes,
    #[serde(flatten)]
    pub affected: Affected,
}

impl Selection {
    /// The selection that `--changed` asks for, if it is given.
    pub(super) fn of(args: &Args, project: &Project) -> Result<Option<Self>, Failure> {
        let Some(revision) = &args.changed else { return Ok(None) };
        let changes = changes::since(project.root(), revision.as_deref()).map_err(cannot_tell)?;
        if changes.files.is_empty() && revision.is_none() {
            note(&[
                "on the default branch, name the commit to compare with: `--changed=REV`".into()
            ]);
        }
        Ok(Some(Self { affected: project.affected(&changes.files), changes }))
    }

    /// Says on stderr what is selected, and why.
    pub(super) fn announce(&self) {
        output::say(self.lines(NAMED).trim_end());
    }

    fn lines(&self, most: usize) -> String {
        let packages = &self.affected.packages;
        let mut text = format!(
            "{} changed since {}: {} affected\n",
            counted(self.changes.files.len(), "file"),
            style::plain(&self.changes.base),
            counted(packages.len(), "package"),
        );
        let width = packages.iter().take(most).map(|it| style::width(&it.name)).max().unwrap_or(0);
        for it in packages.iter().take(most) {
            let name = style::name(style::pad(&it.name, width));
            text += &format!("  {name}  {}\n", style::dim(&it.reason));
        }
        if packages.len() > most {
            text += &format!("  and {} more under `ken --changed`\n", packages.len() - most);
        }
        text
    }
}

impl View for Selection {
    fn text(&self) -> String {
        self.lines(usize::MAX)
    }
}

fn cannot_tell(error: ChangesError) -> Failure {
    let hint = match &error {
        ChangesError::Git(_) | ChangesError::Ignored => {
            "run without `--changed` to cover everything"
        }
        ChangesError::Shallow(_) => {
            "fetch all of the history, or fetch the base and name it: `--changed=REV`"
        }
        _ => "name the branch, tag or commit to compare with: `--changed=REV`",
    };
    match error {
        ChangesError::UnknownRevision(_) => Failure::usage(error),
        _ => Failure::new(error),
    }
    .hint(hint)
}

/// Runs the named role or task for what changed, or without a name shows what that is.
pub(super) fn changed(args: &Args, project: &Project, selection: &Selection) -> Outcome {
    let Some((name, forwarded)) = args.task() else {
        output::warn(&project.warnings());
        output::show(selection, args.format())?;
        return Ok(0);
    };
    let name = name.to_string_lossy();
    let resolved = project.resolve_affected(&name, &selection.affected);
    output::warn(&project.warnings());
    let (runnable, notes) = resolved.map_err(|it| run::unresolved(project, it))?;
    selection.announce();
    if runnable.commands.is_empty() {
        note(&[format!("`{name}` has nothing to run for these changes")]);
        if !args.dry_run {
            return Ok(0);
        }
    }
    note(&notes);
    run::start(args, project, &name, runnable, forwarded)
}

/// Runs the named role or task for one path, or without a name shows each role's commands for it.
pub(super) fn for_path(args: &Args, project: &Project, written: &Path) -> Outcome {
    let path = locate(project, written)?;
    let Some((name, forwarded)) = args.task() else {
        let commands = PathCommands::of(project, path, &Role::ALL);
        output::warn(&project.warnings());
        output::show(&commands, args.format())?;
        return Ok(0);
    };
    let name = name.to_string_lossy();
    let resolved = project.resolve_for(&path, &name);
    output::warn(&project.warnings());
    let (runnable, notes) = resolved.map_err(|it| run::unresolved(project, it))?;
    note(&notes);
    run::start(args, project, &name, runnable, forwarded)
}

fn note(notes: &[String]) {
    for note in notes {
        output::say(format!("{} {}", style::dim("note:"), style::plain(note)));
    }
}

/// The path from the project's root of what the user wrote.
fn locate(project: &Project, written: &Path) -> Result<String, Failure> {
    let real = dunce::canonicalize(written)
        .map_err(|error| Failure::usage(format!("cannot find {}: {error}", written.display())))?;
    let below = real.strip_prefix(project.root()).ok().and_then(Path::to_str).ok_or_else(|| {
        let (written, root) = (written.display(), project.root().display());
        Failure::usage(format!("{written} is not in the project at {root}"))
    })?;
    Ok(if below.is_empty() { path::ROOT.to_owned() } else { below.replace(MAIN_SEPARATOR, "/") })
}

/// The narrowest commands for a path, by role.
#[derive(Serialize)]
pub(super) struct PathCommands {
    path: String,
    commands: BTreeMap<Role, Vec<Line>>,
}

impl PathCommands {
    pub(super) fn of(project: &Project, path: String, roles: &[Role]) -> Self {
        let lines = |&role: &Role| {
            let chosen = project.rank_for(&path, role).chosen;
            (role, chosen.iter().map(|it| Line::of(&it.command)).collect())
        };
        Self { commands: roles.iter().map(lines).collect(), path }
    }
}

impl View for PathCommands {
    fn text(&self) -> String {
        const LABEL: usize = 14;
        let mut text = format!("{}\n\n", style::bold(&self.path));
        for (role, line) in
            self.commands.iter().flat_map(|(role, all)| all.iter().map(move |it| (role, it)))
        {
            let label = style::name(style::pad(role.name(), LABEL));
            text += &format!("  {label}{}\n", style::plain(&line.run));
        }
        text
    }
}
