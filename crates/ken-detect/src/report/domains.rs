//! The report's `domains`: the parts that a project's source falls into.

use std::collections::BTreeSet;

use super::Member;
use crate::files::Files;
use crate::layout::{FolderKind, Walk};
use crate::path;
use crate::project::Project;
use crate::scope::Scope;

impl Project {
    /// One for each of `members`, or without any, one for each folder inside the source folders.
    pub(super) fn domains(&self, members: &[Member]) -> Vec<Member> {
        if !members.is_empty() {
            return members.to_vec();
        }
        let mut dirs = BTreeSet::new();
        for workspace in self.products() {
            let whole = Scope::whole(self, workspace);
            let tallies = whole.packages().filter_map(|it| Some((it, self.census().get(&it.dir)?)));
            for (package, tally) in tallies {
                // The folders beside a package's loose files are source folders themselves.
                let tops = tally.source_dirs.iter().filter(|(dir, language)| {
                    *dir != package.dir && workspace.language_rank(language).is_some()
                });
                dirs.extend(tops.flat_map(|(dir, language)| parts(self.files(), dir, language)));
            }
        }
        let domain = |dir: String| Member { name: path::name(&dir).to_owned(), path: dir };
        dirs.into_iter()
            .filter(|dir| self.workspaces_at(dir).next().is_none())
            .map(domain)
            .collect()
    }
}

fn parts(files: &Files, source_dir: &str, language: &str) -> Vec<String> {
    // Under `src/main/java`, the first folders only spell out a namespace.
    let mut start = format!("{source_dir}/main/{language}");
    if !files.is_dir(&start) {
        return folders_in(files, source_dir);
    }
    loop {
        match folders_in(files, &start).as_slice() {
            [only] if files.folder(&start).files().next().is_none() => start.clone_from(only),
            several => return several.to_vec(),
        }
    }
}

fn folders_in(files: &Files, dir: &str) -> Vec<String> {
    let is_source = |dir: &str| FolderKind::of(dir) == FolderKind::Product;
    Walk::new(files, dir, is_source).max_depth(1).skip(1).map(|visit| visit.dir).collect()
}
