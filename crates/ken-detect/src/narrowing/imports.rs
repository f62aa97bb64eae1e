//! Finds the members that a package imports, where its tools link them without a declaration.

use std::collections::{BTreeSet, HashMap};

use super::focus::files_in;
use crate::path;
use crate::scope::Scope;

/// Enough for a licence and the imports that follow it.
const HEAD_BYTES: u64 = 16 << 10;

impl<'a> Scope<'a> {
    /// The folders of the workspace's packages whose names start a quoted path on a line of this
    /// package's source that `may_import` accepts.
    pub(crate) fn imported_members(self, may_import: fn(&str) -> bool) -> Vec<&'a str> {
        if self.workspace.members.is_empty() {
            return Vec::new();
        }
        let is_own = |file: &String| {
            let mut dirs = path::ancestors(file);
            dirs.find(|dir| self.workspace.package_at(dir).is_some()) == Some(self.dir())
        };
        let mut quoted = BTreeSet::new();
        let sources = files_in(self.files(), self.dir()).into_iter().filter(|it| self.builds(it));
        for file in sources.filter(is_own) {
            let head = self.files().head(&file, HEAD_BYTES).unwrap_or_default();
            let lines = head.lines().map(str::trim).filter(|line| may_import(line));
            quoted.extend(lines.filter_map(|it| it.split(['"', '\'']).nth(1)).map(str::to_owned));
        }
        // Relative paths are the most of them, and name no member.
        quoted.retain(|it| !it.starts_with('.'));
        if quoted.is_empty() {
            return Vec::new();
        }
        let dirs: HashMap<&str, &'a str> =
            self.workspace.packages().map(|it| (it.name.as_str(), it.dir.as_str())).collect();
        quoted
            .iter()
            .filter_map(|it| path::ancestors(it).find_map(|name| dirs.get(name)))
            .copied()
            .collect()
    }
}
