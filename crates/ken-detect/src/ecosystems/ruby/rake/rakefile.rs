//! The tasks that one file of Rake declares.

use std::collections::HashMap;

use super::generated::{self, Generated};
use crate::command::quote;
use crate::ecosystems::ruby::statements::{Program, Statement, without_heredocs};
use crate::files::Files;
use crate::limits;
use crate::tokens::Token::{Mark, Name, Text};

#[derive(Default)]
pub(super) struct Declaration {
    /// With its namespaces.
    pub name: String,
    pub file: String,
    pub line: u32,
    pub description: Option<String>,
    /// Its prerequisites and the tasks that it invokes, as written.
    pub needs: Vec<String>,
    /// The last variable that its body has set to a string, and that string.
    kept: Option<(String, String)>,
    /// The shell lines that it runs, each with its line.
    pub scripts: Vec<(String, u32)>,
    /// Whether it runs other Ruby than those.
    pub has_code: bool,
}

pub(super) fn read(files: &Files, file: &str, found: &mut Vec<Declaration>) {
    let text = without_heredocs(files.text(file).unwrap_or_default());
    let program = Program::read(&text);
    // By the statement that opens a task's block.
    let mut bodies: HashMap<usize, Body> = HashMap::new();
    let mut prefixes: HashMap<usize, Option<String>> = HashMap::new();
    let mut description = None;
    for (index, statement) in program.statements.iter().enumerate() {
        if let Some(body) = program.outwards(index).find_map(|place| bodies.get(&place)) {
            match *body {
                Body::Runs(place) => found[place].add(statement),
                Body::Configures(place) => found[place].configure(statement),
            }
            continue;
        }
        let prefix = program.outwards(index).find_map(|place| prefixes.get(&place)).cloned();
        let Some(prefix) = prefix.unwrap_or(Some(String::new())) else { continue };
        match statement.head() {
            "desc" => {
                description = statement.arguments().plain.first().map(|it| it.replace('\\', ""));
            }
            "namespace" => drop(prefixes.insert(index, prefix_inside(statement, &prefix))),
            _ => {}
        }
        for mut declaration in declared_by(statement) {
            declaration.name.insert_str(0, &prefix);
            declaration.file = file.to_owned();
            declaration.description = description.take().or(declaration.description);
            let body = if is_task(statement) { Body::Runs } else { Body::Configures };
            bodies.insert(index, body(found.len()));
            found.push(declaration);
        }
    }
}

/// What a block is to the task at a place among those found.
#[derive(Clone, Copy)]
enum Body {
    Runs(usize),
    /// It is a constructor's, which sets the options of the task's tool.
    Configures(usize),
}

/// A name that is declared again is one task, which does what all its declarations say.
pub(super) fn merged(declarations: Vec<Declaration>) -> Vec<Declaration> {
    let mut places: HashMap<String, usize> = HashMap::new();
    let mut merged: Vec<Declaration> = Vec::new();
    for next in declarations.into_iter().filter(|it| is_plain_name(&it.name)) {
        let place = *places.entry(next.name.clone()).or_insert(merged.len());
        let Some(first) = merged.get_mut(place) else {
            merged.push(next);
            continue;
        };
        first.description = first.description.take().or(next.description);
        first.needs.extend(next.needs);
        first.scripts.extend(next.scripts);
        first.has_code |= next.has_code;
    }
    merged
}

/// Rake would take the others for an option, a variable or arguments, or they are computed.
fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('-') && !name.contains(['=', '[', '#'])
}

fn is_task(statement: &Statement<'_>) -> bool {
    matches!(statement.head(), "task" | "multitask")
}

/// The prefix for the names in a `namespace` block, as `a:b:`, unless it is computed.
fn prefix_inside(block: &Statement<'_>, outer: &str) -> Option<String> {
    let prefix = format!("{outer}{}:", block.arguments().plain.first()?);
    (prefix.len() <= limits::NAMESPACE_BYTES).then_some(prefix)
}

fn declared_by(statement: &Statement<'_>) -> Vec<Declaration> {
    let generated = |(name, line, description): Generated| Declaration {
        name: name.to_owned(),
        line: statement.line,
        description: Some(description.to_owned()),
        scripts: vec![(line.to_owned(), statement.line)],
        ..Declaration::default()
    };
    let feature = match statement.head() {
        "require" => statement.arguments().plain.first().copied().unwrap_or_default(),
        "Bundler::GemHelper.install_tasks" => "bundler/gem_tasks",
        _ if is_task(statement) => {
            return Declaration::default().named_by(statement).into_iter().collect();
        }
        head => {
            let task = generated::by_constructor(head).map(generated);
            return task.and_then(|it| it.named_by(statement)).into_iter().collect();
        }
    };
    generated::by_require(feature).iter().copied().map(generated).collect()
}

impl Declaration {
    /// Takes the name and prerequisites from `:a`, `a: :b` or `:a, [:argument] => :b`.
    /// `None` if the name is computed.
    fn named_by(mut self, statement: &Statement<'_>) -> Option<Self> {
        let block = statement.tokens.iter().position(|&(token, _)| token == Mark('{'));
        let mut before_block = statement.tokens[1..block.unwrap_or(statement.tokens.len())].iter();
        let first = before_block.find(|(token, _)| !matches!(token, Mark(_)));
        if matches!(first, Some((Name(name), _)) if !name.contains(':') && *name != "do") {
            return None;
        }
        let arguments = statement.arguments();
        let prerequisites = arguments.keywords.first();
        if let Some(name) = arguments.plain.first().or(prerequisites.map(|it| &it.key)) {
            (*name).clone_into(&mut self.name);
        }
        let needs = prerequisites.iter().flat_map(|it| &it.values);
        self.needs.extend(needs.flat_map(|it| it.split_whitespace()).map(str::to_owned));
        self.has_code = prerequisites.is_some_and(|it| it.has_code);
        self.line = statement.line;
        match block.filter(|_| is_task(statement)).map(|start| &statement.tokens[start + 1..]) {
            None => {}
            // Braces that span lines are not followed.
            Some([] | [(Mark('|'), _), ..]) => self.has_code = true,
            Some(body) => {
                self.add(&Statement { tokens: body.to_vec(), line: self.line, parent: None });
            }
        }
        Some(self)
    }

    /// Adds the flags that a statement such as `t.options = ["-A"]` gives the task's tool.
    fn configure(&mut self, statement: &Statement<'_>) {
        let texts = statement.tokens.iter().filter_map(|(token, _)| token.text());
        let flags = texts.filter(|it| it.starts_with('-') && !it.contains(' '));
        if let Some((line, _)) =
            self.scripts.first_mut().filter(|_| statement.head().ends_with(".options"))
        {
            flags.for_each(|flag| line.extend([" ", &quote(flag)]));
        }
    }

    /// Notes what one statement of the task's body does.
    fn add(&mut self, statement: &Statement<'_>) {
        let mut words = statement.call(|_| true).map(|it| it.plain).unwrap_or_default();
        let kept = self.kept.clone();
        match statement.tokens[..] {
            [(Name(name), _), (Mark('='), _), (Text(text), _)] => {
                self.kept = Some((name.to_owned(), text.to_owned()));
                return;
            }
            [_, (Name(name), _)]
                if let Some((_, text)) = kept.as_ref().filter(|it| it.0 == name) =>
            {
                words = vec![text];
            }
            _ => {}
        }
        let line = || match words.as_slice() {
            [line] => line.replace("#{", "${").replace("\\\"", "\""),
            _ => words.iter().map(|it| quote(it)).collect::<Vec<_>>().join(" "),
        };
        match statement.head() {
            "end" | "puts" | "require" => {}
            "sh" | "exec" if !words.is_empty() => self.scripts.push((line(), statement.line)),
            // It returns the failure instead of raising it.
            "system" if !words.is_empty() => {
                let mut tokens = statement.tokens.iter();
                let is_ignored =
                    !tokens.any(|it| matches!(it.0, Mark('|') | Name("or" | "exception:")));
                let tail = if is_ignored { " || true" } else { "" };
                self.scripts.push((line() + tail, statement.line));
            }
            "Rake::Task" => {
                self.needs.extend(statement.arguments().plain.first().map(|&it| it.to_owned()));
            }
            _ => self.has_code = true,
        }
    }
}
