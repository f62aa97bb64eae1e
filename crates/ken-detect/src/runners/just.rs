//! just.

use std::collections::{HashMap, HashSet};

use super::{Runner, interpolate, name_and_args};
use crate::analysis::{Call, IfMissing, has_flag, positionals};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::tasks::{Lack, Origin, Script, Task};
use crate::{limits, path};

pub(super) const RUNNER: Runner = Runner { tasks, programs: &["just"], call };

const NAMES: &[&str] = &["justfile", "Justfile", ".justfile", "JUSTFILE"];

struct Reader<'a> {
    files: &'a Files,
    dir: &'a str,
    read: HashSet<String>,
    variables: HashMap<&'a str, &'a str>,
    tasks: Vec<Task>,
    lacks: Option<Lack>,
}

/// The comment and attributes above a recipe.
#[derive(Default)]
struct Preamble<'a> {
    comment: Option<&'a str>,
    attributes: Vec<&'a str>,
}

impl<'a> Preamble<'a> {
    /// An attribute's first argument, or the empty text if it has none.
    fn attribute(&self, name: &str) -> Option<&'a str> {
        let rest = self.attributes.iter().find_map(|it| {
            it.strip_prefix(name).filter(|it| !it.starts_with(char::is_alphabetic))
        })?;
        Some(literal(rest.trim_start_matches(['(', ':', ' '])).unwrap_or_default())
    }

    fn is_for_another_system(&self) -> bool {
        let here = [std::env::consts::OS, std::env::consts::FAMILY];
        let systems = ["windows", "macos", "linux", "unix", "openbsd"];
        let named: Vec<&str> =
            systems.into_iter().filter(|it| self.attribute(it).is_some()).collect();
        !named.is_empty() && !named.iter().any(|it| here.contains(it))
    }
}

fn tasks(files: &Files, dir: &str) -> Vec<Task> {
    let Some(file) = files.find(dir, NAMES) else { return Vec::new() };
    let mut reader = Reader {
        files,
        dir,
        read: HashSet::new(),
        variables: HashMap::new(),
        tasks: Vec::new(),
        lacks: None,
    };
    reader.file(&file, "", dir);
    // A submodule may bring the file.
    let lacks = reader.lacks.filter(|_| !files.is_file(".gitmodules"));
    reader.tasks.into_iter().map(|task| Task { lacks: lacks.clone(), ..task }).collect()
}

impl<'a> Reader<'a> {
    /// `prefix` is the module's path with its `::`, and `workdir` the folder that its recipes run in.
    fn file(&mut self, file: &str, prefix: &str, workdir: &str) {
        if self.read.len() >= limits::INCLUDED_FILES || !self.read.insert(file.to_owned()) {
            return;
        }
        let text = self.files.text(file).unwrap_or_default();
        let assignments = text
            .lines()
            .filter(|it| !it.starts_with([' ', '\t']))
            .filter_map(|it| it.split_once(":="));
        self.variables.extend(assignments.filter_map(|(name, value)| {
            Some((name.split_whitespace().last()?, literal(value.trim())?))
        }));

        let mut lines = text.lines().zip(1..).peekable();
        let mut preamble = Preamble::default();
        while let Some((text, line)) = lines.next().filter(|_| self.tasks.len() <= limits::TASKS) {
            if let Some(comment) = text.strip_prefix('#') {
                preamble.comment = Some(comment.trim()).filter(|it| !it.starts_with('!'));
                continue;
            }
            if let Some(attributes) =
                text.trim_end().strip_prefix('[').and_then(|it| it.strip_suffix(']'))
            {
                preamble.attributes.extend(attributes.split(", ").map(str::trim));
                continue;
            }
            let preamble = std::mem::take(&mut preamble);
            let is_body =
                |(text, _): &(&str, u32)| text.trim().is_empty() || text.starts_with([' ', '\t']);
            let body: Vec<(&str, u32)> = std::iter::from_fn(|| lines.next_if(is_body)).collect();
            let evidence =
                |name: &str| Evidence::at(file, line, format!("declares the recipe `{name}`"));
            match text.split_once(' ').unwrap_or((text, "")) {
                ("import" | "import?", rest) if !text.contains(':') => {
                    let imported =
                        literal(rest.trim()).and_then(|it| path::resolve(path::parent(file), it));
                    let Some(imported) = imported else { continue };
                    if text.starts_with("import ") && !self.files.is_committed(&imported) {
                        let evidence = Evidence::at(file, line, "imports it");
                        self.lacks.get_or_insert(Lack { file: imported.clone(), evidence });
                    }
                    self.file(&imported, prefix, workdir);
                }
                ("mod" | "mod?", rest) if !text.contains(':') => {
                    self.module(path::parent(file), prefix, rest);
                }
                ("alias", rest) if let Some((name, target)) = rest.split_once(":=") => {
                    let task =
                        self.task(&format!("{prefix}{}", name.trim()), evidence(name.trim()));
                    self.tasks.push(Task {
                        hidden: true,
                        needs: vec![format!("{prefix}{}", target.trim())],
                        ..task
                    });
                }
                _ if text.contains(":=") || preamble.is_for_another_system() => {}
                _ => {
                    let Some(header) = Header::parse(text) else { continue };
                    let task =
                        self.task(&format!("{prefix}{}", header.name), evidence(header.name));
                    let mut task = self.recipe(task, &header, &preamble, &body);
                    for dependency in header.dependencies() {
                        task.need(name_and_args(&format!("{prefix}{dependency}")), line);
                    }
                    task.workdir = path::resolve(
                        workdir,
                        preamble.attribute("working-directory").unwrap_or("."),
                    );
                    self.tasks.push(task);
                }
            }
        }
    }

    fn module(&mut self, dir: &str, prefix: &str, declaration: &str) {
        let (name, written) =
            declaration.trim().split_once(' ').unwrap_or((declaration.trim(), ""));
        let Some(place) = path::resolve(dir, literal(written.trim()).unwrap_or(name)) else {
            return;
        };
        let candidates = [place.clone(), format!("{place}.just"), path::join(&place, "mod.just")];
        let file = candidates
            .into_iter()
            .find(|it| self.files.is_file(it))
            .or_else(|| self.files.find(&place, NAMES));
        if let Some(file) = file {
            self.file(&file, &format!("{prefix}{name}::"), path::parent(&file));
        }
    }

    fn task(&self, name: &str, evidence: Evidence) -> Task {
        Task::new(Origin::Runner, "just", name, Command::new(self.dir, ["just", name]), evidence)
    }

    fn recipe(
        &self,
        task: Task,
        header: &Header<'_>,
        preamble: &Preamble<'_>,
        body: &[(&str, u32)],
    ) -> Task {
        let mut task = task.described(preamble.attribute("doc").or(preamble.comment));
        task.hidden = header.name.starts_with('_') || preamble.attribute("private").is_some();
        task.settings.group = preamble.attribute("group").map(str::to_owned);
        task.requires_arguments =
            header.parameters().any(|it| !it.contains('=') && !it.starts_with('*'));
        let last_line = body.iter().map(|(text, _)| text).rfind(|it| !it.trim().is_empty());
        let variadic = header.parameters().find_map(|it| it.strip_prefix(['*', '+']));
        task.takes_arguments = variadic.zip(last_line).is_some_and(|(parameter, text)| {
            let name = parameter.split('=').next().unwrap_or(parameter);
            text.contains(name) || text.contains("$@")
        });
        let defaults = header.parameters().map(|it| it.split_once('=').unwrap_or((it, "''")));
        let defaults: HashMap<&str, Option<&str>> = defaults
            .map(|(name, default)| (name.trim_start_matches(['*', '+', '$']), literal(default)))
            .collect();
        let value = |name: &str| {
            defaults.get(name).copied().unwrap_or_else(|| self.variables.get(name).copied())
        };

        let lines: Vec<(String, u32)> =
            body.iter().map(|&(text, line)| (interpolate(text.trim(), value), line)).collect();
        if let Some((shebang, line)) = lines.first().filter(|(text, _)| text.starts_with("#!")) {
            let text = lines.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join("\n");
            task.scripts.extend(super::scripts::as_shell(shebang, &text, *line));
            task.opaque = task.scripts.is_empty();
            return task;
        }
        for group in lines.chunk_by(|(text, _), _| text.ends_with('\\')) {
            let text = group.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join("\n");
            let command = text.trim_start_matches(['@', '-']);
            if !command.is_empty() {
                let ignores_failure = text[..text.len() - command.len()].contains('-');
                task.scripts
                    .push(Script::new(command, group[0].1).ignoring_failure(ignores_failure));
            }
        }
        task
    }
}

/// `name PARAMETERS: DEPENDENCIES`
struct Header<'a> {
    name: &'a str,
    parameters: &'a str,
    dependencies: &'a str,
}

impl<'a> Header<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (left, dependencies) = split_unquoted(line.trim_start_matches('@'), |it| it == ':')?;
        let (name, parameters) = left.split_once(' ').unwrap_or((left, ""));
        let is_name = name.starts_with(|it: char| it.is_alphabetic() || it == '_')
            && name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
        is_name.then_some(Self { name, parameters, dependencies: dependencies.split('#').next()? })
    }

    fn parameters(&self) -> impl Iterator<Item = &'a str> {
        words(self.parameters)
    }

    /// Each name, with its arguments if it has some.
    fn dependencies(&self) -> impl Iterator<Item = &'a str> {
        words(self.dependencies).map(|it| it.trim_matches(['(', ')']))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let text = Some(rest.trim()).filter(|it| !it.is_empty())?;
        let word;
        (word, rest) = split_unquoted(text, |it| it == ' ').unwrap_or((text, ""));
        Some(word)
    })
}

/// Splits at the first such ASCII letter outside quotes and parentheses.
fn split_unquoted(text: &str, is_separator: impl Fn(char) -> bool) -> Option<(&str, &str)> {
    let mut closer = None;
    let (at, _) = text.char_indices().find(|&(_, letter)| {
        let is_outside = closer.is_none();
        closer = match (closer, letter) {
            (None, '"' | '\'' | '`') => Some(letter),
            (None, '(') => Some(')'),
            (open, _) => open.filter(|&it| it != letter),
        };
        is_outside && is_separator(letter)
    })?;
    Some((&text[..at], &text[at + 1..]))
}

/// The content of the quoted string that `text` starts with.
fn literal(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|it| matches!(it, '"' | '\''))?;
    text[1..].split(quote).next()
}

fn call(args: &[String]) -> Option<Call> {
    let mut words =
        positionals(args, &["-f", "--justfile", "-d"]).filter(|(_, it)| !it.contains('='));
    let Some((index, name)) = words.next() else {
        return args.is_empty().then(|| Call::new("just", Vec::new()));
    };
    let (dir, name) = name.rsplit_once('/').map_or((None, name), |(dir, name)| (Some(dir), name));
    let call = Call::new("just", vec![name.to_owned()]).in_dir(dir).setting(&args[..index]);
    // A further word is an argument or another recipe, depending on the first one's parameters.
    let implied = |_: &Files, _: &str, call: &Call| {
        let names = call.args.iter().take_while(|it| !it.starts_with('-')).cloned();
        let names: Vec<String> = names.collect();
        let further = Call {
            place: call.place.clone(),
            if_missing: IfMissing::Skip,
            ..Call::new("just", names)
        };
        Vec::from_iter(Some(further).filter(|it| !it.names.is_empty()))
    };
    let ignores_failure = has_flag(&args[..index], &["-n", "--dry-run"]);
    Some(Call {
        args: args[index + 1..].to_vec(),
        forwards: true,
        ignores_failure,
        implied,
        ..call
    })
}
