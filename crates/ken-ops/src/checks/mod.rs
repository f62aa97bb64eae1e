//! Runs the checks of a plan side by side, and reports each as it ends.

mod command;
mod gates;
mod outcome;
mod queue;
mod secrets;
mod tracked;

use std::num::NonZero;
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use ken_detect::checks::{Check, Plan, Work};

pub use self::outcome::{Outcome, Verdict};
use self::queue::Queue;
use self::tracked::WorkTree;

/// Something that has happened to the check with this index in the plan.
pub enum Event<'a> {
    /// It has started.
    Started(usize),
    /// It has its result.
    Ended(usize, &'a Verdict),
}

/// The result of a plan.
pub struct Results {
    /// One for each check, in the plan's order.
    pub verdicts: Vec<Verdict>,
    /// Whether something was checked, and nothing failed.
    pub passed: bool,
}

/// Runs every check, as many at a time as there are cores. `observe` is called on this thread.
pub fn run(root: &Path, plan: &Plan, mut observe: impl FnMut(Event<'_>)) -> Results {
    let tree = WorkTree::find(root);
    let mut queue =
        Queue::new(&plan.checks, thread::available_parallelism().map_or(1, NonZero::get));
    let mut verdicts: Vec<(usize, Verdict)> = Vec::new();
    let mut has_failed = false;
    let (sender, ended) = mpsc::channel();
    thread::scope(|threads| {
        while verdicts.len() < plan.checks.len() {
            while let Some(index) = queue.start_next() {
                observe(Event::Started(index));
                let (check, tree, sender) = (&plan.checks[index], &tree, sender.clone());
                threads
                    .spawn(move || sender.send((index, timed(root, check, tree, has_failed))).ok());
            }
            let Ok((index, verdict)) = ended.recv() else { break };
            let beside = queue.end(index).into_iter().map(|other| plan.checks[other].label());
            let verdict = verdict.blaming_changes(&beside.collect::<Vec<_>>());
            has_failed |= verdict.outcome.fails();
            observe(Event::Ended(index, &verdict));
            verdicts.push((index, verdict));
        }
    });
    verdicts.sort_by_key(|&(index, _)| index);
    let verdicts = verdicts.into_iter().map(|(_, verdict)| verdict).collect();
    Results { verdicts, passed: !has_failed && !plan.checks_nothing }
}

fn timed(root: &Path, check: &Check, tree: &WorkTree<'_>, has_failed: bool) -> Verdict {
    let start = Instant::now();
    let verdict = match &check.work {
        Work::Run(run) if run.needs_success && has_failed => {
            Verdict::could_not_run("an earlier step failed")
        }
        Work::Run(run) => tree.watching(|| command::run(root, run)),
        Work::Secrets(scan) => secrets::scan(root, scan),
        Work::CleanTree => gates::clean_tree(root),
        Work::UpToDate => gates::up_to_date(root),
        Work::Untagged(releases) => gates::untagged(root, releases),
        Work::Found { reason, remedy } => Verdict::findings(reason).mended_by(Some(remedy)),
        Work::Impossible(reason) => Verdict::could_not_run(reason),
        Work::NotApplicable(reason) => Verdict::not_applicable(reason),
        Work::NoTool => Verdict::not_applicable("the project has no tool for it"),
    };
    Verdict { time: start.elapsed(), ..verdict }
}
