//! Notices when a check changes a tracked file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::Verdict;
use crate::git::{self, GitError};

/// The project's folder in its repository.
pub(super) struct WorkTree<'a> {
    root: &'a Path,
    /// The root's path from the top of the repository. Absent where git tracks nothing.
    prefix: Option<String>,
}

/// The tracked files that differ from the last commit, each with a hash of what it holds.
type Snapshot = BTreeMap<String, Option<u64>>;

impl<'a> WorkTree<'a> {
    pub(super) fn find(root: &'a Path) -> Self {
        Self { root, prefix: git::text(root, &["rev-parse", "--show-prefix"]).ok() }
    }

    /// Runs a check, and adds the files that changed meanwhile to its verdict.
    pub(super) fn watching(&self, check: impl FnOnce() -> Verdict) -> Verdict {
        let Some(prefix) = &self.prefix else { return check() };
        let watched = self.snapshot(prefix).and_then(|before| {
            let verdict = check();
            let after = self.snapshot(prefix)?;
            let files: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
            let changed = files.into_iter().filter(|&file| before.get(file) != after.get(file));
            Ok(Verdict { changed_files: changed.cloned().collect(), ..verdict })
        });
        watched.unwrap_or_else(Verdict::could_not_run)
    }

    fn snapshot(&self, prefix: &str) -> Result<Snapshot, GitError> {
        let args =
            ["status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", "--", "."];
        let records = git::records(self.root, &args)?;
        // Each record is two letters of status, a space and the path.
        let files = records.iter().filter_map(|record| record.get(3..)?.strip_prefix(prefix));
        Ok(files.map(|file| (file.to_owned(), hash(self.root.join(file)).ok())).collect())
    }
}

fn hash(file: PathBuf) -> io::Result<u64> {
    if !fs::symlink_metadata(&file)?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut reader = BufReader::new(File::open(file)?);
    let mut hasher = DefaultHasher::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        let length = chunk.len();
        hasher.write(chunk);
        reader.consume(length);
    }
    Ok(hasher.finish())
}
