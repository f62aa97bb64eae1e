//! One module for each thing that ken can be asked to do.

mod agents_md;
mod answers;
mod checks;
mod clean;
mod complete;
mod config;
mod detect;
mod drift;
mod hooks;
mod list;
mod mcp;
mod menu;
mod narrow;
mod profile;
mod report_page;
mod run;
mod scan;
mod security;
mod updates;
mod why;

use std::path::Path;

use ken_detect::Project;

use crate::args::Args;
use crate::failure::{Failure, Outcome};

pub(crate) fn dispatch(args: &Args) -> Outcome {
    if let Some(dir) = &args.directory {
        std::env::set_current_dir(dir).map_err(|error| cannot_enter(dir, &error))?;
    }
    let action = &args.action;
    if !action.profile && (args.context.is_some() || args.status.is_some()) {
        return Err(Failure::usage("`--context` and `--status` go with `--profile`"));
    }
    if let Some(shell) = action.complete {
        return complete::answer(shell, &args.words);
    } else if let Some(shell) = action.completions {
        return complete::script(shell);
    } else if action.man {
        return complete::man_page();
    }
    if let Some(path) = &action.detect {
        return detect::show(args, path.as_deref());
    }
    if let Some(dirs) = &action.scan {
        return scan::run(args, dirs);
    }
    if action.mcp {
        return mcp::serve(args);
    }
    let project = current_project(args)?;
    if let Some(name) = &action.why {
        why::show(args, project, name)
    } else if action.profile {
        profile::show(args, project)
    } else if action.security {
        security::show(args, project)
    } else if action.updates {
        updates::run(args, project)
    } else if action.clean {
        clean::run(args, project)
    } else if action.init {
        drift::init(args, project)
    } else if action.drift {
        drift::compare(args, project)
    } else if action.health {
        checks::health(args, project)
    } else if let Some(name) = &action.check {
        checks::workflow(args, project, name)
    } else if let Some(change) = action.hooks {
        hooks::change(args, project, change)
    } else if action.agents_md {
        agents_md::refresh(args, project)
    } else if let Some(selection) = narrow::Selection::of(args, project)? {
        narrow::changed(args, project, &selection)
    } else if let Some(path) = &args.path {
        narrow::for_path(args, project, path)
    } else if let Some((name, forwarded)) = args.task() {
        run::by_name(args, project, &name.to_string_lossy(), forwarded)
    } else if menu::is_wanted(args) {
        menu::show(args, project)
    } else {
        list::show(args, project)
    }
}

fn current_project(args: &Args) -> Result<&'static Project, Failure> {
    let here = std::env::current_dir().map_err(|error| cannot_enter(Path::new("."), &error))?;
    let project = kept(Project::discover(&here, &args.options()));
    config::check(args, project)?;
    Ok(project)
}

/// The process is about to end, so freeing a project piece by piece would only cost time.
fn kept(project: Project) -> &'static Project {
    Box::leak(Box::new(project))
}

fn cannot_enter(dir: &Path, error: &std::io::Error) -> Failure {
    Failure::usage(format!("cannot open the folder {}: {error}", dir.display()))
}
