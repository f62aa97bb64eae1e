//! `CMakeLists.txt`, and the files that it includes.

use std::collections::{HashSet, VecDeque};

use crate::ecosystems::c::libraries::library;
use crate::ecosystems::program::{self, Call, repository_name};
use crate::ecosystems::variables::Variables;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::layout::FolderKind;
use crate::package::{Class, Dependency};
use crate::tokens::{Syntax, Token};
use crate::{limits, path};

pub(super) const FILE: &str = "CMakeLists.txt";

/// Bracket arguments hold free text, so they are skipped as comments are.
pub(super) const SYNTAX: Syntax = Syntax {
    block_comments: &[
        ("#[[", "]]"),
        ("#[=[", "]=]"),
        ("#[==[", "]==]"),
        ("[[", "]]"),
        ("[=[", "]=]"),
        ("[==[", "]==]"),
    ],
    quotes: &["\""],
    strings_span_lines: true,
    name_marks: "-+./\\:;,=@$<>{}[]*?!&|^~%'",
    ..Syntax::HASH
};

/// What a project's files declare.
#[derive(Default)]
pub(super) struct Lists {
    pub name: Option<String>,
    pub version: Option<String>,
    pub dependencies: Vec<Dependency>,
    /// The outermost folder that turns on testing, and where it does.
    pub testing: Option<(String, Evidence)>,
    /// The options that the tests need and that are off by default.
    pub test_options: Vec<(String, Evidence)>,
}

struct Reader<'a> {
    files: &'a Files,
    root: &'a str,
    lists: Lists,
    variables: Variables<'a>,
    options_off: HashSet<&'a str>,
    /// The files still to read, each with the folder that it builds.
    queue: VecDeque<(String, String)>,
}

impl Lists {
    pub(super) fn read(files: &Files, root: &str) -> Self {
        let mut reader = Reader {
            files,
            root,
            lists: Self::default(),
            variables: Variables::default(),
            options_off: HashSet::new(),
            queue: VecDeque::from([(path::join(root, FILE), root.to_owned())]),
        };
        let mut seen = HashSet::new();
        while let Some((file, dir)) = reader.queue.pop_front() {
            if seen.len() < limits::INCLUDED_FILES && seen.insert(file.clone()) {
                reader.file(&file, &dir);
            }
        }
        reader.lists
    }
}

fn words<'a>(call: Call<'_, 'a>) -> Vec<&'a str> {
    let word = |token| if let Token::Name(it) | Token::Text(it) = token { Some(it) } else { None };
    call.args.iter().filter_map(|&(token, _)| word(token)).collect()
}

fn after<'a>(words: &[&'a str], keyword: &str) -> Option<&'a str> {
    words.iter().skip_while(|it| **it != keyword).nth(1).copied()
}

impl<'a> Reader<'a> {
    fn file(&mut self, file: &str, dir: &str) {
        let tokens = program::read(self.files, file, &SYNTAX);
        // For each open `if`, the options that it waits for.
        let mut conditions: Vec<Vec<&str>> = Vec::new();
        for call in program::calls(&tokens, |_| true) {
            let words = words(call);
            let place = |reason: &str| Evidence::at(file, call.line, reason);
            let command = call.name.to_ascii_lowercase();
            let mut is_for_tests = false;
            match (command.as_str(), words.as_slice()) {
                ("if", _) => conditions.push(self.awaited_options(&words)),
                ("else" | "elseif", _) => conditions.last_mut().into_iter().for_each(Vec::clear),
                ("endif", _) => drop(conditions.pop()),
                ("set", &[name, value]) => self.variables.extend([(name, value)]),
                // A test framework kept among the tests has options for its own tests.
                _ if command.ends_with("option")
                    && self.kind(path::parent(dir)) == FolderKind::Tests => {}
                (
                    "option" | "cmake_dependent_option",
                    [name, _] | [name, _, "OFF" | "off" | "FALSE" | "NO" | "0", ..],
                ) => {
                    self.options_off.insert(name);
                }
                ("project", [name, ..]) if self.lists.name.is_none() => {
                    self.lists.name = self.variables.expand(name);
                    self.lists.version =
                        after(&words, "VERSION").and_then(|it| self.variables.expand(it));
                }
                ("enable_testing", _) | ("include", ["CTest"]) => {
                    is_for_tests = true;
                    self.lists
                        .testing
                        .get_or_insert_with(|| (dir.to_owned(), place("turns on testing")));
                }
                ("add_subdirectory", [written, ..]) => {
                    is_for_tests = self.subdirectory(dir, written);
                }
                ("include", [written, ..]) => self.include(dir, written),
                _ => self.dependencies(&command, &words, file, call.line),
            }
            if is_for_tests {
                for option in conditions.iter_mut().flat_map(std::mem::take) {
                    if self.options_off.remove(option) {
                        self.lists
                            .test_options
                            .push((option.to_owned(), place("needs this option")));
                    }
                }
            }
        }
    }

    /// The options that must be turned on for a condition to hold.
    fn awaited_options(&self, words: &[&'a str]) -> Vec<&'a str> {
        let is_off = |name: &&str| self.options_off.contains(name);
        let all_of = |words: &[&'a str]| {
            let plain = words.split(|it| *it == "AND").filter_map(|it| it.first());
            plain.map(|it| it.trim_matches(['$', '{', '}'])).filter(is_off).collect::<Vec<_>>()
        };
        let alternatives: Vec<_> = words.split(|it| *it == "OR").map(all_of).collect();
        // An alternative that waits for nothing may hold as it is.
        alternatives.into_iter().min_by_key(Vec::len).unwrap_or_default()
    }

    /// The path of the project's own that an argument names from `dir`.
    fn resolve(&self, dir: &str, written: &str) -> Option<String> {
        let (base, rest) = match written.split_once("_DIR}/") {
            Some((variable, rest)) if variable.contains("CURRENT") => (dir, rest),
            Some((_, rest)) => (self.root, rest),
            None => (dir, written),
        };
        path::resolve(base, rest).filter(|it| self.kind(it) != FolderKind::Foreign)
    }

    fn kind(&self, path: &str) -> FolderKind {
        FolderKind::along(path::strip(self.root, path).unwrap_or(path))
    }

    /// Queues a folder, and says whether it is one of tests.
    fn subdirectory(&mut self, dir: &str, written: &str) -> bool {
        let Some(dir) = self.resolve(dir, written) else { return false };
        let is_tests = self.kind(&dir) == FolderKind::Tests
            && self.kind(path::parent(&dir)) != FolderKind::Tests;
        self.queue.push_back((path::join(&dir, FILE), dir));
        is_tests
    }

    fn include(&mut self, dir: &str, written: &str) {
        let module = || self.files.find(self.root, &[&format!("cmake/{written}.cmake")]);
        let file = self.resolve(dir, written).filter(|it| self.files.is_file(it));
        let file = file.or_else(|| module().filter(|_| !written.contains(['/', '*'])));
        self.queue.extend(file.map(|file| (file, dir.to_owned())));
    }

    fn dependencies(&mut self, command: &str, words: &[&str], file: &str, line: u32) {
        let found = match (command, words) {
            ("find_package", [name, rest @ ..]) => {
                let version =
                    rest.first().filter(|it| it.starts_with(|it: char| it.is_ascii_digit()));
                vec![((*name).to_owned(), version.copied())]
            }
            ("fetchcontent_declare" | "externalproject_add", [name, ..]) => {
                vec![((*name).to_owned(), after(words, "GIT_TAG"))]
            }
            ("cpmaddpackage" | "cpmfindpackage", [short]) => {
                let (url, version) = short.split_once(['@', '#']).unzip();
                vec![(repository_name(url.unwrap_or(short)), version)]
            }
            ("cpmaddpackage" | "cpmfindpackage", _) => {
                let version = after(words, "VERSION").or(after(words, "GIT_TAG"));
                after(words, "NAME").map(|it| (it.to_owned(), version)).into_iter().collect()
            }
            ("pkg_check_modules" | "pkg_search_module", [_, modules @ ..]) => {
                let modules =
                    modules.iter().filter(|it| it.contains(|it: char| it.is_ascii_lowercase()));
                let split =
                    modules.map(|it| it.split_at(it.find(['<', '>', '=']).unwrap_or(it.len())));
                split.map(|(name, version)| (name.to_owned(), Some(version))).collect()
            }
            _ => return,
        };
        let may_be_absent = command.starts_with("find") || command.starts_with("pkg");
        let class = match self.kind(path::parent(file)) {
            FolderKind::Product if may_be_absent && !words.contains(&"REQUIRED") => Class::Optional,
            FolderKind::Product => Class::Production,
            _ => Class::Development,
        };
        for (name, version) in found {
            let Some(name) = self.variables.expand(&name) else { continue };
            let version = version.and_then(|it| self.variables.expand(it));
            let dependency = library(&name, class, file, line);
            self.lists.dependencies.push(dependency.version(version.as_deref()));
        }
    }
}
