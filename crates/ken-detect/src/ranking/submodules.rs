//! The git submodules that a project's CI fetches, which a plain clone lacks.

use super::Choice;
use crate::ci::Witness;
use crate::command::Command;
use crate::path;
use crate::project::Project;

const UPDATE: &str = "git submodule update";

/// The command that fetches them. Those that CI does without are docs or other asides.
pub(super) fn fetch(project: &Project) -> Option<Choice> {
    project.files().find(path::ROOT, &[".gitmodules"])?;
    let mut runs = project.usage().tools_in(path::ROOT);
    let run = runs.find(|it| {
        it.tool.key == UPDATE && it.witness == Some(Witness::Ci) && !it.has(&["--remote"])
    })?;
    let command = Command::new(path::ROOT, UPDATE.split(' ')).args(["--init", "--recursive"]);
    Some(Choice::new(
        command.preparing(),
        vec![run.evidence.because("CI fetches the submodules")],
        None,
    ))
}
