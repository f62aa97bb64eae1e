//! Asks git what differs from a base. What it cannot tell is an error, never "nothing".

use std::path::Path;

use ken_detect::path;
use serde::Serialize;

use crate::git::{self, GitError};

/// The usual names of a default branch, for a clone that does not know its remote's.
const DEFAULT_BRANCHES: [&str; 4] = ["main", "master", "trunk", "develop"];

/// The files that differ between a base and the work tree.
#[derive(Debug, Serialize)]
pub struct Changes {
    /// What they were compared with, in words.
    pub base: String,
    /// Changed, deleted and untracked files, and renamed ones under both names. Paths are from the
    /// project's root, and start with `../` elsewhere in its repository.
    pub files: Vec<String>,
}

/// Why the changes cannot be told.
#[derive(Debug, thiserror::Error)]
pub enum ChangesError {
    /// git gave no answer.
    #[error(transparent)]
    Git(#[from] GitError),
    /// The revision names no commit here.
    #[error("git knows no revision `{0}`")]
    UnknownRevision(String),
    /// No branch looks like the default one.
    #[error("cannot tell which branch is the default one")]
    NoDefaultBranch,
    /// The two histories do not meet.
    #[error("HEAD has no commit in common with `{0}`")]
    NoMergeBase(String),
    /// The history has been cut off before the base.
    #[error("this shallow clone lacks {0}")]
    Shallow(String),
    /// The repository around the project does not follow it.
    #[error("git ignores the project's folder, so it cannot tell what changed there")]
    Ignored,
}

/// What has changed in the repository of the project at `root` since the work left `revision`, or
/// else the default branch.
pub fn since(root: &Path, revision: Option<&str>) -> Result<Changes, ChangesError> {
    let prefix = git::text(root, &["rev-parse", "--show-prefix"])?;
    let prefix =
        Some(prefix.trim_end_matches('/')).filter(|it| !it.is_empty()).unwrap_or(path::ROOT);
    if prefix != path::ROOT && answer(root, &["check-ignore", "--no-index", "."])?.is_some() {
        return Err(ChangesError::Ignored);
    }
    let top = root.ancestors().nth(path::segments(prefix).count()).unwrap_or(root);
    let mut files = git::records(top, &["ls-files", "-z", "--others", "--exclude-standard"])?;
    let base = match commit(top, "HEAD")? {
        None if revision.is_none() => {
            files.extend(git::records(top, &["ls-files", "-z"])?);
            "the start of the repository".to_owned()
        }
        head => {
            let (base, words) = base(top, revision)?;
            let diff = ["diff", "-z", "--name-only", "--no-renames", "--ignore-submodules=none"];
            files.extend(git::records(top, &[&diff[..], &[&base, "--"]].concat())?);
            // A clone of one branch's tip takes that branch for the default one.
            if files.is_empty() && revision.is_none() && head == Some(base) && is_shallow(top)? {
                return Err(ChangesError::Shallow("anything to compare HEAD with".to_owned()));
            }
            words
        }
    };
    let from_root = |file: &String| path::relative(prefix, file.trim_end_matches('/'));
    let mut files: Vec<String> = files.iter().map(from_root).collect();
    files.sort();
    files.dedup();
    Ok(Changes { base, files })
}

/// The commit to compare with, and how to call it.
fn base(top: &Path, revision: Option<&str>) -> Result<(String, String), ChangesError> {
    let missing = |what: String, error: ChangesError| match is_shallow(top) {
        Ok(true) => ChangesError::Shallow(what),
        Ok(false) => error,
        Err(error) => error.into(),
    };
    let name = match revision {
        Some(revision) => revision.to_owned(),
        None => default_branch(top)?
            .ok_or_else(|| missing("the default branch".into(), ChangesError::NoDefaultBranch))?,
    };
    let tip = commit(top, &name)?.ok_or_else(|| {
        missing(format!("the revision `{name}`"), ChangesError::UnknownRevision(name.clone()))
    })?;
    match answer(top, &["merge-base", &tip, "HEAD"])? {
        Some(base) if base == tip => Ok((base, name)),
        Some(base) => Ok((base, format!("the merge base with {name}"))),
        // CI often fetches the base commit alone. Its files can still be compared.
        None if revision.is_some() => Ok((tip, name)),
        None => {
            Err(missing(format!("the merge base with {name}"), ChangesError::NoMergeBase(name)))
        }
    }
}

fn default_branch(top: &Path) -> Result<Option<String>, GitError> {
    let of_remote =
        answer(top, &["symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"])?;
    let configured = answer(top, &["config", "init.defaultBranch"])?;
    let usual = || DEFAULT_BRANCHES.into_iter().chain(configured.as_deref());
    let remote = usual().map(|name| format!("origin/{name}"));
    for name in of_remote.into_iter().chain(remote).chain(usual().map(str::to_owned)) {
        if commit(top, &name)?.is_some() {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

fn commit(top: &Path, revision: &str) -> Result<Option<String>, GitError> {
    let commit = format!("{revision}^{{commit}}");
    let found = answer(top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit])?;
    Ok(found.filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit())))
}

fn is_shallow(top: &Path) -> Result<bool, GitError> {
    Ok(git::text(top, &["rev-parse", "--is-shallow-repository"])? == "true")
}

/// The output of a query that exits 1 to say "none".
fn answer(dir: &Path, args: &[&str]) -> Result<Option<String>, GitError> {
    match git::text(dir, args) {
        Ok(text) => Ok(Some(text)),
        Err(GitError::Failed { status: 1, .. }) => Ok(None),
        Err(error) => Err(error),
    }
}
