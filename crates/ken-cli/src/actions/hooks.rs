//! `ken --hooks`.

use ken_detect::Project;
use ken_ops::hooks::{Change, Hook, HookError};
use serde::Serialize;

use crate::args::{Args, HookAction};
use crate::failure::{Failure, Outcome};
use crate::output::{self, View, style};

pub(super) fn change(args: &Args, project: &Project, action: HookAction) -> Outcome {
    let hook = Hook::find(project).map_err(refused)?;
    let change = match action {
        HookAction::Install => {
            let push = project.workflow("push").map_err(Failure::usage)?;
            if project.plan(&push, project).checks_nothing {
                let caution = style::caution("warning:");
                output::say(format!(
                    "{caution} the project has no check, so the hook stops every push"
                ));
            }
            hook.install(args.dry_run)
        }
        HookAction::Remove => hook.remove(args.dry_run),
    };
    let file = hook.file.strip_prefix(project.root()).unwrap_or(&hook.file);
    let view = Changed {
        hook: "pre-push",
        file: file.display().to_string(),
        change: change.map_err(refused)?,
        in_work_tree: hook.is_in_work_tree,
        dry_run: args.dry_run,
    };
    output::show(&view, args.format())?;
    Ok(0)
}

fn refused(error: HookError) -> Failure {
    let hint = match error {
        HookError::Shared(_) => Some(
            "give this repository its own with `git config core.hooksPath .git/hooks`, \
             or call `ken --check push` from the shared hook yourself",
        ),
        HookError::BoundToName(_) => Some("call `ken --check push` from that hook yourself"),
        HookError::Unclosed(_) => Some("put that line back, or delete ken's lines"),
        HookError::Git(_) | HookError::Io(_) => None,
    };
    Failure::new(error).hints(hint)
}

#[derive(Serialize)]
struct Changed {
    hook: &'static str,
    file: String,
    change: Change,
    in_work_tree: bool,
    dry_run: bool,
}

impl View for Changed {
    fn text(&self) -> String {
        let verb = match (self.change, self.dry_run) {
            (Change::Installed, false) => "now runs",
            (Change::Installed, true) => "would run",
            (Change::AlreadyInstalled, _) => "already runs",
            (Change::Removed, false) => "no longer runs",
            (Change::Removed, true) => "would no longer run",
            (Change::NotInstalled, _) => "does not run",
        };
        let line =
            format!("{} {verb} {}\n", style::bold(&self.file), style::name("ken --check push"));
        let is_new = self.change == Change::Installed && !self.dry_run;
        if is_new && self.in_work_tree { line + "Commit it before you push.\n" } else { line }
    }
}
