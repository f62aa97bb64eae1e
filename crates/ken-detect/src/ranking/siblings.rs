//! The further checks that CI runs beside a folder's best task, such as `lint:css` beside `lint:js`.

use super::judge::Candidate;
use crate::analysis::{ToolUse, positionals};
use crate::limits;
use crate::role::Role;

/// Whether `candidate` checks something that CI insists on, and that none of `taken` does.
pub(super) fn adds_to(candidate: &Candidate<'_>, taken: &[&Candidate<'_>], role: Role) -> bool {
    // A task of the role's own name is the project's word on which folders and suites count.
    let has_umbrella = taken.iter().any(|it| it.task.name == role.name());
    let is_same = |a: &ToolUse, b: &ToolUse| {
        a.words[0] == b.words[0] && (has_umbrella || a.dir == b.dir && subject(a) == subject(b))
    };
    let is_new =
        |run: &ToolUse| !taken.iter().flat_map(|it| &it.serving).any(|other| is_same(run, other));
    // Browser tests and their like need more than an install.
    let is_wanted = |run: &ToolUse| role != Role::Test || !has_umbrella && !run.tool.partial;
    let does_more = |run: &ToolUse| {
        run.tool.downloads
            || run.wrappers.iter().any(|(wrapper, _)| wrapper.downloads)
            || !run.serves(role) && run.roles().any(Role::is_check)
    };
    role.is_check()
        && candidate.is_everyday
        && !candidate.behaviour.tools.iter().any(does_more)
        && (1..=limits::SIBLINGS).contains(&taken.len())
        && taken.iter().all(|it| !it.serving.is_empty())
        && candidate.serves_only_by(|run| is_new(run) && is_wanted(run))
}

/// What a run is told to work on.
fn subject(run: &ToolUse) -> Vec<&str> {
    let paths = positionals(run.args(), run.tool.valued).map(|(_, word)| word);
    paths.chain(run.values(&["-c", "--config", "-p", "--project"])).collect()
}
