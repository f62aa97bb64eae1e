//! Make. The reader goes line by line and skips what it doesn't know, since a task must start
//! within a millisecond and only targets, recipes and plain variables matter here.

mod special;
mod variables;

use std::collections::{HashMap, HashSet};

use self::special::Special;
use self::variables::Variables;
use super::Runner;
use crate::analysis::{Call, IfMissing, flag_values, has_flag, positionals};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::{Files, is_secret};
use crate::tasks::{Lack, Origin, Script, Task};
use crate::{glob, limits, path};

pub(super) const RUNNER: Runner = Runner { tasks, programs: &["make", "gmake"], call };

#[derive(Default)]
struct Rule {
    targets: String,
    prerequisites: String,
    description: Option<String>,
    recipe: Vec<(String, u32)>,
    file: String,
    line: u32,
}

struct Reader<'a> {
    files: &'a Files,
    dir: &'a str,
    read: HashSet<String>,
    variables: Variables,
    rules: Vec<Rule>,
    /// How many conditionals are open.
    conditionals: usize,
    /// What a line of a recipe starts with.
    recipe_prefix: char,
    lacks: Option<Lack>,
}

fn tasks(files: &Files, dir: &str) -> Vec<Task> {
    let Some(file) = files.find(dir, &["GNUmakefile", "makefile", "Makefile"]) else {
        return Vec::new();
    };
    // What a configure step wrote is build output, not the project's own list of tasks.
    let is_generated = ["Makefile.in", "Makefile.am", "CMakeCache.txt"]
        .iter()
        .any(|it| files.folder(dir).has_file(it));
    if is_generated && (path::name(&file) == "Makefile" || files.is_ignored(&file)) {
        return Vec::new();
    }
    let mut reader = Reader {
        files,
        dir,
        read: HashSet::new(),
        variables: Variables::default(),
        rules: Vec::new(),
        conditionals: 0,
        recipe_prefix: '\t',
        lacks: None,
    };
    reader.file(&file);
    let tasks = reader.tasks();
    if reader.variables.is_exhausted() {
        files.warn(Evidence::of(file, "expands to too much, and the rest was not read"));
    }
    tasks
}

impl Reader<'_> {
    fn file(&mut self, file: &str) {
        if self.read.len() >= limits::INCLUDED_FILES || !self.read.insert(file.to_owned()) {
            return;
        }
        let mut lines = logical_lines(self.files.text(file).unwrap_or_default());
        let mut comment: Option<String> = None;
        let mut in_rule = false;
        while let Some((text, line)) = lines.next() {
            if let Some(rule) = self.rules.last_mut().filter(|_| in_rule)
                && let Some(text) = text.strip_prefix(self.recipe_prefix)
            {
                rule.recipe.push((text.trim().to_owned(), line));
                continue;
            }
            let (code, remark) = text.split_once('#').unwrap_or((&text, ""));
            let remark = Some(remark.trim_matches(['#', ' ', '\t', '@', '=', '-']).to_owned())
                .filter(|it| !it.is_empty());
            let code = code.trim();
            match code.split_once([' ', '\t']).unwrap_or((code, "")) {
                ("", _) => comment = remark,
                ("ifeq" | "ifneq" | "ifdef" | "ifndef", _) => self.conditionals += 1,
                ("endif", _) => self.conditionals = self.conditionals.saturating_sub(1),
                ("else", _) => {}
                ("define", name) => {
                    let body: Vec<_> = lines
                        .by_ref()
                        .map(|(it, _)| it)
                        .take_while(|it| it.trim() != "endef")
                        .collect();
                    let body = body
                        .iter()
                        .map(|it| it.trim_start_matches(['\t', ' ', '@']))
                        .collect::<Vec<_>>();
                    self.variables.assign(
                        name.trim_matches([' ', '=', ':']),
                        "=",
                        &body.join("\n"),
                    );
                }
                (directive @ ("include" | "-include" | "sinclude"), names) => {
                    let is_required = directive == "include"
                        && self.conditionals == 0
                        && !names.contains("$(wildcard");
                    self.include(names, is_required.then_some((file, line)));
                    in_rule = false;
                }
                _ => {
                    let description =
                        if code.starts_with(".PHONY") { None } else { remark.or(comment.take()) };
                    in_rule = self.statement(
                        code,
                        Rule { description, file: file.to_owned(), line, ..Rule::default() },
                    );
                }
            }
        }
    }

    /// `required_by` is the place of a directive that fails where a file is missing.
    fn include(&mut self, names: &str, required_by: Option<(&str, u32)>) {
        for written in
            self.variables.expand(&names.replace("$(wildcard", "$(strip"), "").split_whitespace()
        {
            let Some(pattern) = path::resolve(self.dir, written) else { continue };
            // Other files may come from a configure step or a submodule.
            if let Some((file, line)) = required_by
                && pattern.ends_with(".env")
                && !pattern.contains(['$', '*'])
                && !self.files.is_committed(&pattern)
            {
                let evidence = Evidence::at(file, line, "includes it");
                self.lacks.get_or_insert(Lack { file: pattern.clone(), evidence });
            }
            let folder = path::parent(&pattern);
            for name in self
                .files
                .folder(folder)
                .files()
                .filter(|it| glob::matches(path::name(&pattern), it))
            {
                // Makefiles often include the secrets that their recipes need.
                if !is_secret(name) {
                    self.file(&path::join(folder, name));
                }
            }
        }
    }

    /// Takes in an assignment or a rule, and says whether it was a rule.
    fn statement(&mut self, code: &str, rule: Rule) -> bool {
        let Some(at) = variables::find_outside_references(code, &[':', '=']) else { return false };
        let (left, right) = code.split_at(at);
        let after_colons = right.trim_start_matches(':');
        if let Some(value) = after_colons.strip_prefix('=') {
            let name = left.trim_end_matches(['?', '+', '!']);
            let last = name.split_whitespace().last().unwrap_or(name);
            self.assign(last, &left[name.len()..], value.trim());
            return false;
        }
        let (prerequisites, inline) = after_colons.split_once(';').unwrap_or((after_colons, ""));
        // `target: NAME = value` sets a variable for that target.
        let equals = variables::find_outside_references(prerequisites, &['=']);
        if let Some((name, value)) = equals.map(|at| prerequisites.split_at(at)) {
            let name = name.trim_end_matches([':', '?', '+']).split_whitespace().last();
            self.variables.assign_for(left.trim(), name.unwrap_or_default(), value[1..].trim());
        }
        self.rules.push(Rule {
            targets: left.to_owned(),
            prerequisites: if equals.is_some() { String::new() } else { prerequisites.to_owned() },
            recipe: Some((inline.trim().to_owned(), rule.line))
                .filter(|(it, _)| !it.is_empty())
                .into_iter()
                .collect(),
            ..rule
        });
        true
    }

    fn assign(&mut self, name: &str, operator: &str, value: &str) {
        if name == ".RECIPEPREFIX" {
            self.recipe_prefix = value.chars().next().filter(|&it| it != '$').unwrap_or('\t');
        }
        if self.conditionals == 0 && operator.is_empty() && !value.contains(name) {
            self.variables.forget(name);
        }
        self.variables.assign(name, operator, value);
    }

    fn tasks(&self) -> Vec<Task> {
        let words = |text: &str| -> Vec<String> {
            self.variables.expand(text, "").split_whitespace().map(str::to_owned).collect()
        };
        let special = |name| self.rules.iter().filter(move |rule| rule.targets.trim() == name);
        let phony: HashSet<String> =
            special(".PHONY").flat_map(|rule| words(&rule.prerequisites)).collect();
        let mut tasks: Vec<Task> = Vec::new();
        let mut places: HashMap<String, usize> = HashMap::new();
        for rule in &self.rules {
            if tasks.len() > limits::TASKS {
                break;
            }
            for name in words(&rule.targets)
                .into_iter()
                .filter(|it| !it.starts_with('-') && it != ".PHONY")
                .take(limits::TARGETS_IN_RULE)
            {
                let place = *places.entry(name.clone()).or_insert_with(|| {
                    let evidence = Evidence::at(
                        &rule.file,
                        rule.line,
                        format!("declares the target `{name}`"),
                    );
                    let task = Task::new(
                        Origin::Runner,
                        "make",
                        &name,
                        Command::new(self.dir, ["make", &name]),
                        evidence,
                    );
                    let is_file = name.contains(['/', '.']) && !phony.contains(&name);
                    tasks.push(Task {
                        hidden: is_file
                            || name.starts_with(['.', '_'])
                            || name.contains(['%', '$']),
                        ..task
                    });
                    tasks.len() - 1
                });
                self.add_rule(&mut tasks[place], rule, words(&rule.prerequisites));
            }
        }
        Special::read(&self.rules, &self.variables, phony).apply(self.files, &mut tasks);
        // Make itself makes an included file that it has a rule for.
        let has_no_rule = |it: &Lack| !places.contains_key(&path::relative(self.dir, &it.file));
        let lacks = self.lacks.clone().filter(has_no_rule);
        for task in &mut tasks {
            task.lacks.clone_from(&lacks);
            task.runs_only_if_needed = task.name.contains(".env") && task.needs.is_empty();
        }
        if let Some(&goal) = words("$(.DEFAULT_GOAL)").first().and_then(|name| places.get(name)) {
            tasks[..=goal].rotate_right(1);
        }
        tasks
    }

    fn add_rule(&self, task: &mut Task, rule: &Rule, prerequisites: Vec<String>) {
        task.needs.extend(prerequisites);
        if let Some(text) = &rule.description {
            // The custom `## name: text` repeats the target.
            let text =
                text.strip_prefix(&task.name).and_then(|it| it.strip_prefix(':')).unwrap_or(text);
            task.settings.description.get_or_insert_with(|| text.trim().to_owned());
        }
        if !rule.recipe.is_empty() {
            task.evidence =
                Evidence::at(&rule.file, rule.line, std::mem::take(&mut task.evidence.reason));
        }
        for (text, line) in &rule.recipe {
            if self.variables.is_exhausted() {
                task.opaque = true;
                return;
            }
            let expanded = self.variables.expand(text, &task.name);
            let command = expanded.trim_start_matches(['@', '-', '+', ' ']);
            let ignores_failure = expanded[..expanded.len() - command.len()].contains('-');
            // A variable may hold several lines, each of which Make runs apart.
            let script = Script::new(command, *line).ignoring_failure(ignores_failure);
            task.scripts.push(if command.contains('\n') { script.strict() } else { script });
        }
    }
}

/// The lines, with those that end in a backslash joined to the next.
fn logical_lines(text: &str) -> impl Iterator<Item = (String, u32)> {
    let mut lines = text.lines().zip(1..);
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut line = first.to_owned();
        while line.ends_with('\\') {
            line.pop();
            line.extend([" ", lines.next().map_or("", |(next, _)| next.trim_start())]);
        }
        Some((line, number))
    })
}

fn call(args: &[String]) -> Option<Call> {
    let goals =
        positionals(args, &["-C", "--directory", "-f", "--file", "-I"]).map(|(_, word)| word);
    let goals =
        goals.filter(|it| !it.contains('=') && it.parse::<u32>().is_err() && !it.starts_with('$'));
    let has_own_file = !flag_values(args, &["-f", "--file"]).is_empty();
    // Pattern rules and generated includes make targets that cannot be seen.
    let call = Call {
        if_missing: IfMissing::Unseen,
        ignores_failure: has_flag(args, &["-i", "--ignore-errors", "-n", "--dry-run"]),
        ..Call::new("make", goals.map(str::to_owned).collect()).setting(args)
    };
    Some(call.in_dir(Some(flag_values(args, &["-C", "--directory"]).first().unwrap_or(&"."))))
        .filter(|_| !has_own_file)
}
