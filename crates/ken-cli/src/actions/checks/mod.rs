//! `ken --health` and `ken --check WORKFLOW`.

mod plan;
mod report;
mod text;

use std::collections::BTreeSet;
use std::time::Instant;

use ken_detect::checks::Plan;
use ken_detect::{AffectedExtent, Command, Project};
use ken_ops::checks::Event;
use serde::Serialize;

use self::plan::DryRun;
use self::report::{Entry, Report};
use self::text::Columns;
use super::narrow::Selection;
use super::run;
use crate::args::{Args, Format};
use crate::failure::{Failure, Outcome};
use crate::output::{self, View};
use crate::terminal::Progress;

pub(super) fn health(args: &Args, project: &Project) -> Outcome {
    start(args, project, "health", "--health")
}

pub(super) fn workflow(args: &Args, project: &Project, name: &str) -> Outcome {
    start(args, project, name, &format!("--check {}", ken_detect::quote(name)))
}

/// `call` is how the user asks for the workflow.
fn start(args: &Args, project: &Project, name: &str, call: &str) -> Outcome {
    let workflow = &project.workflow(name).map_err(Failure::usage)?;
    let plan = match Selection::of(args, project)? {
        Some(selection) => {
            selection.announce();
            project.plan(workflow, &AffectedExtent::new(project, &selection.affected))
        }
        None => project.plan(workflow, project),
    };
    output::warn(&project.warnings());
    if args.dry_run {
        output::show(&DryRun::of(&plan), args.format())?;
        return Ok(0);
    }
    if !is_allowed(args, &plan, call)? {
        return Ok(1);
    }
    let report = run_plan(project, &plan, args.format() == Format::Text);
    output::show(&report, args.format())?;
    Ok(i32::from(!report.passed))
}

/// Shows what has changed the project, and then runs the commit workflow if it has anything to
/// check. Data formats print both as one document.
pub(super) fn after_change(args: &Args, project: &Project, change: &impl View) -> Outcome {
    let plan = project.plan(&project.workflow("commit").map_err(Failure::usage)?, project);
    let streams = args.format() == Format::Text;
    if streams {
        output::print_styled(&(change.text() + "\n"))?;
    }
    let runs = !plan.checks_nothing && is_allowed(args, &plan, "--check commit")?;
    let checks = runs.then(|| run_plan(project, &plan, streams));
    let passed = plan.checks_nothing || checks.as_ref().is_some_and(|report| report.passed);
    output::show(&Checked { change, checks }, args.format())?;
    Ok(i32::from(!passed))
}

#[derive(Serialize)]
struct Checked<'a, V> {
    #[serde(flatten)]
    change: &'a V,
    checks: Option<Report<'a>>,
}

impl<V: View> View for Checked<'_, V> {
    fn text(&self) -> String {
        self.checks.as_ref().map_or_else(|| "No checks were run.\n".to_owned(), View::text)
    }

    fn markdown(&self) -> String {
        self.change.markdown() + &self.checks.iter().map(View::markdown).collect::<String>()
    }
}

/// Asks first if the project wants that for any of the plan's commands.
fn is_allowed(args: &Args, plan: &Plan, call: &str) -> Result<bool, Failure> {
    let runs = plan.checks.iter().filter_map(|check| check.run());
    let guarded: Vec<Command> = runs.filter(|it| it.confirm).map(|it| it.command.clone()).collect();
    Ok(guarded.is_empty() || args.yes || run::confirmed(call, &guarded)?)
}

/// With `streams`, each result's line is printed as it comes.
fn run_plan<'a>(project: &Project, plan: &'a Plan, streams: bool) -> Report<'a> {
    let start = Instant::now();
    let columns = Columns::of(plan);
    let progress = Progress::start("");
    let is_counted = |index: usize| plan.checks[index].command().is_some();
    let total = (0..plan.checks.len()).filter(|&index| is_counted(index)).count();
    let (mut running, mut done) = (BTreeSet::new(), 0);
    let results = ken_ops::checks::run(project.root(), plan, |event| {
        match event {
            Event::Started(index) => running.extend(is_counted(index).then_some(index)),
            Event::Ended(index, verdict) => {
                done += usize::from(running.remove(&index));
                let line = columns.line(&Entry::of(&plan.checks[index], verdict));
                if let Some(line) = line.filter(|_| streams) {
                    // If stdout is broken, printing the report says so.
                    let _ = progress.above(|| output::print_styled(&line));
                }
            }
        }
        let labels: Vec<String> = running.iter().map(|&it| plan.checks[it].label()).collect();
        progress.set(format!("{done}/{total}  {}", labels.join(" · ")));
    });
    Report::of(plan, &results, start.elapsed())
}
