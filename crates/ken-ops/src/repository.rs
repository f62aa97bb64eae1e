//! The marks of version control, whichever system it is.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

/// The entries that make a folder a repository's work tree.
const MARKS: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

pub(crate) fn is_mark(name: &OsStr) -> bool {
    MARKS.iter().any(|mark| name.eq_ignore_ascii_case(mark))
}

pub(crate) fn is_work_tree(dir: &Path) -> bool {
    MARKS.iter().any(|mark| has(dir, mark))
}

/// In a linked work tree or a submodule, `.git` is a file.
pub(crate) fn is_git_work_tree(dir: &Path) -> bool {
    has(dir, ".git")
}

fn has(dir: &Path, name: &str) -> bool {
    fs::symlink_metadata(dir.join(name)).is_ok()
}
