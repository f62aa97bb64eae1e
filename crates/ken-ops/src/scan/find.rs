//! Finds the repositories under some folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::repository::is_git_work_tree;

/// What lies under the folders.
#[derive(Debug, Default)]
pub struct Found {
    /// The top of each work tree, once, sorted.
    pub repositories: Vec<PathBuf>,
    /// The folders that could not be searched.
    pub unreadable: Vec<(PathBuf, io::Error)>,
}

/// Searches `dirs`, which must be canonical. No link is followed, and neither a repository, a
/// hidden folder nor a bare repository is searched further.
pub fn repositories(dirs: Vec<PathBuf>) -> Found {
    let (mut repositories, mut unreadable) = (BTreeSet::new(), Vec::new());
    let mut pending = dirs;
    while let Some(dir) = pending.pop() {
        if is_git_work_tree(&dir) {
            repositories.insert(dir);
            continue;
        }
        match folders(&dir) {
            Ok(below) => pending.extend(below.into_iter().filter(|it| is_worth_a_look(it))),
            Err(error) => unreadable.push((dir, error)),
        }
    }
    Found { repositories: repositories.into_iter().collect(), unreadable }
}

fn is_worth_a_look(dir: &Path) -> bool {
    let name = dir.file_name().unwrap_or_default().as_encoded_bytes();
    !(name.starts_with(b".") || name.ends_with(b".git")) || is_git_work_tree(dir)
}

fn folders(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        folders.extend(entry.file_type()?.is_dir().then(|| entry.path()));
    }
    Ok(folders)
}
