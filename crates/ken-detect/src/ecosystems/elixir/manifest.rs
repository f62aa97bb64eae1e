//! What `mix.exs` declares plainly.

use crate::ecosystems::keywords::{self, Arguments, NAME_MARKS};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::tokens::Token::{Mark, Name, Text};
use crate::tokens::{self, Placed, Syntax};
use crate::{limits, path};

pub(super) const NAME: &str = "mix.exs";

#[rustfmt::skip]
const ELIXIR: Syntax = Syntax {
    strings_span_lines: true,
    bracketed_strings: &[
        ("~w(", ")"), ("~w[", "]"), ("~s(", ")"), ("~s[", "]"), ("~s{", "}"), ("~s|", "|"),
        ("~S(", ")"), ("~S|", "|"), ("~r/", "/"), ("~r{", "}"), ("~r|", "|"),
    ],
    name_marks: NAME_MARKS,
    ..Syntax::HASH
};

/// The options that say where a dependency comes from, if not from Hex.
const SOURCES: [&str; 4] = ["git", "github", "path", "in_umbrella"];

pub(super) struct MixFile<'a>(Vec<Placed<'a>>);

impl<'a> MixFile<'a> {
    pub(super) fn read(files: &'a Files, file: &str) -> Self {
        Self(ELIXIR.tokens(files.text(file).unwrap_or_default()))
    }

    /// The tokens from the value of the first `key` on. A module attribute or a function without
    /// arguments stands for the tokens of its definition.
    fn value(&self, key: &str) -> &[Placed<'a>] {
        let value = self
            .after(|tokens| tokens[0].0.name().and_then(|it| it.strip_suffix(':')) == Some(key), 1);
        match *value {
            [(Mark('@'), _), (name, _), ..] => {
                self.after(|it| matches!(*it, [(Mark('@'), _), (it, _), ..] if it == name), 2)
            }
            [(name @ Name(_), _), (Mark('('), _), ..] => {
                let defines = |it: &[Placed<'a>]| matches!(*it, [(Name("def" | "defp"), _), (it, _), ..] if it == name);
                let definition = self.after(defines, 2);
                let body = definition.iter().position(|it| matches!(it.0, Name("do" | "do:")));
                body.map_or(&[], |start| &definition[start + 1..])
            }
            _ => value,
        }
    }

    fn after(&self, starts: impl Fn(&[Placed<'a>]) -> bool, length: usize) -> &[Placed<'a>] {
        let start = (0..self.0.len()).find(|&index| starts(&self.0[index..]));
        start.map_or(&[], |start| &self.0[start + length..])
    }

    fn literal(&self, key: &str) -> Option<&'a str> {
        keywords::literal(self.value(key)).map(|(text, _)| text).filter(|it| !it.contains("#{"))
    }

    /// The list that is the value of `key`, if it is written out.
    pub(super) fn list(&self, key: &str) -> Option<Arguments<'a>> {
        let value = self.value(key);
        matches!(value, [(Mark('['), _), ..])
            .then(|| Arguments::read(&value[..tokens::nested(value).count()]))
    }

    /// The first bracket or block that does not add up, with its line.
    fn fault(&self) -> Option<(u32, String)> {
        let mut open = Vec::new();
        for &(token, line) in &self.0 {
            let closer = match token {
                Mark('(' | '[' | '{') | Name("do" | "fn") => {
                    open.push((closer_of(token), line));
                    continue;
                }
                Mark(')') => ")",
                Mark(']') => "]",
                Mark('}') => "}",
                _ if keywords::is_end(token) => "end",
                _ => continue,
            };
            if open.pop().is_none_or(|(expected, _)| expected != closer) {
                return Some((line, format!("unexpected `{closer}`")));
            }
        }
        open.pop().map(|(closer, line)| (line, format!("what opens here has no `{closer}`")))
    }

    /// Each tuple that starts with an atom and reads like a dependency. Where the version is
    /// computed, only the name of the function around it can tell.
    fn dependencies(&self, file: &str) -> Vec<Dependency> {
        let mut found = Vec::new();
        let mut function = "";
        for index in 0..self.0.len() {
            match self.0[index..] {
                [(Name("def" | "defp"), _), (Name(name), _), ..] => function = name,
                [(Mark('{'), line), (Name(atom), _), (Mark(','), _), (next, _), (after, _), ..]
                    if atom.starts_with(':') && !matches!(atom, ":ok" | ":error") =>
                {
                    let tuple = &self.0[index..self.0.len().min(index + limits::TOKENS_IN_TUPLE)];
                    let arguments = Arguments::read(&tuple[..tokens::nested(tuple).count()]);
                    let is_computed =
                        matches!((next, after), (Mark('@') | Text(_), _) | (Name(_), Mark('(')));
                    let is_dependency = arguments.requirement().is_some()
                        || SOURCES.iter().any(|it| arguments.has(it))
                        || is_computed && function.contains("dep");
                    found.extend(
                        is_dependency.then(|| dependency(&atom[1..], &arguments, file, line)),
                    );
                }
                _ => {}
            }
        }
        found
    }
}

fn closer_of(opener: tokens::Token<'_>) -> &'static str {
    match opener {
        Mark('(') => ")",
        Mark('[') => "]",
        Mark('{') => "}",
        _ => "end",
    }
}

fn dependency(app: &str, arguments: &Arguments<'_>, file: &str, line: u32) -> Dependency {
    let mut environments = arguments.values("only").iter().flat_map(|it| it.split_whitespace());
    let class = if arguments.has("only") && !environments.any(|it| it == "prod") {
        Class::Development
    } else if arguments.values("optional") == ["true"] {
        Class::Optional
    } else {
        Class::Production
    };
    let sibling = arguments.has("in_umbrella").then(|| format!("../{app}"));
    let folder = arguments.values("path").first().copied().or(sibling.as_deref());
    let name = arguments.values("hex").first().unwrap_or(&app);
    Dependency {
        dir: folder.and_then(|written| path::resolve(path::parent(file), written)),
        ..Dependency::new(*name, class, file, line).version(arguments.requirement().as_deref())
    }
}

pub(super) fn package(files: &Files, file: &str, manager: Manager) -> Package {
    let mix = MixFile::read(files, file);
    if let Some((line, cause)) = mix.fault() {
        files.warn(Evidence::at(file, line, format!("invalid Elixir: {cause}")));
    }
    Package {
        version: mix.literal("version").map(str::to_owned),
        dependencies: mix.dependencies(file),
        ..Package::new(file, mix.literal("app"), manager)
    }
}

/// The projects in `apps_path`, or those of them that `apps` lists.
pub(super) fn umbrella_apps(files: &Files, root: &Package) -> Vec<Package> {
    let mix = MixFile::read(files, &root.manifest);
    let Some(dir) = mix.literal("apps_path").and_then(|it| path::resolve(&root.dir, it)) else {
        return Vec::new();
    };
    let listed = mix.list("apps");
    let is_listed = |name: &&str| listed.as_ref().is_none_or(|apps| apps.plain.contains(name));
    let folders = files.folder(&dir).folders().filter(|it| !it.starts_with('.')).filter(is_listed);
    let manifests = folders.filter_map(|name| files.find(&path::join(&dir, name), &[NAME]));
    manifests.map(|file| package(files, &file, root.manager.clone())).collect()
}
