//! Stops ken where `ken.yaml` cannot be trusted.

use ken_detect::Project;
use ken_detect::config::Harm;

use crate::args::Args;
use crate::failure::Failure;

const FURTHER_MISTAKES: usize = 20;

/// Fails on a mistake that could change the outcome of what `args` ask for.
pub(super) fn check(args: &Args, project: &Project) -> Result<(), Failure> {
    let limit = if args.action.only_looks() { Harm::Everything } else { Harm::Commands };
    check_for(limit, project)
}

/// Fails on a mistake that does at least this much harm.
pub(super) fn check_for(limit: Harm, project: &Project) -> Result<(), Failure> {
    let mut mistakes = project.config().mistakes.iter().filter(|it| it.harm >= limit);
    let Some(first) = mistakes.next() else { return Ok(()) };
    let others = mistakes.take(FURTHER_MISTAKES).map(|it| format!("also {}", it.warning));
    let consequence = (first.harm == Harm::Commands)
        .then_some("nothing was done, since this mistake could change what runs");
    Err(Failure::usage(&first.warning).hints(others).hints(consequence))
}
