//! Counts source files by language, and notes the folders that hold source and tests.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::names::{FolderKind, is_incidental_file, is_test_file};
use super::walk::{Visit, Walk};
use crate::ecosystems;
use crate::files::Files;
use crate::package::Workspace;
use crate::path;
use crate::threads::Threads;

/// What lies in one package's folder, less the packages nested in it.
#[derive(Default)]
pub(crate) struct Tally {
    /// Source files by language, without tests, docs, generated and vendored files.
    pub counts: BTreeMap<&'static str, usize>,
    /// The package's top folders that hold source, with the language of that source.
    pub source_dirs: BTreeSet<(String, &'static str)>,
    pub test_dirs: BTreeSet<String>,
}

/// A tally for the root and for each package's folder.
pub(crate) struct Census(HashMap<String, Tally>);

type Extensions = HashMap<&'static str, &'static str>;

impl Census {
    pub(crate) fn take(files: &Files, workspaces: &[Workspace], threads: Threads) -> Self {
        let mut extensions = Extensions::new();
        let infos = || ecosystems::ALL.iter().map(|it| it.info());
        let dialects = infos().flat_map(|info| info.dialects).map(|dialect| &dialect.files);
        for language in infos().flat_map(|info| info.languages).chain(dialects) {
            extensions.extend(language.extensions.iter().map(|&it| (it, language.name)));
        }
        let mut starts: HashSet<&str> = HashSet::from([path::ROOT]);
        let mut platform_folders = HashSet::new();
        for workspace in workspaces {
            for package in workspace.packages() {
                starts.insert(&package.dir);
                let folders = workspace.ecosystem.platform_folders(package);
                platform_folders.extend(folders.iter().map(|name| package.file(name)));
            }
        }
        let is_other = |dir: &str| starts.contains(dir) || platform_folders.contains(dir);
        let tally =
            |&start: &&str| (start.to_owned(), Tally::take(files, start, &extensions, is_other));
        Self(threads.map(&Vec::from_iter(starts.iter().copied()), tally).into_iter().collect())
    }

    pub(crate) fn get(&self, dir: &str) -> Option<&Tally> {
        self.0.get(dir)
    }

    pub(crate) fn tallies(&self) -> impl Iterator<Item = (&str, &Tally)> {
        self.0.iter().map(|(dir, tally)| (dir.as_str(), tally))
    }
}

impl Tally {
    fn take(
        files: &Files,
        start: &str,
        extensions: &Extensions,
        is_other: impl Fn(&str) -> bool,
    ) -> Self {
        let mut test_dirs = BTreeSet::new();
        let enter = |dir: &str| {
            let below = path::strip(start, dir).unwrap_or(dir);
            let kind = FolderKind::of(below);
            if kind == FolderKind::Tests && path::segments(below).count() <= 2 {
                test_dirs.insert(dir.to_owned());
            }
            kind == FolderKind::Product && !is_other(dir)
        };
        let mut tally = Self::default();
        for visit in Walk::new(files, start, enter) {
            tally.count(start, &visit, extensions);
        }
        tally.test_dirs.append(&mut test_dirs);
        tally.settle_dialects(files, start);
        tally
    }

    /// Counts the files that several languages share as the one that this package uses.
    fn settle_dialects(&mut self, files: &Files, dir: &str) {
        for dialect in ecosystems::ALL.iter().flat_map(|it| it.info().dialects) {
            let Some(count) = self.counts.remove(dialect.files.name) else { continue };
            let language = (dialect.language)(files, dir, &self.counts);
            *self.counts.entry(language).or_default() += count;
            let rename =
                |(dir, name)| (dir, if name == dialect.files.name { language } else { name });
            self.source_dirs =
                std::mem::take(&mut self.source_dirs).into_iter().map(rename).collect();
        }
    }

    fn count(&mut self, start: &str, visit: &Visit<'_>, extensions: &Extensions) {
        // Each language's count, and a file by which to ask whether git ignores that kind here.
        let mut found: Vec<(&'static str, usize, &str)> = Vec::new();
        let mut has_tests = false;
        for name in visit.folder.files() {
            let Some(&language) = path::extension(name).and_then(|it| extensions.get(it)) else {
                continue;
            };
            if is_test_file(name) {
                has_tests = true;
            } else if !is_incidental_file(name) {
                match found.iter_mut().find(|(known, ..)| *known == language) {
                    Some((_, count, _)) => *count += 1,
                    None => found.push((language, 1, name)),
                }
            }
        }
        let below = path::strip(start, &visit.dir).unwrap_or(path::ROOT);
        let top = || path::join(start, path::segments(below).next().unwrap_or(path::ROOT));
        if has_tests {
            self.test_dirs.insert(top());
        }
        for (language, count, sample) in found {
            if !visit.rules.ignore(&path::join(&visit.dir, sample), false) {
                *self.counts.entry(language).or_default() += count;
                self.source_dirs.insert((top(), language));
            }
        }
    }
}
