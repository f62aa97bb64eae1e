//! The results of a workflow at a terminal: a line as each check ends, then the failures in full.

use std::io::{self, IsTerminal};

use ken_detect::checks::Plan;
use ken_ops::checks::Outcome;

use super::report::{Entry, Report};
use crate::output::{counted, style};
use crate::terminal::Screen;

/// Compilers put what matters first, and test runners last.
const FIRST_LINES: usize = 15;
const LAST_LINES: usize = 25;
const LINE_COLUMNS: usize = 400;

/// Widths that fit every check of a plan, and the terminal.
pub(super) struct Columns {
    label: usize,
    tool: usize,
    total: usize,
}

impl Columns {
    const MARK: usize = 2;
    const TIME: usize = 7;

    pub(super) fn of(plan: &Plan) -> Self {
        let total = columns();
        let widest = |widths: &mut dyn Iterator<Item = usize>| widths.max().unwrap_or(0);
        let room = total.saturating_sub(Self::MARK + 2 + Self::TIME);
        let label = widest(&mut plan.checks.iter().map(|it| style::width(&it.label())));
        let tool = widest(&mut plan.checks.iter().map(|it| style::width(&it.tool)));
        let label = label.min(room.saturating_sub(tool.min(room / 4)));
        Self { label, tool: tool.min(room - label), total }
    }

    /// A result's line. Checks without a tool share one at the end.
    pub(super) fn line(&self, entry: &Entry<'_>) -> Option<String> {
        let cell = |text: &str, width| style::pad(&style::shorten(text, width), width);
        let (mark, label) = (mark(entry.outcome), cell(&entry.subject.label, self.label));
        if entry.outcome == Outcome::NotApplicable {
            let reason = entry.reason.as_deref().filter(|_| !entry.has_no_tool())?;
            let line = format!("{label}  not applicable: {reason}");
            let room = self.total.saturating_sub(Self::MARK);
            return Some(format!("{mark} {}\n", style::dim(style::shorten(&line, room))));
        }
        let tool = cell(entry.subject.tool.unwrap_or_default(), self.tool);
        let rest = style::dim(format!("{tool}{:>1$}", time(entry.seconds), Self::TIME));
        let used = Self::MARK + self.label + 2 + self.tool + Self::TIME + 2;
        let word = Some(word(entry.outcome))
            .filter(|word| entry.outcome.fails() && used + word.len() <= self.total)
            .map(|word| format!("  {}", paint(entry.outcome, word)));
        Some(format!("{mark} {label}  {rest}{}\n", word.unwrap_or_default()))
    }
}

fn columns() -> usize {
    if io::stdout().is_terminal() { Screen::size().columns } else { usize::MAX }
}

pub(super) fn word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Passed => "passed",
        Outcome::Findings => "findings",
        Outcome::CouldNotRun => "could not run",
        Outcome::NotApplicable => "not applicable",
    }
}

fn paint(outcome: Outcome, text: &str) -> String {
    match outcome {
        Outcome::Passed => style::good(text),
        Outcome::Findings => style::bad(text),
        Outcome::CouldNotRun => style::caution(text),
        Outcome::NotApplicable => style::dim(text),
    }
}

fn mark(outcome: Outcome) -> String {
    let mark = match outcome {
        Outcome::Passed => "✓",
        Outcome::Findings => "✗",
        Outcome::CouldNotRun => "!",
        Outcome::NotApplicable => "–",
    };
    paint(outcome, mark)
}

/// `0.4s`, `2m05s`.
pub(super) fn time(seconds: f64) -> String {
    match seconds as u64 {
        ..60 => format!("{seconds:.1}s"),
        whole => format!("{}m{:02}s", whole / 60, whole % 60),
    }
}

pub(super) fn closing(report: &Report<'_>) -> String {
    let without_tool = report.checks.iter().filter(|entry| entry.has_no_tool());
    let without_tool: Vec<&str> = without_tool.map(|entry| entry.subject.label.as_str()).collect();
    let mut text = String::new();
    if !without_tool.is_empty() {
        text += &style::dim(format!("– not applicable: {}", without_tool.join(", ")));
        text += "\n";
    }
    for group in alike(report) {
        text += &failure(&group);
    }
    text + "\n" + &summary(report) + "\n"
}

/// The failures. Those that never started, for one and the same reason, go together.
fn alike<'r, 'a>(report: &'r Report<'a>) -> Vec<Vec<&'r Entry<'a>>> {
    let cause = |it: &'r Entry<'a>| (it.outcome, it.status, &it.reason, &it.remedy, &it.output);
    let mut groups: Vec<Vec<&Entry<'_>>> = Vec::new();
    for entry in report.with(Outcome::CouldNotRun).chain(report.with(Outcome::Findings)) {
        let is_alike =
            |group: &&mut Vec<_>| entry.status.is_none() && cause(group[0]) == cause(entry);
        match groups.iter_mut().find(is_alike) {
            Some(group) => group.push(entry),
            None => groups.push(vec![entry]),
        }
    }
    groups
}

fn failure(group: &[&Entry<'_>]) -> String {
    let entry = group[0];
    let others = (group.len() > 1).then(|| format!(" and {} more", group.len() - 1));
    let title = style::bold(entry.subject.label.clone() + &others.unwrap_or_default());
    let reason = entry.reason.iter().map(|reason| format!(": {}", style::plain(reason)));
    let mut text = format!("\n{} {title}{}\n", mark(entry.outcome), reason.collect::<String>());
    let changed = entry.changed_files.iter().map(|file| format!("changed {file}"));
    let changed: Vec<String> = changed.collect();
    text += &excerpt(&entry.output.trim_matches('\n').lines().collect::<Vec<_>>());
    text += &excerpt(&changed.iter().map(String::as_str).collect::<Vec<_>>());
    let remedy = if entry.outcome == Outcome::CouldNotRun { "install:" } else { "fix:" };
    for (name, line) in [(remedy, entry.remedy.clone()), ("rerun:", entry.rerun())] {
        text.extend(line.map(|line| format!("  {} {}\n", style::dim(name), style::name(line))));
    }
    text
}

fn excerpt(lines: &[&str]) -> String {
    let quoted = |line: &&str| {
        format!("  {} {}", style::dim("│"), style::shorten(line, LINE_COLUMNS))
            .trim_end()
            .to_owned()
            + "\n"
    };
    let left_out = lines.len().saturating_sub(FIRST_LINES + LAST_LINES);
    if left_out <= 1 {
        return lines.iter().map(quoted).collect();
    }
    let (first, last) = (&lines[..FIRST_LINES], &lines[FIRST_LINES + left_out..]);
    let gap = format!("  {}\n", style::dim("┆ … more lines left out"));
    first.iter().map(quoted).chain([gap]).chain(last.iter().map(quoted)).collect()
}

fn summary(report: &Report<'_>) -> String {
    let count = |outcome| {
        let count = report.with(outcome).count();
        let with = if outcome == Outcome::Findings { "with " } else { "" };
        (count > 0).then(|| format!("{count} {with}{}", word(outcome)))
    };
    let (outcome, mut parts) = if report.passed {
        (Outcome::Passed, vec![counted(report.with(Outcome::Passed).count(), "check")])
    } else {
        let counts = [Outcome::Findings, Outcome::CouldNotRun, Outcome::Passed].map(count);
        let reason = report.reason.map(str::to_owned);
        (Outcome::Findings, reason.into_iter().chain(counts.into_iter().flatten()).collect())
    };
    parts.push(time(report.seconds));
    let verdict =
        format!("{} {}", report.workflow, if report.passed { "passed" } else { "failed" });
    let counts = parts.join(" · ");
    let gap =
        if style::width(&verdict) + 2 + style::width(&counts) > columns() { "\n" } else { "  " };
    format!("{}{gap}{}", paint(outcome, &verdict), style::dim(counts))
}
