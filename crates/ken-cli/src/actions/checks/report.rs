//! The results of a workflow, as JSON and Markdown show them.

use std::time::Duration;

use ken_detect::checks::{Check, Plan, Work};
use ken_ops::checks::{Outcome, Results, Verdict};
use serde::Serialize;

use super::text;
use crate::output::{View, markdown, style};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    pub workflow: &'a str,
    pub passed: bool,
    /// Why it failed although no check did.
    pub reason: Option<&'static str>,
    pub seconds: f64,
    pub checks: Vec<Entry<'a>>,
}

/// What is known of a check before it runs.
#[derive(Serialize)]
pub(super) struct Subject<'a> {
    pub label: String,
    name: &'a str,
    also: &'a [String],
    package: &'a str,
    ecosystem: Option<&'static str>,
    pub tool: Option<&'a str>,
    pub run: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Entry<'a> {
    #[serde(flatten)]
    pub subject: Subject<'a>,
    pub outcome: Outcome,
    pub reason: Option<String>,
    pub remedy: Option<String>,
    pub status: Option<i32>,
    pub seconds: f64,
    pub changed_files: Vec<String>,
    pub output: String,
    #[serde(skip)]
    pub check: &'a Check,
}

impl<'a> Report<'a> {
    pub(super) fn of(plan: &'a Plan, results: &Results, time: Duration) -> Self {
        let checks = plan.checks.iter().zip(&results.verdicts);
        Self {
            workflow: &plan.name,
            passed: results.passed,
            reason: plan.checks_nothing.then_some("the project has no check to run"),
            seconds: seconds(time),
            checks: checks.map(|(check, verdict)| Entry::of(check, verdict)).collect(),
        }
    }

    pub(super) fn with(&self, outcome: Outcome) -> impl Iterator<Item = &Entry<'a>> {
        self.checks.iter().filter(move |entry| entry.outcome == outcome)
    }
}

impl<'a> Subject<'a> {
    pub(super) fn of(check: &'a Check) -> Self {
        Self {
            label: check.label(),
            name: &check.name,
            also: &check.also,
            package: &check.package_dir,
            ecosystem: check.ecosystem,
            tool: Some(check.tool.as_str()).filter(|tool| !tool.is_empty()),
            run: check.command().map(ToString::to_string),
        }
    }
}

impl<'a> Entry<'a> {
    pub(super) fn of(check: &'a Check, verdict: &Verdict) -> Self {
        Self {
            subject: Subject::of(check),
            outcome: verdict.outcome,
            reason: verdict.reason.clone(),
            remedy: verdict.remedy.clone(),
            status: verdict.status,
            seconds: seconds(verdict.time),
            changed_files: verdict.changed_files.clone(),
            output: style::as_seen(&verdict.output),
            check,
        }
    }

    pub(super) fn has_no_tool(&self) -> bool {
        matches!(self.check.work, Work::NoTool)
    }

    /// The line that shows the result again. What ran on a copy is not safe to run in place.
    pub(super) fn rerun(&self) -> Option<String> {
        let run = self.check.run().filter(|_| self.status.is_some())?;
        let through_ken = || format!("ken --check {}", self.check.name);
        Some(if run.copies.is_empty() { run.command.to_string() } else { through_ken() })
    }
}

fn seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1000.0).round() / 1000.0
}

impl View for Report<'_> {
    /// What follows the lines that were printed as the checks ended.
    fn text(&self) -> String {
        text::closing(self)
    }

    fn markdown(&self) -> String {
        let rows = self.checks.iter().map(|it| {
            let tool = it.subject.tool.unwrap_or_default();
            let reason = it.reason.as_deref().unwrap_or_default();
            [&it.subject.label, tool, text::word(it.outcome), &text::time(it.seconds), reason]
                .map(markdown::text)
        });
        let table = markdown::table(["Check", "Tool", "Outcome", "Time", "Reason"], rows);
        let closing = anstream::adapter::strip_str(&self.text()).to_string();
        format!(
            "# {}\n\n{table}\n{}",
            markdown::text(self.workflow),
            markdown::block(closing.trim())
        )
    }
}
