//! The special targets and settings that decide whether a recipe's failure is seen.

use std::collections::HashSet;

use super::Rule;
use super::variables::Variables;
use crate::files::Files;
use crate::path;
use crate::tasks::{Script, Task};

pub(super) struct Special {
    phony: HashSet<String>,
    /// Whether any target may be phony, for all that can be told.
    always_makes: bool,
    ignores_all: bool,
    ignored: HashSet<String>,
    /// Whether each recipe runs in one shell that carries on after a failure.
    one_lax_shell: bool,
}

impl Special {
    pub(super) fn read(rules: &[Rule], variables: &Variables, phony: HashSet<String>) -> Self {
        let named = |name| rules.iter().filter(move |rule| rule.targets.trim() == name);
        let has_option = |settings: &str, letter: char, long: &str| {
            variables.expand(settings, "").split_whitespace().any(|word| {
                word == long
                    || word.starts_with('-') && !word.starts_with("--") && word.contains(letter)
            })
        };
        let ignored = named(".IGNORE").flat_map(|it| it.prerequisites.split_whitespace());
        Self {
            always_makes: phony.iter().any(|it| it.contains(['$', '*', '%']))
                || has_option("$(MAKEFLAGS)", 'B', "--always-make"),
            ignores_all: named(".IGNORE").any(|it| it.prerequisites.trim().is_empty())
                || has_option("$(MAKEFLAGS)", 'i', "--ignore-errors"),
            ignored: ignored.map(str::to_owned).collect(),
            one_lax_shell: named(".ONESHELL").next().is_some()
                && !has_option("$(SHELL) $(.SHELLFLAGS)", 'e', "errexit"),
            phony,
        }
    }

    pub(super) fn apply(&self, files: &Files, tasks: &mut [Task]) {
        for task in tasks {
            // Make does nothing for `test` beside a folder of that name, and succeeds.
            let is_up_to_date = !task.hidden
                && !self.always_makes
                && task.needs.is_empty()
                && !self.phony.contains(&task.name)
                && files.is_dir(&path::join(&task.command.dir, &task.name));
            if let [first, _, ..] = task.scripts.as_slice()
                && self.one_lax_shell
            {
                let lines: Vec<&str> = task.scripts.iter().map(|it| it.text.as_str()).collect();
                task.scripts = vec![Script::new(lines.join("\n"), first.line)];
            }
            if is_up_to_date || self.ignores_all || self.ignored.contains(&task.name) {
                task.scripts.iter_mut().for_each(|script| script.ignores_failure = true);
            }
        }
    }
}
