//! What `--dry-run` prints of a workflow.

use ken_detect::checks::{Check, Plan, Work};
use serde::Serialize;

use super::report::Subject;
use crate::output::{View, style};

#[derive(Serialize)]
pub(super) struct DryRun<'a> {
    workflow: &'a str,
    checks: Vec<Planned<'a>>,
}

#[derive(Serialize)]
struct Planned<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    note: Option<&'a str>,
}

impl<'a> DryRun<'a> {
    pub(super) fn of(plan: &'a Plan) -> Self {
        let planned = |check| Planned { subject: Subject::of(check), note: note(check) };
        Self { workflow: &plan.name, checks: plan.checks.iter().map(planned).collect() }
    }
}

fn note(check: &Check) -> Option<&str> {
    match &check.work {
        Work::Run(run) => (!run.copies.is_empty()).then_some("on a temporary copy"),
        Work::Secrets(_) => None,
        Work::CleanTree | Work::UpToDate | Work::Untagged(_) => Some("asks git"),
        Work::Found { reason, .. } | Work::Impossible(reason) | Work::NotApplicable(reason) => {
            Some(reason)
        }
        Work::NoTool => Some("not applicable"),
    }
}

impl View for DryRun<'_> {
    fn text(&self) -> String {
        let width = self.checks.iter().map(|it| style::width(&it.subject.label)).max().unwrap_or(0);
        let line = |Planned { subject, note }: &Planned<'_>| {
            let run = subject.run.iter().map(style::plain);
            let rest: Vec<String> =
                run.chain(note.map(|it| style::dim(format!("({it})")))).collect();
            format!("{}  {}\n", style::name(style::pad(&subject.label, width)), rest.join(" "))
        };
        self.checks.iter().map(line).collect()
    }
}
