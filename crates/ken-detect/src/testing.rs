//! Short ways for tests to question a project that is a few lines of text.

use crate::project::Project;
use crate::query::{Answer, Gap, GapKind, Output, Query};
use crate::report::Report;
use crate::role::Role;

pub(crate) fn report(fixture: &str) -> Report {
    Project::in_memory(fixture).report()
}

/// The lines of a role's commands.
pub(crate) fn lines(fixture: &str, role: Role) -> Vec<String> {
    report(fixture).commands[&role].iter().map(|command| command.run.clone()).collect()
}

pub(crate) fn members(fixture: &str) -> Vec<String> {
    report(fixture).members.into_iter().map(|member| member.path).collect()
}

/// Every package's dependencies as `class name version`.
pub(crate) fn dependencies(fixture: &str) -> Vec<String> {
    let classes = report(fixture).packages.into_iter().flat_map(|package| package.dependencies);
    let lines = classes.flat_map(|(class, all)| {
        all.into_iter()
            .map(move |it| format!("{class:?} {} {}", it.name, it.version.unwrap_or_default()))
    });
    lines.map(|line| line.trim_end().to_owned()).collect()
}

/// The tasks of the root folder as `source:name`, without the hidden and the conventional ones.
pub(crate) fn tasks(fixture: &str) -> Vec<String> {
    let project = Project::in_memory(fixture);
    let shown = project.tasks_in(".").iter().filter(|task| task.is_declared() && !task.hidden);
    shown.map(|task| format!("{}:{}", task.source, task.name)).collect()
}

/// Why each candidate for a role lost, as `line: reason`.
pub(crate) fn losers(fixture: &str, role: Role) -> Vec<String> {
    let losers = Project::in_memory(fixture).rank(".", role).losers;
    losers.iter().map(|loser| format!("{}: {}", loser.command, loser.evidence.reason)).collect()
}

/// A query's answer when its commands give these statuses, standard outputs and standard errors.
/// The programs of any further commands are missing.
pub(crate) fn answer<T>(query: &Query<'_, T>, outputs: &[(i32, &str, &str)]) -> Answer<T> {
    let mut outputs = outputs.iter();
    query.answer(|_| {
        let &(status, stdout, stderr) =
            outputs.next().ok_or(Gap::new(GapKind::ToolMissing, "missing"))?;
        Ok(Output { status, stdout: stdout.into(), stderr: stderr.into() })
    })
}

/// An outcome as lines: one for each finding, or one for the gap.
pub(crate) fn told<T>(answer: &Answer<T>, line: impl Fn(&T) -> String) -> Vec<String> {
    let gap = answer.outcome.gap().map(|gap| format!("{:?}: {}", gap.kind, gap.cause));
    answer.outcome.findings().iter().map(line).chain(gap).collect()
}

/// The warnings as `path:line: reason`.
pub(crate) fn warnings(fixture: &str) -> Vec<String> {
    report(fixture).warnings.iter().map(ToString::to_string).collect()
}
