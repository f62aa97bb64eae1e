//! What the managers made of the chosen updates.

use serde::Serialize;

use super::list::{Offer, Updates};
use crate::actions::answers;
use crate::output::{View, style};

/// What came of the chosen updates, and what is still outdated.
#[derive(Serialize)]
pub(super) struct Applied<'a> {
    pub taken: Vec<Taken<'a>>,
    #[serde(flatten)]
    pub remaining: &'a Updates,
}

#[derive(Serialize)]
pub(super) struct Taken<'a> {
    name: &'a str,
    from: &'a str,
    to: &'a str,
    pub done: bool,
}

impl<'a> Taken<'a> {
    pub(super) fn of((index, update, reach): Offer<'a>, after: &Updates) -> Self {
        let outcome = after.sections.get(index).map(|section| &section.answer.outcome);
        let done =
            outcome.is_some_and(|it| it.gap().is_none() && update.has_moved(reach, it.findings()));
        Self {
            name: &update.name,
            from: &update.current,
            to: update.target(reach).unwrap_or_default(),
            done,
        }
    }
}

impl View for Applied<'_> {
    fn text(&self) -> String {
        let line = |Taken { name, from, to, done }: &Taken<'_>| match done {
            true => {
                format!("{} {}", style::good("✓"), style::plain(format!("{name} {from} → {to}")))
            }
            false => format!(
                "{} {}",
                style::bad("✗"),
                style::plain(format!("{name} is not at {to}: edit its range by hand"))
            ),
        };
        let mut lines: Vec<String> = self.taken.iter().map(line).collect();
        if lines.is_empty() {
            let is_known =
                self.remaining.sections.iter().all(|it| it.answer.outcome.gap().is_none());
            let reason = if is_known { ", since no range allows a newer version" } else { "" };
            lines.push(format!("nothing{reason}"));
        }
        format!("{}\n{}", answers::section("Updated", &lines), self.remaining.text())
    }
}
