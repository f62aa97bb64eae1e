//! The one walk over a project's folders.

use std::collections::VecDeque;

use crate::files::{Files, Folder, IgnoreRules};
use crate::{limits, path};

/// Entries that mark a folder as another repository, an environment or a tool's cache.
const FOREIGN_MARKERS: [&str; 5] =
    [".git", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"];

pub(crate) struct Visit<'a> {
    pub dir: String,
    pub folder: &'a Folder,
    pub rules: IgnoreRules<'a>,
}

/// Visits a folder and those below it that `enter` accepts, shallowest first and by name.
/// Ignored and linked folders are left out.
pub(crate) struct Walk<'a, F> {
    files: &'a Files,
    enter: F,
    max_depth: usize,
    /// Each with its parent's rules. A folder is listed only when its turn comes.
    queue: VecDeque<(String, usize, IgnoreRules<'a>)>,
}

impl<'a, F: FnMut(&str) -> bool> Walk<'a, F> {
    pub(crate) fn new(files: &'a Files, start: &str, enter: F) -> Self {
        let queue = VecDeque::from([(start.to_owned(), 0, files.rules_above(start))]);
        Self { files, enter, max_depth: limits::FOLDER_DEPTH, queue }
    }

    pub(crate) fn max_depth(self, depth: usize) -> Self {
        Self { max_depth: depth.min(self.max_depth), ..self }
    }
}

impl<'a, F: FnMut(&str) -> bool> Iterator for Walk<'a, F> {
    type Item = Visit<'a>;

    fn next(&mut self) -> Option<Visit<'a>> {
        loop {
            let (dir, depth, rules) = self.queue.pop_front()?;
            let folder = self.files.folder(&dir);
            if depth > 0 && FOREIGN_MARKERS.iter().any(|marker| folder.get(marker).is_some()) {
                continue;
            }
            let rules = rules.within(self.files, &dir, folder);
            for name in folder.folders().filter(|_| depth < self.max_depth) {
                let child = path::join(&dir, name);
                if (self.enter)(&child) && !rules.ignore(&child, true) {
                    self.queue.push_back((child, depth + 1, rules.clone()));
                }
            }
            return Some(Visit { dir, folder, rules });
        }
    }
}
