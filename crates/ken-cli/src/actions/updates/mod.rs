//! `ken --updates`: lists outdated dependencies, and has their managers take those that are chosen.

mod applied;
mod choose;
mod list;

use ken_detect::query::{Query, without_credentials};
use ken_detect::updates::{Reach, Update};
use ken_detect::{Command, Project};
use ken_ops::capture;

use self::applied::{Applied, Taken};
use self::list::{Offer, Updates};
use super::{answers, checks, menu};
use crate::args::Args;
use crate::failure::{Failure, Outcome};
use crate::output::{self, style};
use crate::terminal::Progress;

pub(super) fn run(args: &Args, project: &Project) -> Outcome {
    let queries = queries(project);
    output::warn(&project.warnings());
    if args.dry_run && !args.yes {
        return answers::dry_run(args, "updates", &queries);
    }
    let before = Updates::of(project, answers::ask(project, &queries));
    let asks = !args.yes && menu::is_wanted(args);
    if !args.yes {
        output::show(&before, args.format())?;
    }
    let chosen = match (args.yes, asks) {
        (true, _) => before.offers(Reach::InRange),
        (false, true) => before.choose()?,
        (false, false) => Vec::new(),
    };
    let commands = commands(project, &chosen);
    if args.dry_run {
        output::show(&super::run::Plan::of("updates", &commands), args.format())?;
        return Ok(i32::from(before.is_unchecked()));
    } else if chosen.is_empty() && !args.yes {
        return Ok(i32::from(before.is_unchecked() || before.all().next().is_some()));
    }
    take(args, project, &chosen, &commands, &before)
}

fn queries(project: &Project) -> Vec<Query<'_, Update>> {
    project.workspaces().iter().map(|workspace| project.outdated(workspace)).collect()
}

fn commands(project: &Project, chosen: &[Offer<'_>]) -> Vec<Command> {
    let of_workspace = |(index, workspace)| {
        let own = chosen.iter().filter(|(it, ..)| *it == index);
        project.update_commands(
            workspace,
            &own.map(|&(_, update, reach)| (update, reach)).collect::<Vec<_>>(),
        )
    };
    project.workspaces().iter().enumerate().flat_map(of_workspace).collect()
}

fn take(
    args: &Args,
    project: &Project,
    chosen: &[Offer<'_>],
    commands: &[Command],
    before: &Updates,
) -> Outcome {
    commands.iter().try_for_each(|command| apply(project, command))?;
    // A manager may succeed and move nothing, so the tools are asked again, about the new manifests.
    let project = &Project::open(project.root(), &args.options());
    let ask = || Updates::of(project, answers::ask(project, &queries(project)));
    let asked_again = (!commands.is_empty()).then(ask);
    let after = asked_again.as_ref().unwrap_or(before);
    let taken: Vec<Taken<'_>> = chosen.iter().map(|&offer| Taken::of(offer, after)).collect();
    let has_failed = after.is_unchecked() || taken.iter().any(|it| !it.done);
    let applied = Applied { remaining: after, taken };
    if commands.is_empty() {
        output::show(&applied, args.format())?;
        return Ok(i32::from(has_failed));
    }
    Ok(checks::after_change(args, project, &applied)?.max(has_failed.into()))
}

fn apply(project: &Project, command: &Command) -> Result<(), Failure> {
    super::run::announce(command);
    let captured = {
        let _progress = Progress::start("Updating");
        capture::merged(project.root(), command).map_err(Failure::new)?
    };
    if captured.status == 0 {
        return Ok(());
    }
    let said = style::as_seen(&captured.stdout.text());
    said.lines().for_each(|line| output::say(style::plain(without_credentials(line))));
    let failure = Failure::new(format!("`{command}` exited with status {}", captured.status));
    Err(failure.hint("`git diff` shows what has changed so far"))
}
