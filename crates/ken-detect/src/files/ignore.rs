//! The project's `.gitignore` files. The user's own global rules are left out, so that every
//! machine gives the same report.
//!
//! Patterns are matched as they stand: compiling them costs more than the few questions asked.

use std::rc::Rc;

use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;

use super::{Files, Folder};
use crate::path;

/// The rules in force in one folder, outermost first, each with the length of its folder's prefix.
#[derive(Clone)]
pub(crate) struct IgnoreRules<'a>(Rc<[(usize, &'a [Pattern])]>);

impl<'a> IgnoreRules<'a> {
    /// The rules inside `dir`, given these rules of its parent.
    pub(crate) fn within(self, files: &Files, dir: &str, folder: &'a Folder) -> Self {
        if !folder.has_file(".gitignore") {
            return self;
        }
        let read = || parse(files.text(&path::join(dir, ".gitignore")).unwrap_or_default());
        let prefix = if dir == path::ROOT { 0 } else { dir.len() + 1 };
        let own = (prefix, folder.ignore.get_or_init(read).as_slice());
        Self(self.0.iter().copied().chain([own]).collect())
    }

    /// Whether the rules ignore `path`, an entry of their folder.
    pub(crate) fn ignore(&self, path: &str, is_dir: bool) -> bool {
        let deciding = self.0.iter().rev().find_map(|&(prefix, patterns)| {
            let below = &path[prefix..];
            let name_start = below.rfind('/').map(|slash| slash + 1);
            patterns.iter().rfind(|pattern| {
                pattern.matches_repo_relative_path(
                    below.into(),
                    name_start,
                    Some(is_dir),
                    Case::Sensitive,
                    Mode::NO_MATCH_SLASH_LITERAL,
                )
            })
        });
        deciding.is_some_and(|pattern| !pattern.is_negative())
    }
}

impl Files {
    /// Leaves out what the user's own patterns match, as if the root `.gitignore` had them.
    pub(crate) fn exclude(&mut self, patterns: &[String]) {
        self.excluded = parse(&patterns.join("\n"));
    }

    /// Whether the user's own patterns match `path`, or a folder above it.
    pub(crate) fn is_excluded(&self, path: &str) -> bool {
        let rules = self.rules_above(path::ROOT);
        let mut entries = path::ancestors(path).filter(|entry| *entry != path::ROOT);
        !self.excluded.is_empty() && entries.any(|entry| rules.ignore(entry, self.is_dir(entry)))
    }

    /// Whether git ignores `path`, or a folder above it.
    pub(crate) fn is_ignored(&self, path: &str) -> bool {
        let mut entries = path::ancestors(path).filter(|entry| *entry != path::ROOT);
        entries.any(|it| self.rules_above(it).ignore(it, it != path || self.is_dir(it)))
    }

    /// The rules of the folder that holds `path`.
    pub(crate) fn rules_above(&self, path: &str) -> IgnoreRules<'_> {
        if path == path::ROOT {
            return IgnoreRules(Rc::new([(0, self.excluded.as_slice())]));
        }
        let dir = path::parent(path);
        self.rules_above(dir).within(self, dir, self.folder(dir))
    }
}

fn parse(text: &str) -> Vec<Pattern> {
    gix_ignore::parse(text.as_bytes(), false).map(|(pattern, ..)| pattern).collect()
}
