//! Stata, which has no package manager: a package for `net install`, or a folder of do-files.
//!
//! Stata in batch mode exits 0 whatever happens, so it serves no role. Its entry file is a task.

use super::{Convention, Ecosystem, Info};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::Language;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;
use crate::profile::Profile;
use crate::project::Project;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) struct Stata;

static INFO: Info = Info {
    name: "stata",
    languages: &[Language::new("stata", &["do", "ado", "mata"])],
    manifests: &["stata.toc", "*.ado", "*.do"],
    absorbs_nested: true,
    profiles: &[Profile {
        name: "stata-project",
        order: 9,
        marker: profile_marker,
        supporting: &["*.sthlp"],
        aliases: &[],
    }],
    ..Info::USUAL
};

/// Words in the name of a do-file that runs all the others.
const ENTRY_WORDS: [&str; 4] = ["master", "main", "run_all", "runall"];
/// Words in the name of one that prepares for them.
const SETUP_WORDS: [&str; 4] = ["install", "setup", "config", "requirements"];

/// How many do-files are looked at to tell whether they are Stata's, and how much of each.
const SAMPLE_FILES: usize = 4;
const SAMPLE_BYTES: u64 = 4096;

/// Commands with which lines of Stata start, and those of redo and of HDL simulators don't.
#[rustfmt::skip]
const TELLING_COMMANDS: &[&str] = &[
    "use", "sysuse", "webuse", "clear", "gen", "generate", "egen", "reg", "regress", "summarize",
    "tabulate", "capture", "cap", "ssc", "display", "di", "insheet", "merge", "forvalues", "version",
    "global",
];

/// The build tool redo names its scripts `.do` too, and gives itself away by these two.
fn profile_marker(project: &Project) -> Option<Evidence> {
    let is_redo = project.marker(&["all.do", "default.do"]).is_some();
    project.marker(&["*.ado"]).or_else(|| project.marker(&["*.do"]).filter(|_| !is_redo))
}

impl Ecosystem for Stata {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let marker = files.find(dir, &["stata.toc", "*.ado"]).or_else(|| {
            do_files(files, dir).take(SAMPLE_FILES).find(|file| is_stata(files, file))
        })?;
        let description = files.find(dir, &["*.pkg"]);
        let name = description.as_deref().and_then(|it| path::name(it).strip_suffix(".pkg"));
        let manager = Manager::new("", Evidence::of(&marker, "is Stata's, which has no manager"));
        let mut package = Package::new(description.as_ref().unwrap_or(&marker), name, manager);
        let setup = do_files(files, dir)
            .filter(|it| is_named(it, ENTRY_WORDS) || is_named(it, SETUP_WORDS));
        package.dependencies = setup.flat_map(|file| installed(files, &file)).collect();
        Some(package)
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        let entry = do_files(files, &package.dir).find(|file| is_named(file, ENTRY_WORDS));
        let task = entry.map(|file| {
            let argument = path::as_argument(path::name(&file));
            let command = Command::new(&package.dir, ["stata", "-b", "do", &argument]);
            Task::conventional("stata", "run", command, "Run the main do-file in batch mode", &file)
        });
        task.into_iter().collect()
    }

    fn conventions(&self, _scope: Scope<'_>, _role: Role) -> Vec<Convention> {
        Vec::new()
    }
}

fn do_files<'a>(files: &'a Files, dir: &'a str) -> impl Iterator<Item = String> + 'a {
    let names = files.folder(dir).files().filter(|name| path::extension(name) == Some("do"));
    names.map(move |name| path::join(dir, name))
}

fn is_named(file: &str, words: [&str; 4]) -> bool {
    let name = path::name(file).to_ascii_lowercase();
    words.iter().any(|word| name.contains(word))
}

fn is_stata(files: &Files, file: &str) -> bool {
    let start = files.head(file, SAMPLE_BYTES).unwrap_or_default();
    let mut commands = start.lines().filter_map(|line| line.split_whitespace().next());
    commands.any(|command| {
        command.starts_with('*') && !command.ends_with(')') || TELLING_COMMANDS.contains(&command)
    })
}

/// The packages that a do-file names after `ssc install` or `net install`.
fn installed(files: &Files, file: &str) -> Vec<Dependency> {
    let mut found = Vec::new();
    let mut open_comments = 0;
    for (line, number) in files.text(file).unwrap_or_default().lines().zip(1..) {
        let code = without_comments(line, &mut open_comments);
        let words: Vec<&str> = code.split([' ', '\t', ',']).filter(|it| !it.is_empty()).collect();
        let names = words.windows(3).filter_map(|words| match *words {
            ["ssc" | "net", "install", name] => Some(name),
            _ => None,
        });
        let plain = names.filter(|name| name.chars().all(|it| it.is_alphanumeric() || it == '_'));
        found.extend(plain.map(|name| Dependency::new(name, Class::Production, file, number)));
    }
    found
}

/// What is left of a line without its `*`, `//` and nested `/* */` comments.
fn without_comments(line: &str, open: &mut usize) -> String {
    let mut code = String::new();
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match (letter, letters.peek()) {
            ('/', Some('*')) => *open += 1,
            ('*', Some('/')) if *open > 0 => *open -= 1,
            _ if *open > 0 => continue,
            ('/', Some('/')) => break,
            _ => {
                code.push(letter);
                continue;
            }
        }
        letters.next();
    }
    if code.trim_start().starts_with('*') { String::new() } else { code }
}

#[cfg(test)]
mod tests;
