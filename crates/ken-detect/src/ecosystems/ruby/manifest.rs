//! The gems that a Gemfile and gemspecs declare plainly.

use std::collections::HashSet;

use super::statements::{Program, Statement, without_heredocs};
use crate::ecosystems::keywords::Arguments;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::tokens::Token::{Mark, Text};
use crate::{limits, path};

pub(super) const GEMFILES: &[&str] = &["Gemfile", "gems.rb"];

/// The starts of the names of groups that a deployed application goes without.
const DEVELOPMENT_GROUPS: [&str; 11] =
    ["dev", "test", "ci", "lint", "doc", "bench", "debug", "tool", "rubocop", "coverage", "profil"];

pub(super) fn package(files: &Files, dir: &str) -> Option<Package> {
    let gemspecs = gemspecs(files, dir);
    let gemfile = files.find(dir, GEMFILES);
    // A gem without a Gemfile or tests of its own is a part of the bundle around it.
    let has_tests = ["test", "spec"].iter().any(|it| files.is_dir(&path::join(dir, it)));
    if gemfile.is_none() && !has_tests && files.find_upwards(dir, GEMFILES).is_some() {
        return None;
    }
    let file = gemfile.as_ref().or(gemspecs.first())?;
    let lock_file = files.find(dir, &["Gemfile.lock", "gems.locked"]);
    let manager =
        Manager::of("bundler", file).locked_by(lock_file.filter(|it| files.is_committed(it)));
    let stem = gemspecs.first().and_then(|it| path::name(it).strip_suffix(".gemspec"));
    let mut package = Package::new(file, stem, manager);
    // Last comes the main gem, whose name and version stand.
    for gemspec in gemspecs.iter().rev() {
        read_gemspec(files, gemspec, &mut package);
    }
    // What a gem needs at run time is in its gemspec, so its Gemfile is for those who work on it.
    let ungrouped = if gemspecs.is_empty() { Class::Production } else { Class::Development };
    let mut pending: Vec<String> = gemfile.iter().cloned().collect();
    let mut read = HashSet::new();
    while let Some(gemfile) = pending.pop().filter(|_| read.len() < limits::INCLUDED_FILES) {
        if read.insert(gemfile.clone()) {
            pending.extend(read_gemfile(files, &gemfile, ungrouped, &mut package));
        }
    }
    package.other_manifests = gemspecs.iter().filter(|it| *it != file).cloned().collect();
    Some(package)
}

/// The gemspecs of a folder. The shortest name is the main gem's, and comes first.
pub(super) fn gemspecs(files: &Files, dir: &str) -> Vec<String> {
    let mut names: Vec<&str> =
        files.folder(dir).files().filter(|name| name.ends_with(".gemspec")).collect();
    names.sort_by_key(|name| name.len());
    names.into_iter().map(|name| path::join(dir, name)).collect()
}

fn read_gemspec(files: &Files, file: &str, package: &mut Package) {
    let text = without_heredocs(files.text(file).unwrap_or_default());
    for statement in &Program::read(&text).statements {
        let method = statement.head().rsplit_once('.').map_or("", |(_, method)| method);
        let assigned = match statement.tokens[1..] {
            [(Mark('='), _), (Text(text), _), ..] if !text.contains("#{") => Some(text.to_owned()),
            _ => None,
        };
        let class = match (method, assigned) {
            ("name", Some(name)) => {
                package.name = name;
                continue;
            }
            ("version", version) => {
                package.version = version;
                continue;
            }
            ("add_dependency" | "add_runtime_dependency", _) => Class::Production,
            ("add_development_dependency", _) => Class::Development,
            _ => continue,
        };
        let arguments = statement.call(|_| true);
        package.dependencies.extend(arguments.and_then(|it| gem(&it, class, file, statement)));
    }
}

/// Adds a Gemfile's gems, and returns the Gemfiles that it includes.
fn read_gemfile(files: &Files, file: &str, ungrouped: Class, package: &mut Package) -> Vec<String> {
    let text = without_heredocs(files.text(file).unwrap_or_default());
    let program = Program::read(&text);
    if let Some((line, cause)) = program.fault {
        files.warn(Evidence::at(file, line, format!("invalid Ruby: {cause}")));
    }
    let beside = |written: &str| path::resolve(path::parent(file), written);
    let mut included = Vec::new();
    // What holds for each statement, and so for those in its block.
    let mut groups: Vec<Groups> = Vec::new();
    for statement in &program.statements {
        let mut around = statement.parent.map_or_else(Groups::default, |place| groups[place]);
        if statement.head() == "group" {
            let arguments = statement.arguments();
            around = around.and(&arguments.plain);
            around.is_optional |= arguments.values("optional") == ["true"];
        }
        groups.push(around);
        if let Some(arguments) = statement.call(|name| name == "eval_gemfile") {
            included.extend(arguments.plain.first().and_then(|it| beside(it)));
        }
        let Some(arguments) = statement.call(|name| name == "gem") else { continue };
        let own = around.and(arguments.values("group")).and(arguments.values("groups"));
        let class = own.class().unwrap_or(ungrouped);
        package.dependencies.extend(gem(&arguments, class, file, statement).map(|gem| {
            Dependency { dir: arguments.values("path").first().and_then(|it| beside(it)), ..gem }
        }));
    }
    included
}

/// What the groups of a gem say about when it is needed.
#[derive(Clone, Copy, Default)]
struct Groups {
    is_deployed: bool,
    is_for_development: bool,
    is_optional: bool,
}

impl Groups {
    fn and(mut self, names: &[&str]) -> Self {
        for name in names.iter().flat_map(|it| it.split_whitespace()) {
            self.is_deployed |= matches!(name, "production" | "default");
            self.is_for_development |= DEVELOPMENT_GROUPS.iter().any(|it| name.starts_with(it));
        }
        self
    }

    fn class(self) -> Option<Class> {
        if self.is_for_development && !self.is_deployed {
            return Some(Class::Development);
        }
        self.is_optional.then_some(Class::Optional)
    }
}

fn gem(
    arguments: &Arguments<'_>,
    class: Class,
    file: &str,
    statement: &Statement<'_>,
) -> Option<Dependency> {
    let name = arguments.plain.first().filter(|name| !name.is_empty() && !name.contains("#{"))?;
    let dependency = Dependency::new(*name, class, file, statement.line);
    Some(dependency.version(arguments.requirement().as_deref()))
}
