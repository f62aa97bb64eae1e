//! `ken --health` and `ken --check WORKFLOW`.

mod plan;
mod report;
mod text;

use std::collections::BTreeSet;
use std::time::Instant;

use ken_detect::checks::{Plan, Workflow};
use ken_detect::{Command, Project};
use ken_ops::checks::Event;

use self::plan::DryRun;
use self::report::{Entry, Report};
use self::text::Columns;
use super::run;
use crate::args::{Args, Format};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::terminal::Progress;

pub(super) fn health(args: &Args, project: &Project) -> Outcome {
    start(args, project, &Workflow::health(), "--health")
}

pub(super) fn workflow(args: &Args, project: &Project, name: &str) -> Outcome {
    let workflow = project.workflow(name).map_err(Failure::usage)?;
    start(args, project, &workflow, &format!("--check {}", ken_detect::quote(name)))
}

/// `call` is how the user asks for the workflow.
fn start(args: &Args, project: &Project, workflow: &Workflow, call: &str) -> Outcome {
    let plan = project.plan(workflow, project);
    output::warn(&project.warnings());
    if args.dry_run {
        output::show(&DryRun::of(&plan), args.format())?;
        return Ok(0);
    }
    let runs = plan.checks.iter().filter_map(|check| check.run());
    let guarded: Vec<Command> = runs.filter(|it| it.confirm).map(|it| it.command.clone()).collect();
    if !guarded.is_empty() && !args.yes && !run::confirmed(call, &guarded)? {
        return Ok(1);
    }
    let report = run_plan(project, &plan, args.format() == Format::Text);
    output::show(&report, args.format())?;
    Ok(i32::from(!report.passed))
}

/// With `streams`, each result's line is printed as it comes.
fn run_plan<'a>(project: &Project, plan: &'a Plan, streams: bool) -> Report<'a> {
    let start = Instant::now();
    let columns = Columns::of(plan);
    let progress = Progress::start("");
    let is_counted = |index: usize| plan.checks[index].run().is_some();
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
