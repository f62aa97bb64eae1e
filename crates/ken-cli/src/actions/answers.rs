//! What `--security`, `--updates` and `--clean` share: asking tools, and laying out their answers.

use ken_detect::query::{Answer, Gap, GapKind, Query};
use ken_detect::{Command, Project, path};

use super::run;
use crate::args::Args;
use crate::failure::Outcome;
use crate::output::{self, style};
use crate::terminal::Progress;

pub(super) fn ask<T: Send>(project: &Project, queries: &[Query<'_, T>]) -> Vec<Answer<T>> {
    let progress = Progress::start("");
    ken_ops::ask::all(project.root(), queries, |command| progress.set(command))
}

/// Prints the commands that the queries would run.
pub(super) fn dry_run<T>(args: &Args, name: &str, queries: &[Query<'_, T>]) -> Outcome {
    let commands: Vec<Command> = queries.iter().flat_map(Query::commands).cloned().collect();
    output::show(&run::Plan::of(name, &commands), args.format())?;
    Ok(0)
}

/// `node`, or `node in web`.
pub(super) fn workspace_name(ecosystem: &str, dir: &str) -> String {
    if dir == path::ROOT { ecosystem.to_owned() } else { format!("{ecosystem} in {dir}") }
}

pub(super) fn gap_lines(gap: &Gap) -> Vec<String> {
    let verdict = match gap.kind {
        GapKind::Unsupported => style::dim(format!("– not applicable: {}", gap.cause)),
        _ => format!("{} {}", style::caution("! could not check:"), style::plain(&gap.cause)),
    };
    let remedy =
        gap.remedy.iter().map(|it| format!("  {} {}", style::dim("hint:"), style::plain(it)));
    std::iter::once(verdict).chain(remedy).collect()
}

/// A heading, with its lines indented below it.
pub(super) fn section(heading: &str, lines: &[String]) -> String {
    let lines: String = lines.iter().map(|line| format!("  {}\n", line.trim_end())).collect();
    format!("{}\n{lines}", style::bold(heading))
}

/// Lines whose cells stand in columns.
pub(super) fn columns<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| style::width(&row[column])).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        cells.map(|(cell, width)| style::pad(cell, width)).collect::<Vec<_>>().join("  ")
    };
    rows.iter().map(line).collect()
}
