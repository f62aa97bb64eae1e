//! What must hold of a folder's place, and of what git knows of it, before anyone looks inside.

use std::collections::HashSet;
use std::path::{Component, Path};
use std::{env, fs, io};

use ken_detect::clean::{Candidate, Proof};
use ken_detect::path;

use crate::git::{self, GitError};
use crate::repository::{self, is_work_tree};

/// How many paths go into one call of git, which keeps its command line short on any system.
const PATHS_IN_CALL: usize = 100;

/// Why a folder may not be removed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message is the meaning")]
pub enum Refusal {
    #[error("it is not a real folder inside the project")]
    Elsewhere,
    #[error("it is the home folder, or lies right in it")]
    Home,
    #[error("it belongs to another repository")]
    InRepository,
    #[error("it holds tracked files")]
    Tracked,
    #[error("git does not ignore it, and no tool has marked it")]
    NotIgnored,
    #[error("it holds a repository")]
    HoldsRepository,
    #[error("another file system is mounted in it")]
    Mounted,
    #[error("it cannot be read in full: {0}")]
    Unreadable(#[from] io::Error),
}

pub(super) fn check(
    root: &Path,
    candidates: &[Candidate],
) -> Result<Vec<Result<(), Refusal>>, GitError> {
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    let places: Vec<_> =
        candidates.iter().map(|it| check_place(root, &it.path, home.as_deref())).collect();
    let placed = candidates.iter().zip(&places).filter(|(_, place)| place.is_ok());
    let known = Known::ask(root, &placed.map(|(it, _)| it.path.as_str()).collect::<Vec<_>>())?;
    let verdicts = candidates.iter().zip(places).map(|(candidate, place)| {
        place?;
        let is_marked =
            || candidate.proof == Proof::Marker && root.join(&candidate.evidence.file).is_file();
        match &known {
            Known::Nothing => Err(Refusal::InRepository),
            Known::Git { tracked, .. } if tracked.contains(&candidate.path.to_lowercase()) => {
                Err(Refusal::Tracked)
            }
            Known::Git { ignored, .. } if ignored.contains(&candidate.path) => Ok(()),
            _ if is_marked() => Ok(()),
            _ => Err(Refusal::NotIgnored),
        }
    });
    Ok(verdicts.collect())
}

/// Steps from the root to the folder, through real folders of this repository alone.
fn check_place(root: &Path, folder: &str, home: Option<&Path>) -> Result<(), Refusal> {
    let mut place = root.to_owned();
    for part in Path::new(folder).components() {
        let Component::Normal(name) = part else { return Err(Refusal::Elsewhere) };
        if repository::is_mark(name) || place != root && is_work_tree(&place) {
            return Err(Refusal::InRepository);
        }
        place.push(name);
        if !fs::symlink_metadata(&place)?.is_dir() {
            return Err(Refusal::Elsewhere);
        }
    }
    let real = place.canonicalize()?;
    match home {
        _ if place == root => Err(Refusal::Elsewhere),
        // Right in the home folder, the names of a project's artefacts are the user's settings.
        Some(home) if home.starts_with(&real) || real.parent() == Some(home) => Err(Refusal::Home),
        _ => Ok(()),
    }
}

/// What version control says about some folders.
enum Known {
    Unversioned,
    /// Another system than git may track anything.
    Nothing,
    Git {
        /// Every tracked path and folder above one, in lower case, as some file systems match them.
        tracked: HashSet<String>,
        ignored: HashSet<String>,
    },
}

impl Known {
    fn ask(root: &Path, folders: &[&str]) -> Result<Self, GitError> {
        let Some(top) = root.ancestors().find(|dir| is_work_tree(dir)) else {
            return Ok(Self::Unversioned);
        };
        if !repository::is_git_work_tree(top) {
            return Ok(Self::Nothing);
        }
        // Where an outer repository ignores the whole project, its rules tell nothing apart.
        let has_rules = top == root || ignored_among(root, &[path::ROOT])?.is_empty();
        let (mut tracked, mut ignored) = (HashSet::new(), HashSet::new());
        for folders in folders.chunks(PATHS_IN_CALL) {
            let patterns = folders.iter().map(|it| format!(":(literal,icase){it}"));
            let args = ["ls-files", "-z", "--"].map(str::to_owned).into_iter().chain(patterns);
            for file in git::records(root, &args.collect::<Vec<_>>())? {
                tracked.extend(path::ancestors(&file.to_lowercase()).map(str::to_owned));
            }
            if has_rules {
                ignored.extend(ignored_among(root, folders)?);
            }
        }
        Ok(Self::Git { tracked, ignored })
    }
}

/// A name that git has to quote matches nothing here, and so counts as not ignored.
fn ignored_among(root: &Path, folders: &[&str]) -> Result<Vec<String>, GitError> {
    let command = ["-c", "core.quotePath=false", "check-ignore", "--no-index"].map(str::to_owned);
    let args: Vec<String> =
        command.into_iter().chain(folders.iter().map(|it| format!("./{it}"))).collect();
    match git::text(root, &args) {
        Ok(text) => {
            Ok(text.lines().filter_map(|it| Some(it.strip_prefix("./")?.to_owned())).collect())
        }
        Err(GitError::Failed { status: 1, .. }) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}
