//! Decides which check may start next.

use std::collections::{BTreeMap, VecDeque};

use ken_detect::checks::{Check, Run};

pub(super) struct Queue<'a> {
    checks: &'a [Check],
    slots: usize,
    waiting: VecDeque<usize>,
    /// Each running check, with the commands that have run beside it.
    running: BTreeMap<usize, Vec<usize>>,
}

impl<'a> Queue<'a> {
    pub(super) fn new(checks: &'a [Check], slots: usize) -> Self {
        Self { checks, slots, waiting: (0..checks.len()).collect(), running: BTreeMap::new() }
    }

    /// The first check that may start now, which from then on counts as running.
    pub(super) fn start_next(&mut self) -> Option<usize> {
        if self.running.len() >= self.slots || self.running.keys().any(|&it| self.runs_alone(it)) {
            return None;
        }
        let place = if self.running.is_empty() {
            0
        } else {
            let mut free = self.waiting.iter().take_while(|&&it| !self.runs_alone(it));
            free.position(|&it| !self.is_locked_out(it))?
        };
        let index = self.waiting.remove(place)?;
        self.running.values_mut().for_each(|beside| beside.push(index));
        self.running.insert(index, self.running.keys().copied().collect());
        Some(index)
    }

    /// Frees a check's slot, and returns the commands that ran beside it.
    pub(super) fn end(&mut self, index: usize) -> Vec<usize> {
        let mut beside = self.running.remove(&index).unwrap_or_default();
        beside.retain(|&other| self.run(other).is_some());
        beside
    }

    fn run(&self, index: usize) -> Option<&'a Run> {
        self.checks[index].run()
    }

    /// A question to git must not see the files that a command has only just made.
    fn runs_alone(&self, index: usize) -> bool {
        self.checks[index].is_gate() || self.run(index).is_some_and(|run| run.runs_alone)
    }

    fn is_locked_out(&self, index: usize) -> bool {
        let locks = |index| self.run(index).into_iter().flat_map(|run| &run.locks);
        self.running.keys().flat_map(|&it| locks(it)).any(|held| locks(index).any(|it| it == held))
    }
}

#[cfg(test)]
mod tests {
    use ken_detect::Project;

    use super::Queue;

    /// The labels that start together, when each such wave ends before the next.
    fn waves(fixture: &str, workflow: &str, slots: usize) -> Vec<String> {
        let project = Project::in_memory(fixture);
        let mut checks = project.plan(&project.workflow(workflow).unwrap(), &project).checks;
        checks.retain(|check| check.run().is_some());
        let mut queue = Queue::new(&checks, slots);
        let wave = || {
            let started: Vec<usize> = std::iter::from_fn(|| queue.start_next()).collect();
            started.iter().for_each(|&index| drop(queue.end(index)));
            let labels: Vec<String> = started.iter().map(|&index| checks[index].label()).collect();
            Some(labels.join(" ")).filter(|wave| !wave.is_empty())
        };
        std::iter::from_fn(wave).collect()
    }

    #[test]
    fn checks_that_share_a_build_folder_take_turns() {
        let waves = waves("-- Cargo.toml --\n[package]\nname = 'a'", "health", 8);
        assert_eq!(waves, ["format-check lint", "typecheck", "test", "docs"]);
    }

    #[test]
    fn the_slots_bound_the_rest_and_the_build_runs_alone() {
        let fixture = r#"-- package.json --
            {"scripts": {"lint": "eslint .", "typecheck": "tsc --noEmit", "test": "jest", "build": "tsup"}}"#;
        assert_eq!(waves(fixture, "push", 8), ["lint typecheck test", "build"]);
        assert_eq!(waves(fixture, "push", 2), ["lint typecheck", "test", "build"]);
    }
}
