//! The plugins and dependencies that a build script states plainly.

use super::build::Build;
use super::catalog::{Entry, coordinates};
use crate::ecosystems::program::{inside, value_of};
use crate::ecosystems::variables::Variables;
use crate::package::{Class, Dependency};
use crate::tokens::Token::{Mark, Name, Text};
use crate::tokens::{Placed, Syntax};

pub(super) const SYNTAX: Syntax = Syntax { interpolates: true, ..Syntax::SLASHES };

/// The group of a plugin with `apply false`.
pub(super) const NOT_APPLIED: &str = "apply false";
/// The group of a plugin that the root applies to the other projects.
pub(super) const FOR_SUBPROJECTS: &str = "subprojects";

/// What the blocks around a statement say of it.
#[derive(Clone, Copy, Default)]
struct Block {
    lists: Option<List>,
    is_for_tests: bool,
    is_for_subprojects: bool,
    /// Whether its dependencies only set versions.
    only_manages: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum List {
    Plugins,
    Dependencies,
}

impl Block {
    /// Takes in a word of the line that opens the block.
    fn note(&mut self, word: &str, outer: Self) {
        match word {
            "plugins" => self.lists = Some(List::Plugins),
            "dependencies" => self.lists = Some(List::Dependencies),
            "if" | "else" => self.lists = outer.lists,
            "subprojects" | "allprojects" => self.is_for_subprojects = true,
            "dependencyManagement" | "constraints" | "shadowJar" => self.only_manages = true,
            _ => self.is_for_tests |= word.ends_with("Test") || word == "testing",
        }
    }

    fn inner(self) -> Self {
        Self { lists: None, ..self }
    }
}

struct Reader<'a> {
    build: &'a Build<'a>,
    variables: &'a Variables<'a>,
    file: &'a str,
}

pub(super) fn dependencies(
    build: &Build<'_>,
    variables: &Variables<'_>,
    file: &str,
    mut tokens: &[Placed<'_>],
) -> Vec<Dependency> {
    let reader = Reader { build, variables, file };
    let mut found = Vec::new();
    let mut outer_blocks = Vec::new();
    let (mut block, mut opening, mut last_line) = (Block::default(), Block::default(), 0);
    while let Some((&(token, line), rest)) = tokens.split_first() {
        if std::mem::replace(&mut last_line, line) != line && token != Mark('{') {
            opening = block.inner();
        }
        let mut length = 1;
        match (token, block.lists) {
            (Mark('{'), _) => {
                outer_blocks.push(std::mem::replace(&mut block, opening));
                opening = block.inner();
            }
            (Mark('}'), _) => {
                block = outer_blocks.pop().unwrap_or_default();
                opening = block.inner();
            }
            (Name(word @ ("if" | "else" | "constraints")), _) => {
                opening.note(word, block);
                length += inside(rest).len() * usize::from(word == "if");
            }
            (Name(_) | Mark('`'), Some(List::Plugins)) => {
                length = rest_of_line(tokens).len();
                found.extend(reader.plugin(&tokens[..length]));
            }
            (Name("apply"), _) => {
                let args = arguments(rest);
                length += args.len();
                found.extend(reader.applied(args, block));
            }
            (Name(configuration) | Text(configuration), Some(List::Dependencies)) => {
                let args = arguments(rest);
                length += args.len();
                let class = class_of(configuration, block);
                let entries = reader.entries(args).into_iter().filter(|_| !block.only_manages);
                found.extend(entries.map(|it| reader.dependency(it, class, line, configuration)));
            }
            (Name(word), None) => opening.note(word, block),
            _ => {}
        }
        tokens = &tokens[length..];
    }
    found
}

/// The arguments that `tokens` start with: in brackets, which are included, or as Groovy allows,
/// up to the end of a line that has no trailing comma.
pub(super) fn arguments<'t, 'a>(tokens: &'t [Placed<'a>]) -> &'t [Placed<'a>] {
    match tokens {
        [(Mark('('), _), ..] => &tokens[..tokens.len().min(inside(tokens).len() + 2)],
        [(Name(_) | Text(_), _), ..] => rest_of_line(tokens),
        _ => &[],
    }
}

fn rest_of_line<'t, 'a>(tokens: &'t [Placed<'a>]) -> &'t [Placed<'a>] {
    let continues = |pair: &&[Placed<'_>]| {
        (pair[0].1 == pair[1].1 || pair[0].0 == Mark(','))
            && !matches!(pair[1].0, Mark('{' | '}' | ';'))
    };
    &tokens[..1 + tokens.windows(2).take_while(continues).count()]
}

fn class_of(configuration: &str, block: Block) -> Class {
    let name = configuration.to_ascii_lowercase();
    let ends_with = |endings: &[&str]| endings.iter().any(|it| name.ends_with(it));
    if block.is_for_tests
        || name.contains("test")
        || name.starts_with("debug")
        || name.starts_with("jmh")
    {
        Class::Development
    } else if ends_with(&["compileonly", "compileonlyapi"]) || name.starts_with("provided") {
        Class::Peer
    } else if name == "optional" {
        Class::Optional
    } else if ends_with(&["implementation", "api", "runtimeonly", "compile", "runtime"]) {
        Class::Production
    } else {
        Class::Development
    }
}

impl Reader<'_> {
    fn dependency(
        &self,
        (name, version): Entry,
        class: Class,
        line: u32,
        group: &str,
    ) -> Dependency {
        let dependency = Dependency::new(name, class, self.file, line).version(version.as_deref());
        Dependency { group: Some(group.to_owned()), ..dependency }
    }

    /// One statement of a `plugins` block.
    fn plugin(&self, statement: &[Placed<'_>]) -> Option<Dependency> {
        let after = |word| {
            let rest = statement.iter().skip_while(|(it, _)| *it != Name(word)).skip(1);
            rest.map(|&(it, _)| it).find(|it| !matches!(it, Mark(_)))
        };
        let text_after = |word| self.variables.expand(after(word)?.text()?);
        let of_id = |id: &str| (format!("plugin:{id}"), text_after("version"));
        let &(first, line) = statement.first()?;
        let entry = match first {
            Name("id") if after("id")?.text().is_some() => of_id(&text_after("id")?),
            Name("id" | "alias") => self.entries(&statement[1..]).pop()?,
            Name("kotlin") => of_id(&format!("org.jetbrains.kotlin.{}", text_after("kotlin")?)),
            Name(id) if statement.len() == 1 => of_id(id),
            Mark('`') => {
                let quoted = statement[1..].iter().take_while(|(it, _)| *it != Mark('`'));
                of_id(&quoted.filter_map(|(it, _)| it.name()).collect::<Vec<_>>().join("-"))
            }
            _ => return None,
        };
        let group = if after("apply") == Some(Name("false")) { NOT_APPLIED } else { "plugins" };
        Some(self.dependency(entry, Class::Development, line, group))
    }

    /// `apply plugin: "id"`.
    fn applied(&self, args: &[Placed<'_>], block: Block) -> Option<Dependency> {
        let value = value_of(args, "plugin");
        let &(first, line) = value.first()?;
        let entry = first.text().map(|id| (format!("plugin:{id}"), None));
        let entry = entry.or_else(|| self.entries(value).pop())?;
        let group = if block.is_for_subprojects { FOR_SUBPROJECTS } else { "plugins" };
        Some(self.dependency(entry, Class::Development, line, group))
    }

    /// The libraries or projects that a configuration's arguments name.
    fn entries(&self, args: &[Placed<'_>]) -> Vec<Entry> {
        let field = |key| self.variables.expand(value_of(args, key).first()?.0.text()?);
        if let (Some(group), Some(name)) = (field("group"), field("name")) {
            return vec![(format!("{group}:{name}"), field("version"))];
        }
        let mut texts = args.iter().filter_map(|(it, _)| it.text());
        let project = |path: &str| self.build.project(path).map(|name| (name.clone(), None));
        let accessors = dotted_names(args);
        let mut entries = Vec::new();
        for accessor in &accessors {
            match accessor.trim_start_matches("rootProject.") {
                "project" => entries.extend(texts.next().and_then(project)),
                "kotlin" => entries.extend(texts.next().and_then(|module| {
                    coordinates(&format!("org.jetbrains.kotlin:kotlin-{module}"))
                })),
                accessor => {
                    let accessor = accessor.trim_end_matches(".get");
                    entries.extend(accessor.strip_prefix("projects.").and_then(project));
                    entries.extend(self.build.catalogs.get(accessor).cloned());
                }
            }
        }
        let expanded = |text: &str| self.variables.expand(text).unwrap_or_else(|| text.to_owned());
        entries.extend(texts.filter_map(|text| coordinates(&expanded(text))));
        entries
    }
}

/// The names among `tokens`, with those that dots join as one.
fn dotted_names(tokens: &[Placed<'_>]) -> Vec<String> {
    let chains =
        tokens.chunk_by(|a, b| matches!((a.0, b.0), (Name(_), Mark('.')) | (Mark('.'), Name(_))));
    let chains = chains.filter(|chain| chain[0].0.name().is_some());
    chains
        .map(|chain| chain.iter().filter_map(|(it, _)| it.name()).collect::<Vec<_>>().join("."))
        .collect()
}
